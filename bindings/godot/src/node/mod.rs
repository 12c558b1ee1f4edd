//! What all the animating nodes have: a controller, a world, a clock and signals.
//!
//! Scripts run in signal handlers and in the setters of animated properties, and may call the node
//! or free it. So a step never runs within one of the node's notifications, and lets go of the node
//! before it runs anything that could be a script.

mod class;
pub mod frame;
pub mod preview;
mod settings;
mod signals;
pub mod snapshot;
mod stage;
pub mod step;
mod writes;

use godot::{
    obj::{Bounds, WithBaseField, bounds::DeclUser},
    prelude::*,
};
use kineo::{AnimatorId, Event, Result, Snapshot, World, math::Transform};

pub(crate) use class::kineo_node;
pub use settings::{Setting, Settings};
pub use signals::{Events, queue, send};
pub use stage::{SharedWorld, Stage};
pub use step::{advance, notify, schedule, show, show_later, undo_preview};
pub use writes::Writes;

use crate::{
    animator::loan::Loan,
    controller::KineoController,
    convert::{self, record},
    engine,
};

/// When a node updates. The numbers are those of `AnimationMixer`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum CallbackMode {
    Physics,
    #[default]
    Idle,
    Manual,
}

/// What [`kineo_node`] gives a class.
pub trait Staged:
    WithBaseField<Base: Inherits<Node>>
    + Bounds<Declarer = DeclUser>
    + Inherits<Node>
    + Inherits<Object>
{
    fn stage(&self) -> &Stage;

    fn stage_mut(&mut self) -> &mut Stage;

    fn node(&self) -> Gd<Node> {
        self.base().clone().upcast()
    }

    /// Logs a failure as this node's, and gives the default in its place.
    fn reported<T: Default>(&self, result: Result<T>) -> T {
        result.unwrap_or_else(|error| {
            engine::error(error.within(engine::label(&self.node())));
            T::default()
        })
    }
}

/// What differs between the classes.
pub trait Behavior: Staged {
    /// Whether it can show a point between two updates.
    const INTERPOLATES: bool;
    /// How the names of its [`Setting`]s begin.
    const PREFIXES: &[&str];

    /// Fills a new world.
    fn populate(&mut self);

    /// Its animator, unless it is a crowd.
    fn own_animator(&self) -> Option<AnimatorId> {
        None
    }

    /// That animator, if others share its world.
    fn shared_animator(&self) -> Option<AnimatorId> {
        self.own_animator().filter(|_| self.stage().host.is_some())
    }

    /// Moves into the world of the `KineoWorld` that it is under, if it can, or else into its own.
    fn find_world(&mut self, _is_in_tree: bool) {}

    /// Forgets the nodes that it has found and what it has written to them.
    fn forget_targets(&mut self);

    /// Gives a world that has taken the place of another what a snapshot does not carry.
    fn configure(&mut self) {}

    /// Takes up a world that has been restored or loaded, which is shown next.
    fn restored(&mut self) {}

    /// Whether [`Behavior::follow`] has anything to do.
    fn follows(&mut self) -> bool {
        false
    }

    /// Takes the inputs that come from scripts, before an update. The node may be freed on return.
    fn follow(_this: &mut Gd<Self>) {}

    /// Takes the other inputs.
    fn gather(&mut self) {}

    /// Takes note of an update.
    fn updated(&mut self) {}

    /// Takes note of its events, whether or not it is muted.
    fn note_events(&mut self, _events: &[Event]) {}

    /// Takes note of a frame's seconds, by which its next pose moves springs and locked feet on.
    fn pass_frame(&mut self, _delta: f64) {}

    /// Where a shared world finds its model, while that is lent.
    fn loan(&self) -> Loan {
        Loan::default()
    }

    /// Lends its model if it can, or takes it back.
    fn set_lent(&mut self, _is_lent: bool) {}

    /// How many joints its next showing wants from a batch of poses.
    fn pose_size(&mut self) -> usize {
        0
    }

    /// Takes that pose, whose rig has been stepped.
    fn take_pose(&mut self, _pose: &[Transform]) {}

    /// Shows the point `amount` of the way from the update before last to the last. It writes
    /// nothing to other nodes unless the stage [is live](Stage::is_live).
    fn present(&mut self, amount: f32, writes: &mut Writes);

    fn draw(&mut self) {}

    /// Does what an event asks for besides its signal. The node may be freed on return.
    fn deliver(_this: &mut Gd<Self>, _event: &Event) {}

    /// What a signal gives before the event's own arguments.
    fn subject(_event: &Event) -> Option<Variant> {
        None
    }

    /// The properties that depend on the controller.
    fn settings(&self) -> Vec<Setting> {
        Vec::new()
    }

    /// A setting's value, where it is more than what was stored.
    fn read_setting(&self, _name: &str) -> Option<Variant> {
        None
    }

    /// Acts on a setting, and gives whether to store it.
    fn write_setting(&mut self, _name: &str, _value: &Variant) -> bool {
        self.forget_targets();
        true
    }

    /// The choices to offer for a property of the class.
    fn suggestions(&self, _property: &str) -> Vec<String> {
        Vec::new()
    }

    /// What is wrong with how it is set up.
    fn complaints(&self) -> Vec<String>;
}

/// Starts again in a new world.
pub fn restart<T: Behavior>(node: &mut T) {
    node.find_world(false);
    let stage = node.stage_mut();
    stage.core = stage.resource.as_ref().and_then(|resource| resource.bind().core());
    stage.replace_world(stage.new_world::<T>());
    stage.born = 0.0;
    stage.extras.clear();
    stage.forget_events();
    node.forget_targets();
    node.populate();
    node.find_world(node.node().is_inside_tree());
}

/// Only a world that is updated with physics pays for interpolation, which it has from its making.
pub fn set_mode<T: Behavior>(node: &mut T, mode: CallbackMode) {
    let stage = node.stage_mut();
    if std::mem::replace(&mut stage.mode, mode) != mode && T::INTERPOLATES && stage.host.is_none() {
        let world = copy_into(&stage.world(), stage.new_world::<T>());
        stage.replace_world(world);
        node.configure();
    }
    schedule(node);
}

/// Gives an `empty` world, which has other options, the state of another.
pub fn copy_into(from: &World, mut empty: World) -> World {
    let mut snapshot = Snapshot::new();
    from.take_snapshot(&mut snapshot);
    empty.restore_snapshot(&snapshot).expect("the snapshot has been taken");
    empty
}

/// Sets the node's time scale and pause. In a shared world they are its animator's.
pub fn set_pace(node: &mut impl Behavior, scale: f32, paused: bool) {
    let (id, stage) = (node.shared_animator(), node.stage());
    let set = || {
        let mut world = stage.world_mut();
        let Some(id) = id else {
            return world.set_time_scale(scale).map(|()| world.set_paused(paused));
        };
        let mut animator = world.animator_mut(id)?;
        animator.set_time_scale(scale).map(|()| animator.set_paused(paused || stage.is_held))
    };
    if node.reported(set().map(|()| true)) {
        (node.stage_mut().time_scale, node.stage_mut().paused) = (scale, paused);
    }
}

/// Takes the pace from a world that has been restored or loaded.
pub fn take_up_pace(node: &mut impl Behavior) {
    let (id, stage) = (node.shared_animator(), node.stage());
    let world = stage.world();
    let (scale, paused) = match id.map(|id| world.animator(id)) {
        Some(Ok(it)) => {
            (it.time_scale(), if stage.is_held { stage.paused } else { it.is_paused() })
        }
        _ => (world.time_scale(), world.is_paused()),
    };
    drop(world);
    set_pace(node, scale, paused);
}

pub fn set_controller<T: Behavior>(mut this: Gd<T>, resource: Option<Gd<KineoController>>) {
    let old = std::mem::replace(&mut this.bind_mut().stage_mut().resource, resource.clone());
    let changed = Callable::from_object_method(&this, "_controller_changed");
    if let Some(mut old) = old {
        old.disconnect("changed", &changed);
    }
    if let Some(mut resource) = resource {
        resource.connect("changed", &changed);
    }
    controller_changed(this);
}

/// A reload keeps the core, which the world takes up by itself when it next updates.
pub fn controller_changed<T: Behavior>(mut this: Gd<T>) {
    {
        let mut node = this.bind_mut();
        let stage = node.stage();
        let core = stage.resource.as_ref().and_then(|resource| resource.bind().core());
        if core == stage.core && stage.is_live() {
            node.forget_targets();
        } else {
            restart(&mut *node);
        }
        show_later(&mut *node);
    }
    this.upcast::<Node>().notify_property_list_changed();
}

pub fn configuration_warnings<T: Behavior>(node: &T) -> PackedStringArray {
    let stage = node.stage();
    let warnings = match stage.resource.as_ref().filter(|_| stage.core.is_some()) {
        Some(resource) => {
            [resource.bind().mistakes(), node.complaints(), Settings::complaints(node)].concat()
        }
        None => vec!["Set Controller to an Aseprite file or a .kineo document.".to_owned()],
    };
    warnings.iter().map(GString::from).collect()
}

/// All that there is to know of an event.
pub fn describe<T: Behavior>(event: &Event) -> VarDictionary {
    let mut record = record! {
        kind: convert::word(event.kind),
        name: convert::text(event.name),
        value: convert::variant(event.value),
        layer: convert::text(event.layer),
        state: convert::text(event.state),
        offset: event.offset,
        id: event.id.cast_signed(),
    };
    if let Some(member) = T::subject(event) {
        record.set("member", &member);
    }
    record
}
