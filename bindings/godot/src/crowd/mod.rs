//! `KineoCrowd2D`

mod batch;
mod changes;
mod combat;
mod looks;
mod snapshot;
mod stack;

use godot::{global::Error as Status, prelude::*};
use kineo::{
    AnimatorId, AnimatorMut, AnimatorOptions, AnimatorRef, Event, Result, Seek, Value,
    sprite::{Flash, Sprite},
};

use crate::{
    character::playback,
    convert::{self, invalid, name as named},
    engine,
    node::{self, Behavior, Staged, Writes, kineo_node, snapshot::KineoSnapshot},
    sprite,
};

kineo_node! {
    KineoCrowd2D: Node2D, INode2D, CanvasItemNotification;
    fields {
        #[var(set, hint = RESOURCE_TYPE, hint_string = "Texture2D", usage_flags = [DEFAULT])]
        texture: Option<Gd<Resource>>,
        // An animator's user data is its index in these two.
        members: Vec<AnimatorId>,
        positions: Vec<Vector2>,
        batches: batch::Batches,
        is_stale: bool,
    }
    items {
        #[signal]
        fn state_entered(member: i64, state: StringName);
        #[signal]
        fn state_exited(member: i64, state: StringName);
        #[signal]
        fn clip_looped(member: i64, clip: StringName);
        #[signal]
        fn clip_finished(member: i64, clip: StringName);
        #[signal]
        fn clip_interrupted(member: i64, clip: StringName);
        #[signal]
        fn window_began(member: i64, window: StringName);
        #[signal]
        fn window_ended(member: i64, window: StringName);
        #[signal]
        fn event_fired(member: i64, event: StringName, value: Variant);

        #[func]
        fn set_texture(&mut self, texture: Option<Gd<Resource>>) {
            self.texture = texture;
            node::show_later(self);
        }
    }
}

#[godot_api(secondary)]
impl KineoCrowd2D {
    #[func]
    fn add_member(&mut self, position: Vector2, #[opt(default = "")] autoplay: StringName) -> i64 {
        let added = self.add(position, &autoplay);
        self.reported(added)
    }

    #[func]
    fn remove_member(&mut self, member: i64) {
        let removed = self.remove(member);
        self.reported(removed);
    }

    #[func]
    fn has_member(&self, member: i64) -> bool {
        self.index(member).is_ok()
    }

    #[func]
    fn get_member_count(&self) -> i64 {
        self.members.len() as i64
    }

    #[func]
    fn get_members(&self) -> PackedInt64Array {
        self.members.iter().map(|id| id.to_bits().cast_signed()).collect()
    }

    #[func]
    fn get_member_position(&self, member: i64) -> Vector2 {
        self.reported(self.index(member).map(|index| self.positions[index]))
    }

    #[func]
    fn set_member_position(&mut self, member: i64, position: Vector2) {
        if let Some(index) = self.reported(self.index(member).map(Some)) {
            self.batches.shift(index, position);
            self.positions[index] = position;
            node::show_later(self);
        }
    }

    #[func]
    fn get_member_positions(&self) -> PackedVector2Array {
        self.positions.as_slice().into()
    }

    #[func]
    fn set_member_positions(&mut self, positions: PackedVector2Array) {
        if self.reported(self.check_count(positions.len()).map(|()| true)) {
            self.positions.copy_from_slice(positions.as_slice());
            self.positions
                .iter()
                .enumerate()
                .for_each(|(index, &it)| self.batches.shift(index, it));
            node::show_later(self);
        }
    }

    #[func]
    fn set_parameter(&mut self, member: i64, name: StringName, value: Variant) {
        self.change(member, |it| it.set_parameter(named(&name)?, convert::value(&value)?));
    }

    #[func]
    fn set_floats(&mut self, name: StringName, values: PackedFloat32Array) {
        let result = self.check_count(values.len()).and_then(|()| {
            let (name, pairs) = (named(&name)?, self.members.iter().zip(values.as_slice()));
            self.stage.world.set_parameters(pairs.map(|(&id, &it)| (id, name, Value::Number(it))))
        });
        self.reported(result);
    }

    #[func]
    fn set_trigger(&mut self, member: i64, name: StringName) {
        self.change(member, |it| it.set_trigger(named(&name)?));
    }

    #[func]
    fn travel(&mut self, member: i64, state: StringName) {
        self.change(member, |it| it.travel(kineo::Name::NONE, named(&state)?));
    }

    #[func]
    fn play(&mut self, member: i64, clip: StringName) {
        self.change(member, |it| it.play(named(&clip)?));
    }

    #[func]
    fn has_clip(&self, member: i64, clip: StringName) -> bool {
        self.read(member, |it| Ok(it.has_clip(named(&clip)?)))
    }

    #[func]
    fn reset_member(&mut self, member: i64, #[opt(default = "")] autoplay: StringName) {
        self.change(member, |it| it.reset().and_then(|()| playback::start(it, named(&autoplay)?)));
    }

    #[func]
    fn seek(&mut self, member: i64, seconds: f64) {
        self.change(member, |it| it.seek(kineo::Name::NONE, Seek::Time(seconds)));
    }

    #[func]
    fn face(&mut self, member: i64, toward: Vector2) {
        self.change(member, |it| it.face(toward.to_array()));
    }

    #[func]
    fn set_flips(&mut self, member: i64, flip_h: bool, flip_v: bool) {
        self.change(member, |it| {
            it.set_flips([flip_h, flip_v]);
            Ok(())
        });
    }

    #[func]
    fn set_tint(&mut self, member: i64, tint: Color) {
        self.change(member, |it| it.set_tint(convert::rgba(tint)));
    }

    #[func]
    fn set_fill(&mut self, member: i64, fill: Color) {
        self.change(member, |it| it.set_fill(convert::rgba(fill)));
    }

    #[func]
    fn set_palette(&mut self, member: i64, palette: StringName) {
        self.change(member, |it| it.set_palette(named(&palette)?));
    }

    #[func]
    fn flash(
        &mut self,
        member: i64,
        #[opt(default = Color::WHITE)] color: Color,
        #[opt(default = Flash::default().duration)] duration: f64,
        #[opt(default = 0.0)] flicker: f32,
    ) {
        self.change(member, |it| it.flash(&sprite::flash(color, duration, flicker)));
    }

    #[func]
    fn equip(&mut self, member: i64, slot: StringName, equipment: StringName) {
        self.change(member, |it| it.equip(named(&slot)?, named(&equipment)?));
    }

    #[func]
    fn unequip(&mut self, member: i64, slot: StringName) {
        self.change(member, |it| it.unequip(named(&slot)?));
    }

    #[func]
    fn get_parameter(&self, member: i64, name: StringName) -> Variant {
        self.read(member, |it| it.parameter(named(&name)?).map(convert::variant))
    }

    #[func]
    fn get_status(&self, member: i64) -> VarDictionary {
        self.read(member, |it| it.status(kineo::Name::NONE).map(playback::describe_status))
    }

    #[func]
    fn explain(&self, member: i64) -> GString {
        self.read(member, |it| Ok(GString::from(&it.explain().to_string())))
    }

    #[func]
    fn take_snapshot(&self, snapshot: Option<Gd<KineoSnapshot>>) {
        self.reported(node::snapshot::take(&self.stage, Some(&self.positions), snapshot));
    }

    #[func(gd_self)]
    fn restore_snapshot(this: Gd<Self>, snapshot: Option<Gd<KineoSnapshot>>) -> Status {
        node::snapshot::replace(this, |it| snapshot::restore(it, snapshot))
    }

    #[func]
    fn save_state(&self) -> PackedByteArray {
        self.reported(self.stage.require().map(|_| self.stage.world.save().into()))
    }

    #[func(gd_self)]
    fn load_state(this: Gd<Self>, save: PackedByteArray, positions: PackedVector2Array) -> Status {
        node::snapshot::replace(this, |it| {
            snapshot::load(it, save.as_slice(), positions.as_slice())
        })
    }
}

impl KineoCrowd2D {
    fn index(&self, member: i64) -> Result<usize> {
        let animator = self.stage.world.animator(AnimatorId::from_bits(member.cast_unsigned()));
        let missing = |_| invalid(format!("there is no member {member}; it may have been removed"));
        animator.map(|it| it.user_data() as usize).map_err(missing)
    }

    fn check_count(&self, given: usize) -> Result<()> {
        match self.members.len() {
            count if count == given => Ok(()),
            count => Err(invalid(format!("there are {count} members, but {given} values"))),
        }
    }

    fn read<T: Default>(&self, member: i64, read: impl FnOnce(AnimatorRef) -> Result<T>) -> T {
        let index = self.index(member);
        self.reported(index.and_then(|it| read(self.stage.world.animator(self.members[it])?)))
    }

    fn change(&mut self, member: i64, change: impl FnOnce(&mut AnimatorMut) -> Result<()>) {
        let index = self.index(member);
        let result =
            index.and_then(|it| change(&mut self.stage.world.animator_mut(self.members[it])?));
        self.reported(result);
    }

    fn add(&mut self, position: Vector2, autoplay: &StringName) -> Result<i64> {
        let (core, autoplay) = (self.stage.require()?.clone(), named(autoplay)?);
        let (world, mut options) = (&mut self.stage.world, AnimatorOptions::default());
        options.user_data = self.members.len() as u64;
        let id = world.create_animator_with(&core, &options)?;
        if let Err(error) = playback::start(&mut world.animator_mut(id)?, autoplay) {
            return world.destroy_animator(id).and(Err(error));
        }
        self.members.push(id);
        self.positions.push(position);
        self.renew(self.members.len() - 1)?;
        Ok(id.to_bits().cast_signed())
    }

    /// The last member takes the place of the one that goes.
    fn remove(&mut self, member: i64) -> Result<()> {
        let index = self.index(member)?;
        self.stage.world.destroy_animator(self.members.swap_remove(index))?;
        self.positions.swap_remove(index);
        self.batches.clear(self.members.len());
        node::show_later(self);
        match self.members.get(index) {
            Some(&moved) => self.stage.world.animator_mut(moved)?.set_user_data(index as u64),
            None => return Ok(()),
        }
        self.renew(index)
    }

    fn renew(&mut self, index: usize) -> Result<()> {
        self.batches.clear(index);
        let animator = self.stage.world.animator(self.members[index])?;
        animator.sprites(|sprite| self.batches.put(sprite, self.positions[index], &self.stage));
        node::show_later(self);
        Ok(())
    }
}

impl Behavior for KineoCrowd2D {
    const INTERPOLATES: bool = false;
    const PREFIXES: &[&str] = &[];

    fn populate(&mut self) {
        (self.members, self.positions, self.batches) = Default::default();
        // Members are added by a script, so the editor shows one to stand for them.
        if self.stage.core.is_some() && engine::in_editor() {
            self.add_member(Vector2::ZERO, StringName::default());
        }
    }

    /// A reload brings new pages, which the next update starts to use.
    fn forget_targets(&mut self) {
        self.is_stale = true;
    }

    fn restored(&mut self) {
        self.members.clear();
        self.members.extend(self.stage.world.animators());
        let world = &self.stage.world;
        self.members.sort_unstable_by_key(|&id| world.animator(id).map(|it| it.user_data()).ok());
        self.is_stale = true;
        self.updated();
    }

    fn updated(&mut self) {
        let is_stale = std::mem::take(&mut self.is_stale);
        if is_stale {
            self.batches = batch::Batches::default();
        }
        let put = |_, sprite: &Sprite| {
            let index = sprite.user_data as usize;
            if sprite.index == 0 {
                self.batches.clear(index);
            }
            self.batches.put(sprite, self.positions[index], &self.stage);
        };
        if is_stale { self.stage.world.sprites(put) } else { self.stage.world.changed_sprites(put) }
    }

    fn present(&mut self, _amount: f32, _writes: &mut Writes) {
        let node = self.to_gd().upcast();
        if self.batches.upload(self.members.len(), &node, self.texture.as_ref()) {
            self.base_mut().queue_redraw();
        }
    }

    fn draw(&mut self) {
        let node = self.to_gd().upcast();
        self.batches.draw(&node);
    }

    fn subject(event: &Event) -> Option<Variant> {
        Some(event.animator.to_bits().cast_signed().to_variant())
    }

    fn complaints(&self) -> Vec<String> {
        sprite::complaint_of_art(&self.stage, self.texture.is_some()).into_iter().collect()
    }
}
