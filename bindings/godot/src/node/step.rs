//! A step: gather the inputs, update, show the result and emit the signals.

use std::mem;

use godot::{
    classes::{Engine, notify::CanvasItemNotification as Notification},
    prelude::*,
};
use kineo::{Event, EventKind, World, internals::Lead};

use super::{Behavior, CallbackMode, Writes, frame, preview, writes};
use crate::{attach, convert, engine};

/// Handles what the engine tells a node.
pub fn notify<T: Behavior>(node: &mut T, what: i32) {
    match Notification::from(what) {
        Notification::INTERNAL_PROCESS => frame::enlist(node, false),
        Notification::INTERNAL_PHYSICS_PROCESS => frame::enlist(node, true),
        Notification::ENTER_TREE => {
            if !engine::in_editor() {
                let tree = node.node().get_tree();
                frame::watch(&tree);
                writes::watch(&tree);
            }
            node.forget_targets();
        }
        Notification::EXIT_TREE => {
            frame::dismiss(node.node().instance_id());
            undo_preview(node);
        }
        // While it stood still, something else may have animated its targets.
        Notification::UNPAUSED | Notification::CHILD_ORDER_CHANGED => node.forget_targets(),
        Notification::READY => {
            schedule(node);
            show_later(node);
        }
        Notification::DRAW => node.draw(),
        Notification::EDITOR_PRE_SAVE => undo_preview(node),
        _ => {}
    }
}

fn mode<T: Behavior>(node: &T) -> CallbackMode {
    match (engine::in_editor(), node.stage().preview) {
        (true, true) => CallbackMode::Idle,
        (true, false) => CallbackMode::Manual,
        (false, _) => node.stage().mode,
    }
}

/// Asks for the processing that the node's mode needs.
pub fn schedule<T: Behavior>(node: &T) {
    let physics = mode(node) == CallbackMode::Physics;
    let idle = mode(node) == CallbackMode::Idle || physics && T::INTERPOLATES;
    node.node().set_physics_process_internal(physics);
    node.node().set_process_internal(idle);
}

/// Puts back what previews have changed, so that it is not saved with the scene.
pub fn undo_preview<T: Behavior>(node: &mut T) {
    if engine::in_editor() {
        let _reentrant = node.base_mut();
        preview::undo();
    }
}

/// Shows the changes that scripts make in this frame, at a time when collision shapes may be changed.
pub fn show_later<T: Behavior>(node: &mut T) {
    if mem::replace(&mut node.stage_mut().is_show_due, true) {
        return;
    }
    let id = node.node().instance_id();
    let run = move |_: &[&Variant]| {
        let Ok(mut this) = Gd::<T>::try_from_instance_id(id) else { return };
        let mut node = this.bind_mut();
        node.stage_mut().is_show_due = false;
        let is_between = T::INTERPOLATES && mode(&*node) == CallbackMode::Physics;
        drop(node);
        if engine::in_editor() {
            this.clone().upcast::<Node>().update_configuration_warnings();
        }
        let fraction = || Engine::singleton().get_physics_interpolation_fraction() as f32;
        show(&mut this, if is_between { fraction() } else { 1.0 });
    };
    // A scene may be instantiated on another thread than the one that makes the call.
    Callable::from_sync_fn("kineo", run).call_deferred(&[]);
}

pub fn advance<T: Behavior>(this: &mut Gd<T>, delta: f64) {
    step(this, delta, None);
}

/// A rider is `led` by its carrier's step, whose id and time these are, and takes none of its own.
///
/// Each time that a node is let go of costs a system call, so the usual step takes hold only once.
fn step<T: Behavior>(this: &mut Gd<T>, delta: f64, led: Option<(InstanceId, [Lead; 2])>) {
    if engine::in_editor() && preview::waits_for_dialog(&this.clone().upcast()) {
        return preview::undo();
    }
    let mut node = this.bind_mut();
    if super::carrier(&*node).map(|it| it.instance_id()) != led.map(|led| led.0) {
        return;
    }
    if node.follows() {
        drop(node);
        T::follow(this);
        if !this.is_instance_valid() {
            return;
        }
        node = this.bind_mut();
    }
    node.gather();
    let (riders, led) = (node.stage().riders.clone(), led.map(|led| led.1));
    let lead = |world: &World| Some(world.animator(world.animators().next()?).ok()?.lead());
    let before = riders.first().and_then(|_| lead(&node.stage().world));
    if !update(&mut *node, delta, led) {
        return;
    }
    let led = led.or_else(|| Some([before?, lead(&node.stage().world)?]));
    let writes = present(&mut *node, 1.0);
    let has_events = !node.stage().unsent.is_empty();
    drop(node);
    apply(writes);
    for (rider, led) in riders.into_iter().filter_map(|rider| Some((rider, led?))) {
        if let Ok(mut rider) = Gd::<T>::try_from_instance_id(rider) {
            step(&mut rider, delta, Some((this.instance_id_unchecked(), led)));
        }
    }
    if has_events {
        send(this);
    }
}

fn update<T: Behavior>(node: &mut T, delta: f64, led: Option<[Lead; 2]>) -> bool {
    attach::attend(node);
    let world = &mut node.stage_mut().world;
    let updated = led.map(|led| world.update_led(led)).map_or_else(|| world.update(delta), Ok);
    if !node.reported(updated.map(|()| true)) {
        return false;
    }
    super::snapshot::warn_of_resets(node);
    node.updated();
    node.stage_mut().delta = delta;
    if !node.stage().muted && !node.stage().world.events().is_empty() && !engine::in_editor() {
        let (this, stage) = (node.node(), node.stage_mut());
        // Most of a crowd's events are loops, which few games listen to.
        let mut heard = Vec::new();
        let mut is_heard = |kind: EventKind| {
            let known = heard.iter().find(|(known, _)| *known == kind).map(|&(_, heard)| heard);
            known.unwrap_or_else(|| {
                let listens = |name| !this.get_signal_connection_list(name).is_empty();
                let is_heard = stage.world.len() == 1 || signal(kind).is_none_or(listens);
                heard.push((kind, is_heard));
                is_heard
            })
        };
        stage.unsent.extend(stage.world.events().iter().filter(|event| is_heard(event.kind)));
    }
    true
}

pub fn show<T: Behavior>(this: &mut Gd<T>, amount: f32) {
    if !this.is_instance_valid() {
        return;
    }
    let writes = present(&mut *this.bind_mut(), amount.clamp(0.0, 1.0));
    apply(writes);
}

fn present<T: Behavior>(node: &mut T, amount: f32) -> Writes {
    if mem::replace(&mut node.stage_mut().undoings, preview::undoings()) != preview::undoings() {
        node.forget_targets();
    }
    let mut writes = Writes::default();
    node.present(amount, &mut writes);
    writes
}

fn apply(writes: Writes) {
    if engine::in_editor() { preview::apply(writes) } else { writes.apply() }
}

/// The signals of a step that a handler takes wait for the next, so that they keep their order and
/// cannot set each other off for ever.
fn send<T: Behavior>(this: &mut Gd<T>) {
    if !this.is_instance_valid() || mem::replace(&mut this.bind_mut().stage_mut().sending, true) {
        return;
    }
    let count = this.bind().stage().unsent.len();
    for _ in 0..count {
        let Some(event) = this.bind_mut().stage_mut().unsent.pop_front() else { break };
        emit(this, &event);
        if this.is_instance_valid() {
            T::deliver(this, &event);
        }
        if !this.is_instance_valid() {
            return;
        }
    }
    this.bind_mut().stage_mut().sending = false;
}

fn signal(kind: EventKind) -> Option<&'static str> {
    Some(match kind {
        EventKind::Enter => "state_entered",
        EventKind::Exit => "state_exited",
        EventKind::Loop => "clip_looped",
        EventKind::Finished => "clip_finished",
        EventKind::Interrupted => "clip_interrupted",
        EventKind::Begin => "window_began",
        EventKind::End => "window_ended",
        EventKind::Event => "event_fired",
        EventKind::FrameBegin => "frame_began",
        EventKind::FrameEnd => "frame_ended",
        _ => return None,
    })
}

fn emit<T: Behavior>(this: &Gd<T>, event: &Event) {
    let mut node = this.clone().upcast::<Node>();
    let Some(signal) = signal(event.kind) else {
        let label = engine::label(&node);
        return engine::warning(format_args!("{label}: too many events; the step was cut short"));
    };
    let value = match event.kind {
        EventKind::Event => Some(convert::variant(event.value)),
        EventKind::FrameBegin | EventKind::FrameEnd => {
            Some((event.value.numbers()[0] as i64).to_variant())
        }
        _ => None,
    };
    let (subject, name) = (T::subject(event), convert::text(event.name).to_variant());
    let of_layer = match event.kind {
        EventKind::Enter if subject.is_none() => Some("layer_state_entered"),
        EventKind::Exit if subject.is_none() => Some("layer_state_exited"),
        _ => None,
    };
    let arguments = [subject, Some(name.clone()), value];
    node.emit_signal(signal, &Vec::from_iter(arguments.into_iter().flatten()));
    if let Some(signal) = of_layer.filter(|_| node.is_instance_valid()) {
        node.emit_signal(signal, &[name, convert::text(event.layer).to_variant()]);
    }
}
