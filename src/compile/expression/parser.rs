//! Parses an expression, checks its types and folds its constants, in one pass.

use std::{collections::BTreeMap, fmt};

use super::{Mistake, tokens, tokens::Token};
use crate::{
    Name,
    error::unknown,
    limits,
    program::{
        Inputs, Parameter, ParameterKind,
        expression::{Arithmetic, Comparison, Evaluator, Expr, Id, Operation, Source},
    },
};

const FUNCTIONS: [&str; 5] = ["abs", "min", "max", "clamp", "length"];

/// The parameters that an expression may read, by name.
pub(crate) type Scope = BTreeMap<String, Parameter>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Number,
    Condition,
    Text,
    /// A vec2 parameter. Its operation reads x, and y is in the next slot.
    Vec2,
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Number => "a number",
            Self::Condition => "a condition",
            Self::Text => "a string",
            Self::Vec2 => "a vec2",
        })
    }
}

impl Expr {
    /// Compiles `text`, which must be of the `wanted` type.
    pub fn compile(text: &str, wanted: Type, scope: &Scope) -> Result<Self, Mistake> {
        let mut parser = Parser {
            text,
            scope,
            token: Token::End,
            start: 0,
            end: 0,
            previous_end: 0,
            nesting: 0,
            operands: Vec::new(),
            source: Source { text: text.to_owned(), ..Source::default() },
        };
        parser.advance()?;
        let term = parser.expression(0)?;
        if parser.token != Token::End {
            return Err(parser.expected("an operator"));
        }
        parser.check(term, wanted)?;
        let Parser { operands, source, .. } = parser;
        let triggers = source.reads.iter().filter(|(_, read)| read.kind == ParameterKind::Trigger);
        let mut triggers: Vec<_> = triggers.map(|(_, read)| read.slot).collect();
        triggers.sort_unstable();
        triggers.dedup();
        let reads_finished =
            term.operation == Operation::Finished || operands.contains(&Operation::Finished);
        Ok(Self {
            root: term.operation,
            reads_finished,
            operands: operands.into(),
            triggers: triggers.into(),
            source: Box::new(source),
        })
    }

    /// The parameters that it names.
    pub fn parameters(&self) -> impl Iterator<Item = &Parameter> {
        self.source.reads.iter().map(|(_, parameter)| parameter)
    }
}

/// A part of the expression that has been parsed.
#[derive(Clone, Copy)]
struct Term {
    operation: Operation,
    kind: Type,
    start: usize,
    end: usize,
    /// How deep its evaluation recurses.
    depth: usize,
}

impl Term {
    fn is_constant(&self) -> bool {
        matches!(self.operation, Operation::Number(_) | Operation::Bool(_) | Operation::Text(_))
    }
}

struct Parser<'a> {
    text: &'a str,
    scope: &'a Scope,
    /// The next token, and where it is.
    token: Token<'a>,
    start: usize,
    end: usize,
    previous_end: usize,
    /// How deep the parser has recursed.
    nesting: usize,
    operands: Vec<Operation>,
    source: Source,
}

/// How tightly `not` binds: less than a comparison, unlike `!`.
const NOT: u8 = 3;
const PREFIX: u8 = 7;

fn precedence(symbol: &str) -> Option<u8> {
    match symbol {
        "||" | "or" => Some(1),
        "&&" | "and" => Some(2),
        "==" | "!=" | "<" | "<=" | ">" | ">=" => Some(4),
        "+" | "-" => Some(5),
        "*" | "/" => Some(6),
        _ => None,
    }
}

impl<'a> Parser<'a> {
    fn advance(&mut self) -> Result<Token<'a>, Mistake> {
        let token = self.token;
        self.previous_end = self.end;
        (self.token, self.start, self.end) = tokens::next(self.text, self.end)?;
        Ok(token)
    }

    fn take(&mut self, symbol: &'static str) -> Result<bool, Mistake> {
        let found = self.token == Token::Symbol(symbol);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn expected(&self, what: &str) -> Mistake {
        let message = match self.token {
            Token::End => format!("expected {what}, but the expression ends"),
            _ => format!("expected {what}, not `{}`", &self.text[self.start..self.end]),
        };
        Mistake { offset: self.start, message }
    }

    fn check(&self, term: Term, wanted: Type) -> Result<(), Mistake> {
        if term.kind == wanted {
            return Ok(());
        }
        let part = &self.text[term.start..term.end];
        let hint = match (term.kind, wanted) {
            (Type::Number, Type::Condition) => format!("; compare it, as in `{part} > 0`"),
            (Type::Vec2, _) => format!("; use `{part}.x`, `{part}.y` or `length({part})`"),
            _ => String::new(),
        };
        let message = format!("`{part}` is {}, not {wanted}{hint}", term.kind);
        Err(Mistake { offset: term.start, message })
    }

    fn check_depth(&self, depth: usize) -> Result<(), Mistake> {
        let most = limits::EXPRESSION_DEPTH;
        if depth <= most {
            return Ok(());
        }
        let message = format!("the expression is too deep; the limit is {most} levels");
        Err(Mistake { offset: self.start, message })
    }

    /// Parses as far as the operators bind more tightly than `above`.
    fn expression(&mut self, above: u8) -> Result<Term, Mistake> {
        self.nesting += 1;
        self.check_depth(self.nesting)?;
        let mut left = self.prefixed()?;
        while let Token::Symbol(symbol) = self.token
            && let Some(level) = precedence(symbol).filter(|&level| level > above)
        {
            self.advance()?;
            let right = self.expression(level)?;
            left = self.binary(symbol, left, right)?;
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn prefixed(&mut self) -> Result<Term, Mistake> {
        let start = self.start;
        let term = match self.token {
            Token::Symbol(symbol @ ("!" | "not" | "-" | "+")) => {
                self.advance()?;
                let operand = self.expression(if symbol == "not" { NOT } else { PREFIX })?;
                match symbol {
                    "+" => self.check(operand, Type::Number).map(|()| operand)?,
                    "-" => self
                        .apply([operand], Type::Number, Type::Number, |[a]| Operation::Negate(a))?,
                    _ => self.not(operand)?,
                }
            }
            Token::Symbol("(") => {
                self.advance()?;
                let inner = self.expression(0)?;
                self.close()?;
                inner
            }
            Token::Symbol(_) | Token::End => return Err(self.expected("a value")),
            Token::Number(number) => {
                self.advance()?;
                self.leaf(start, Operation::Number(number), Type::Number)
            }
            Token::Text(text) => {
                let collides =
                    |error: crate::Error| Mistake { offset: start, message: error.to_string() };
                let name = Name::intern(text).map_err(collides)?;
                self.advance()?;
                self.leaf(start, Operation::Text(name), Type::Text)
            }
            Token::Word(word) => {
                self.advance()?;
                if self.take("(")? { self.call(start, word)? } else { self.word(start, word)? }
            }
        };
        Ok(Term { start, end: self.previous_end, ..term })
    }

    fn close(&mut self) -> Result<(), Mistake> {
        if self.take(")")? { Ok(()) } else { Err(self.expected("`)`")) }
    }

    fn leaf(&self, start: usize, operation: Operation, kind: Type) -> Term {
        Term { operation, kind, start, end: self.previous_end, depth: 1 }
    }

    fn word(&mut self, start: usize, word: &str) -> Result<Term, Mistake> {
        let (operation, kind) = match (word, self.scope.get(word)) {
            ("true" | "false", _) => (Operation::Bool(word == "true"), Type::Condition),
            ("finished", _) => (Operation::Finished, Type::Condition),
            (_, Some(&parameter)) => {
                self.source.reads.push((start, parameter));
                self.read(parameter)?
            }
            (_, None) => {
                let known =
                    self.scope.keys().map(String::as_str).chain(["finished", "true", "false"]);
                let message = unknown("parameter", word, known).to_string();
                return Err(Mistake { offset: start, message });
            }
        };
        Ok(self.leaf(start, operation, kind))
    }

    fn read(
        &mut self,
        Parameter { kind, slot, .. }: Parameter,
    ) -> Result<(Operation, Type), Mistake> {
        Ok(match kind {
            ParameterKind::Number => (Operation::ReadNumber(slot), Type::Number),
            ParameterKind::Bool => (Operation::ReadBool(slot), Type::Condition),
            ParameterKind::Trigger => (Operation::ReadTrigger(slot), Type::Condition),
            ParameterKind::String => (Operation::ReadText(slot), Type::Text),
            ParameterKind::Vec2 if self.take(".")? => {
                let Token::Word(axis @ ("x" | "y")) = self.token else {
                    return Err(self.expected("`x` or `y`"));
                };
                self.advance()?;
                (Operation::ReadNumber(slot + u32::from(axis == "y")), Type::Number)
            }
            ParameterKind::Vec2 => (Operation::ReadNumber(slot), Type::Vec2),
        })
    }

    fn call(&mut self, start: usize, function: &str) -> Result<Term, Mistake> {
        let mistake = |message| Err(Mistake { offset: start, message });
        if tokens::SENSORS.contains(&function) {
            let Token::Text(name) = self.token else {
                return Err(self.expected("a name in quotes"));
            };
            self.advance()?;
            self.close()?;
            return self.word(start, &format!("{function}('{name}')"));
        }
        if !FUNCTIONS.contains(&function) {
            let known = FUNCTIONS.into_iter().chain(tokens::SENSORS);
            return mistake(unknown("function", function, known).to_string());
        }
        let mut arguments = vec![self.expression(0)?];
        while self.take(",")? {
            arguments.push(self.expression(0)?);
        }
        self.close()?;
        let kind = match (function, &arguments[..]) {
            (
                "length",
                &[x @ Term { kind: Type::Vec2, operation: Operation::ReadNumber(slot), .. }],
            ) => {
                let x = Term { kind: Type::Number, ..x };
                let y = Term { operation: Operation::ReadNumber(slot + 1), ..x };
                return self.arithmetic(Arithmetic::Length, x, y);
            }
            ("abs" | "length", &[x]) => {
                return self.apply([x], Type::Number, Type::Number, |[x]| Operation::Abs(x));
            }
            ("clamp", &[x, least, most]) => {
                let raised = self.arithmetic(Arithmetic::Max, x, least)?;
                return self.arithmetic(Arithmetic::Min, raised, most);
            }
            ("min", [_, _, ..]) => Arithmetic::Min,
            ("max", [_, _, ..]) => Arithmetic::Max,
            ("length", _) => Arithmetic::Length,
            ("abs", _) => return mistake("`abs` takes one number".into()),
            ("clamp", _) => {
                return mistake("`clamp` takes a number, its least and its most".into());
            }
            _ => return mistake(format!("`{function}` takes two numbers or more")),
        };
        arguments[1..].iter().try_fold(arguments[0], |a, &b| self.arithmetic(kind, a, b))
    }

    fn binary(&mut self, symbol: &str, a: Term, b: Term) -> Result<Term, Mistake> {
        use Type::{Condition, Number, Text};
        let comparison = match (symbol, a.kind) {
            ("+", _) => return self.arithmetic(Arithmetic::Add, a, b),
            ("-", _) => return self.arithmetic(Arithmetic::Subtract, a, b),
            ("*", _) => return self.arithmetic(Arithmetic::Multiply, a, b),
            ("/", _) => return self.arithmetic(Arithmetic::Divide, a, b),
            ("||" | "or", _) => {
                return self.apply([a, b], Condition, Condition, |[a, b]| Operation::Or(a, b));
            }
            ("&&" | "and", _) => {
                return self.apply([a, b], Condition, Condition, |[a, b]| Operation::And(a, b));
            }
            ("!=", _) => return self.binary("==", a, b).and_then(|same| self.not(same)),
            ("==", Condition) => {
                return self
                    .apply([a, b], Condition, Condition, |[a, b]| Operation::SameBool(a, b));
            }
            ("==", Text) => {
                return self.apply([a, b], Text, Condition, |[a, b]| Operation::SameText(a, b));
            }
            ("==", _) => Comparison::Equal,
            ("<", _) => Comparison::Less,
            ("<=", _) => Comparison::AtMost,
            (">=", _) => Comparison::AtLeast,
            _ => Comparison::Greater,
        };
        self.apply([a, b], Number, Condition, |[a, b]| Operation::Compare(comparison, a, b))
    }

    fn not(&mut self, operand: Term) -> Result<Term, Mistake> {
        self.apply([operand], Type::Condition, Type::Condition, |[a]| Operation::Not(a))
    }

    fn arithmetic(&mut self, kind: Arithmetic, a: Term, b: Term) -> Result<Term, Mistake> {
        self.apply([a, b], Type::Number, Type::Number, |[a, b]| Operation::Arithmetic(kind, a, b))
    }

    /// Makes an operation on `terms`, or its value if they are all constant.
    fn apply<const N: usize>(
        &mut self,
        terms: [Term; N],
        takes: Type,
        gives: Type,
        operation: impl FnOnce([Id; N]) -> Operation,
    ) -> Result<Term, Mistake> {
        terms.iter().try_for_each(|&term| self.check(term, takes))?;
        let mut depth = terms.iter().map(|term| term.depth).max().unwrap_or(0) + 1;
        self.check_depth(depth)?;
        let first = self.operands.len();
        self.operands.extend(terms.map(|term| term.operation));
        self.source.spans.extend(terms.map(|term| (term.start, term.end)));
        let mut operation = operation(std::array::from_fn(|index| (first + index) as Id));
        if terms.iter().all(Term::is_constant) {
            let inputs = &Inputs { words: &[], now: 0, layer: 0, finished: false, facing: 0 };
            let evaluator = Evaluator { operands: &self.operands, inputs };
            operation = match gives {
                Type::Number => Operation::Number(evaluator.number(operation)),
                _ => Operation::Bool(evaluator.holds(operation)),
            };
            self.operands.truncate(first);
            self.source.spans.truncate(first);
            depth = 1;
        }
        Ok(Term { operation, kind: gives, start: terms[0].start, end: terms[N - 1].end, depth })
    }
}
