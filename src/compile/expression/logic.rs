//! Whether conditions can hold together, for the lints.
//!
//! Each distinct quantity that is compared with a constant is taken as a free variable. Values on
//! and beside those constants then stand for all values.

use std::{collections::BTreeSet, fmt::Write};

use crate::program::{
    Slot,
    expression::{Comparison, Expr, Operation},
};

/// Conditions that must all come out as they are wanted.
#[derive(Clone, Default)]
pub(crate) struct Situation {
    variables: Vec<Variable>,
    demands: Vec<Logic>,
    /// The operations in all the demands.
    size: usize,
    /// The value of `finished`, if it is known.
    finished: Option<bool>,
    /// Whether every trigger is known to be unset.
    no_triggers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Possible,
    Impossible,
    Unsure,
}

#[derive(Clone)]
struct Variable {
    /// Equal for quantities that are worked out alike.
    key: String,
    reads: BTreeSet<Slot>,
    candidates: Vec<f64>,
}

#[derive(Clone)]
enum Logic {
    Known(bool),
    Test(usize, Comparison, f64),
    Not(Box<Logic>),
    And(Box<[Logic; 2]>),
    Or(Box<[Logic; 2]>),
    Same(Box<[Logic; 2]>),
}

/// With more variables than this, a search would recurse too far.
const MOST_VARIABLES: usize = 64;

impl Situation {
    /// A situation in which the state has not finished.
    pub fn unfinished() -> Self {
        Self { finished: Some(false), ..Self::default() }
    }

    /// As [`Situation::unfinished`], with no trigger set either.
    pub fn steady() -> Self {
        Self { no_triggers: true, ..Self::unfinished() }
    }

    /// Adds that a condition holds, or does not. No condition is one that always holds.
    pub fn with(mut self, condition: Option<&Expr>, wanted: bool, effort: &mut Effort) -> Self {
        let size = condition.map_or(0, |condition| condition.operands.len());
        // The caller has often just copied the situation.
        self.size += size + 1;
        effort.spend(self.size);
        let logic = match condition {
            Some(condition) if effort.spend(size * (1 + self.variables.len())) => {
                self.logic(condition, condition.root)
            }
            _ => Logic::Known(true),
        };
        self.demands.push(if wanted { logic } else { Logic::Not(logic.into()) });
        self
    }

    pub fn answer(&self, effort: &mut Effort) -> Answer {
        if self.variables.len() > MOST_VARIABLES {
            return Answer::Unsure;
        }
        let found = self.search(&mut Vec::new(), effort);
        // Two quantities that read one parameter may not be free of each other.
        let mut seen = BTreeSet::new();
        let mut reads = self.variables.iter().flat_map(|variable| &variable.reads);
        match found {
            _ if effort.is_spent() => Answer::Unsure,
            false => Answer::Impossible,
            true if reads.all(|slot| seen.insert(slot)) => Answer::Possible,
            true => Answer::Unsure,
        }
    }

    fn search(&self, values: &mut Vec<f64>, effort: &mut Effort) -> bool {
        let outcomes = self.demands.iter().map(|demand| demand.outcome(values, effort));
        if let Some(known) = outcomes.fold(Some(true), both) {
            return known;
        }
        self.variables[values.len()].candidates.iter().any(|&candidate| {
            values.push(candidate);
            let found = !effort.is_spent() && self.search(values, effort);
            values.pop();
            found
        })
    }

    fn logic(&mut self, source: &Expr, operation: Operation) -> Logic {
        use Operation as Op;
        let operand = |id| source.operands[id as usize];
        let mut pair = |a, b| Box::new([a, b].map(|id| self.logic(source, operand(id))));
        let (quantity, comparison, constant) = match operation {
            Op::Bool(value) => return Logic::Known(value),
            Op::And(a, b) => return Logic::And(pair(a, b)),
            Op::Or(a, b) => return Logic::Or(pair(a, b)),
            Op::SameBool(a, b) => return Logic::Same(pair(a, b)),
            Op::Not(a) => return Logic::Not(self.logic(source, operand(a)).into()),
            Op::Finished if self.finished.is_some() => {
                return Logic::Known(self.finished == Some(true));
            }
            Op::ReadTrigger(_) if self.no_triggers => return Logic::Known(false),
            Op::Compare(kind, a, b) => match (operand(a), operand(b)) {
                (quantity, Op::Number(number)) => (quantity, kind, f64::from(number)),
                (Op::Number(number), quantity) => (quantity, kind.mirrored(), f64::from(number)),
                _ => (operation, Comparison::Equal, 1.0),
            },
            Op::SameText(a, b) => match (operand(a), operand(b)) {
                (quantity, Op::Text(name)) | (Op::Text(name), quantity) => {
                    (quantity, Comparison::Equal, name.0 as f64)
                }
                _ => (operation, Comparison::Equal, 1.0),
            },
            _ => (operation, Comparison::Equal, 1.0),
        };
        let mut found =
            Variable { key: String::new(), reads: BTreeSet::new(), candidates: Vec::new() };
        found.describe(source, quantity);
        let index = self.variables.iter().position(|known| known.key == found.key);
        let index = index.unwrap_or_else(|| {
            self.variables.push(found);
            self.variables.len() - 1
        });
        let is_size = matches!(
            quantity,
            Op::Abs(_) | Op::Arithmetic(crate::program::expression::Arithmetic::Length, ..)
        );
        let candidates = &mut self.variables[index].candidates;
        for candidate in [constant.next_down(), constant, constant.next_up(), 0.0] {
            if !(is_size && candidate < 0.0) {
                candidates.push(candidate);
            }
        }
        Logic::Test(index, comparison, constant)
    }
}

impl Variable {
    fn describe(&mut self, source: &Expr, operation: Operation) {
        use Operation as Op;
        let (written, operands) = match operation {
            Op::Negate(a) => (write!(self.key, "-("), [Some(a), None]),
            Op::Abs(a) => (write!(self.key, "abs("), [Some(a), None]),
            Op::Arithmetic(kind, a, b) => (write!(self.key, "{kind:?}("), [Some(a), Some(b)]),
            Op::Compare(kind, a, b) => (write!(self.key, "{kind:?}("), [Some(a), Some(b)]),
            Op::SameText(a, b) => (write!(self.key, "same("), [Some(a), Some(b)]),
            leaf => (write!(self.key, "({leaf:?}"), [None, None]),
        };
        debug_assert!(written.is_ok());
        if let Op::ReadNumber(slot) | Op::ReadText(slot) = operation {
            self.reads.insert(slot);
        }
        for id in operands.into_iter().flatten() {
            self.describe(source, source.operands[id as usize]);
        }
        self.key.push(')');
    }
}

impl Logic {
    /// The outcome, if the values of the first few variables settle it.
    fn outcome(&self, values: &[f64], effort: &mut Effort) -> Option<bool> {
        effort.spend(1);
        let mut each = |pair: &[Self; 2]| pair.each_ref().map(|part| part.outcome(values, effort));
        match self {
            Self::Known(value) => Some(*value),
            Self::Test(index, kind, constant) => Some(kind.apply(*values.get(*index)?, *constant)),
            Self::Not(inner) => inner.outcome(values, effort).map(|value| !value),
            Self::And(pair) => {
                let [a, b] = each(pair);
                both(a, b)
            }
            Self::Or(pair) => {
                let [a, b] = each(pair).map(|value| value.map(|value| !value));
                both(a, b).map(|neither| !neither)
            }
            Self::Same(pair) => {
                let [a, b] = each(pair);
                Some(a? == b?)
            }
        }
    }
}

fn both(a: Option<bool>, b: Option<bool>) -> Option<bool> {
    if a == Some(false) || b == Some(false) { Some(false) } else { a.and(b) }
}

impl Comparison {
    /// The same comparison, for operands that have changed sides.
    fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Equal => Self::Equal,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
        }
    }
}

/// The steps that are left for searches, which could otherwise take exponential time.
pub(crate) struct Effort(pub usize);

impl Effort {
    /// Gives whether any are left.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.0 = self.0.saturating_sub(steps);
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }
}
