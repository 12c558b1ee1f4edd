//! No damage to a file causes a panic, and what is refused is named with its place.

use kineo::ErrorKind;

use super::*;

/// A file with a chunk of every kind that is read.
fn busy() -> Vec<u8> {
    let masks = [0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29];
    let tileset = Chunk::new(0x2023).longs(&[0, 6, 2]).words(&[2, 1]).zeros(22);
    let map = Chunk::cel(on(3), 3).words(&[1, 1, 32]).longs(&masks).zeros(10);
    let first = [
        Chunk::new(0x0004).words(&[1]).bytes(&[0, 1, 9, 9, 9]),
        Chunk::palette(&[CLEAR, RED, GREEN]),
        tileset.compressed(&[0, 0, 1, 2]),
        layer("floor"),
        Chunk::layer("group", Layer { kind: 1, opacity: 99, ..Layer::PLAIN }),
        Chunk::layer("hue", Layer { level: 1, mode: 12, ..Layer::PLAIN }),
        Chunk::layer("map", Layer { kind: 2, mode: 13, ..Layer::PLAIN }).longs(&[0]),
        Chunk::tags(&[("outer", [0, 1], 2, 2), ("inner", [1, 1], 1, 2)]),
        Chunk::new(0x2020).longs(&[4, 0, 1, 0, 1]).text("p").words(&[0x11, 1, 0, 5, 7]),
        Chunk::slice("pivot", &[(0, [1, 1, 2, 2])], Some([1, 1])),
        Chunk::image(on(0), [2, 2], &[1, 2, 2, 1]),
        Chunk::note("step"),
        Chunk::cel(on(2), 0).words(&[1, 2]).bytes(&[2, 1]),
        map.compressed(&[1, 0, 0, 0x20]),
    ];
    let file = Aseprite { depth: 8, flags: 3, ..Aseprite::new([3, 3]) };
    file.frame(10, first).frame(10, [Chunk::cel(on(0), 1).words(&[0])]).to_bytes()
}

fn refusal(bytes: &[u8]) -> kineo::Error {
    let error = try_load(bytes, &SpriteOptions::default()).unwrap_err();
    assert!(error.message().starts_with("art/test.aseprite: "), "{error}");
    error
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    let whole = busy();
    assert_eq!(try_load(&whole, &SpriteOptions::default()).unwrap().frames.len(), 2);
    for length in 0..whole.len() {
        let error = refusal(&whole[..length]);
        assert_eq!(error.kind(), ErrorKind::InvalidData);
        assert!(length < 6 || error.message().contains("at byte"), "{error}");
    }
}

#[test]
fn no_changed_byte_gets_past_the_gate() {
    let whole = busy();
    for (at, byte) in (0..whole.len()).flat_map(|at| [0, 1, 0x7f, 0xff].map(|byte| (at, byte))) {
        let mut changed = whole.clone();
        changed[at] = byte;
        let loaded = try_load(&changed, &SpriteOptions::default());
        let outcome = loaded.and_then(|file| file.frame_pixels(0).and(file.clips()));
        assert_ne!(outcome.err().map(|error| error.kind()), Some(ErrorKind::Internal), "byte {at}");
    }
}

#[test]
fn sizes_that_lie_are_refused_before_they_are_allocated() {
    let with = |cel| Aseprite::new([8, 8]).frame(10, [layer("body"), cel]).to_bytes();
    let huge_tiles = Chunk::new(0x2023).longs(&[0, 2, u32::MAX]).words(&[99, 99]).zeros(22);
    for (bytes, cause) in [
        (Aseprite::new([65_535; 2]).frame(10, []).to_bytes(), "the canvas is 65535 × 65535"),
        (with(Chunk::image(on(0), [65_535; 2], &[])), "a cel is 65535 × 65535"),
        (with(Chunk::image(on(0), [4_000; 2], &RED)), "frame 0: the cel on `body`"),
        (with(Chunk::image(on(0), [1, 1], &[0; 1 << 20])), "do not unpack to the 4 bytes"),
        (with(Chunk::image(on(9), [1, 1], &RED)), "layer 9, which does not exist"),
        (with(Chunk::cel(on(0), 1).words(&[0])), "no cel in frame 0"),
        (with(Chunk::new(0x2019).longs(&[0, 0, u32::MAX]).zeros(8)), "cut off"),
        (with(huge_tiles), "tiles take over"),
        (b"GIF89a".to_vec(), "an Aseprite file, a sprite sheet or a PNG"),
    ] {
        let error = refusal(&bytes);
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn a_small_file_cannot_ask_for_endless_drawing() {
    let first = [layer("a"), layer("b"), row(on(0), &[RED]), row(on(1), &[RED])];
    let file = (0..100).fold(Aseprite::new([4_096; 2]).frame(10, first), |file, step| {
        let far = Place { position: [4_000, 3_900 + step], ..on(1) };
        file.frame(10, [on(0), far].map(|place| Chunk::cel(place, 1).words(&[0])))
    });
    assert_eq!(refusal(&file.to_bytes()).kind(), ErrorKind::LimitExceeded);
}
