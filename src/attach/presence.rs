//! A world's part in an offer: the list of its animators, and the frames of those that are watched.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, Weak,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Instant,
};

use super::{
    offered::{self, is_offered},
    report::Report,
    wire::{self, Bytes, Frame, FromGame, Listed},
};
use crate::{AnimatorId, Controller, Name, Result, World};

/// The animators of one controller that a world lists, so that a crowd does not hide the hero.
const LISTED: usize = 100;

/// What a world has once it has been updated during an offer.
#[derive(Debug)]
pub(crate) struct Presence {
    /// The world's number. The offer sees by it when the world has gone.
    pub(super) number: Arc<u64>,
    label: Option<String>,
    /// What to call single animators, in place of that.
    labels: BTreeMap<AnimatorId, String>,
    /// What editors were watching when the world last had its turn.
    pub(super) watched: Vec<u64>,
    /// Animators and their frames, which wait here while another thread has its turn.
    pub(super) unsent: Vec<(u64, Vec<u8>)>,
}

/// What a world held when it last looked.
#[derive(Debug)]
pub(super) struct Roll {
    pub world: Weak<u64>,
    pub taken: Instant,
    pub listed: Vec<Listed>,
    pub unlisted: usize,
    pub controllers: Vec<Controller>,
}

impl Default for Presence {
    fn default() -> Self {
        static WORLDS: AtomicU64 = AtomicU64::new(1);
        let number = Arc::new(WORLDS.fetch_add(1, Relaxed));
        let (labels, watched, unsent) = Default::default();
        Self { number, label: None, labels, watched, unsent }
    }
}

/// Ends an update. Unless the game is offered, it costs one comparison.
#[inline]
pub(crate) fn updated(world: &mut World) {
    if is_offered() {
        take_turn(world);
    }
}

#[cold]
fn take_turn(world: &mut World) {
    let mut presence = world.presence.take().unwrap_or_default();
    for &animator in &presence.watched {
        if let Ok(frame) = frame(world, *presence.number, animator) {
            presence.unsent.push((animator, wire::line(&FromGame::Frame(Box::new(frame)))));
        }
    }
    offered::serve(world, &mut presence);
    world.presence = Some(presence);
}

/// Says what the editor is to call a world's animators.
pub fn label_world(world: &mut World, label: String) {
    world.presence.get_or_insert_default().label = Some(label);
}

/// Says what the editor is to call one animator.
pub fn label_animator(world: &mut World, id: AnimatorId, label: String) {
    let mut presence = world.presence.take().unwrap_or_default();
    if presence.labels.len() > 2 * world.len() {
        presence.labels.retain(|&id, _| world.contains(id));
    }
    presence.labels.insert(id, label);
    world.presence = Some(presence);
}

fn frame(world: &World, number: u64, bits: u64) -> Result<Frame> {
    let animator = world.animator(AnimatorId::from_bits(bits))?;
    let moved = animator.root_motion();
    Ok(Frame {
        world: number,
        animator: bits,
        tick: world.tick(),
        time: world.time(),
        report: Report::of(&animator, world.events())?,
        translation: moved.translation.to_array(),
        rotation: moved.rotation.to_array(),
        save: Bytes(animator.save()),
    })
}

impl Presence {
    pub(super) fn roll(&self, world: &World, now: Instant) -> Roll {
        let (mut listed, mut counts) = (Vec::new(), BTreeMap::new());
        for animator in world.animators().flat_map(|id| world.animator(id)) {
            let controller = animator.controller();
            let (_, count) = counts.entry(controller.address()).or_insert((controller, 0));
            *count += 1;
            if *count > LISTED && !self.watched.contains(&animator.id().to_bits()) {
                continue;
            }
            let status = animator.status(Name::NONE).unwrap_or_default();
            let state = if status.state.is_none() { status.clip } else { status.state };
            listed.push(Listed {
                world: *self.number,
                animator: animator.id().to_bits(),
                controller: controller.name().to_string(),
                path: controller.path().to_owned(),
                label: match (self.labels.get(&animator.id()), &self.label) {
                    (Some(own), _) => own.clone(),
                    (None, Some(label)) => format!("{label} {}", animator.user_data()),
                    (None, None) => format!("user data {}", animator.user_data()),
                },
                state: state.to_string(),
            });
        }
        Roll {
            world: Arc::downgrade(&self.number),
            taken: now,
            unlisted: world.len() - listed.len(),
            listed,
            controllers: counts.into_values().map(|(controller, _)| controller.clone()).collect(),
        }
    }
}
