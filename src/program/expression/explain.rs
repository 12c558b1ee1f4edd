//! Says why a condition is false.

use super::{Evaluator, Expr, Id, Operation};
use crate::{
    Value,
    program::{Inputs, Parameter, ParameterKind},
};

impl Expr {
    /// The parts of the condition that are false, with the values that they read. Empty if it holds.
    pub fn why_false(&self, inputs: &Inputs<'_>) -> String {
        let mut reasons = Vec::new();
        let evaluator = Evaluator { operands: &self.operands, inputs };
        self.blame(&evaluator, self.root, (0, self.text().len()), &mut reasons);
        reasons.join("; ")
    }

    fn blame(
        &self,
        evaluator: &Evaluator<'_>,
        operation: Operation,
        (start, end): (usize, usize),
        reasons: &mut Vec<String>,
    ) {
        if evaluator.holds(operation) {
            return;
        }
        if let Operation::And(a, b) | Operation::Or(a, b) = operation {
            for id in [a, b].map(|id: Id| id as usize) {
                self.blame(evaluator, self.operands[id], self.source.spans[id], reasons);
            }
            return;
        }
        let part = self.text()[start..end].trim();
        let mut values = Vec::new();
        for (_, parameter) in self.source.reads.iter().filter(|(at, _)| (start..end).contains(at)) {
            let value = describe(parameter, evaluator.inputs);
            if !values.contains(&value) {
                values.push(value);
            }
        }
        reasons.push(match operation {
            Operation::ReadTrigger(_) => format!("`{part}` is not set"),
            Operation::ReadBool(_) => format!("`{part}` is false"),
            _ if values.is_empty() => format!("`{part}` is false"),
            _ => format!("`{part}` is false ({})", values.join(", ")),
        });
    }
}

fn describe(&Parameter { name, kind, slot, .. }: &Parameter, inputs: &Inputs<'_>) -> String {
    let value = match kind {
        ParameterKind::Number => Value::Number(inputs.number(slot)),
        ParameterKind::Vec2 => Value::Vec2([inputs.number(slot), inputs.number(slot + 1)]),
        ParameterKind::Bool => Value::Bool(inputs.flag(slot)),
        ParameterKind::String => Value::String(inputs.string(slot)),
        ParameterKind::Trigger if inputs.trigger(slot) => return format!("{name} is set"),
        ParameterKind::Trigger => return format!("{name} is not set"),
    };
    format!("{name} = {value}")
}
