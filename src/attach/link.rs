//! One connection to a game, which is never waited for.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind, Read, Write},
    net::TcpStream,
};

use super::{
    address::{Address, KEY_LENGTH},
    wire::FromEditor,
};

/// The most that one turn reads, so that a large file is spread over several updates.
const READ_AT_ONCE: u64 = 1 << 20;
/// With this much unsent, an editor has fallen behind, and goes without what will soon be out of date.
const MOST_UNSENT: usize = 4 << 20;

/// Whoever has connected, and has yet to give the key.
#[derive(Debug)]
pub(super) struct Caller {
    stream: TcpStream,
    heard: Vec<u8>,
}

pub(super) enum Answer {
    Waiting(Caller),
    Admitted(Link),
    Refused,
}

impl Caller {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        Ok(Self { stream, heard: Vec::new() })
    }

    /// Reads no more than a key's length, and says nothing unless that is the key.
    pub fn hear(mut self, address: &Address) -> Answer {
        let wanted = (KEY_LENGTH - self.heard.len()) as u64;
        if read_some(&self.stream, wanted, &mut self.heard).is_err() {
            return Answer::Refused;
        }
        if self.heard.len() < KEY_LENGTH {
            return Answer::Waiting(self);
        }
        // How long this takes must not tell how much of the key was right.
        let pairs = self.heard.iter().zip(address.key.bytes());
        if pairs.fold(0, |difference, (a, b)| difference | (a ^ b)) != 0 {
            return Answer::Refused;
        }
        let (stream, unsent) = (self.stream, address.proof.bytes().collect());
        Answer::Admitted(Link { stream, unread: Vec::new(), unsent, watched: None })
    }
}

/// An editor that has given the key.
#[derive(Debug)]
pub(super) struct Link {
    stream: TcpStream,
    /// The start of a line.
    unread: Vec<u8>,
    unsent: VecDeque<u8>,
    /// A world, and an animator of it.
    pub watched: Option<(u64, u64)>,
}

impl Link {
    /// The messages that have come. It fails once the editor has gone.
    pub fn receive(&mut self) -> io::Result<Vec<FromEditor>> {
        let old = self.unread.len();
        read_some(&self.stream, READ_AT_ONCE, &mut self.unread)?;
        let Some(last) = self.unread[old..].iter().rposition(|&byte| byte == b'\n') else {
            return Ok(Vec::new());
        };
        let rest = self.unread.split_off(old + last + 1);
        let lines = std::mem::replace(&mut self.unread, rest);
        let lines = lines.split(|&byte| byte == b'\n');
        Ok(lines.filter_map(|line| serde_json::from_slice(line).ok()).collect())
    }

    pub fn send(&mut self, line: &[u8]) {
        self.unsent.extend(line);
    }

    pub fn send_unless_behind(&mut self, line: &[u8]) {
        if self.unsent.len() < MOST_UNSENT {
            self.send(line);
        }
    }

    /// Writes as much as the system will take now. It fails once the editor has gone.
    pub fn flush(&mut self) -> io::Result<()> {
        while !self.unsent.is_empty() {
            match self.stream.write(self.unsent.as_slices().0) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

/// Adds to `bytes` what has come, up to `most`. The end of the stream is an error.
fn read_some(stream: &TcpStream, most: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
    match stream.take(most).read_to_end(bytes) {
        Ok(0) => Err(ErrorKind::UnexpectedEof.into()),
        Err(error) if error.kind() != ErrorKind::WouldBlock => Err(error),
        _ => Ok(()),
    }
}
