//! Smoothing a value over the times of a clip.

use crate::{Flicks, math::Vec3, time};

pub(super) struct Curve<'a> {
    pub times: &'a [Flicks],
    /// Whether its end leads on to its start.
    pub loops: bool,
}

impl Curve<'_> {
    /// As [`Curve::relax`], for places on the floor.
    pub fn relax_level<F: Fn(usize) -> (f32, Vec3)>(
        &self,
        pulls: &[Vec3],
        step: F,
    ) -> impl Iterator<Item = Vec3> + use<F> {
        let [x, z] = [Vec3::X, Vec3::Z].map(|axis| {
            let along = |(firmness, rise): (f32, Vec3)| (firmness, rise.dot(axis));
            self.relax(&Vec::from_iter(pulls.iter().map(|pull| pull.dot(axis))), |it| {
                along(step(it))
            })
        });
        x.into_iter().zip(z).map(|(x, z)| Vec3::new(x, 0.0, z))
    }

    /// The curve nearest to `pulls` that also rises by what `step` gives for each gap, as firmly as
    /// the seconds that it gives. It is a least-squares problem with three diagonals.
    pub fn relax(&self, pulls: &[f32], step: impl Fn(usize) -> (f32, f32)) -> Vec<f32> {
        let gaps = pulls.len() - 1;
        if gaps == 0 {
            return pulls.to_vec();
        }
        // The middle one of three cycles starts and ends much as an endless run does.
        let (skipped, count) = if self.loops { (gaps, 3 * gaps) } else { (0, gaps) };
        let (mut diagonal, mut sums) = (vec![0.0; count + 1], vec![0.0; count + 1]);
        let mut springs = Vec::with_capacity(count);
        for index in 0..count {
            let gap = index % gaps;
            let seconds = time::to_seconds(self.times[gap + 1] - self.times[gap]).max(1e-5);
            let (firmness, rise) = step(gap);
            let spring = f64::from(firmness * firmness) / seconds;
            for (end, sign) in [(0, -1.0), (1, 1.0)] {
                diagonal[index + end] += 0.5 * seconds + spring;
                sums[index + end] +=
                    0.5 * seconds * f64::from(pulls[gap + end]) + sign * spring * f64::from(rise);
            }
            springs.push(spring);
        }
        for (index, spring) in springs.iter().enumerate() {
            let factor = spring / diagonal[index];
            diagonal[index + 1] -= factor * spring;
            sums[index + 1] += factor * sums[index];
        }
        sums[count] /= diagonal[count];
        for (index, spring) in springs.iter().enumerate().rev() {
            sums[index] = (sums[index] + spring * sums[index + 1]) / diagonal[index];
        }
        sums[skipped..=skipped + gaps].iter().map(|&value| value as f32).collect()
    }
}
