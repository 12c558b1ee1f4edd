//! A top-down character and its equipment. Five facings are drawn; the other three are mirrored.
//!
//! Limbs and weapons are posed in the character's own space (right, up, ahead) and projected.

use super::{
    canvas::{Canvas, Point, add, bearing, toward},
    file::{self, Frame},
};

type Spot = [f32; 3];

/// A facing's tag suffix, its angle in degrees clockwise from the right, and its face.
const FACINGS: [(&str, f32, [&str; 5]); 5] = [
    (
        "down",
        90.0,
        ["hhdhhdshhdhh", "hdSSSSSSSSdh", "dsS#SSSS#Ssd", ".sS#SSSS#Ss.", "..spSSSSps.."],
    ),
    (
        "down_right",
        45.0,
        ["hhhhdhhdshdh", "hhhdSSSSSSSh", "dhsdS#SSS#S.", ".dssS#SSS#S.", "..dspSSSSs.."],
    ),
    (
        "right",
        0.0,
        ["hhhhhhhdhhdh", "dhhhhhdSSSS.", "ddhhSsSSS#S.", ".ddhssSSS#SS", "..dddsSpSs.."],
    ),
    (
        "up_right",
        -45.0,
        ["hhhhhhhhhhhh", "dhhhhhhhhhdh", "ddhhhhhhdSsS", ".ddhdhhddssS", "..dddddds..."],
    ),
    ("up", -90.0, ["hhhhhhhhhhhh", "dhhhhhhhhhhd", "sdhhhhhhhhds", ".ddhdhhdhdd.", "..dddddddd.."]),
];

const CROWN: [&str; 5] =
    ["...hhhhhh...", "..hHHHHhhh..", ".hHHhhHHhhh.", "hhhhhhhhhhhh", "hhhhhhhhhhhh"];

const TUNIC: [&str; 6] = [".rRRRRr.", "ntrrrrtt", "nttTTttt", "ntttTttt", "bbBBBBBb", "nttttttt"];

const HELMET: [&str; 8] = [
    ".....RRr....",
    ".....Rr.....",
    "...mmGgmm...",
    "..mMMmmmmi..",
    ".mMMmmmmmmi.",
    "mmMmmmmmmmii",
    "mmmmmmmmmiii",
    "gGGGGGGGgggg",
];

const HAT: [&str; 9] = [
    "..........Ll....",
    "........LLll....",
    ".......LLll.....",
    "......LLLll.....",
    ".....LLLLlll....",
    "....gGGGGggg....",
    "..LLLLLLLLllll..",
    "LLLLLLLLLLLlllll",
    ".llllllllllllll.",
];

#[derive(Clone, Copy)]
struct Pose {
    milliseconds: u16,
    /// How far the body has sunk.
    sink: f32,
    /// How far the right foot is ahead of the left.
    stride: f32,
    /// Where the right hand is, and the way that its weapon points.
    hand: Spot,
    aim: Spot,
    note: &'static str,
}

const STAND: Pose = Pose {
    milliseconds: 400,
    sink: 0.0,
    stride: 0.0,
    hand: [6.5, 6.0, 3.0],
    aim: [0.2, 0.8, 0.6],
    note: "",
};

fn clips() -> [(&'static str, Vec<Pose>); 3] {
    let step = |stride: f32| Pose {
        milliseconds: 130,
        sink: stride.abs(),
        stride,
        hand: [6.5, 6.0, 3.0 - stride],
        note: if stride == 0.0 { "" } else { "step" },
        ..STAND
    };
    let swing = |(milliseconds, stride, hand, aim)| Pose {
        milliseconds,
        sink: stride,
        stride,
        hand,
        aim,
        note: "",
    };
    let attack = [
        (110, 0.0, [7.0, 8.0, -1.0], [0.6, 0.6, -0.5]),
        (50, 1.0, [5.0, 7.0, 4.0], [0.7, 0.1, 0.7]),
        (70, 1.0, [1.0, 6.0, 7.0], [0.0, 0.0, 1.0]),
        (140, 1.0, [-2.0, 6.0, 5.0], [-0.6, 0.0, 0.8]),
    ];
    [
        ("idle", vec![STAND, Pose { sink: 1.0, ..STAND }]),
        ("walk", [1.0, 0.0, -1.0, 0.0].map(step).into()),
        ("attack", attack.map(swing).into()),
    ]
}

/// One pose, seen in one facing.
struct View {
    pose: Pose,
    degrees: f32,
    face: [&'static str; 5],
}

impl View {
    /// Where a spot is on the canvas. The ground is foreshortened.
    fn project(&self, [right, up, ahead]: Spot) -> Point {
        // The weapon changes hands where it would otherwise hide the face.
        let right = if self.degrees > 0.0 { -right } else { right };
        let (sine, cosine) = libm::sincosf(self.degrees.to_radians());
        let [x, y] = [ahead * cosine - right * sine, (ahead * sine + right * cosine) * 0.6 - up];
        [x.round(), y.round()]
    }

    fn on_body(&self, spot: Spot) -> Point {
        add(self.project(spot), [0.0, self.pose.sink])
    }

    fn along_weapon(&self, length: f32) -> Point {
        self.on_body(std::array::from_fn(|axis| {
            self.pose.hand[axis] + self.pose.aim[axis] * length
        }))
    }

    fn head(&self) -> Point {
        [-6.0, self.pose.sink - 20.0]
    }
}

pub fn files() -> [(&'static str, Vec<u8>); 5] {
    let worn = |draw: fn(&View, &mut Canvas)| move |view: &View| drawn(view, draw);
    [
        ("topdown.aseprite", write("body", body)),
        ("sword.aseprite", write("sword", worn(sword))),
        ("spear.aseprite", write("spear", worn(spear))),
        (
            "helmet.aseprite",
            write("helmet", worn(|view, on| on.stamp(add(view.head(), [0.0, -3.0]), &HELMET))),
        ),
        (
            "hat.aseprite",
            write("hat", worn(|view, on| on.stamp(add(view.head(), [-2.0, -4.0]), &HAT))),
        ),
    ]
}

fn write(layer: &str, draw: impl Fn(&View) -> Frame) -> Vec<u8> {
    let mut tagged = Vec::new();
    for (name, poses) in clips() {
        for (suffix, degrees, face) in FACINGS {
            let frames = poses.iter().map(|&pose| draw(&View { pose, degrees, face }));
            tagged.push((format!("{name}_{suffix}"), frames.collect()));
        }
    }
    file::write(&[layer], &tagged)
}

fn drawn(view: &View, draw: fn(&View, &mut Canvas)) -> Frame {
    let mut canvas = Canvas::new([56, 48], [28, 34]);
    draw(view, &mut canvas);
    Frame::new(view.pose.milliseconds, vec![canvas.outlined()])
}

fn body(view: &View) -> Frame {
    let [x, y] = view.project([0.0, 6.0, 14.0]).map(|number| number as i32);
    let mut slices = vec![("hurtbox", [-5, -16, 10, 16])];
    slices.extend((view.pose.hand[2] > 3.5).then_some(("hitbox", [x - 8, y - 7, 16, 14])));
    Frame { note: view.pose.note, slices, ..drawn(view, figure) }
}

fn figure(view: &View, canvas: &mut Canvas) {
    let Pose { stride, sink, hand, .. } = view.pose;
    for side in [-1.0, 1.0] {
        let foot = view.project([2.0 * side, 1.0, 2.5 * stride * side]);
        canvas.stroke(view.project([1.6 * side, 5.0, 0.0]), foot, 1.1, 'L');
        canvas.stamp(add(foot, [-1.0, -1.0]), &["BB", "bb"]);
    }
    let arms = [(-4.0, [-5.0, 6.0, 2.0 * stride]), (4.0, hand)];
    let arms = |canvas: &mut Canvas, in_front: bool| {
        for (side, hand) in arms {
            if (view.project([hand[0], 0.0, hand[2]])[1] >= 0.0) == in_front {
                let hand = view.on_body(hand);
                canvas.stroke(
                    view.on_body([side * 0.9, 8.5, 0.0]),
                    hand,
                    1.1,
                    if in_front { 'T' } else { 'n' },
                );
                canvas.stroke(hand, hand, 1.0, 'S');
            }
        }
    };
    arms(canvas, false);
    canvas.stamp([-4.0, sink - 10.0], &TUNIC);
    arms(canvas, true);
    canvas.stamp(view.head(), &CROWN);
    canvas.stamp(add(view.head(), [0.0, 5.0]), &view.face);
}

fn sword(view: &View, canvas: &mut Canvas) {
    let at = |length| view.along_weapon(length);
    canvas.stroke(at(3.0), at(11.0), 1.0, 'm');
    canvas.line(at(3.0), at(11.0), 'M');
    let (guard, degrees) = (at(2.0), bearing(at(0.0), at(11.0)));
    canvas.line(toward(guard, degrees + 90.0, 1.9), toward(guard, degrees - 90.0, 1.9), 'G');
    canvas.stroke(at(0.0), at(0.0), 1.0, 'S');
}

fn spear(view: &View, canvas: &mut Canvas) {
    let at = |length| view.along_weapon(length);
    canvas.line(at(-4.0), at(12.0), 'B');
    canvas.stroke(at(13.0), at(14.5), 1.5, 'm');
    canvas.line(at(13.0), at(17.0), 'M');
    canvas.stroke(at(11.0), at(11.0), 1.0, 'R');
    canvas.stroke(at(0.0), at(0.0), 1.0, 'S');
}
