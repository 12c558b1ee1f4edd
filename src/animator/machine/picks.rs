//! Picks that choose when their state is entered, and then keep their choice.

use crate::{
    animator::{Live, MachineDriver, mix},
    program::{Choice, Expr, Inputs, Mixer, Motion, POINT_BITS, StateId, nearest, position},
};

/// The point of a pick that has yet to choose.
const UNCHOSEN: u64 = (1 << POINT_BITS) - 1;

impl Live<'_> {
    /// Gives each pick a luck of its own, from what all peers agree on.
    pub fn seed_picks(&mut self) {
        let seed = mix(self.animator.id.slot() as u64, self.animator.synced as u64);
        for (word, &pick) in self.words.iter_mut().rev().zip(&self.repertoire.program.picks) {
            *word = mix(seed, pick) | UNCHOSEN;
        }
    }
}

impl MachineDriver<'_, '_> {
    /// Lets the picks of a state that is about to be entered choose.
    #[inline]
    pub(super) fn choose_picks(&mut self, state: StateId, is_first: bool) {
        if !self.repertoire.program.picks.is_empty() {
            self.choose_within(&self.spec.states[usize::from(state)].motion, is_first);
        }
    }

    fn choose_within(&mut self, motion: &Motion, is_first: bool) {
        let Motion::Mix(mixer, points) = motion else { return };
        if let Mixer::Kept { choice, pick } = &**mixer {
            let inputs = self.view().inputs_if(false);
            let word = inputs.pick(*pick);
            let chosen = match choice {
                Choice::Nearest { by, at } => {
                    nearest(at, position(by, &inputs)).unwrap_or(0) as u64
                }
                // What a new animator shows is what its first update plays.
                Choice::Random(_) if is_first && word & UNCHOSEN != UNCHOSEN => word,
                Choice::Random(weights) => draw(word, weights, &inputs),
            };
            self.words[self.words.len() - 1 - *pick as usize] = chosen;
        }
        points.iter().for_each(|point| self.choose_within(&point.motion, is_first));
    }
}

/// The word after a draw. It repeats the last point only if no other has any weight.
fn draw(word: u64, weights: &[Expr], inputs: &Inputs<'_>) -> u64 {
    let (luck, last) = (mix(word | UNCHOSEN, 0), word & UNCHOSEN);
    let others = (0..).zip(weights).filter(|&(point, _)| point != last);
    let others = others.map(|(point, weight)| (point, f64::from(weight.number(inputs))));
    let others = others.filter(|&(_, weight)| weight > 0.0);
    let mut left =
        others.clone().map(|it| it.1).sum::<f64>() * (luck >> 32) as f64 / (1_u64 << 32) as f64;
    let mut chosen = if last == UNCHOSEN { 0 } else { last };
    for (point, weight) in others {
        if left >= 0.0 {
            (chosen, left) = (point, left - weight);
        }
    }
    luck & !UNCHOSEN | chosen
}
