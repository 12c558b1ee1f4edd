//! `KineoEditor`: letting `kineo edit` watch the running game.

use std::sync::Once;

use godot::{classes::Os, global::Error as Status, prelude::*};
use kineo::{Controller, attach::internals};

use crate::{
    engine::{self, call},
    node::Behavior,
};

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

/// A game that Godot's editor has started offers itself. An exported one never does.
pub fn offer_if_run_from_godot() {
    static TRIED: Once = Once::new();
    TRIED.call_once(|| {
        let is_debugged = call!(engine::singleton("EngineDebugger"), "is_active").booleanize();
        if is_debugged && Os::singleton().has_feature("editor") && !internals::is_offered() {
            let settings = engine::singleton("ProjectSettings");
            let name = call!(settings, "get_setting", "application/config/name").to_string();
            KineoEditor::offer(if name.is_empty() { "Godot" } else { &name }.into());
        }
    });
}

/// Names a node to the editor, and notices the editor's reloads, of which no resource tells it.
#[inline]
pub fn attend(node: &mut impl Behavior) {
    if !internals::is_offered() {
        return;
    }
    let hash = node.stage().core.as_ref().map_or(0, Controller::hash);
    if std::mem::replace(&mut node.stage_mut().hash, hash) == hash {
        return;
    }
    node.forget_targets();
    let (label, mut world) = (engine::label(&node.node()), node.stage().world_mut());
    match node.own_animator() {
        Some(id) => internals::label_animator(&mut world, id, label),
        None => internals::label_world(&mut world, label),
    }
}
