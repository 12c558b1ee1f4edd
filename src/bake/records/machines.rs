//! Layers, states, transitions and motions.

use crate::{
    Ease, Result,
    bake::{
        Reader, Writer,
        wire::{Wire, choice, record},
    },
    program::{
        BlendKind, BlendSpace, Choice, Fade, Layer, Mixer, Motion, Point, Reference, State,
        Transition,
    },
};

record!(Layer {
    1 => name,
    2 => states = Vec::new(),
    3 => initial = 0,
    4 => transitions = Vec::new(),
    5 => weight = 1.0,
    6 => driven_weight = None,
    7 => enabled = true,
    8 => mask = None,
    9 => root_motion = true,
    10 => additive = None,
    20 => covers = false,
});

record!(Reference {
    1 => clip = None,
    2 => time = 0,
});

record!(State {
    1 => name,
    2 => parent = None,
    3 => entries = Vec::new(),
    4 => motion,
    5 => looping = None,
    6 => speed,
    7 => lock = false,
    8 => priority = 0,
    9 => turns,
    10 => then = None,
    11 => transitions = Vec::new(),
    12 => duration = None,
    13 => tags = Box::default(),
});

record!(Transition {
    1 => to,
    2 => from_any = false,
    3 => when = None,
    4 => cancel = false,
    5 => fade,
    6 => after = 0,
    7 => timed_machines = Box::default(),
    8 => after_plays = 0,
    9 => from_frame = None,
    10 => during = None,
    11 => start_time = 0,
    12 => start_fraction = 0.0,
});

record!(Fade {
    1 => duration = 0,
    2 => ease = Ease::Linear,
    3 => inertial = false,
    4 => sync = false,
});

choice!(Ease {
    0 => Linear,
    1 => In,
    2 => Out,
    3 => InOut,
});

choice!(Motion {
    0 => Clip(clip),
    1 => Facing(facings),
    2 => Mix(mixer, points),
    40 => Match(matcher),
});

choice!(Mixer {
    0 => Pick { by, at },
    1 => Blend { by, space, match_speed },
    2 => Direct(weights),
    3 => Kept { choice, pick },
});

choice!(Choice {
    0 => Nearest { by, at },
    1 => Random(weights),
});

record!(Point {
    1 => motion,
    2 => flip_x = false,
    3 => flip_y = false,
    4 => sync = true,
    5 => speed = 1.0,
});

choice!(BlendKind {
    0 => Linear,
    1 => Triangulated,
    2 => Cartesian,
    3 => Directional,
});

struct BakedSpace {
    kind: BlendKind,
    points: Vec<[f32; 2]>,
}

record!(BakedSpace {
    1 => kind,
    2 => points,
});

impl Wire for BlendSpace {
    fn write(&self, to: &mut Writer) {
        let (kind, points) = self.as_given();
        BakedSpace { kind, points: points.to_vec() }.write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let BakedSpace { kind, points } = Wire::read(from)?;
        Self::new(kind, &points)
    }
}
