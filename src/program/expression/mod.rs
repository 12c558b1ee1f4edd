//! Expressions over parameters: type-checked at load, and evaluated with no allocation.

mod explain;

use super::{Inputs, Slot};
use crate::Name;

/// A compiled expression: a number or a condition.
#[derive(Clone, Debug)]
pub(crate) struct Expr {
    /// Kept out of `operands`, since most expressions are a constant or one parameter.
    pub root: Operation,
    pub operands: Box<[Operation]>,
    pub triggers: Box<[Slot]>,
    pub reads_finished: bool,
    pub source: Box<Source>,
}

/// What only explanations need.
#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    pub text: String,
    /// The bytes of the text that each operand was compiled from.
    pub spans: Vec<(usize, usize)>,
    /// Each parameter that the text names, with its place there.
    pub reads: Vec<(usize, super::Parameter)>,
}

/// The index of an operand.
pub(crate) type Id = u32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operation {
    Number(f32),
    Bool(bool),
    Text(Name),
    ReadNumber(Slot),
    ReadBool(Slot),
    ReadText(Slot),
    ReadTrigger(Slot),
    Finished,
    Negate(Id),
    Abs(Id),
    Arithmetic(Arithmetic, Id, Id),
    Compare(Comparison, Id, Id),
    SameBool(Id, Id),
    SameText(Id, Id),
    Not(Id),
    And(Id, Id),
    Or(Id, Id),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Length,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Comparison {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
}

impl Expr {
    pub fn constant(number: f32) -> Self {
        Self {
            root: Operation::Number(number),
            operands: Box::default(),
            triggers: Box::default(),
            reads_finished: false,
            source: Box::new(Source { text: number.to_string(), ..Source::default() }),
        }
    }

    /// The value, if it is a number that no input changes.
    #[inline]
    pub fn as_constant(&self) -> Option<f32> {
        match self.root {
            Operation::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The value of a number, which is finite.
    #[inline]
    pub fn number(&self, inputs: &Inputs<'_>) -> f32 {
        Evaluator { operands: &self.operands, inputs }.number(self.root)
    }

    /// The value of a condition.
    #[inline]
    pub fn holds(&self, inputs: &Inputs<'_>) -> bool {
        Evaluator { operands: &self.operands, inputs }.holds(self.root)
    }

    /// The triggers that it names, each once.
    pub fn triggers(&self) -> &[Slot] {
        &self.triggers
    }

    /// Whether it is plain that it cannot hold while no trigger is live.
    pub fn needs_trigger(&self) -> bool {
        let is_trigger = |it: Operation| matches!(it, Operation::ReadTrigger(_));
        match self.root {
            Operation::And(a, b) => [a, b].iter().any(|&id| is_trigger(self.operands[id as usize])),
            root => is_trigger(root),
        }
    }

    pub fn reads_finished(&self) -> bool {
        self.reads_finished
    }

    /// The expression as it was written.
    pub fn text(&self) -> &str {
        &self.source.text
    }
}

pub(crate) struct Evaluator<'a> {
    pub operands: &'a [Operation],
    pub inputs: &'a Inputs<'a>,
}

impl Evaluator<'_> {
    /// Leaves are read in place: they are most of any expression, and not worth a call.
    #[inline(always)]
    pub fn number(&self, operation: Operation) -> f32 {
        match operation {
            Operation::Number(number) => number,
            Operation::ReadNumber(slot) => self.inputs.number(slot),
            _ => self.calculate(operation),
        }
    }

    pub fn calculate(&self, operation: Operation) -> f32 {
        let number = |id: Id| self.number(self.operands[id as usize]);
        match operation {
            Operation::Negate(id) => -number(id),
            Operation::Abs(id) => number(id).abs(),
            Operation::Arithmetic(kind, a, b) => kind.apply(number(a), number(b)),
            _ => 0.0,
        }
    }

    #[inline(always)]
    pub fn holds(&self, operation: Operation) -> bool {
        match operation {
            Operation::ReadBool(slot) => self.inputs.flag(slot),
            Operation::ReadTrigger(slot) => self.inputs.trigger(slot),
            _ => self.decide(operation),
        }
    }

    pub fn decide(&self, operation: Operation) -> bool {
        let operand = |id: Id| self.operands[id as usize];
        let holds = |id| self.holds(operand(id));
        match operation {
            Operation::Bool(value) => value,
            Operation::Finished => self.inputs.finished,
            Operation::Compare(kind, a, b) => {
                kind.apply(self.number(operand(a)), self.number(operand(b)))
            }
            Operation::SameBool(a, b) => holds(a) == holds(b),
            Operation::SameText(a, b) => self.text(operand(a)) == self.text(operand(b)),
            Operation::Not(id) => !holds(id),
            Operation::And(a, b) => holds(a) && holds(b),
            Operation::Or(a, b) => holds(a) || holds(b),
            _ => false,
        }
    }

    fn text(&self, operation: Operation) -> Name {
        match operation {
            Operation::Text(name) => name,
            Operation::ReadText(slot) => self.inputs.string(slot),
            _ => Name::NONE,
        }
    }
}

impl Arithmetic {
    pub fn apply(self, a: f32, b: f32) -> f32 {
        let result = match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            // `f32::min` may give either zero when it is given both, which differs by platform.
            Self::Min if b < a => b,
            Self::Max if b > a => b,
            Self::Min | Self::Max => a,
            Self::Length => {
                let [a, b] = [a, b].map(f64::from);
                (a * a + b * b).sqrt() as f32
            }
        };
        if result.is_finite() { result } else { 0.0 }
    }
}

impl Comparison {
    pub fn apply<T: PartialOrd>(self, a: T, b: T) -> bool {
        match self {
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Equal => a == b,
            Self::AtLeast => a >= b,
            Self::Greater => a > b,
        }
    }
}
