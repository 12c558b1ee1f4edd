//! Parameters, and the expressions that read them.

use super::{Compiler, place_of};
use crate::{
    Name, Value,
    compile::{
        document,
        document::{Formula, Literal},
        expression::{Mistake, RESERVED, Type},
        reader::{At, Short},
        report::Place,
    },
    limits,
    program::{Expr, Parameter, ParameterKind},
    time,
};

impl Compiler<'_> {
    pub(super) fn parameters(&mut self) {
        let declared = &self.document.parameters;
        if let Some((name, _)) = declared.get(limits::PARAMETERS) {
            self.report.limit(name.place, declared.len(), limits::PARAMETERS, "parameters");
        }
        let (layers, mut slot) = (self.layer_count(), 0);
        for (name, declaration) in declared.iter() {
            let reserved = format_args!("`{}` is a word of expressions; choose another", **name);
            self.report.require(!RESERVED.contains(&name.as_str()), name.place, reserved);
            let parameter = match &declaration.value {
                Short::Plain(default) => self.variable(default, declaration.place),
                Short::Full(table) => self.parameter(table, declaration.place),
            };
            let Some(parameter) = parameter else {
                self.report.mark_broken(name);
                continue;
            };
            let parameter = Parameter { name: self.name(name), slot, ..parameter };
            slot += parameter.kind.words(layers) as u32;
            self.unread.insert(parameter.name, name.place);
            self.scope.insert(name.value.clone(), parameter);
            self.program.parameters.push(parameter);
        }
    }

    fn parameter(&mut self, table: &document::Parameter, place: Place) -> Option<Parameter> {
        if table.trigger {
            let keys = [("default", place_of(&table.default)), ("damp", place_of(&table.damp))];
            self.refuse(&keys, "does not apply to a trigger");
            let buffer = table.buffer.and_then(|buffer| self.ticked("buffer", &buffer));
            let (kind, buffer) = (ParameterKind::Trigger, buffer.unwrap_or(0));
            return Some(Parameter {
                kind,
                buffer,
                ..self.variable(&Literal::Bool(false), place)?
            });
        }
        let Some(default) = &table.default else {
            self.report.incomplete(place, "a parameter needs a `default`, or `trigger = true`");
            return None;
        };
        self.refuse(&[("buffer", place_of(&table.buffer))], "applies only to a trigger");
        let mut parameter = self.variable(default, default.place)?;
        if let Some(damp) = table.damp
            && let Some(flicks) = self.seconds("damp", &damp)
        {
            let moves = matches!(parameter.kind, ParameterKind::Number | ParameterKind::Vec2);
            self.report.require(moves, damp.place, "`damp` applies only to a number or a vec2");
            parameter.damp = time::to_seconds(flicks) as f32;
        }
        Some(parameter)
    }

    /// A parameter of the type of its default, which has no name or slot yet.
    fn variable(&mut self, default: &Literal, place: Place) -> Option<Parameter> {
        let default = self.value(default, None, place)?;
        let kind = match default {
            Value::Number(_) => ParameterKind::Number,
            Value::Vec2(_) => ParameterKind::Vec2,
            Value::Bool(_) => ParameterKind::Bool,
            Value::String(_) => ParameterKind::String,
            _ => {
                self.report.error(place, "a parameter is a number, a pair, a bool or a string");
                return None;
            }
        };
        Some(Parameter { name: Name::NONE, kind, slot: 0, default, damp: 0.0, buffer: 0 })
    }

    pub(super) fn number(&mut self, formula: &At<Formula>) -> Option<Expr> {
        self.expression(formula, Type::Number)
    }

    pub(super) fn condition(&mut self, formula: &At<Formula>) -> Option<Expr> {
        self.expression(formula, Type::Condition)
    }

    /// A position: one number, a pair of them, or a vec2 parameter.
    pub(super) fn coordinates(&mut self, by: &[At<Formula>], place: Place) -> Option<Vec<Expr>> {
        if let [At { value: Formula::Text(text), .. }] = by
            && let Some(vector) = self.scope.get(text.trim().trim_matches('`'))
            && vector.kind == ParameterKind::Vec2
        {
            let axes = ["x", "y"].map(|axis| Formula::Text(format!("`{}`.{axis}", vector.name)));
            return axes.into_iter().map(|value| self.number(&At { value, place })).collect();
        }
        let count = "`by` is an expression, a pair of them, or a vec2 parameter";
        self.report.require(matches!(by.len(), 1 | 2), place, count).then_some(())?;
        let axes: Vec<_> = by.iter().map(|axis| self.number(axis)).collect();
        axes.into_iter().collect()
    }

    fn expression(&mut self, formula: &At<Formula>, wanted: Type) -> Option<Expr> {
        let text = match &formula.value {
            Formula::Bool(value) => &value.to_string(),
            Formula::Number(number) => &number.to_string(),
            Formula::Text(text) => text,
        };
        // Each state has a copy of its machine's `speed`, so this can pass the document's own size.
        self.used.expression_bytes += text.len();
        let (size, most) = (self.used.expression_bytes, limits::DOCUMENT_BYTES);
        if self.report.is_full() {
            return None;
        }
        self.report.limit(formula.place, size, most, "bytes of expressions")?;
        self.sense(text, formula.place)?;
        match Expr::compile(text, wanted, &self.scope) {
            Ok(expression) => {
                expression.parameters().for_each(|read| _ = self.unread.remove(&read.name));
                Some(expression)
            }
            Err(Mistake { offset, message }) => {
                let unknown = message.strip_prefix("unknown parameter `");
                let unknown = unknown.and_then(|rest| rest.split('`').next());
                if !unknown.is_some_and(|name| self.report.is_broken(name)) {
                    let place = self.report.within_string(formula.place, text, offset);
                    self.report.error(place, message);
                }
                None
            }
        }
    }

    pub(super) fn warn_of_unread_parameters(&mut self) {
        for (name, &place) in &self.unread {
            self.report.warn(place, format_args!("parameter `{name}` is unused"));
        }
    }
}
