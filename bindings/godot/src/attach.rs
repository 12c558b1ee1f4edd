//! `KineoEditor`: letting `kineo edit` watch the running game.

use godot::{global::Error as Status, prelude::*};
use kineo::{Controller, attach::internals};

use crate::{engine, node::Behavior};

#[derive(GodotClass)]
#[class(no_init, base = Object)]
pub struct KineoEditor;

#[godot_api]
impl KineoEditor {
    #[func]
    fn offer(name: GString) -> Status {
        let offered = kineo::attach::offer(&name.to_string()).map_err(engine::error);
        if offered.is_ok() { Status::OK } else { Status::ERR_CANT_CREATE }
    }

    #[func]
    fn withdraw() {
        kineo::attach::withdraw();
    }
}

/// Names a node to the editor, and notices the editor's reloads, of which no resource tells it.
#[inline]
pub fn attend(node: &mut impl Behavior) {
    if !internals::is_offered() {
        return;
    }
    let label = engine::label(&node.node());
    let stage = node.stage_mut();
    internals::label_world(&mut stage.world, label);
    let hash = stage.core.as_ref().map_or(0, Controller::hash);
    if std::mem::replace(&mut stage.hash, hash) != hash {
        node.forget_targets();
    }
}
