//! Motion matching, for `cargo xtask bench matching`. It takes the shared folder, and prints lines of
//! work, unit, Kineo's figure, peer and the peer's figure, with tabs between.

use std::{fs, hint::black_box, path::Path, time::Instant};

use kineo::{AnimatorId, Controller, Name, Seek, Space, World, import::MemoryFiles, math::Mat4};

const CROWD: usize = 1_000;

/// The crowd's humanoid with the corpus's locomotion, mirrored, at each of some paces.
fn capture(shared: &Path, paces: &[f64]) -> Controller {
    let rig = fs::read(shared.join("bench/humanoid/humanoid.glb")).unwrap();
    let (mut files, mut sources) = (MemoryFiles::default().with("rig.glb", rig), String::new());
    let folder = fs::read_dir(shared.join("corpus/mocap/locomotion")).unwrap();
    let mut takes = Vec::from_iter(folder.map(|entry| entry.unwrap().path()));
    takes.retain(|path| path.extension().is_some_and(|it| it == "bvh"));
    takes.sort();
    for (index, take) in takes.iter().enumerate() {
        let text = fs::read_to_string(take).unwrap();
        let (head, rest) = text.split_once("Frame Time:").unwrap();
        let rows = rest.split_once('\n').unwrap().1;
        for pace in paces {
            let name = format!("take_{index}_{pace}.bvh");
            files.insert(&name, format!("{head}Frame Time: {}\n{rows}", 1.0 / (60.0 * pace)));
            sources += &format!(", {{ file = '{name}', retarget = true }}");
        }
    }
    let document = format!(
        "format = 1\nsource = ['rig.glb'{sources}]\nparameters.velocity = [0, 0]
        states.move.match = {{ clips = 'take_*', velocity = 'velocity', mirror = true }}"
    );
    Controller::load_from("it.toml", &files.with("it.toml", document)).unwrap()
}

/// The seconds that the quickest of some runs takes.
fn best_of(runs: usize, mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..runs).map(time).fold(f64::MAX, f64::min)
}

fn search(shared: &Path) {
    let frames = capture(shared, &[0.85, 0.96, 1.08, 1.2]).match_frames("move").unwrap();
    let (points, mut random) = (frames.points(), fastrand::Rng::with_seed(1));
    let open = (0..).zip(&points).filter(|(_, point)| point.1);
    let rows = Vec::from_iter(open.map(|(frame, point): (u32, _)| (frame, point.0.map(f32::from))));
    let mut any = || random.u32(..points.len() as u32);
    // The course has nothing to do with the pose, which is the worst case for pruning.
    let queries = Vec::from_iter((0..200).map(|_| frames.query(any(), any())));
    let brute_force = |query: &[i16; 25]| {
        let (query, mut best) = (query.map(f32::from), (f32::INFINITY, None));
        for (frame, row) in &rows {
            let cost = row.iter().zip(query).fold(0.0, |sum, (a, b)| sum + (a - b) * (a - b));
            best = if cost < best.0 { (cost, Some(*frame)) } else { best };
        }
        best.1
    };
    assert!(queries.iter().all(|query| frames.search(*query) == brute_force(query)));
    let own = best_of(10, || queries.iter().for_each(|it| _ = black_box(frames.search(*it))));
    let peer = best_of(3, || queries.iter().for_each(|it| _ = black_box(brute_force(it))));
    let ([own, peer], count) =
        ([own, peer].map(|it| it * 1e6 / queries.len() as f64), points.len());
    println!("A search over {count} frames\tµs\t{own}\tscalar brute force\t{peer}");
    println!("A frame's features\tbytes\t{}\tthe budget\t64", frames.bytes() as f64 / count as f64);
}

/// The nanoseconds that a character and its pose take in a frame, over the best two seconds.
fn crowd(controller: &Controller, mut steer: impl FnMut(&mut World, &[AnimatorId], usize)) -> f64 {
    let mut world = World::new();
    let ids = Vec::from_iter((0..CROWD).map(|_| world.create_animator(controller).unwrap()));
    let mut matrices = vec![Mat4::IDENTITY; world.poses(&ids).count(Space::Model).unwrap()];
    let seconds = best_of(8, || {
        for frame in 0..120 {
            steer(&mut world, &ids, frame);
            world.update(1.0 / 60.0).unwrap();
            world.poses(&ids).matrices(Space::Model, &mut matrices).unwrap();
        }
    });
    seconds * 1e9 / (120 * CROWD) as f64
}

fn main() {
    let Some(shared) = std::env::args().skip(1).find(|it| !it.starts_with('-')) else {
        return println!("skipped: run `cargo xtask bench matching`");
    };
    let (shared, mut random) = (Path::new(&shared), fastrand::Rng::with_seed(2));
    search(shared);
    let plain =
        Controller::load(shared.join("bench/humanoid/crowd.toml").to_str().unwrap()).unwrap();
    let plain = crowd(&plain, |world, ids, _| {
        for &id in ids.iter().take(if world.tick() == 0 { CROWD } else { 0 }) {
            let phase = Seek::NormalizedTime(random.f64());
            world.animator_mut(id).unwrap().seek(Name::NONE, phase).unwrap();
        }
    });
    // Each character is given another velocity every two seconds.
    let matched = crowd(&capture(shared, &[1.0]), |world, ids, frame| {
        for &id in ids.iter().skip(frame).step_by(120) {
            let (speed, (x, z)) = (4.0 * random.f32(), (random.f32() * 6.3).sin_cos());
            world.animator_mut(id).unwrap().set_vec2("velocity", [x * speed, z * speed]).unwrap();
        }
    });
    println!("1,000 that match motion\tns a character\t{matched}\tthe plain crowd\t{plain}");
}
