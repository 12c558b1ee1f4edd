//! Flash, squash, hit-stop and shake are the same at any frame rate.

use kineo::{
    World,
    sprite::{Flash, ShakeOptions, Squash},
};

use super::*;

fn plain() -> Stage {
    Stage::started(&strip("a", 9, "[states.a]"))
}

#[test]
fn a_flash_holds_and_fades_or_else_flickers() {
    let mut flash = Flash::default();
    (flash.color, flash.duration) = ([1.0, 0.0, 0.0, 0.5], 0.4);
    for (flicker, expected) in [(0.0, [0.5, 0.5, 0.5, 0.25, 0.0]), (5.0, [0.5, 0.0, 0.5, 0.0, 0.0])]
    {
        let mut stage = plain();
        flash.flicker = flicker;
        stage.set().flash(&flash).unwrap();
        assert_eq!(sprite(&stage).flash[..3], flash.color[..3]);
        for amount in expected {
            assert_near(sprite(&stage).flash[3], amount);
            stage.step(0.1);
        }
    }
    flash.color[3] = f32::NAN;
    assert_fails(plain().set().flash(&flash), "amount");
}

#[test]
fn a_squash_is_about_the_pivot_and_springs_back() {
    let mut stage = plain();
    stage.set().squash(&Squash::new([1.5, 0.5], 0.5)).unwrap();
    assert_eq!((sprite(&stage).scale, sprite(&stage).corner()), ([1.5, 0.5], [-6.0, -4.0]));
    stage.step(0.2);
    assert_near(sprite(&stage).scale[0], 1.0 - 0.5 * 0.36);
    stage.step(0.3);
    assert_eq!(sprite(&stage).scale, [1.0; 2]);
}

#[test]
fn a_hit_stop_holds_the_clock_and_the_squash_but_not_the_flash_or_the_shake() {
    let mut stage = plain();
    stage.set().hit_stop(0.25).unwrap();
    stage.set().hit_stop(0.1).unwrap();
    stage.set().flash(&Flash::default()).unwrap();
    stage.set().squash(&Squash::new([2.0, 2.0], 0.1)).unwrap();
    stage.world.add_trauma(1.0).unwrap();
    stage.step(0.2);
    let shown = sprite(&stage);
    assert_eq!((shown.frame, shown.scale, shown.flash[3]), (0, [2.0; 2], 0.0));
    assert_eq!((stage.get().hit_stop_left(), stage.world.shake().trauma), (0.05, 0.75));
    stage.step(0.15);
    assert_eq!(stage.frame(), 1);
}

#[test]
fn bound_effects_start_at_their_instant_whatever_the_step() {
    let document = strip(
        "a",
        9,
        "events = [{ name = 'hit', frame = 1, value = 'light' }, { name = 'hit', frame = 3, value = 'heavy' }]\n\
         windows = [{ name = 'open', frames = [4, 5] }]\n[states.a]\n\
         [[effects]]\nstate = 'a'\nshake = 0.7\n\
         [[effects]]\nevent = 'hit'\nvalue = 'heavy'\nhit_stop = 0.07\nshake = 0.9\nflash = 0.4\n\
         [[effects]]\nwindow = 'open'\nsquash = [2, 0.5]",
    );
    let run = |steps: u32| {
        let mut stage = Stage::new(&document);
        let other = stage.world.create_animator(&stage.get().controller().clone()).unwrap();
        stage.world.animator_mut(other).unwrap().set_time_scale(2.0).unwrap();
        (0..steps).for_each(|_| _ = stage.step(0.6 / f64::from(steps)));
        let Sprite { frame, flash, scale, .. } = sprite(&stage);
        (frame, flash, scale, stage.world.shake(), stage.world.checksum())
    };
    let (frame, flash, scale, shake, _) = run(1);
    assert_eq!((frame, flash, shake.trauma), (5, [1.0, 1.0, 1.0, 0.5], 0.625));
    assert!(scale[0] < 1.0 && shake.offset != [0.0; 2]);
    for steps in [18, 36, 144] {
        assert_eq!(run(steps), run(1), "{steps} steps");
    }
}

#[test]
fn a_forced_state_sets_its_effects_off() {
    let mut stage = staged(&sample("hero.toml"));
    stage.set().force_state(BASE, "hurt", 0.0).unwrap();
    assert_eq!((sprite(&stage).flash, stage.get().hit_stop_left()), ([1.0; 4], 0.08));
    stage.step(0.0);
    assert_near(stage.world.shake().trauma, 0.6);
}

#[test]
fn shake_follows_its_seed_stays_within_bounds_and_dies_away() {
    let path = |seed| {
        let (mut world, mut options) = (World::new(), ShakeOptions::default());
        (options.seed, options.offset) = (seed, [10.0, 0.0]);
        world.add_trauma(1.0).unwrap();
        world.set_shake_options(&options).unwrap();
        Vec::from_iter((0..48).map(|_| world.update(1.0 / 60.0).map(|()| world.shake()).unwrap()))
    };
    let shakes = path(1);
    assert!(shakes == path(1) && shakes != path(2));
    assert!(
        shakes
            .iter()
            .all(|it| it.offset[0].abs() <= 10.0 * it.trauma * it.trauma && it.offset[1] == 0.0)
    );
    assert!(
        shakes.iter().any(|it| it.offset[0] > 1.0) && shakes.iter().any(|it| it.offset[0] < -1.0)
    );
    assert_eq!(shakes[47], Default::default());
    assert_fails(World::new().add_trauma(1.5), "from 0 to 1");
}
