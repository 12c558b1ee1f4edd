//! Compiled expressions.

use crate::{
    bake::wire::{choice, record},
    program::{
        Expr,
        expression::{Arithmetic, Comparison, Operation, Source},
    },
};

record!(Expr {
    1 => root,
    2 => operands = Box::default(),
    3 => triggers = Box::default(),
    4 => reads_finished = false,
    5 => source,
});

record!(Source {
    1 => text,
    2 => spans = Vec::new(),
    3 => reads = Vec::new(),
});

choice!(Operation {
    0 => Number(number),
    1 => Bool(value),
    2 => Text(name),
    3 => ReadNumber(slot),
    4 => ReadBool(slot),
    5 => ReadText(slot),
    6 => ReadTrigger(slot),
    7 => Finished,
    8 => Negate(a),
    9 => Abs(a),
    10 => Arithmetic(kind, a, b),
    11 => Compare(kind, a, b),
    12 => SameBool(a, b),
    13 => SameText(a, b),
    14 => Not(a),
    15 => And(a, b),
    16 => Or(a, b),
});

choice!(Arithmetic {
    0 => Add,
    1 => Subtract,
    2 => Multiply,
    3 => Divide,
    4 => Min,
    5 => Max,
    6 => Length,
});

choice!(Comparison {
    0 => Less,
    1 => AtMost,
    2 => Equal,
    3 => AtLeast,
    4 => Greater,
});
