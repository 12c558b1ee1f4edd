//! What each parameter is for, which follows from its type and from its neighbours.

use serde::Serialize;

use crate::abi::{Abi, Function};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// A number, a handle or a small record, by value.
    Value,
    Text,
    /// One record, by pointer.
    Record,
    Options,
    /// An array, which its `Length` follows.
    Array,
    Length,
    /// An array with an item for each animator of a batch.
    PerAnimator,
    /// The place for the result. For options, their `Size` follows.
    Out,
    Size,
    /// The place for a list or for text, which `Capacity` and `Count` follow.
    List,
    Capacity,
    Count,
}

/// The role of each of a function's parameters, if it has one of the usual ones.
pub fn of(function: &Function, abi: &Abi) -> Vec<Option<Role>> {
    let parameters = &function.parameters;
    let is_batch = parameters.first().is_some_and(|first| first.kind == "const KnAnimator *");
    let mut roles = Vec::new();
    while let [parameter, rest @ ..] = &parameters[roles.len()..] {
        let is_sized = rest.first().is_some_and(|next| next.kind == "size_t");
        let is_options = abi.record(parameter.item()).is_some_and(|record| record.is_options());
        let is_callback = abi.callbacks.iter().any(|callback| callback.name == parameter.kind);
        let found: &[Role] = match parameter.kind.as_str() {
            kind if is_callback || kind.ends_with("**") || parameter.item() == "void" => &[],
            _ if !parameter.is_pointer() => &[Role::Value],
            "const char *" => &[Role::Text],
            kind if kind.starts_with("const ") => match (is_options, is_sized, is_batch) {
                (true, ..) => &[Role::Options],
                (_, true, _) => &[Role::Array, Role::Length],
                (.., true) => &[Role::PerAnimator],
                _ => &[Role::Record],
            },
            _ => match rest {
                [] => &[Role::Out],
                [_] if is_sized && is_options => &[Role::Out, Role::Size],
                [_, count] if is_sized && count.kind == "size_t *" => {
                    &[Role::List, Role::Capacity, Role::Count]
                }
                _ => &[],
            },
        };
        roles.extend(found.iter().copied().map(Some));
        roles.extend(found.is_empty().then_some(None));
    }
    roles
}
