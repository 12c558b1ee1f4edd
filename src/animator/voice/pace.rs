//! How fast a voice goes through its strides.

use crate::{
    animator::{
        Repertoire,
        voice::{Voice, blend::Strand, playhead::FINE},
    },
    limits,
    math::Vec3,
    time,
    time::UNIT_SPEED,
};

/// The most that `match_speed` hastens clips by to make up for their pulling against each other.
const MOST_MAKE_UP: f32 = 2.0;
/// A clip whose root covers less than this share of its point's speed is played in place.
const IN_PLACE: f32 = 0.05;

impl Voice {
    fn leader<'s>(&self, strands: &'s [Strand]) -> Option<&'s Strand> {
        self.leader.map(|leader| &strands[usize::from(leader)])
    }

    /// The phase of a blend or of a single clip, in strides.
    pub fn phase(&self, repertoire: &Repertoire, strands: &[Strand]) -> f64 {
        let (clip, looping) = (repertoire.clip(self.head.clip), self.head.looping);
        match self.leader(strands) {
            Some(it) => it.phase_at(repertoire.clip(it.clip), it.position, looping),
            None => clip.phase_at(self.head.position(clip), looping),
        }
    }

    /// How many marked strides there are in one round of its phase, or 0 if it has no markers.
    pub fn marked_strides(&self, repertoire: &Repertoire, strands: &[Strand]) -> u16 {
        let of = |clip| if self.head.looping { repertoire.clip(clip).strides } else { 0 };
        let in_step = strands.iter().filter(|strand| strand.in_step);
        in_step.map(|strand| of(strand.clip) / strand.strides).max().unwrap_or(of(self.head.clip))
    }

    /// How far its phase goes in a flick of the animator's time.
    pub fn pace(&self, repertoire: &Repertoire, strands: &[Strand]) -> f64 {
        let (clip, rate, strides) = match self.leader(strands) {
            Some(leader) => (leader.clip, leader.rate, leader.strides),
            None => (self.head.clip, self.head.rate, 1),
        };
        let length = repertoire.clip(clip).length(self.head.looping);
        f64::from(rate) * f64::from(strides) / FINE as f64 / length.max(1) as f64
    }

    /// Takes up another pace, if that is in the same direction.
    pub fn set_pace(&mut self, pace: f64, repertoire: &Repertoire, strands: &mut [Strand]) {
        let factor = pace / self.pace(repertoire, strands);
        let most = f64::from(limits::SPEED) * f64::from(UNIT_SPEED);
        let hastened = |rate: i32| libm::round(f64::from(rate) * factor).clamp(-most, most) as i32;
        let leading = self.leader(strands).map_or(self.head.rate, |leader| leader.rate);
        if !(factor > 0.0 && factor.is_finite()) || hastened(leading) == leading {
            return;
        }
        for strand in strands.iter_mut().filter(|it| it.in_step || self.leader.is_none()) {
            strand.rate = hastened(strand.rate);
        }
        let heaviest = strands.get(usize::from(self.heaviest));
        self.head.rate = heaviest.map_or(hastened(self.head.rate), |strand| strand.rate);
    }

    /// Gives a blend's clips their rates, from any speed to match and each one's place and speed.
    pub fn set_rates(
        &self,
        (matching, points): (Option<f32>, &[([f32; 2], f32)]),
        is_timed: bool,
        repertoire: &Repertoire,
        strands: &mut [Strand],
    ) {
        let length = |strand: &Strand| strand.length(repertoire, self.head.looping) as f64;
        // How long a clip takes at its point's speed.
        let lasts = |index: usize, strand: &Strand| length(strand) / f64::from(points[index].1);
        let stride = |index, strand: &Strand| lasts(index, strand) / f64::from(strand.strides);
        let (mut weight, mut weighted_stride) = (0.0, 0.0);
        for (index, strand) in strands.iter().enumerate().filter(|(_, strand)| strand.in_step) {
            weight += f64::from(strand.weight);
            weighted_stride += f64::from(strand.weight) * stride(index, strand);
        }
        let mean = match self.leader.map(usize::from) {
            // Snapped, because weights are rough, and a cycle should end on its tick.
            _ if weight > 0.0 => {
                time::from_seconds(weighted_stride / weight / time::SECOND as f64) as f64
            }
            Some(leader) => stride(leader, &strands[leader]),
            None => 1.0,
        };
        let cycle = |index, strand: &Strand| match strand.in_step {
            true => mean.max(1.0) * f64::from(strand.strides),
            false => lasts(index, strand).max(1.0),
        };

        let mut speed = f64::from(self.speed);
        if is_timed {
            let heaviest = usize::from(self.heaviest);
            speed *=
                strands.get(heaviest).map_or(0.0, |it| cycle(heaviest, it)) / time::SECOND as f64;
        } else if let Some(wanted) = matching {
            let (mut rooted, mut in_place, mut apart) = (Vec3::ZERO, Vec3::ZERO, 0.0);
            for (index, (strand, &([x, y], _))) in strands.iter().zip(points).enumerate() {
                let seconds = (lasts(index, strand) / time::SECOND as f64) as f32;
                let (travel, implied) =
                    (repertoire.clip(strand.clip).travel, Vec3::new(x, 0.0, y) * seconds);
                let stays = travel.length() < IN_PLACE * implied.length();
                let (sum, travel) =
                    if stays { (&mut in_place, implied) } else { (&mut rooted, travel) };
                let velocity =
                    travel * (strand.weight * (time::SECOND as f64 / cycle(index, strand)) as f32);
                (*sum, apart) = (*sum + velocity, apart + velocity.length());
            }
            if apart > 1e-4 {
                let actual = (rooted.length() + in_place.length()).max(1e-4);
                speed *= f64::from((wanted / actual).min(MOST_MAKE_UP * (wanted / apart).max(1.0)));
            }
        }
        let most = f64::from(limits::SPEED) * f64::from(UNIT_SPEED);
        for (index, strand) in strands.iter_mut().enumerate() {
            let rate = speed * length(strand) / cycle(index, strand);
            // Rounded up, for the same reason.
            let rate = libm::ceil(rate.abs() - 1e-6).clamp(0.0, most).copysign(speed);
            strand.rate = if repertoire.clip(strand.clip).clip.held { 0 } else { rate as i32 };
        }
    }
}
