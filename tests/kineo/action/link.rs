//! Over a link that loses, delays, doubles and reorders, a follower sees what its sender did.

use std::collections::BTreeMap;

use kineo::{EventKind, Value, packet_difference, packet_from_difference};

use super::*;

const DT: f64 = 1.0 / 60.0;
const FIGHTER: &str = "
    fade = 0.15
    feet = ['LeftFoot', 'RightFoot']
    parameters = { speed = { default = 0, damp = 0.2 }, attack = { trigger = true, buffer = 0.2 }, flinch.trigger = true }
    clips.walk.footsteps = true
    clips.run.footsteps = true
    clips.attack = { from = 'jog', events = [{ time = 0, name = 'shout' }, { time = 0.4, name = 'blow' }], windows = [{ name = 'hit', times = [0.3, 0.5] }] }
    clips.flinch = { from = 'walk', cut = [0, 0.04], events = [{ time = 0.02, name = 'ouch' }] }
    clips.throw = { from = 'jog', events = [{ time = 0.05, name = 'heave' }], windows = [{ name = 'held', times = [0.1, 0.6] }] }
    states.move.blend = { by = 'speed', points = [{ clip = 'walk', at = 0 }, { clip = 'run', at = 1 }] }
    states.attack = { lock = true, then = 'move' }
    states.flinch = { then = 'move' }
    transitions = [{ from = 'move', to = 'attack', when = 'attack' }, { from = 'move', to = 'flinch', when = 'flinch' }]";

type Tally = BTreeMap<String, i32>;

fn step(stage: &mut Stage, tally: &mut Tally) -> f32 {
    let moved = stage.widest_step(DT, 1);
    for event in stage.world.events().iter().filter(|it| it.kind != EventKind::Loop) {
        *tally.entry(format!("{:?} {}", event.kind, event.name)).or_default() += 1;
    }
    moved
}

#[test]
fn events_fire_once_triggers_arrive_and_nothing_pops() {
    let Some(controller) = humanoid(FIGHTER) else { return };
    for seed in 0..4 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let [mut server, mut client] = [(); 2].map(|()| Stage::acting(&controller));
        let base = server.get().packet();
        client.set().apply_packet(&base, 0.0).unwrap();
        let (mut flying, mut tallies, mut widest) =
            (Vec::new(), [Tally::new(), Tally::new()], [0.0_f32; 2]);
        let mut last_foot = Value::None;
        for tick in 0..2_000_u32 {
            if tick % 75 == 10 && tick < 1_800 {
                server.set().set_float("speed", dice.f32()).unwrap();
                match dice.u8(0..3) {
                    0 => server.set().set_trigger("attack").unwrap(),
                    1 => server.set().set_trigger("flinch").unwrap(),
                    _ => server.act("throw", &action(0.15, 0.2)),
                }
            }
            widest[0] = widest[0].max(step(&mut server, &mut tallies[0]));
            if tick % 3 == 0 {
                let copies = [0, 1, 1, 1, 2][dice.usize(..5)];
                let difference = packet_difference(&server.get().packet(), &base);
                flying
                    .extend((0..copies).map(|_| (tick, tick + dice.u32(3..9), difference.clone())));
            }
            widest[1] = widest[1].max(step(&mut client, &mut tallies[1]));
            for event in client.world.events() {
                if event.kind == EventKind::Enter {
                    last_foot = Value::None;
                } else if event.name == Name::new("footstep") {
                    assert_ne!(
                        std::mem::replace(&mut last_foot, event.value),
                        event.value,
                        "{tick} of {seed}"
                    );
                }
            }
            for (sent, _, difference) in flying.extract_if(.., |it| it.1 == tick) {
                // A game only estimates how late a packet is.
                let late = f64::from(tick - sent) * DT + (dice.f64() - 0.5) * 0.03;
                let before = client.joints();
                client
                    .set()
                    .apply_packet(&packet_from_difference(&difference, &base).unwrap(), late)
                    .unwrap();
                assert!(
                    gap(&before, &client.joints()) < 0.03,
                    "a pop at tick {tick} of seed {seed}"
                );
            }
        }
        let [steps, own_steps] = tallies.each_mut().map(|it| it.remove("Event footstep").unwrap());
        assert_eq!(tallies[1], tallies[0], "seed {seed}");
        assert!(tallies[0]["Enter flinch"] > 2 && tallies[0]["Finished throw"] > 2);
        // It walks on until it hears that its sender has stopped, which may be one step more.
        assert!(
            (0..=tallies[0]["Exit move"]).contains(&(own_steps - steps)),
            "{steps} {own_steps}"
        );
        assert!(widest[1] < 2.0 * widest[0], "{widest:?}");
        assert!(gap(&server.joints(), &client.joints()) < 0.15);
    }
}
