//! A function of the C ABI as a member of a class: what the C++ and C# layers agree on.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use heck::ToSnakeCase;

use crate::{
    abi::{Abi, Function, Variable},
    role::Role,
    table, text,
};

pub struct Method<'a> {
    pub function: &'a Function,
    /// With none, it is a free function.
    pub class: Option<&'a str>,
    /// The function's name without its class's.
    pub stem: &'a str,
    /// The leading parameters, which the object supplies. A static method has none.
    pub subject: &'a [Variable],
    /// What the caller passes, with those that may be left out last.
    pub inputs: Vec<Input<'a>>,
    pub output: Option<&'a Variable>,
    pub doc: String,
}

#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub parameter: &'a Variable,
    /// As C writes it: a number, a constant or `NULL`.
    pub default: Option<&'a str>,
}

impl Method<'_> {
    pub fn is_batch(&self) -> bool {
        self.class == Some("Batch")
    }

    /// Its output, if that is a list or text.
    pub fn list(&self) -> Option<&Variable> {
        self.output.filter(|output| output.role == Some(Role::List))
    }

    /// Whether it gives a list that a game may want in every frame, so that its world keeps the room.
    pub fn lends(&self) -> bool {
        let is_records = |list: &Variable| list.item().starts_with("Kn");
        self.class == Some("World") && self.list().is_some_and(is_records)
    }
}

/// The function that gives up a class's handle, if an object of the class owns one.
pub fn destructor<'a>(abi: &'a Abi, class: &str) -> Option<&'a Function> {
    let named = |verb| abi.function(&format!("kn_{}_{verb}", class.to_snake_case()));
    // Its world owns an animator.
    named("release").or(named("destroy")).filter(|_| class != "Animator")
}

/// The methods to write: one for each function that is not `by_hand`, and that nothing else covers.
pub fn all<'a>(
    abi: &'a Abi,
    by_hand: &BTreeSet<String>,
    defaults: &'a BTreeMap<String, String>,
) -> Result<Vec<Method<'a>>> {
    let mut methods = Vec::new();
    for function in abi.functions.iter().filter(|function| !by_hand.contains(&function.name)) {
        let name = &function.name;
        let method = describe(abi, function, defaults);
        let is_covered = name.ends_with("_options_init")
            || abi.function(&format!("{name}_with")).is_some()
            || method.class.and_then(|it| destructor(abi, it)).is_some_and(|it| it.name == *name);
        if is_covered {
            continue;
        }
        let has_roles = function.parameters.iter().all(|parameter| parameter.role.is_some());
        let is_plain = function.result == "bool" && method.output.is_none();
        ensure!(
            has_roles && (function.result == "KnStatus" || is_plain),
            "`{name}` has none of the usual shapes; wrap it by hand, and say so in {}",
            table::PATH
        );
        ensure!(!method.doc.is_empty(), "`{name}` needs a comment");
        methods.push(method);
    }
    Ok(methods)
}

fn describe<'a>(
    abi: &'a Abi,
    function: &'a Function,
    defaults: &'a BTreeMap<String, String>,
) -> Method<'a> {
    let name = function.name.trim_end_matches("_with");
    let (class, subject) = class_of(abi, function);
    let prefix = match class {
        Some("Batch") => "kn_animators_".into(),
        class => format!("kn_{}_", class.unwrap_or_default().to_snake_case()),
    };
    let stem = name.strip_prefix(&prefix).unwrap_or(name.trim_start_matches("kn_"));
    let (subject, others) = function.parameters.split_at(subject);

    // Where the layer or the options are what the function is about, they are not optional.
    let is_layer =
        |it: &Variable| it.name == "layer" && it.kind == "KnName" && !stem.contains("layer");
    let is_options = |it: &Variable| it.role == Some(Role::Options) && !stem.ends_with("options");
    let input = |parameter: &'a Variable| {
        let given = defaults.get(&format!("{}.{}", function.name, parameter.name));
        let usual = is_layer(parameter)
            .then_some("KN_NAME_NONE")
            .or(is_options(parameter).then_some("NULL"));
        Input { parameter, default: given.map(String::as_str).or(usual) }
    };
    let (mut inputs, mut output) = (Vec::new(), None);
    for parameter in others {
        match parameter.role {
            Some(Role::Out | Role::List) => output = Some(parameter),
            Some(Role::Length | Role::Size | Role::Capacity | Role::Count) => {}
            _ => inputs.push(input(parameter)),
        }
    }
    inputs.sort_by_key(|input| (input.default.is_some(), is_layer(input.parameter)));
    let doc = text::without_chores(&abi.function(name).unwrap_or(function).doc);
    Method { function, class, stem, subject, inputs, output, doc }
}

/// A function's class, and how many of its parameters say which object it is called on.
fn class_of<'a>(abi: &'a Abi, function: &'a Function) -> (Option<&'a str>, usize) {
    match function.parameters.first().map_or("", |first| &first.kind) {
        "KnAnimator" if function.name.starts_with("kn_playback_") => (Some("Playback"), 3),
        "const KnAnimator *" => (Some("Batch"), 2),
        kind if abi.is_handle(kind) => (Some(&kind[2..]), 1),
        _ => {
            let handles = abi.records.iter().map(|it| &it.name).filter(|it| abi.is_handle(it));
            let named = handles.filter(|it| function.name.starts_with(&(it.to_snake_case() + "_")));
            (named.max_by_key(|it| it.len()).map(|it| &it[2..]), 0)
        }
    }
}
