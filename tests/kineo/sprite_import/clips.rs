//! Tags become clips that play as they do in Aseprite.

use aseprite_writer::Tag;
use kineo::{Name, asset::Direction};

use super::*;

/// Six frames, of 1, 2, 4 … 32 ms, so that a pass's duration tells which frames it played.
fn tagged(tags: &[Tag]) -> SpriteFile {
    let first = Aseprite::new([1, 1]).frame(1, [Chunk::tags(tags)]);
    load(&(1..6).fold(first, |file, index| file.frame(1 << index, [])))
}

fn names(file: &SpriteFile) -> Vec<String> {
    file.clips().unwrap().iter().map(|clip| clip.name().to_string()).collect()
}

#[test]
fn a_file_with_no_tags_is_one_clip() {
    let clips = tagged(&[]).clips().unwrap();
    assert_eq!((clips.len(), clips[0].name(), clips[0].duration()), (1, Name::new("test"), 0.063));
}

#[test]
fn a_clip_has_its_tags_frames_direction_and_count() {
    let clip = tagged(&[("spin", [2, 3], 3, 5)]).clips().unwrap().remove(0);
    assert_eq!((clip.direction(), clip.repeat()), (Direction::PingpongReverse, 5));
    assert_eq!(Vec::from_iter(clip.frames().iter().map(|frame| frame.region)), [2, 3]);
}

#[test]
fn tags_that_share_a_name_stay_reachable() {
    let file = tagged(&[("run", [0, 0], 0, 0), ("run", [1, 1], 0, 0), ("run#2", [2, 2], 0, 0)]);
    assert_eq!(names(&file), ["run", "run#3", "run#2"]);
    assert_eq!(names(&tagged(&[("", [0, 0], 0, 0), ("", [1, 1], 0, 0)])), ["#1", "#2"]);
    assert!(file.warnings[0].contains("is clip `run#3`"), "{:?}", file.warnings);
}

#[test]
fn a_tag_past_the_last_frame_is_cut_short_with_a_warning() {
    let file = tagged(&[("long", [4, 9], 0, 0), ("lost", [7, 8], 0, 0)]);
    assert_eq!((names(&file), file.warnings.len()), (vec!["long".to_owned()], 2));
    assert_eq!(file.clips().unwrap()[0].frames().len(), 2);
}

#[test]
fn a_tag_within_a_tag_plays_all_its_passes() {
    for (inner, played) in [
        (&[("twice", [2, 3], 0, 2)][..], "1232345"),
        (&[("bounce", [2, 4], 2, 0)], "1234325"),
        (&[("three legs", [2, 4], 3, 3)], "143234325"),
        (&[("middle", [2, 4], 0, 2), ("core", [3, 3], 0, 2)], "1233423345"),
        (&[("alias", [1, 5], 1, 3), ("overlap", [0, 2], 0, 3)], "12345"),
    ] {
        let tags = [&[("outer", [1, 5], 0, 0)], inner].concat();
        let milliseconds: u32 = played.bytes().map(|digit| 1 << (digit - b'0')).sum();
        let clip = tagged(&tags).clips().unwrap().remove(0);
        assert_eq!(clip.duration(), f64::from(milliseconds) / 1000.0, "{played}");
    }
}

#[test]
fn going_backwards_flips_the_direction_of_a_tag_within() {
    // The sequences that Aseprite's player gives.
    for (outer, inner, expected) in [
        ((2, 2), ([1, 3], 2, 2), "0123214321230"),
        ((2, 2), ([1, 3], 1, 2), "032132141231230"),
        ((2, 2), ([0, 2], 2, 2), "0121034321012"),
        ((2, 2), ([2, 4], 2, 2), "012343210"),
        ((3, 2), ([2, 4], 2, 2), "4323410123432"),
        ((3, 2), ([2, 4], 1, 2), "234234101432432"),
        ((1, 2), ([2, 4], 3, 2), "23432102343210"),
        ((2, 3), ([1, 3], 2, 2), "0123214321230123214"),
    ] {
        let tags = [("outer", [0, 4], outer.0, outer.1), ("inner", inner.0, inner.1, inner.2)];
        let first = Aseprite::new([1, 1]).frame(100, [Chunk::tags(&tags)]);
        let bytes = (1..5).fold(first, |file, _| file.frame(100, [])).to_bytes();
        let controller = Controller::load_from("a", &MemoryFiles::default().with("a", bytes));
        let shown = played(&controller.unwrap(), "outer".into());
        assert_eq!(String::from_iter(shown.iter().map(usize::to_string)), expected);
    }
}

#[test]
fn nested_repeats_that_multiply_past_the_limit_are_refused() {
    let file = tagged(&[("a", [0, 5], 0, 0), ("b", [1, 4], 0, 60_000), ("c", [2, 2], 0, 60_000)]);
    assert_eq!(file.clips().unwrap_err().kind(), kineo::ErrorKind::LimitExceeded);
}
