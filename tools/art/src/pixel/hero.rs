//! Draws the platformer's hero, who faces right: fixed drawings for the head and the tunic, and
//! limbs, a scarf and a sword that follow each pose.

use super::{
    canvas::{Canvas, Point, add, bearing, distance, toward},
    file::{self, Frame},
    hero_poses::{self, Face, Pose},
};

const HEAD: [&str; 12] = [
    "....h..hhh....",
    "...hhhhHHHh...",
    "..hhHHHHHHhhh.",
    ".hhHHhhhhhhhhh",
    "hhhhhhhhhhhhh.",
    ".dhhhhhhdhhdhh",
    "ddhhhhdssdsshh",
    ".ddhhdSSSSSSS.",
    ".ddSsdSSSSSSS.",
    "..dssSSSSSSSS.",
    "...ddsSpSSSSS.",
    ".....ssSSSSs..",
];

const TUNIC: [&str; 9] = [
    "rRRRRRRRR",
    ".rrrRRRr.",
    ".nttrrtT.",
    ".ntttTTT.",
    ".nttttTt.",
    ".bbBBGGB.",
    ".nttttTt.",
    "nnttntttT",
    ".n.......",
];

/// The length of each half of a leg.
const SHIN: f32 = 3.2;

pub fn build() -> Vec<u8> {
    let clips = hero_poses::clips()
        .map(|(name, poses)| (name.to_owned(), poses.iter().map(frame).collect()));
    file::write(&["body", "sword", "trail"], &clips)
}

fn blank() -> Canvas {
    Canvas::new([72, 52], [36, 50])
}

fn frame(pose: &Pose) -> Frame {
    let (degrees, shift) = pose.topple;
    let body = body(pose).turned(degrees, shift).outlined();
    let mut frame = Frame::new(pose.milliseconds, vec![body, sword(pose), trail(pose)]);
    let [x, y] = pose.hip.map(|number| number as i32);
    frame.note = pose.note;
    frame.slices.extend((degrees == 0.0).then_some(("hurtbox", [x - 5, y - 17, 11, 17 - y])));
    frame.slices.extend(pose.hitbox.map(|rect| ("hitbox", rect)));
    frame
}

fn neck(pose: &Pose) -> Point {
    add(pose.hip, [pose.lean, -7.0])
}

fn body(pose: &Pose) -> Canvas {
    let (mut canvas, neck) = (blank(), neck(pose));
    scarf(&mut canvas, add(neck, [-3.0, 1.0]), pose.wind);
    arm(&mut canvas, add(neck, [2.0, 3.0]), add(pose.hip, pose.hands[0]), ['n', 's']);
    leg(&mut canvas, add(pose.hip, [1.0, 0.0]), pose.feet[0], 'l', ["bbb.", "bbbb"]);
    leg(&mut canvas, add(pose.hip, [-1.0, 0.0]), pose.feet[1], 'L', ["BBB.", "bBBB"]);
    for (index, row) in TUNIC.iter().enumerate() {
        let slant = (pose.lean * (1.0 - index as f32 / 6.0).max(0.0)).round();
        canvas.stamp(add(pose.hip, [slant - 4.0, index as f32 - 7.0]), &[row]);
    }
    let head = add(add(neck, [-7.0, -12.0]), pose.nod);
    canvas.stamp(head, &HEAD);
    let eyes: &[&str] = match pose.face {
        Face::Calm => &["......", ".#..#.", ".#..#."],
        Face::Fierce => &["##..##", ".#..#.", ".#..#.", "......", "..rr.."],
        Face::Shut => &["......", "......", "##..#."],
        Face::Pained => &["#....#", ".#..#.", "#....#", "..rr..", "..rr.."],
    };
    canvas.stamp(add(head, [7.0, 7.0]), eyes);
    arm(&mut canvas, add(neck, [-2.0, 3.0]), add(pose.hip, pose.hands[1]), ['T', 'S']);
    canvas
}

/// The scarf streams at an angle, with a wave that runs along it.
fn scarf(canvas: &mut Canvas, knot: Point, [degrees, phase]: [f32; 2]) {
    let mut from = knot;
    for link in 0..5 {
        let wave = libm::sinf((phase - link as f32 * 0.17) * std::f32::consts::TAU);
        let to = toward(from, degrees + wave * (12.0 + 6.0 * link as f32), 2.2);
        let radius = 1.3 - 0.09 * link as f32;
        canvas.stroke(add(from, [0.0, 0.7]), add(to, [0.0, 0.7]), radius, 'r');
        canvas.stroke(from, to, radius - 0.2, 'R');
        from = to;
    }
}

fn arm(canvas: &mut Canvas, shoulder: Point, hand: Point, [sleeve, skin]: [char; 2]) {
    canvas.stroke(add(shoulder, [0.0, 0.8]), add(hand, [0.0, 0.4]), 1.3, 'n');
    canvas.stroke(shoulder, hand, 1.1, sleeve);
    canvas.stroke(hand, hand, 1.2, skin);
}

/// `foot` is the middle of the sole; the outline takes the row below it.
fn leg(canvas: &mut Canvas, hip: Point, foot: Point, cloth: char, boot: [&str; 2]) {
    let ankle = add(foot, [-0.5, -2.5]);
    let bend = libm::acosf((distance(hip, ankle) / (2.0 * SHIN)).min(1.0)).to_degrees();
    let [x, y] = toward(hip, bearing(hip, ankle) - bend, SHIN);
    let knee = [x, y.min(-3.0)];
    canvas.stroke(hip, knee, 1.5, cloth);
    canvas.stroke(knee, ankle, 1.3, cloth);
    canvas.stamp(add(foot, [-2.0, -3.0]), &boot);
}

fn sword(pose: &Pose) -> Canvas {
    let mut canvas = blank();
    let hand = add(pose.hip, pose.hands[1]);
    let grip = pose.dropped.unwrap_or(hand);
    let at = |length| toward(grip, pose.blade, length);
    // The second edge lies beside the first, along whichever axis is more across the blade.
    let is_steep = libm::sinf(pose.blade.to_radians()).abs() > 0.72;
    let side = if is_steep { [-1.0, 0.0] } else { [0.0, -1.0] };
    canvas.line(at(2.0), at(13.0), 'm');
    canvas.line(add(at(2.0), side), add(at(13.0), side), 'M');
    let guard = add(at(2.2), side.map(|number| number / 2.0));
    canvas.line(toward(guard, pose.blade + 90.0, 2.0), toward(guard, pose.blade - 90.0, 2.0), 'G');
    canvas.stroke(grip, grip, 1.2, if pose.dropped.is_some() { 'B' } else { 'S' });
    canvas.outlined()
}

/// A crescent behind the blade's tip, which thins toward where the swing began.
fn trail(pose: &Pose) -> Canvas {
    let mut canvas = blank();
    let Some([from, to, thickness]) = pose.trail else { return canvas };
    let middle = add(neck(pose), [1.0, 2.0]);
    canvas.fill(|point| {
        let share = (bearing(middle, point) - from) / (to - from);
        let stretched = [middle[0] + (point[0] - middle[0]) / 1.2, point[1]];
        let depth =
            (19.0 - distance(middle, stretched)) / (thickness * share * (1.15 - share) * 3.0);
        let inside = share > 0.0 && share < 1.0 && (0.0..1.0).contains(&depth) && point[1] < 0.0;
        inside.then_some(if depth < 0.55 { 'W' } else { 'w' })
    });
    canvas
}
