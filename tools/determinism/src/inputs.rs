//! What the players do. An input depends only on the tick, the player and the guess.

use kineo::{
    AnimatorId, AnimatorMut, AnimatorOptions, Blending, Ground, IkTarget, JointOverride, Name,
    OverrideMode, PlayMode, PlayOptions, Result, Seek,
    math::{Quat, Vec3},
    sprite::{Flash, Squash},
};

use crate::{Cast, Game, cast::ROLES, outputs::Hash};

struct Dice(Hash);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0.extend([1]);
        ((self.0.0 >> 16) % limit as u64) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn flip(&mut self) -> bool {
        self.below(2) == 0
    }

    /// From 0 to 1. Some are denormal, which a host that flushes those would compute with wrongly.
    fn share(&mut self) -> f32 {
        match self.below(8) {
            0 => f32::from_bits(1 + self.below(1 << 22) as u32),
            _ => self.below(1_001) as f32 / 1_000.0,
        }
    }

    fn signed(&mut self, reach: u8) -> f32 {
        (self.below(2_001) as f32 - 1_000.0) * f32::from(reach) / 1_000.0
    }

    fn point(&mut self) -> Vec3 {
        Vec3::new(self.signed(1), 1.0 + self.signed(1), self.signed(1))
    }
}

impl Game<'_> {
    pub(crate) fn spawn(&mut self, player: usize) -> Result<AnimatorId> {
        let mut options = AnimatorOptions::default();
        (options.user_data, options.frame_events) = (player as u64, player.is_multiple_of(3));
        self.world.create_animator_with(&self.cast.controllers[player % ROLES.len()], &options)
    }

    pub(crate) fn give_input(&mut self, player: usize, guess: u64) -> Result<()> {
        let mut dice = Dice(Hash::default());
        dice.0.extend([self.world.tick(), player as u64, guess]);
        if dice.below(12) != 0 {
            return Ok(());
        }
        if dice.below(40) == 0 {
            // The new one comes first, so that it takes another slot.
            let new = self.spawn(player)?;
            return self.world.destroy_animator(std::mem::replace(&mut self.players[player], new));
        }
        let (animator, dice) = (&mut self.world.animator_mut(self.players[player])?, &mut dice);
        match (ROLES[player % ROLES.len()], dice.below(8)) {
            (_, 0) => change_time(animator, dice),
            ("hero.aseprite" | "mannequin.glb", _) => play_directly(animator, dice, self.cast),
            ("runner.toml", 1..=3) => adjust_pose(animator, dice),
            ("fighter.toml", 1) => dress_fighter(animator, dice, self.cast),
            ("wanderer.toml", 1) => dress_wanderer(animator, dice, self.cast),
            ("fighter.toml" | "wanderer.toml", 2) => change_look(animator, dice),
            _ => steer(animator, dice),
        }
    }
}

fn change_time(animator: &mut AnimatorMut<'_>, dice: &mut Dice) -> Result<()> {
    animator.set_paused(dice.below(8) == 0);
    if dice.flip() {
        return animator.hit_stop(0.09);
    }
    animator.set_time_scale(dice.pick(&[1.0, 1.0, 0.333, 2.5]))
}

fn steer(animator: &mut AnimatorMut<'_>, dice: &mut Dice) -> Result<()> {
    match dice.below(10) {
        0 => animator.set_trigger("act"),
        1 => animator.set_trigger("hit"),
        2 => animator.set_string("mood", dice.pick(&["calm", "tired"])),
        3 => animator.force_state(Name::NONE, "attack", 0.2),
        4 => animator.seek(Name::NONE, Seek::NormalizedTime(0.37)),
        5 => animator.set_float(dice.pick(&["x", "y"]), dice.share()),
        _ => animator.set_float("x", dice.signed(2)).and(animator.set_float("y", dice.signed(3))),
    }
}

fn play_directly(animator: &mut AnimatorMut<'_>, dice: &mut Dice, cast: &Cast) -> Result<()> {
    let clip = dice.pick(&["idle", "run", "jump", "pulse"]);
    if animator.as_ref().clip(clip).is_err() {
        return animator.add_clip(&cast.clips[0]);
    }
    if let Ok(mut playback) = animator.playback_mut(Name::NONE, clip) {
        return match dice.below(7) {
            0 => playback.stop(),
            1 => playback.restart(),
            2 => playback.set_paused(dice.flip()),
            3 => playback.set_speed(dice.signed(2)),
            4 => playback.set_weight(dice.share(), 0.2),
            5 => playback.remove(0.15),
            _ if clip == "pulse" => animator.remove_clip(clip),
            _ => playback.set_mode(dice.pick(&[PlayMode::Loop, PlayMode::Hold])),
        };
    }
    let mut options = PlayOptions::default();
    options.mode = dice.pick(&[PlayMode::Once, PlayMode::Hold, PlayMode::Loop, PlayMode::Pingpong]);
    options.blending = dice.pick(&[Blending::Replace, Blending::Linear, Blending::Additive]);
    (options.fade, options.weight) = (dice.pick(&[0.0, 0.25]), dice.share());
    animator.play_with(Name::NONE, clip, &options)
}

fn adjust_pose(animator: &mut AnimatorMut<'_>, dice: &mut Dice) -> Result<()> {
    match dice.below(8) {
        0 | 1 => {
            let target = IkTarget::new(dice.point(), dice.share()).with_pole(dice.point());
            animator.set_ik_target(dice.pick(&["look", "hand"]), target)
        }
        2..=4 => {
            let (point, normal) = (Vec3::Y * (dice.signed(1) / 4.0), dice.point() + Vec3::Y);
            animator
                .set_ground(dice.pick(&["left", "right"]), Ground::new(point, normal, dice.share()))
        }
        5 => {
            let turn = Quat::from_axis_angle(Vec3::X, dice.signed(1));
            let change = JointOverride::new(OverrideMode::Additive, dice.share());
            animator.set_joint_override("spine", change.with_rotation(turn))
        }
        6 => animator.set_layer_weight("top", dice.share()),
        // So many fades at once are baked into one pose.
        _ => (0..6).try_for_each(|_| {
            animator.force_state(Name::NONE, dice.pick(&["ground", "tired"]), 0.5)
        }),
    }
}

fn dress_fighter(animator: &mut AnimatorMut<'_>, dice: &mut Dice, cast: &Cast) -> Result<()> {
    match dice.below(3) {
        0 => animator.swap_clips(&cast.controllers[0], dice.pick(&["", "other_"])),
        1 => animator.set_layer_enabled("top", dice.flip()),
        _ => animator.travel(Name::NONE, "attack"),
    }
}

fn dress_wanderer(animator: &mut AnimatorMut<'_>, dice: &mut Dice, cast: &Cast) -> Result<()> {
    match dice.below(4) {
        0 => animator.unequip("weapon"),
        1 => animator.equip("weapon", "sword"),
        2 => {
            animator.add_equipment("spear", &cast.controllers[ROLES.len()], "")?;
            animator.equip("weapon", "spear")
        }
        _ => {
            let mut style = animator.as_ref().layer_style("weapon")?;
            (style.offset[0], style.tint[3]) = (dice.signed(4), dice.share());
            animator.set_layer_style("weapon", &style)
        }
    }
}

fn change_look(animator: &mut AnimatorMut<'_>, dice: &mut Dice) -> Result<()> {
    animator.set_flips([dice.flip(), false]);
    match dice.below(5) {
        0 => animator.flash(&Flash::default()),
        1 => animator.squash(&Squash::default()),
        2 => animator.set_tint([1.0, 1.0, dice.share(), 1.0]),
        3 => animator.set_depth(dice.share()),
        _ => animator.face([dice.signed(1), dice.signed(1)]),
    }
}
