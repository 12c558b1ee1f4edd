//! The process's one offer, which the worlds serve in turn as they are updated.

use std::{
    collections::BTreeMap,
    io,
    net::{Ipv4Addr, TcpListener},
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::{Duration, Instant},
};

use parking_lot::Mutex;

use super::{
    address::{Address, Posting},
    link::{Answer, Caller, Link},
    presence::{Presence, Roll},
    wire::{self, FromEditor, FromGame},
};
use crate::{
    Name, Result, World,
    error::{ensure, error},
    import::MemoryFiles,
};

static IS_OFFERED: AtomicBool = AtomicBool::new(false);
static OFFER: Mutex<Option<Offer>> = Mutex::new(None);

/// A game may have a world for each character, and they should not each call the system.
const BETWEEN_POLLS: Duration = Duration::from_millis(4);
const BETWEEN_LISTS: Duration = Duration::from_millis(300);
/// The callers that may be waited for at once. A new one takes the place of the oldest.
const CALLERS: usize = 16;

#[derive(Debug)]
struct Offer {
    address: Address,
    _posting: Posting,
    listener: TcpListener,
    callers: Vec<Caller>,
    links: Vec<Link>,
    /// By world, while there is an editor.
    rolls: BTreeMap<u64, Roll>,
    polled: Instant,
    listed: Option<Instant>,
}

/// As [`offer`](super::offer), with the address in that folder.
pub fn offer_in(folder: &Path, name: &str) -> Result<()> {
    let offer = Offer::new(folder, name)
        .map_err(|cause| error!(Io, "cannot offer the game in {}: {cause}", folder.display()))?;
    replace(Some(offer));
    Ok(())
}

pub(super) fn withdraw() {
    replace(None);
}

fn replace(offer: Option<Offer>) {
    let mut current = OFFER.lock();
    IS_OFFERED.store(offer.is_some(), Relaxed);
    *current = offer;
}

/// Whether there is an offer.
#[inline]
pub fn is_offered() -> bool {
    IS_OFFERED.load(Relaxed)
}

/// Gives a world its turn, unless another thread's is having one.
pub(super) fn serve(world: &World, presence: &mut Presence) {
    if let Some(offer) = OFFER.try_lock().as_mut().and_then(|offer| offer.as_mut()) {
        offer.serve(world, presence);
    }
}

impl Offer {
    fn new(folder: &Path, name: &str) -> io::Result<Self> {
        // A game that simply exits leaves its file behind.
        Address::all(folder);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let address = Address::new(name, listener.local_addr()?.port())?;
        let (callers, links, rolls) = Default::default();
        let (_posting, polled) = (address.post(folder)?, Instant::now());
        Ok(Self { address, _posting, listener, callers, links, rolls, polled, listed: None })
    }

    fn serve(&mut self, world: &World, presence: &mut Presence) {
        let (now, number) = (Instant::now(), *presence.number);
        let is_due = |last: Option<Instant>| last.is_none_or(|last| now - last >= BETWEEN_LISTS);
        let must_poll = !presence.unsent.is_empty() || now - self.polled >= BETWEEN_POLLS;
        for (animator, frame) in presence.unsent.drain(..) {
            let watchers =
                self.links.iter_mut().filter(|it| it.watched == Some((number, animator)));
            watchers.for_each(|link| link.send_unless_behind(&frame));
        }
        if !self.links.is_empty() {
            if is_due(self.rolls.get(&number).map(|roll| roll.taken)) {
                self.rolls.insert(number, presence.roll(world, now));
            }
            if is_due(self.listed) {
                self.listed = Some(now);
                self.list();
            }
        }
        if must_poll {
            self.polled = now;
            self.admit();
            self.converse();
        }
        let watched = self.links.iter().filter_map(|link| link.watched);
        presence.watched.clear();
        presence.watched.extend(watched.filter(|it| it.0 == number).map(|it| it.1));
        presence.watched.sort_unstable();
        presence.watched.dedup();
    }

    fn list(&mut self) {
        self.rolls.retain(|_, roll| roll.world.strong_count() > 0);
        let line = wire::line(&FromGame::Animators {
            listed: self.rolls.values().flat_map(|roll| roll.listed.clone()).collect(),
            unlisted: self.rolls.values().map(|roll| roll.unlisted).sum(),
        });
        self.links.iter_mut().for_each(|link| link.send_unless_behind(&line));
    }

    fn admit(&mut self) {
        let streams = self.listener.incoming().take(CALLERS).map_while(io::Result::ok);
        self.callers.extend(streams.flat_map(Caller::new));
        for caller in std::mem::take(&mut self.callers) {
            match caller.hear(&self.address) {
                Answer::Waiting(caller) => self.callers.push(caller),
                Answer::Admitted(link) => self.links.push(link),
                Answer::Refused => {}
            }
        }
        self.callers.drain(..self.callers.len().saturating_sub(CALLERS));
    }

    fn converse(&mut self) {
        self.links.retain_mut(|link| {
            let Ok(messages) = link.receive() else { return false };
            for message in messages {
                match message {
                    FromEditor::Watch { world, animator } => link.watched = Some((world, animator)),
                    FromEditor::Reload { path, name, baked } => {
                        let error = reload(&self.rolls, &path, &name, baked.0).err();
                        let error = error.map(|error| error.to_string());
                        link.send(&wire::line(&FromGame::Reloaded { error }));
                    }
                }
            }
            link.flush().is_ok()
        });
        if self.links.is_empty() {
            (self.rolls, self.listed) = Default::default();
        }
    }
}

fn reload(rolls: &BTreeMap<u64, Roll>, path: &str, name: &str, baked: Vec<u8>) -> Result<()> {
    let controllers = rolls.values().flat_map(|roll| &roll.controllers);
    let wanted = controllers.filter(|it| it.path() == path && it.name() == Name::new(name));
    let distinct = BTreeMap::from_iter(wanted.map(|controller| (controller.address(), controller)));
    ensure!(!distinct.is_empty(), NotFound, "no animator of the game plays `{name}` of {path}");
    let files = MemoryFiles::default().with(path, baked);
    distinct.values().try_for_each(|controller| controller.overrule(&files))
}
