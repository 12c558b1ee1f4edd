//! `KineoWorld`: one world for the characters of a scene.

mod member;
mod rollback;
mod step;

use std::{
    collections::{BTreeMap, HashMap},
    rc::Rc,
};

use godot::{classes::notify::NodeNotification, global::Error as Status, prelude::*};
use kineo::{Result, World, WorldOptions};
use parking_lot::Mutex;

use crate::{
    animator::{KineoAnimator, loan::Loan},
    character::Single,
    engine,
    node::{self, Behavior, CallbackMode, SharedWorld, frame, snapshot::KineoSnapshot},
    sprite::KineoSprite2D,
};
use member::Member;

/// Each `KineoWorld` in the tree, by its parent.
static WORLDS: Mutex<BTreeMap<InstanceId, InstanceId>> = Mutex::new(BTreeMap::new());

#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct KineoWorld {
    #[export]
    #[var(set)]
    callback_mode: CallbackMode,
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[var(get, set)]
    time_scale: PhantomVar<f32>,
    #[export]
    #[var(get = is_paused, set)]
    paused: PhantomVar<bool>,
    #[var]
    muted: bool,
    world: SharedWorld,
    /// By the order in which they joined.
    members: BTreeMap<u64, Rc<Member>>,
    /// Their places in that order, by their nodes and by their keys.
    by_node: HashMap<InstanceId, u64>,
    by_key: HashMap<u64, u64>,
    base: Base<Node>,
}

#[godot_api]
impl KineoWorld {
    #[constant]
    const CALLBACK_MODE_PHYSICS: i64 = CallbackMode::Physics as i64;
    #[constant]
    const CALLBACK_MODE_IDLE: i64 = CallbackMode::Idle as i64;
    #[constant]
    const CALLBACK_MODE_MANUAL: i64 = CallbackMode::Manual as i64;

    #[func]
    fn set_callback_mode(&mut self, mode: CallbackMode) {
        self.callback_mode = mode;
        let copy = node::copy_into(&self.world.read(), self.new_world());
        *self.world.write() = copy;
        self.schedule();
    }

    #[func]
    fn get_time_scale(&self) -> f32 {
        self.world.read().time_scale()
    }

    #[func]
    fn set_time_scale(&mut self, scale: f32) {
        let result = self.world.write().set_time_scale(scale);
        self.reported(result);
    }

    #[func]
    fn is_paused(&self) -> bool {
        self.world.read().is_paused()
    }

    #[func]
    fn set_paused(&mut self, paused: bool) {
        self.world.write().set_paused(paused);
    }

    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        step::advance(this.instance_id(), delta);
    }

    #[func]
    fn get_members(&self) -> Array<Gd<Node>> {
        self.members.values().map(|member| member.guest.node()).collect()
    }

    #[func]
    fn get_checksum(&self) -> i64 {
        self.world.read().checksum().cast_signed()
    }

    #[func]
    fn get_dump(&self) -> GString {
        GString::from(&self.world.read().dump())
    }

    #[func]
    fn set_sync_test(&mut self, testing: bool) {
        self.world.write().set_sync_test(testing);
    }

    #[func]
    fn get_desync(&self) -> GString {
        self.world.read().desync().unwrap_or_default().into()
    }

    #[func]
    fn take_snapshot(&self, snapshot: Option<Gd<KineoSnapshot>>) {
        let take = |mut it: Gd<KineoSnapshot>| {
            let (mut snapshot, world) = (it.bind_mut(), self.world.read());
            snapshot.take(&world, rollback::kind());
            snapshot.members = rollback::roll_of(&world);
        };
        self.reported(KineoSnapshot::given(snapshot).map(take));
    }

    #[func(gd_self)]
    fn restore_snapshot(this: Gd<Self>, snapshot: Option<Gd<KineoSnapshot>>) -> Status {
        rollback::restore(&this, snapshot)
    }

    #[func]
    fn save_state(&self) -> PackedByteArray {
        self.world.read().save().into()
    }

    #[func(gd_self)]
    fn load_state(this: Gd<Self>, save: PackedByteArray) -> Status {
        rollback::load(&this, save.as_slice())
    }
}

#[godot_api]
impl INode for KineoWorld {
    fn on_notification(&mut self, what: NodeNotification) {
        let enlist = |this: &Self, is_physics| {
            let (base, work) = (this.base(), [step::advance as frame::Work, step::show_between]);
            frame::enlist(&base, base.instance_id(), is_physics, work);
        };
        match what {
            NodeNotification::INTERNAL_PROCESS => enlist(self, false),
            NodeNotification::INTERNAL_PHYSICS_PROCESS => enlist(self, true),
            NodeNotification::ENTER_TREE => self.open(),
            NodeNotification::EXIT_TREE => self.close(),
            _ => {}
        }
    }
}

impl KineoWorld {
    /// The world that a node in the tree belongs in, and its path from that one's parent.
    pub fn above(node: &Gd<Node>) -> Option<(Gd<Self>, NodePath)> {
        let worlds = Some(WORLDS.lock()).filter(|worlds| !worlds.is_empty())?;
        engine::lineage(node).find_map(|parent| {
            let world = Gd::try_from_instance_id(*worlds.get(&parent.instance_id())?).ok()?;
            Some((world, parent.get_path_to(node)))
        })
    }

    pub fn world(&self) -> SharedWorld {
        self.world.clone()
    }

    pub fn mode(&self) -> CallbackMode {
        self.callback_mode
    }

    /// Adds a node, or gives it another key.
    pub fn admit<T: Single>(&mut self, node: Gd<T>, key: u64, loan: Loan) {
        let next = self.members.last_key_value().map_or(0, |(last, _)| last + 1);
        let place = self.dismiss(node.instance_id()).unwrap_or(next);
        self.by_node.insert(node.instance_id(), place);
        self.by_key.insert(key, place);
        self.members.insert(place, Rc::new(Member::new(node, key, loan)));
    }

    /// Gives the place that the node had.
    pub fn dismiss(&mut self, node: InstanceId) -> Option<u64> {
        let place = self.by_node.remove(&node)?;
        self.by_key.remove(&self.members.remove(&place)?.key);
        Some(place)
    }

    pub fn member(&self, key: u64) -> Option<Gd<Node>> {
        Some(self.members.get(self.by_key.get(&key)?)?.guest.node())
    }

    /// A list that outlasts the changes that scripts make while it is gone through.
    fn roll(&self) -> Vec<Rc<Member>> {
        self.members.values().cloned().collect()
    }

    fn new_world(&self) -> World {
        let mut options = WorldOptions::default();
        options.interpolation = self.callback_mode == CallbackMode::Physics;
        World::with_options(&options)
    }

    fn schedule(&mut self) {
        let mode = self.callback_mode;
        self.base_mut().set_physics_process_internal(mode == CallbackMode::Physics);
        self.base_mut().set_process_internal(mode != CallbackMode::Manual);
    }

    fn open(&mut self) {
        let this = self.to_gd().upcast::<Node>();
        let Some(parent) = this.get_parent() else { return };
        if *WORLDS.lock().entry(parent.instance_id()).or_insert(this.instance_id())
            != this.instance_id()
        {
            return engine::error(format_args!(
                "{} has two KineoWorlds; the second is empty",
                engine::label(&parent)
            ));
        }
        node::step::watch(&this);
        self.schedule();
        let _reentrant = self.base_mut();
        let below = parent.find_children_ex("*").owned(false).done();
        for node in [parent].into_iter().chain(below.iter_shared()).filter(|it| it.is_inside_tree())
        {
            match node.try_cast::<KineoAnimator>().map_err(Gd::try_cast::<KineoSprite2D>) {
                Ok(mut animator) => animator.bind_mut().find_world(true),
                Err(Ok(mut sprite)) => sprite.bind_mut().find_world(true),
                Err(Err(_)) => {}
            }
        }
    }

    fn close(&mut self) {
        let (id, members) = (self.base().instance_id(), self.roll());
        WORLDS.lock().retain(|_, world| *world != id);
        let _reentrant = self.base_mut();
        members.iter().for_each(|member| member.guest.find_world());
    }

    /// Logs a failure as this node's, and gives whether there was none.
    fn reported(&self, result: Result<()>) -> bool {
        result.map_err(|error| engine::error(error.within(engine::label(&self.base())))).is_ok()
    }
}
