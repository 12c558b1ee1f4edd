//! The hero's poses, frame by frame. Points are in pixels from the pivot, with y down.

use super::canvas::Point;

#[derive(Clone, Copy, PartialEq)]
pub enum Face {
    Calm,
    Fierce,
    Shut,
    Pained,
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub milliseconds: u16,
    pub hip: Point,
    /// How far the neck is ahead of the hip.
    pub lean: f32,
    /// How far the head is from its place on the neck.
    pub nod: Point,
    pub face: Face,
    /// The far one, then the near one.
    pub feet: [Point; 2],
    /// From the hip: the far one, then the near one, which holds the sword.
    pub hands: [Point; 2],
    /// The sword's angle, in degrees clockwise from the right.
    pub blade: f32,
    /// Where the sword is, if not in the hand.
    pub dropped: Option<Point>,
    /// The scarf's angle, and the phase of its wave.
    pub wind: [f32; 2],
    /// The angles that a swing's trail runs from and to, and its thickness.
    pub trail: Option<[f32; 3]>,
    /// A turn of the whole body about the pivot, and a shift.
    pub topple: (f32, Point),
    pub hitbox: Option<[i32; 4]>,
    pub note: &'static str,
}

const STAND: Pose = Pose {
    milliseconds: 130,
    hip: [0.0, -8.0],
    lean: 0.0,
    nod: [0.0, 0.0],
    face: Face::Calm,
    feet: [[3.0, 0.0], [-3.0, 0.0]],
    hands: [[6.0, -2.0], [-5.0, -1.0]],
    blade: 165.0,
    dropped: None,
    wind: [172.0, 0.0],
    trail: None,
    topple: (0.0, [0.0, 0.0]),
    hitbox: None,
    note: "",
};

pub fn clips() -> [(&'static str, Vec<Pose>); 9] {
    [
        ("idle", idle()),
        ("run", run()),
        ("jump", jump()),
        ("fall", fall()),
        ("land", land()),
        ("attack", attack()),
        ("combo", combo()),
        ("hurt", hurt()),
        ("death", death()),
    ]
}

fn idle() -> Vec<Pose> {
    // The head follows the chest a frame late.
    let breath = [(0.0, 0.0), (0.0, 0.0), (1.0, -1.0), (1.0, 0.0), (1.0, 0.0), (0.0, 1.0)];
    let pose = |(index, (sink, lag)): (usize, (f32, f32))| Pose {
        hip: [0.0, sink - 8.0],
        nod: [0.0, f32::max(lag, 0.0)],
        wind: [172.0, index as f32 / 6.0],
        ..STAND
    };
    breath.into_iter().enumerate().map(pose).collect()
}

fn run() -> Vec<Pose> {
    const STRIDE: [Point; 8] = [
        [5.0, 0.0],
        [1.0, 0.0],
        [-3.0, 0.0],
        [-6.0, -3.0],
        [-6.0, -5.0],
        [-3.0, -4.0],
        [3.0, -4.0],
        [7.0, -3.0],
    ];
    let pose = |index: usize| {
        let swing = STRIDE[index][0] / 6.0;
        Pose {
            milliseconds: 70,
            hip: [0.0, [-8.0, -7.0, -8.0, -10.0][index % 4]],
            lean: 2.0,
            nod: [1.0, 0.0],
            feet: [STRIDE[(index + 4) % 8], STRIDE[index]],
            hands: [[(5.0 + 3.0 * swing).round(), -3.0], [(-4.0 - 1.5 * swing).round(), -2.0]],
            blade: 172.0 + 8.0 * swing,
            wind: [192.0, index as f32 / 4.0],
            note: if index.is_multiple_of(4) { "step" } else { "" },
            ..STAND
        }
    };
    (0..8).map(pose).collect()
}

fn jump() -> Vec<Pose> {
    let push = Pose {
        milliseconds: 80,
        hip: [0.0, -10.0],
        lean: 1.0,
        feet: [[4.0, -5.0], [-2.0, -1.0]],
        hands: [[8.0, -7.0], [-5.0, -1.0]],
        blade: 140.0,
        wind: [140.0, 0.0],
        ..STAND
    };
    let rise = Pose { feet: [[4.0, -6.0], [-3.0, -2.0]], wind: [150.0, 0.3], blade: 150.0, ..push };
    let hands = [[8.0, -5.0], [-6.0, -3.0]];
    vec![
        push,
        rise,
        Pose { feet: [[4.0, -5.0], [-3.0, -4.0]], hands, wind: [175.0, 0.6], blade: 165.0, ..push },
    ]
}

fn fall() -> Vec<Pose> {
    let pose = |index: u8| Pose {
        milliseconds: 90,
        hip: [0.0, -10.0],
        feet: [[4.0, -1.0], [-3.0, -3.0 - f32::from(index % 2)]],
        hands: [[8.0, -7.0 + f32::from(index % 2)], [-7.0, -4.0]],
        blade: 180.0,
        wind: [218.0, f32::from(index) / 3.0],
        ..STAND
    };
    (0..3).map(pose).collect()
}

fn land() -> Vec<Pose> {
    let pose = |(height, lean, angle)| Pose {
        milliseconds: 60,
        hip: [0.0, height],
        lean,
        nod: [0.0, (lean / 2.0).floor()],
        face: if lean > 1.0 { Face::Shut } else { Face::Calm },
        feet: [[4.0, 0.0], [-4.0, 0.0]],
        hands: [[7.0, -1.0], [-6.0, -2.0]],
        blade: 172.0,
        wind: [angle, 0.2],
        ..STAND
    };
    [(-4.0, 2.0, 215.0), (-5.0, 1.0, 190.0), (-7.0, 1.0, 170.0)].map(pose).into()
}

const LUNGE: Pose = Pose {
    milliseconds: 50,
    hip: [3.0, -7.0],
    lean: 2.0,
    face: Face::Fierce,
    feet: [[8.0, 0.0], [-3.0, 0.0]],
    hands: [[-5.0, -3.0], [7.0, -3.0]],
    blade: 0.0,
    wind: [195.0, 0.0],
    ..STAND
};

/// A cut from above.
fn attack() -> Vec<Pose> {
    let hands = [[5.0, -3.0], [-7.0, -6.0]];
    let raise =
        Pose { milliseconds: 70, lean: -1.0, face: Face::Fierce, hands, blade: 225.0, ..STAND };
    let hitbox = Some([6, -26, 23, 26]);
    let low = Pose { hands: [[-5.0, -3.0], [6.0, -1.0]], blade: 20.0, ..LUNGE };
    vec![
        raise,
        Pose {
            hip: [-1.0, -7.0],
            lean: -2.0,
            hands: [[5.0, -4.0], [-9.0, -7.0]],
            blade: 245.0,
            ..raise
        },
        Pose { trail: Some([-125.0, 8.0, 9.0]), hitbox, ..LUNGE },
        Pose { trail: Some([-60.0, 32.0, 6.0]), hitbox, wind: [190.0, 0.3], ..low },
        Pose { trail: Some([-5.0, 36.0, 2.5]), hitbox, wind: [185.0, 0.6], ..low },
        Pose { milliseconds: 100, wind: [175.0, 0.8], ..low },
        Pose {
            milliseconds: 90,
            hip: [1.0, -8.0],
            hands: [[5.0, -2.0], [1.0, -1.0]],
            blade: 25.0,
            ..STAND
        },
    ]
}

/// A rising cut, which starts where the first ends.
fn combo() -> Vec<Pose> {
    let hitbox = Some([6, -36, 23, 34]);
    let high = Pose {
        hip: [4.0, -9.0],
        lean: 0.0,
        feet: [[7.0, 0.0], [0.0, -1.0]],
        hands: [[-6.0, -2.0], [9.0, -8.0]],
        blade: -65.0,
        ..LUNGE
    };
    vec![
        Pose {
            milliseconds: 80,
            hip: [1.0, -6.0],
            hands: [[6.0, -3.0], [2.0, -1.0]],
            blade: 15.0,
            ..LUNGE
        },
        Pose {
            blade: -25.0,
            hands: [[-5.0, -3.0], [8.0, -5.0]],
            trail: Some([45.0, -30.0, 9.0]),
            hitbox,
            ..LUNGE
        },
        Pose { trail: Some([25.0, -75.0, 7.0]), hitbox, wind: [170.0, 0.3], ..high },
        Pose { trail: Some([-25.0, -85.0, 2.5]), hitbox, wind: [160.0, 0.6], ..high },
        Pose { milliseconds: 120, wind: [165.0, 0.8], ..high },
        Pose {
            milliseconds: 90,
            hip: [1.0, -8.0],
            hands: [[-5.0, -2.0], [5.0, -2.0]],
            blade: -20.0,
            ..STAND
        },
    ]
}

const REEL: Pose = Pose {
    milliseconds: 90,
    hip: [-2.0, -9.0],
    lean: -2.0,
    nod: [-1.0, 0.0],
    face: Face::Pained,
    feet: [[4.0, -3.0], [-2.0, 0.0]],
    hands: [[7.0, -6.0], [-7.0, -3.0]],
    blade: 190.0,
    wind: [215.0, 0.5],
    ..STAND
};

fn hurt() -> Vec<Pose> {
    let feet = [[2.0, 0.0], [-5.0, 0.0]];
    vec![
        REEL,
        Pose { hip: [-3.0, -8.0], lean: -1.0, feet, blade: 180.0, wind: [195.0, 0.8], ..REEL },
        Pose { hip: [-1.0, -7.0], face: Face::Shut, feet, ..STAND },
    ]
}

fn death() -> Vec<Pose> {
    let limp = Pose {
        face: Face::Shut,
        feet: [[1.0, 0.0], [-1.0, 0.0]],
        hands: [[4.0, 0.0], [-2.0, 1.0]],
        wind: [100.0, 0.2],
        dropped: Some([12.0, -13.0]),
        blade: 90.0,
        ..STAND
    };
    let flung = Pose {
        hands: [[8.0, -5.0], [5.0, -3.0]],
        feet: [[4.0, -2.0], [0.0, 0.0]],
        milliseconds: 90,
        ..limp
    };
    vec![
        Pose { milliseconds: 140, ..REEL },
        Pose { topple: (-25.0, [2.0, -3.0]), dropped: Some([6.0, -32.0]), blade: -45.0, ..flung },
        Pose { topple: (-60.0, [4.0, -7.0]), dropped: Some([9.0, -31.0]), blade: 45.0, ..flung },
        Pose { topple: (-90.0, [5.0, -7.0]), dropped: Some([12.0, -20.0]), note: "thud", ..flung },
        Pose { topple: (-90.0, [5.0, -9.0]), milliseconds: 90, ..limp },
        Pose { topple: (-90.0, [5.0, -7.0]), milliseconds: 400, ..limp },
    ]
}
