//! `KineoEditor`: letting `kineo edit` watch the running game.

use godot::{global::Error as Status, prelude::*};

use crate::engine;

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
