//! Updates, edits and saves. Each job includes making its world.

use kineo::{AnimatorId, Controller, World, asset::Clip, import::MemoryFiles};
use serde_json::json;

use super::{
    Case, Job,
    loading::{document, numbered, tracks, written},
};

pub const CASES: &[Case] = &[
    ("Create and update 60 times: animators", 1_000, |count| {
        updates(vec![load(&document(10))], count)
    }),
    ("The same: animators, each with its own controller", 200, |count| updates(kinds(count), 1)),
    ("The same: property tracks in a clip", 300, |count| updates(vec![load(&tracks(count))], 1)),
    ("The same: different events in a clip", 4_000, events),
    ("Add to one animator: clips", 300, added),
    ("Swap: clips", 1_600, swapped),
    ("Load into one world: single animators' saves", 2_000, single_saves),
    ("Load a save: animators, each with its own controller", 1_000, |count| {
        saved(kinds(count), 1, &[])
    }),
    ("Load a save: animators that each have an added clip", 30, |count| {
        saved(vec![grids(2_000)], count, &[Clip::new("added", 1.0).unwrap()])
    }),
];

fn load(files: &MemoryFiles) -> Controller {
    Controller::load_from("main", files).unwrap()
}

fn grids(count: usize) -> Controller {
    let clips = numbered("c", count, |_| json!({"grid": {"size": [4, 4], "count": 4}}));
    load(&written(json!({"clips": clips})))
}

fn kinds(count: usize) -> Vec<Controller> {
    let clips = json!({"a": {"grid": {"size": [4, 4], "count": 4}}});
    let kind = |index| json!({"name": format!("k{index}"), "clips": clips, "states": {"a": {}}});
    (0..count).map(|index| load(&written(kind(index)))).collect()
}

/// A world with `each` animators of each controller.
fn filled(controllers: &[Controller], each: usize) -> (World, Vec<AnimatorId>) {
    let mut world = World::new();
    let all = controllers.iter().flat_map(|controller| std::iter::repeat_n(controller, each));
    let ids = all.map(|controller| world.create_animator(controller).unwrap()).collect();
    (world, ids)
}

fn updates(controllers: Vec<Controller>, each: usize) -> Job {
    Box::new(move || {
        let (mut world, _) = filled(&controllers, each);
        (0..60).for_each(|_| world.update(1.0 / 60.0).unwrap());
    })
}

fn events(count: usize) -> Job {
    // All fall within one update.
    let event = |index| json!({"name": format!("e{index}"), "time": 0.001 + index as f64 / count as f64 / 100.0});
    let clip = json!({"duration": 2, "events": Vec::from_iter((0..count).map(event))});
    updates(vec![load(&written(json!({"clips": {"a": clip}, "states": {"a": {}}})))], 1)
}

fn added(count: usize) -> Job {
    let clips: Vec<_> = (0..count).map(|it| Clip::new(&format!("k{it}"), 1.0).unwrap()).collect();
    let controllers = [grids(4)];
    Box::new(move || {
        let (mut world, ids) = filled(&controllers, 1);
        clips.iter().for_each(|clip| world.animator_mut(ids[0]).unwrap().add_clip(clip).unwrap());
    })
}

fn swapped(count: usize) -> Job {
    let (controllers, set) = ([grids(count)], grids(count));
    Box::new(move || {
        let (mut world, ids) = filled(&controllers, 1);
        world.animator_mut(ids[0]).unwrap().swap_clips(&set, "").unwrap();
    })
}

fn single_saves(count: usize) -> Job {
    let controllers = [grids(4)];
    let (world, ids) = filled(&controllers, 1);
    let save = world.animator(ids[0]).unwrap().save();
    Box::new(move || {
        let mut world = World::new();
        (0..count).for_each(|_| drop(world.load(&save, &controllers, &[]).unwrap()));
    })
}

fn saved(controllers: Vec<Controller>, each: usize, clips: &[Clip]) -> Job {
    let (mut world, ids) = filled(&controllers, each);
    for (id, clip) in ids.into_iter().flat_map(|id| clips.iter().map(move |clip| (id, clip))) {
        world.animator_mut(id).unwrap().add_clip(clip).unwrap();
    }
    let (save, clips) = (world.save(), clips.to_vec());
    Box::new(move || drop(World::new().load(&save, &controllers, &clips).unwrap()))
}
