//! Format 1's records, which postcard wrote field by field. Nothing here may change.

use crate::{
    animator::{
        Text,
        records::{
            SavedBlendMode, SavedEase, SavedFlash, SavedFooting, SavedGround, SavedHead,
            SavedOverride, SavedOverrideMode, SavedPartial, SavedPending, SavedRamp,
            SavedRootMotion, SavedSquash, SavedStrand, SavedSum, SavedTarget, SavedValueKind,
        },
        wire::{Convert, record},
    },
    world::save::content::SavedWorld,
};

record!(enum Ease = SavedEase { Linear, In, Out, InOut });
record!(enum Pending = SavedPending { Nothing, Frame, Crossing, Start });
record!(enum ValueKind => SavedValueKind { None, Number, Vec2, Vec3, Vec4, Quat, Color, Bool, String });
record!(enum BlendMode = SavedBlendMode { Alpha, Additive, Replace });
record!(enum OverrideMode = SavedOverrideMode { Local, Additive, Model });

record!(struct Ramp = SavedRamp { start: i64, duration: i64, from: f32, to: f32, ease: Ease });
record!(struct RootMotion = SavedRootMotion { translation: [f32; 3], rotation: [f32; 4] });
record!(struct Sum = SavedSum { numbers: [f32; 4], weight: f32 });
record!(struct Partial = SavedPartial { blended: Sum, added: Sum });
record!(struct Flash = SavedFlash { color: [f32; 4], end: i64, duration: i64, beat: i64 });
record!(struct Squash = SavedSquash { scale: [f32; 2], end: i64, duration: i64 });
record!(struct Ground = SavedGround { point: [f32; 3], normal: [f32; 3], weight: f32 });
record!(struct Footing = SavedFooting { plane: [f32; 3], weight: f32 });
record!(struct Target = SavedTarget {
    position: [f32; 3], weight: f32, pole: Option<[f32; 3]>, rotation: Option<[f32; 4]>,
});
record!(struct Override = SavedOverride {
    mode: OverrideMode, weight: f32,
    translation: Option<[f32; 3]>, rotation: Option<[f32; 4]>, scale: Option<[f32; 3]>,
});
record!(struct Strand = SavedStrand {
    clip: Text, length: i64, position: i64, fraction: i32, rate: i32, weight: f32, in_step: bool,
});
record!(struct Head = SavedHead {
    clip: Text, cycle: i64, length: i64, offset: i64, played: i128, skipped: u64, span: u32,
    pass: u16, rate: i32, open_windows: Vec<Text>, open_frame: Option<u32>, pending: Pending,
    looping: bool, bouncing: bool, backwards: bool, finished: bool, turned: bool,
});
record!(struct World = SavedWorld {
    tick: u64, clock: i64, carry: i32, time_scale: i32, paused: bool, slots: Vec<u32>, calm: i64,
});

record!(
    struct Save {
        world: Option<World>,
        repertoires: Vec<Repertoire>,
        animators: Vec<(u32, Animator)>,
    }
);

/// A name and a hash.
pub(crate) type Controller = (Text, u64);

record!(
    struct Repertoire {
        controller: Controller,
        set: Option<(Controller, String)>,
        /// The clips that were added, and with `false` those that were removed.
        clips: Vec<(Text, bool)>,
        equipment: Vec<(Text, Controller, String)>,
    }
);

record!(
    struct Animator {
        user_data: u64,
        clock: i64,
        hit_stop: i64,
        time_scale: i32,
        carry: i32,
        facing: u8,
        paused: bool,
        frame_events: bool,
        started: bool,
        stirred: bool,
        root_motion: Option<RootMotion>,
        parameters: Vec<(Text, Parameter)>,
        layers: Vec<Layer>,
        adjustments: Vec<(Text, Adjustment)>,
        outfit: Option<Outfit>,
    }
);

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Parameter {
    Number([f32; 2]),
    Vec2([[f32; 2]; 2]),
    Bool(bool),
    String(Text),
    Trigger(Vec<i64>),
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Adjustment {
    Joint(Override),
    Ik(Target),
    Foot(Ground, Footing),
}

record!(
    struct Layer {
        name: Text,
        /// These two each come with whether they were the document's.
        weight: (f32, bool),
        enabled: (bool, bool),
        driven_weight: f32,
        /// From the inside out, and empty in direct playback.
        states: Vec<Text>,
        previous: Text,
        destination: Text,
        entered: i64,
        placed: bool,
        voice: Voice,
        /// The states that were fading out, or else the clips played directly.
        tracks: Vec<Track>,
        frozen: Option<Pose>,
        inertia: Option<Pose>,
    }
);

record!(
    struct Track {
        voice: Voice,
        weight: Ramp,
        leaving: bool,
        additive: bool,
        paused: bool,
        stopped: bool,
        remove_at_end: bool,
    }
);

record!(
    struct Voice {
        head: Head,
        strands: Vec<Strand>,
        speed: i32,
        heaviest: u8,
        leader: Option<u8>,
        facing: u8,
        flips: [bool; 2],
    }
);

record!(
    struct Pose {
        ramp: Ramp,
        /// As that version's kernel laid them out, for the skeleton whose digest is `layout`.
        numbers: Vec<f32>,
        layout: u64,
        properties: Vec<(Text, ValueKind, Partial)>,
    }
);

record!(
    struct Outfit {
        flips: [bool; 2],
        tint: [f32; 4],
        depth: f32,
        flash: Option<Flash>,
        squash: Option<Squash>,
        /// Each with its style and its equipment.
        layers: Vec<(Text, Option<Style>, Option<Text>)>,
    }
);

record!(
    struct Style {
        visible: bool,
        order: i32,
        offset: [f32; 2],
        slice: u64,
        tint: [f32; 4],
        blend: BlendMode,
    }
);
