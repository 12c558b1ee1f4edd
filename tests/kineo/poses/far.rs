//! A level of detail with `every` poses seldom, and moves smoothly in between.

use kineo::{Snapshot, math::Mat3x4};

use super::*;

const DOCUMENT: &str = "states.walk = {}\nlod = [{ every = 4 }]";
const STEP: f64 = 1.0 / 60.0;
/// The numbers that are kept have 16 bits.
const ROUNDING: f32 = 3e-4;

fn near_and_far() -> [Stage; 2] {
    let [near, mut far] = [(); 2].map(|()| Stage::mannequin(DOCUMENT));
    far.set().set_lod(1);
    [near, far]
}

fn mixed(from: &[Mat4], to: &[Mat4], amount: f32) -> Vec<Mat4> {
    let mix = |a: &Mat4, b: &Mat4| std::array::from_fn(|at| a.0[at] + (b.0[at] - a.0[at]) * amount);
    from.iter().zip(to).map(|(a, b)| Mat4(mix(a, b))).collect()
}

#[test]
fn it_goes_in_straight_lines_through_every_fourth_pose() {
    for space in [Space::Model, Space::Skin(0)] {
        let [mut near, mut far] = near_and_far();
        let frames =
            (0..40).map(|_| (near.step(STEP).matrices(space), far.step(STEP).matrices(space)));
        let (exact, shown): (Vec<_>, Vec<_>) = frames.unzip();
        assert!(gap(&shown[0], &exact[0]) < ROUNDING);
        let reached =
            Vec::from_iter((8..36).filter(|&at| gap(&shown[at + 3], &exact[at]) < ROUNDING));
        assert!(
            reached.len() == 7 && reached.windows(2).all(|two| two[1] - two[0] == 4),
            "{reached:?}"
        );
        for (at, ahead) in reached.into_iter().flat_map(|at| [0, 1, 2].map(|ahead| (at, ahead))) {
            let wanted = mixed(&exact[at - 4], &exact[at], (ahead + 1) as f32 / 4.0);
            assert!(gap(&shown[at + ahead], &wanted) < ROUNDING);
        }
        assert!(
            shown.iter().flatten().all(|it| [3, 7, 11, 15].map(|at| it.0[at]) == [0., 0., 0., 1.])
        );
    }
}

#[test]
fn every_kind_of_output_shows_the_same_moment() {
    let [mut near, mut far] = near_and_far();
    let (hand, mut locals) = (far.index("right_hand"), Vec::new());
    let (mut reached, mut last) = (0, far.matrices(Space::Local));
    for _ in 0..24 {
        let model = far.step(STEP).matrices(Space::Model);
        assert!(gap(&[far.get().socket("right_hand").unwrap()], &model[hand..=hand]) < ROUNDING);
        let (mut rows, mut mapped) = (vec![Mat3x4::default(); model.len()], [Mat4::IDENTITY; 2]);
        far.get().pose().matrices_3x4(Space::Model, &mut rows).unwrap();
        assert!(rows.into_iter().eq(model.iter().map(|&it| it.into())));
        let order = [hand as u32, 0];
        far.get().pose().joints(&order).matrices(Space::Model, &mut mapped).unwrap();
        assert!(gap(&mapped, &[model[hand], model[0]]) < ROUNDING);

        locals.push(near.step(STEP).matrices(Space::Local));
        let Some(then) = locals.iter().rev().nth(3) else { continue };
        let shown = far.matrices(Space::Local);
        let (is_settled, is_moving) = (locals.len() > 12, gap(&shown, &last) > 1e-3);
        assert!(is_moving || !is_settled);
        reached += usize::from(is_settled && gap(&shown, then) < 1e-5);
        last = shown;
    }
    assert_eq!(reached, 3);
}

#[test]
fn it_moves_between_updates_too() {
    let [_, mut far] = near_and_far();
    let mut before = far.matrices(Space::Model);
    for update in 0..16 {
        let after = far.step(STEP).matrices(Space::Model);
        let mut half = after.clone();
        far.get().pose().between(0.5).matrices(Space::Model, &mut half).unwrap();
        assert!(gap(&half, &mixed(&before, &after, 0.5)) < ROUNDING);
        assert!(update < 4 || gap(&before, &after) > 10.0 * ROUNDING);
        before = after;
    }
}

#[test]
fn it_shows_nothing_stale_and_changes_no_state() {
    let [mut near, mut far] = near_and_far();
    let mut start = Snapshot::new();
    near.world.take_snapshot(&mut start);
    let mut play = |updates: usize, is_drawn: bool| {
        for _ in 0..updates {
            near.step(STEP);
            far.step(STEP);
            if is_drawn {
                far.matrices(Space::Model);
            }
        }
        assert_eq!(near.world.checksum(), far.world.checksum());
        gap(&near.matrices(Space::Model), &far.matrices(Space::Model))
    };
    assert!(play(20, true) > 0.01);
    assert!(play(8, false) < ROUNDING, "after a time out of sight");
    assert!(play(20, true) > 0.01);
    assert!(
        far.world.memory().animators > near.world.memory().animators + 64 * near.locals().len()
    );

    far.set().set_lod(0);
    assert_eq!(far.matrices(Space::Model), near.matrices(Space::Model));
    far.set().set_lod(1);
    assert!(gap(&far.matrices(Space::Model), &near.matrices(Space::Model)) < ROUNDING);
    for stage in [&mut near, &mut far] {
        stage.world.restore_snapshot(&start).unwrap();
    }
    assert!(gap(&far.matrices(Space::Model), &near.matrices(Space::Model)) < ROUNDING);
}

#[test]
fn an_interval_out_of_range_is_refused() {
    for every in [0, 61] {
        let document = format!("lod = [{{ every = {every} }}]");
        let error = load(mannequin_files(), "model.glb", &document).unwrap_err().to_string();
        assert!(error.contains("`every`") && error.contains("60"), "{error}");
    }
}
