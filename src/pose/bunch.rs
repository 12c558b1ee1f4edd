//! Up to eight joints from anywhere in a pose, side by side.

use super::Pose;
use crate::{
    asset::{LINEAR_ROWS, Layout, set_lane},
    math::simd::{LANES, Row},
};

#[derive(Debug, Default)]
pub(crate) struct Bunch {
    pub joints: Vec<usize>,
    /// The group and the lane of each. A spare lane names the first of all.
    places: [(u16, u8); LANES],
    /// From the least of those groups to the greatest.
    groups: std::ops::Range<usize>,
    /// Their translations and scales at rest, and zeros in the spare lanes.
    rest: [Row; LINEAR_ROWS],
}

impl Bunch {
    pub(crate) fn push(&mut self, layout: &Layout, joint: usize) {
        let (own, (group, lane)) = (self.joints.len(), layout.locate(joint));
        self.joints.push(joint);
        self.places[own] = (group as u16, lane as u8);
        let start = if own == 0 { group } else { self.groups.start.min(group) };
        self.groups = start..self.groups.end.max(group + 1);
        // Adding zero gives the bits that a joint has when it is moved by nothing.
        set_lane(&mut self.rest, own, layout.rest_linear[group].map(|row| row.0[lane] + 0.0));
    }

    #[inline(always)]
    fn place(&self, own: usize) -> (usize, usize) {
        let (group, lane) = self.places[own % LANES];
        (group.into(), usize::from(lane) % LANES)
    }
}

impl Pose {
    #[inline(always)]
    pub(crate) fn rotations_of(&self, bunch: &Bunch) -> [Row; 4] {
        let mut rows = [Row::ZERO; 4];
        for own in 0..LANES {
            let (group, lane) = bunch.place(own);
            for (row, from) in rows.iter_mut().zip(&self.rotations()[group]) {
                row.0[own] = from.0[lane];
            }
        }
        rows
    }

    /// Sets those of the lanes whose bits are set.
    #[inline(always)]
    pub(crate) fn set_rotations_of(&mut self, bunch: &Bunch, lanes: u8, rows: &[Row; 4]) {
        let rotations = self.rotations_mut(bunch.groups.end);
        for own in (0..bunch.joints.len().min(LANES)).filter(|own| lanes >> own & 1 != 0) {
            let (group, lane) = bunch.place(own);
            for (row, from) in rotations[group].iter_mut().zip(rows) {
                row.0[lane] = from.0[own];
            }
        }
    }

    /// Three rows of translation, and then three of scale.
    #[inline(always)]
    pub(crate) fn linear_of(&self, bunch: &Bunch) -> [Row; LINEAR_ROWS] {
        let mut rows = bunch.rest;
        if self.linear.extent() > bunch.groups.start * LINEAR_ROWS {
            for own in 0..bunch.joints.len().min(LANES) {
                let (group, lane) = bunch.place(own);
                let moved = &self.linear[group * LINEAR_ROWS..][..LINEAR_ROWS];
                for (row, moved) in rows.iter_mut().zip(moved) {
                    row.0[own] += moved.0[lane];
                }
            }
        }
        rows
    }
}
