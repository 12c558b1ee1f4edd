//! A search has one answer, and snapshots, saves, reloads and baked files keep to it.

use kineo::Snapshot;

use super::*;

fn each_controller() -> impl Iterator<Item = &'static Controller> {
    characters().iter().take(1).map(|it| &it.controller).chain([&*LOOPS])
}

/// Steers for a while, and gives all that shows of it.
fn play(walker: &mut Walker, seed: u64) -> Vec<(u64, Vec<Vec3>)> {
    let mut seen = Vec::new();
    for wanted in course(seed, 6, 3.5) {
        walker.set("velocity", wanted).run(0.55);
        walker.world.validate().unwrap();
        seen.push((walker.world.checksum(), walker.pose()));
    }
    seen
}

#[test]
fn a_search_finds_what_brute_force_does_in_64_bytes_a_frame() {
    for controller in each_controller() {
        let (frames, mut random) =
            (controller.match_frames("move").unwrap(), fastrand::Rng::with_seed(1));
        let points = frames.points();
        // A few loops do not fill the last of their lanes.
        assert!(
            frames.bytes() <= 64 * points.len().max(1_000),
            "{} for {}",
            frames.bytes(),
            points.len()
        );
        for _ in 0..40 {
            let [pose, course] = [0; 2].map(|_| random.u32(..points.len() as u32));
            let query = frames.query(pose, course);
            let cost = |point: &[i16; 25]| {
                let apart = point.iter().zip(query).map(|(&a, b)| f32::from(a) - f32::from(b));
                apart.fold(0.0, |sum, it| sum + it * it)
            };
            let open =
                (0..).zip(&points).filter(|(_, it)| it.1).map(|(frame, it)| (cost(&it.0), frame));
            assert_eq!(
                frames.search(query),
                open.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
            );
        }
    }
}

#[test]
fn snapshots_saves_and_baked_files_play_on_alike() {
    for controller in each_controller() {
        let (mut walker, mut snapshot) = (Walker::new(controller), Snapshot::new());
        // The second animator of a world searches at other times than the first.
        let first =
            std::mem::replace(&mut walker.id, walker.world.create_animator(controller).unwrap());
        walker.world.destroy_animator(first).unwrap();
        play(&mut walker, 1);
        walker.world.take_snapshot(&mut snapshot);
        let (save, wanted) = (walker.world.save(), play(&mut walker, 2));
        walker.world.restore_snapshot(&snapshot).unwrap();
        assert!(play(&mut walker, 2) == wanted);

        let bytes = Controller::bake(std::slice::from_ref(controller), Default::default()).unwrap();
        let baked = Controller::load_from("it.knb", &MemoryFiles::default().with("it.knb", bytes));
        walker.world = World::new();
        walker.id = walker.world.load(&save, &[baked.unwrap()], &[]).unwrap()[0];
        assert!(play(&mut walker, 2) == wanted);
    }
}

#[test]
fn the_frames_do_not_depend_on_the_length_of_an_update() {
    for controller in each_controller() {
        let [mut short, mut long] = [0; 2].map(|_| Walker::new(controller));
        for wanted in course(9, 10, 3.5) {
            short.set("velocity", wanted).run(1.0);
            long.set("velocity", wanted).world.update(1.0).unwrap();
            let [(clip, time), (other, other_time)] = [&short, &long].map(Walker::frame);
            assert!(
                clip == other && (time - other_time).abs() < 1e-3,
                "{clip} {time}, {other} {other_time}"
            );
        }
    }
}

#[test]
fn a_crowd_s_searches_spread_over_the_frames() {
    let mut world = World::new();
    let ids = Vec::from_iter((0..60).map(|_| world.create_animator(&LOOPS).unwrap()));
    world.update(0.2).unwrap();
    ids.iter()
        .for_each(|&id| world.animator_mut(id).unwrap().set_vec2("velocity", [0.0, 4.0]).unwrap());
    for frame in 1..=6 {
        world.update(DT).unwrap();
        let clips =
            ids.iter().map(|&id| world.animator(id).unwrap().status(Name::NONE).unwrap().clip);
        let started = clips.filter(|&clip| clip != Name::new("idle")).count();
        assert!(started.abs_diff(10 * frame) <= 2, "{started} after {frame} frames");
    }
}

#[test]
fn a_reload_plays_on_from_the_same_frame() {
    let document = |more| {
        format!(
            "source = 'mannequin.glb'\n{COMMON}\nstates.move.match = {{ clips = '*', velocity = 'velocity'{more} }}"
        )
    };
    let mut walker = Walker::new(&try_load(&document(""), mannequin_files()).unwrap());
    walker.set("velocity", Vec3::X * 1.4).run(1.5);
    for (more, clip) in [(", mirror = true", "walk"), (", exclude = ['walk']", "run")] {
        let (before, text) = (walker.frame(), format!("format = 1\n{}", document(more)));
        walker.controller.reload(&mannequin_files().with("it.toml", text)).unwrap();
        walker.world.update(0.0).unwrap();
        assert_eq!(walker.frame(), before);
        walker.run(1.0);
        assert!(
            walker.frame().0.starts_with(clip) && (walker.run(1.0) - Vec3::X * 1.4).length() < 0.1,
            "{clip}"
        );
    }
}

#[test]
fn clips_that_are_swapped_in_or_removed_are_measured_again() {
    let set = mannequin(
        "root_motion.joint = 'root'\nclips.x_walk.from = 'run'\nclips.x_run.from = 'walk'",
    );
    let mut walker = Walker::new(&LOOPS);
    walker.get_mut().swap_clips(&set, "x_").unwrap();
    for (speed, clip) in [(4.0, "walk"), (1.4, "run")] {
        walker.set("velocity", Vec3::Z * speed).run(1.0);
        assert!((walker.run(1.0).z - speed).abs() < 0.1 && walker.frame().0 == clip, "{clip}");
    }
    for clip in LOOPS.clips() {
        walker.get_mut().remove_clip(clip.name).unwrap();
        walker.run(0.2);
        walker.world.validate().unwrap();
    }
    assert_eq!(walker.run(0.2), Vec3::ZERO);
}

#[test]
fn a_follower_plays_its_sender_s_frames_from_late_packets() {
    for controller in each_controller() {
        let [mut server, mut client] = [0; 2].map(|_| Walker::new(controller));
        // Its clock and its searches are out of step with the sender's.
        client.world.update(0.437).unwrap();
        let (mut flying, mut agreed, wanted) = (Vec::new(), 0, course(11, 8, 3.5));
        for tick in 0..960 {
            server.set("velocity", wanted[tick / 120]).step();
            flying.extend((tick % 6 == 0).then(|| (tick + 5, server.get().packet())));
            client.step().get_mut().set_transform(server.get().transform(), false).unwrap();
            for (_, packet) in flying.extract_if(.., |it| it.0 == tick) {
                let before = client.pose();
                client.get_mut().apply_packet(&packet, 5.0 * DT).unwrap();
                let pops = before.iter().zip(client.pose()).any(|(&a, b)| (a - b).length() > 0.01);
                assert!(!pops, "at tick {tick}");
            }
            let [own, theirs] = [&client, &server].map(Walker::frame);
            agreed += usize::from(own.0 == theirs.0 && (own.1 - theirs.1).abs() < 0.03);
        }
        client.world.validate().unwrap();
        // It cannot know of a change until the next packet has come.
        assert!(agreed > 840, "{agreed} of 960");
        println!("the follower agreed in {agreed} of 960 frames");
    }
}
