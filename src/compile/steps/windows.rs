//! A clip's windows, with those that warp and those that are sections.

use super::{Compiler, place_of, skeletal::root_axes};
use crate::{
    Name, Value,
    asset::{Clip, Extent, Warp, Window},
    compile::{
        document,
        document::{Axis, Time},
        reader::{At, Short},
        report::Place,
    },
};

/// The `frames`, `times` and `fractions` of a table.
type Written = (Option<At<[u32; 2]>>, Option<At<[Time; 2]>>, Option<At<[f64; 2]>>);

impl Compiler<'_> {
    pub(super) fn add_windows(&mut self, clip: &mut Clip, table: &document::Clip) {
        for window @ At { value: it, place } in &table.windows {
            let (value, warp) = (self.data(window.value.value.as_ref()), self.warp(it));
            let over = ((it.frames, it.times, it.fractions), *place);
            match self.window(clip, &it.name, over, value) {
                Some(window) => clip.windows.push(Window { warp, ..window }),
                None => self.report.mark_broken(&it.name),
            }
        }
        for At { value: it, place } in &table.sections {
            let is_new = clip.windows.iter().all(|window| window.name != Name::new(&it.name));
            let taken = format_args!("the clip has a window or a section `{}` already", *it.name);
            self.report.require(is_new, it.name.place, taken);
            let known = table.sections.iter().map(|section| section.name.as_str());
            if let Some(next) =
                it.next.as_ref().filter(|next| !known.clone().any(|it| it == ***next))
            {
                self.report.unknown(next.place, "section", next, known);
            }
            let next = Some(it.next.as_ref().map_or(Name::NONE, |next| Name::new(next)));
            let over = ((it.frames, it.times, it.fractions), *place);
            match self.window(clip, &it.name, over, Some(Value::None)) {
                Some(window) => clip.windows.push(Window { next, ..window }),
                None => self.report.mark_broken(&it.name),
            }
        }
    }

    fn window(
        &mut self,
        clip: &Clip,
        name: &At<String>,
        ((frames, times, fractions), table): (Written, Place),
        value: Option<Value>,
    ) -> Option<Window> {
        let keys = [
            ("frames", place_of(&frames)),
            ("times", place_of(&times)),
            ("fractions", place_of(&fractions)),
        ];
        self.at_most_one(&keys)?;
        let (over, place) = match (frames, times, fractions) {
            (Some(frames), ..) => (Extent::Frames(frames[0], frames[1]), frames.place),
            (_, Some(times), _) => {
                let [from, to] = each(&times).map(|time| self.time_within(clip, &time));
                (Extent::Times(from?, to?), times.place)
            }
            (.., Some(fractions)) => {
                let [from, to] = each(&fractions).map(|part| self.fraction_of(clip, &part));
                (Extent::Times(from?, to?), fractions.place)
            }
            _ => {
                self.report.incomplete(table, "a window needs `frames`, `times` or `fractions`");
                return None;
            }
        };
        let window = Window::new(self.name(name), over, value?);
        let window = self.report.accept(place, window)?;
        self.report.accept(place, clip.check_window(&window).map(|()| window))
    }

    fn warp(&mut self, window: &document::Window) -> Option<Warp> {
        let table = match window.warp.as_deref()? {
            Short::Plain(is_on) => &is_on.then(document::Warp::default)?,
            Short::Full(table) => table,
        };
        let joint = table.joint.as_ref().and_then(|joint| self.find_joint(joint));
        let joint =
            joint.zip(self.program.layout.as_ref()).map(|(at, it)| it.skeleton().joints()[at].name);
        let turn = self.ranged("max_degrees", table.max_degrees, 0.0..=180.0);
        Some(Warp {
            joint: joint.unwrap_or_default(),
            axes: root_axes(table.axes.as_deref().unwrap_or(&[
                Axis::X,
                Axis::Y,
                Axis::Z,
                Axis::Yaw,
            ])),
            max_stretch: self
                .ranged("max_stretch", table.max_stretch, 0.0..=1e6)
                .unwrap_or(f32::MAX),
            max_turn: turn.map_or(f32::MAX, f32::to_radians),
        })
    }
}

fn each<T: Copy>(pair: &At<[T; 2]>) -> [At<T>; 2] {
    pair.value.map(|value| At { value, place: pair.place })
}
