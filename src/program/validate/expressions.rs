//! Expressions: their types, their operands and the slots that they read.

use super::{Validator, require};
use crate::{
    Result,
    error::error,
    limits,
    program::{
        Expr, ParameterKind, Slot,
        expression::{Id, Operation},
    },
};

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Number,
    Condition,
    Text,
}

impl Validator<'_> {
    pub(super) fn number(&self, expression: &Expr) -> Result<()> {
        self.expression(expression, Type::Number)
    }

    pub(super) fn condition(&self, expression: &Expr) -> Result<()> {
        self.expression(expression, Type::Condition)
    }

    fn expression(&self, expression: &Expr, wanted: Type) -> Result<()> {
        let Expr { root, operands, triggers, reads_finished, source } = expression;
        let text = &source.text;
        // The type and the depth of each operand that no other has used yet. So none can be its
        // own operand, nor be worked out twice.
        let mut unused = Vec::new();
        for &operation in operands.iter().chain([root]) {
            let checked = self.operation(operation, &mut unused);
            let unsound = || error!(InvalidData, "`{text}` has a wrong operand or slot");
            unused.push(Some(checked.ok_or_else(unsound)?));
        }
        let is_right = unused.pop().flatten().is_some_and(|(kind, _)| kind == wanted);
        require!(is_right, "`{text}` is of the wrong type");
        let finishes = *root == Operation::Finished || operands.contains(&Operation::Finished);
        require!(finishes == *reads_finished, "`{text}` is wrong about reading `finished`");
        let consumable = triggers.iter().all(|&slot| self.holds(slot, ParameterKind::Trigger));
        require!(consumable, "`{text}` consumes what is not a trigger");
        let explains = source.spans.len() == operands.len()
            && source.spans.iter().all(|&(start, end)| text.get(start..end).is_some())
            && source.reads.iter().all(|(_, read)| self.holds(read.slot, read.kind));
        require!(explains, "`{text}` does not match its operands");
        Ok(())
    }

    fn holds(&self, slot: Slot, kind: ParameterKind) -> bool {
        self.slots.get(&slot).is_some_and(|parameter| parameter.kind == kind)
    }

    /// An operation's type and depth, if it is sound.
    fn operation(
        &self,
        operation: Operation,
        unused: &mut [Option<(Type, usize)>],
    ) -> Option<(Type, usize)> {
        use Operation as Op;
        use Type::{Condition, Number, Text};
        let leaf = |is_sound: bool, kind| is_sound.then_some((kind, 1));
        let mut apply = |ids: &[Id], takes: Type, gives: Type| {
            let mut depth = 0;
            for &id in ids {
                let operand = unused.get_mut(id as usize)?.take().filter(|it| it.0 == takes)?;
                depth = depth.max(operand.1);
            }
            (depth < limits::EXPRESSION_DEPTH).then_some((gives, depth + 1))
        };
        match operation {
            Op::Number(number) => leaf(number.is_finite(), Number),
            Op::Bool(_) | Op::Finished => leaf(true, Condition),
            Op::Text(_) => leaf(true, Text),
            Op::ReadNumber(slot) => {
                let in_vector =
                    [slot, slot.wrapping_sub(1)].map(|it| self.holds(it, ParameterKind::Vec2));
                leaf(self.holds(slot, ParameterKind::Number) || in_vector.contains(&true), Number)
            }
            Op::ReadBool(slot) => leaf(self.holds(slot, ParameterKind::Bool), Condition),
            Op::ReadTrigger(slot) => leaf(self.holds(slot, ParameterKind::Trigger), Condition),
            Op::ReadText(slot) => leaf(self.holds(slot, ParameterKind::String), Text),
            Op::Negate(a) | Op::Abs(a) => apply(&[a], Number, Number),
            Op::Arithmetic(_, a, b) => apply(&[a, b], Number, Number),
            Op::Compare(_, a, b) => apply(&[a, b], Number, Condition),
            Op::SameText(a, b) => apply(&[a, b], Text, Condition),
            Op::Not(a) => apply(&[a], Condition, Condition),
            Op::SameBool(a, b) | Op::And(a, b) | Op::Or(a, b) => {
                apply(&[a, b], Condition, Condition)
            }
        }
    }
}
