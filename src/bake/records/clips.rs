//! Clips. Their timelines are laid out again on loading.

use std::sync::Arc;

use crate::{
    Name, Result, Value,
    asset::{
        Clip, ClipEvent, Direction, Extent, Frame, Grid, Interpolation, Keys, Marker, Moment,
        Playable, PropertyTrack, Warp, WayBack, Window,
    },
    bake::{
        Reader, Writer,
        section::{Kind, Section},
        wire::{Wire, choice, record},
    },
    program::validate_clip,
};

impl Section for Playable {
    const KIND: Kind = Kind::Clip;

    fn write(&self, to: &mut Writer) {
        to.holds(self.timeline_bytes());
        self.clip.write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Arc<Self>> {
        let clip = Clip::read(from)?;
        validate_clip(&clip).map_err(|it| it.within(format_args!("clip `{}`", clip.name)))?;
        let playable = Self::new(clip)?;
        from.spend(playable.timeline_bytes()).map(|()| playable)
    }
}

record!(Clip {
    1 => name,
    2 => duration,
    3 => direction = Direction::Forward,
    4 => repeat = 0,
    5 => held = false,
    6 => sheet = None,
    7 => tag = Name::NONE,
    8 => grid = None,
    9 => frames = Vec::new(),
    10 => sequence = Vec::new(),
    11 => own_slices = Vec::new(),
    12 => events = Vec::new(),
    13 => windows = Vec::new(),
    14 => markers = Vec::new(),
    15 => properties = Vec::new(),
    16 => joints = None,
    17 => skeleton = None,
    18 => root = None,
    19 => stays_put = false,
    20 => has_own_markers = false,
    22 => start = 0,
    23 => way_back = None,
    30 => motion = Vec::new(),
    // Only a host's own clips have these, and a controller holds none.
    _ => joint_keys,
    _ => morph_keys,
    _ => axes,
});

record!(WayBack {
    1 => sequence,
    2 => openings,
});

choice!(Direction {
    0 => Forward,
    1 => Reverse,
    2 => Pingpong,
    3 => PingpongReverse,
});

record!(Grid {
    1 => size,
    2 => count,
    3 => columns,
    4 => start = 0,
    5 => margin = 0,
    6 => spacing = 0,
});

record!(Frame {
    1 => region,
    2 => duration,
});

record!(ClipEvent {
    1 => name,
    2 => value = Value::None,
    3 => at,
});

choice!(Moment {
    0 => Frame(frame),
    1 => Time(time),
});

record!(Window {
    1 => name,
    2 => over,
    3 => value = Value::None,
    4 => packed_value = Name::NONE,
    5 => next = None,
    6 => warp = None,
});

record!(Warp {
    1 => joint = Name::NONE,
    2 => axes,
    3 => max_stretch = f32::MAX,
    4 => max_turn = f32::MAX,
});

choice!(Extent {
    0 => Frames(first, last),
    1 => Times(start, end),
});

record!(Marker {
    1 => name,
    2 => time,
});

record!(PropertyTrack {
    1 => path,
    2 => kind,
    3 => keys,
    4 => strings = Vec::new(),
    5 => start = 0,
    6 => rest = Value::None,
});

record!(Keys {
    1 => interpolation,
    2 => times,
    3 => values,
    4 => tangents = Vec::new(),
});

choice!(Interpolation {
    0 => Constant,
    1 => Linear,
    2 => Cubic,
});
