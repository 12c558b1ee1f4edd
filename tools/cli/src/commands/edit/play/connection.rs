//! The editor's end of the line to a game. A game speaks and listens only while it updates, so each
//! direction has a thread.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, Shutdown, TcpStream},
    sync::mpsc,
    thread,
};

use kineo::attach::internals::{Address, FromEditor, FromGame, line};

pub struct Connection {
    stream: TcpStream,
    outbox: mpsc::Sender<FromEditor>,
}

impl Connection {
    /// `hear` is given each message, and at last nothing when the game has gone.
    pub fn open(
        address: &Address,
        mut hear: impl FnMut(Option<FromGame>) + Send + 'static,
    ) -> io::Result<Self> {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, address.port))?;
        stream.set_nodelay(true)?;
        stream.write_all(address.key.as_bytes())?;
        let (outbox, messages) = mpsc::channel();
        let (own, proof) = (stream.try_clone()?, address.proof.clone());
        thread::spawn(move || {
            _ = converse(own, &proof, messages, &mut hear);
            hear(None);
        });
        Ok(Self { stream, outbox })
    }

    pub fn send(&self, message: FromEditor) {
        _ = self.outbox.send(message);
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        _ = self.stream.shutdown(Shutdown::Both);
    }
}

/// Nothing is sent or believed until the other end has proved that it is the game.
fn converse(
    mut stream: TcpStream,
    proof: &str,
    messages: mpsc::Receiver<FromEditor>,
    hear: &mut impl FnMut(Option<FromGame>),
) -> io::Result<()> {
    let mut answer = vec![0; proof.len()];
    stream.read_exact(&mut answer)?;
    if answer != proof.as_bytes() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let reader = BufReader::new(stream.try_clone()?);
    thread::spawn(move || messages.iter().try_for_each(|it| stream.write_all(&line(&it))));
    for line in reader.split(b'\n') {
        serde_json::from_slice(&line?).into_iter().for_each(|message| hear(Some(message)));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn one_without_the_proof_is_neither_believed_nor_told() {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let [name, id, key, proof] = ["game", "id", "key", "proof"].map(String::from);
        let address = Address { name, id, port: listener.local_addr().unwrap().port(), key, proof };
        let (hear, heard) = mpsc::channel();
        let connection = Connection::open(&address, move |it| _ = hear.send(it)).unwrap();
        connection.send(FromEditor::Watch { world: 1, animator: 1 });
        let (mut impostor, _) = listener.accept().unwrap();
        let claim = line(&FromGame::Reloaded { error: None });
        impostor.write_all(&[b"guess", &claim[..]].concat()).unwrap();
        assert!(heard.recv().unwrap().is_none());

        drop(connection);
        let mut told = Vec::new();
        _ = impostor.read_to_end(&mut told);
        assert!(b"key".starts_with(&told));
    }
}
