//! `tick_rate`, and times in seconds or in ticks.

use super::Compiler;
use crate::{
    Flicks,
    compile::{
        document::{Formula, Time},
        reader::At,
    },
    limits,
    program::Expr,
    time,
};

impl Compiler<'_> {
    pub(super) fn tick_rate(&mut self) {
        let Some(At { value: rate, place }) = self.document.tick_rate else { return };
        let most = limits::TICK_RATE;
        let message = format_args!("`tick_rate` is from 1 to {most}, not {rate}");
        let is_valid = self.report.require((1.0..=most).contains(&rate), place, message);
        self.program.tick = time::from_seconds(1.0 / if is_valid { rate } else { most });
    }

    /// A time as it is written.
    pub(super) fn seconds(&mut self, key: &str, given: &At<Time>) -> Option<Flicks> {
        let seconds = match given.value {
            Time::Seconds(seconds) => seconds,
            Time::Ticks(ticks) => {
                let has_rate = self.program.tick > 0 || self.report.is_broken("tick_rate");
                self.report
                    .require(has_rate, given.place, "ticks need a `tick_rate`")
                    .then_some(())?;
                ticks * time::to_seconds(self.program.tick)
            }
        };
        self.report.accept(given.place, time::checked(&format!("`{key}`"), seconds))
    }

    /// A time that the logic goes by, and that so is a whole number of any ticks.
    pub(super) fn ticked(&mut self, key: &str, given: &At<Time>) -> Option<Flicks> {
        self.seconds(key, given).map(|at| time::to_ticks(at, self.program.tick))
    }

    /// A state's `duration`.
    pub(super) fn state_duration(&mut self, formula: &At<Formula>) -> Option<Expr> {
        let ticks =
            if let Formula::Text(text) = &formula.value { Time::parse_ticks(text) } else { None };
        let duration = match ticks {
            Some(ticks) => Expr::constant(ticks as f32),
            None => self.number(formula)?,
        };
        if let Some(constant) = duration.as_constant().map(f64::from) {
            let in_ticks = ticks.is_some() || self.program.tick > 0;
            let value = if in_ticks { Time::Ticks(constant) } else { Time::Seconds(constant) };
            self.seconds("duration", &At { value, place: formula.place })?;
        }
        Some(duration)
    }
}
