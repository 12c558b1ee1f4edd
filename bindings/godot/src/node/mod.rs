//! What all three nodes have: a controller, a world of their own, a clock and signals.
//!
//! Scripts run in signal handlers and in the setters of animated properties, and may call the node
//! or free it. So a step never runs within one of the node's notifications, and lets go of the node
//! before it runs anything that could be a script.

mod class;
pub mod frame;
pub mod preview;
mod settings;
pub mod snapshot;
mod step;
mod writes;

use std::collections::VecDeque;

use godot::{
    obj::{Bounds, WithBaseField, bounds::DeclUser},
    prelude::*,
};
use kineo::{Controller, Event, Name, Result, Snapshot, World, WorldOptions};

pub(crate) use class::kineo_node;
pub use settings::{Setting, Settings};
pub use step::{advance, notify, schedule, show, show_later, undo_preview};
pub use writes::Writes;

use crate::{
    controller::KineoController,
    convert::{self, invalid, record},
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

/// A node's state, apart from that of its own class.
#[derive(Default)]
pub struct Stage {
    pub resource: Option<Gd<KineoController>>,
    /// What the world's animators were made from.
    pub core: Option<Controller>,
    /// Other controllers whose clips have been swapped in, added or equipped.
    pub extras: Vec<Gd<KineoController>>,
    pub world: World,
    pub settings: Settings,
    pub mode: CallbackMode,
    pub preview: bool,
    pub muted: bool,
    /// The seconds in the last step.
    pub delta: f64,
    pub ride: Option<Ride>,
    /// All that have ridden on it, since a snapshot may bring a ride back.
    pub riders: Vec<InstanceId>,
    /// The controller's, as last seen while the game was offered to `kineo edit`.
    pub hash: u64,
    /// Events whose signals are still to be emitted.
    unsent: VecDeque<Event>,
    sending: bool,
    /// Whether a showing has been asked for in this frame.
    is_show_due: bool,
    /// [`preview::undoings`], when it last wrote to other nodes.
    undoings: u64,
}

/// How a node is attached to another of its class.
#[derive(Clone, Copy)]
pub struct Ride {
    pub carrier: InstanceId,
    pub point: Name,
    pub grip: Name,
}

pub fn carrier<T: Behavior>(node: &T) -> Option<Gd<T>> {
    Gd::try_from_instance_id(node.stage().ride?.carrier).ok()
}

impl Stage {
    /// An empty world that runs at this one's pace.
    pub fn new_world<T: Behavior>(&self) -> World {
        let mut options = WorldOptions::default();
        options.interpolation = T::INTERPOLATES && self.mode == CallbackMode::Physics;
        let mut world = World::with_options(&options);
        world.set_paused(self.world.is_paused());
        world.set_time_scale(self.world.time_scale()).expect("another world has this time scale");
        world.set_shake_options(&self.world.shake_options()).expect("another world has these");
        world
    }

    pub fn require(&self) -> Result<&Controller> {
        self.core.as_ref().ok_or_else(|| invalid("there is no controller; set `controller` first"))
    }

    /// The core of another controller, whose textures are from now on drawn too.
    pub fn borrow(&mut self, other: Option<Gd<KineoController>>) -> Result<Controller> {
        let other = other.ok_or_else(|| invalid("the controller that was given is null"))?;
        let core = other.bind().require()?;
        if !self.extras.contains(&other) {
            self.extras.push(other);
        }
        Ok(core)
    }

    pub fn resources(&self) -> impl Iterator<Item = &Gd<KineoController>> {
        self.resource.iter().chain(&self.extras)
    }

    pub fn texture(&self, sheet: u32, page: u32) -> Option<Gd<Resource>> {
        let own = self.resources().find_map(|it| it.clone().bind_mut().texture(sheet, page));
        own.or_else(|| self.resource.clone()?.bind_mut().borrowed_texture(sheet, page))
    }

    /// The editor shows a scene as it was saved, unless it is asked for a preview.
    pub fn is_live(&self) -> bool {
        self.preview || !engine::in_editor()
    }

    /// Drops the signals of a past that has been undone.
    pub fn forget_events(&mut self) {
        self.unsent.clear();
    }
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
    let stage = node.stage_mut();
    stage.core = stage.resource.as_ref().and_then(|resource| resource.bind().core());
    stage.world = stage.new_world::<T>();
    stage.extras.clear();
    stage.forget_events();
    node.forget_targets();
    node.populate();
}

/// Only a world that is updated with physics pays for interpolation, which it has from its making.
pub fn set_mode<T: Behavior>(node: &mut T, mode: CallbackMode) {
    let stage = node.stage_mut();
    if std::mem::replace(&mut stage.mode, mode) != mode && T::INTERPOLATES {
        let mut snapshot = Snapshot::new();
        stage.world.take_snapshot(&mut snapshot);
        stage.world = stage.new_world::<T>();
        stage.world.restore_snapshot(&snapshot).expect("the snapshot has been taken");
        node.configure();
    }
    schedule(node);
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
    let warnings = match &stage.core {
        Some(core) => [core.warnings(), node.complaints(), Settings::complaints(node)].concat(),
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
