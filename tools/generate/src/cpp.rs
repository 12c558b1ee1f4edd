//! The C++ layer's methods. Each class includes its own declarations last, and `kineo.hpp` ends with all
//! the definitions, so that any class may return any other.

use std::collections::BTreeMap;

use anyhow::Result;
use heck::ToSnakeCase;

use crate::{
    Files,
    abi::{Abi, Variable},
    method::{self, Input, Method},
    role::Role,
    table::{Cpp, Table},
    text,
};

const WIDTH: usize = 100;

pub fn generate(abi: &Abi, table: &Table) -> Result<Files> {
    let table = &table.cpp;
    let writer = Writer { abi, table, methods: method::all(abi, &table.by_hand, &table.defaults)? };
    let mut files = BTreeMap::<String, String>::new();
    let mut add = |file: &str, code: String| {
        *files.entry(format!("{file}.inc")).or_insert(text::NOTICE.into()) += &code;
    };
    for record in abi.records.iter().filter(|record| record.is_options()) {
        let (raw, init) = (&record.name, record.name.to_snake_case());
        add("options", writer.comment(&record.doc));
        add("options", format!("using {} = detail::Options<{raw}, {init}_init>;\n", &raw[2..]));
    }
    let mut fields = BTreeMap::<String, String>::new();
    for method in &writer.methods {
        for Overload { doc, declaration, definition, field } in writer.overloads(method) {
            let file = method.class.map_or("functions".into(), str::to_snake_case);
            add(&file, writer.comment(&doc) + &declaration);
            add("definitions", definition);
            *fields.entry(file).or_default() += &field;
        }
    }
    for (file, fields) in fields.iter().filter(|(_, fields)| !fields.is_empty()) {
        add(file, format!("\nprivate:\n{fields}"));
    }
    Ok(files.into_iter().collect())
}

struct Writer<'a> {
    abi: &'a Abi,
    table: &'a Cpp,
    methods: Vec<Method<'a>>,
}

struct Overload {
    doc: String,
    declaration: String,
    definition: String,
    /// The storage that it lends, if any.
    field: String,
}

impl Writer<'_> {
    fn overloads(&self, method: &Method) -> Vec<Overload> {
        let (function, name) = (&method.function.name, self.name(method));
        let arguments = self.arguments(method);
        let call = [vec![function.clone()], arguments.clone()].concat().join(", ");
        let plain = |result: &str, body| vec![self.overload(method, result, None, body)];
        let Some(output) = method.output else {
            let result = if method.function.result == "bool" { "bool" } else { "Status" };
            return plain(result, format!("{function}({})", arguments.join(", ")));
        };
        let (raw, wrapped) = (output.item(), self.wrapped(output.item()));
        if output.role == Some(Role::Out) {
            let is_sized = method.function.parameters.iter().any(|it| it.role == Some(Role::Size));
            let get = match () {
                () if is_sized => format!("get_options<{wrapped}>"),
                () if raw == wrapped => format!("get<{raw}>"),
                () => format!("get<{raw}, {wrapped}>"),
            };
            return plain(&format!("Result<{wrapped}>"), format!("detail::{get}({call})"));
        }
        if raw == "char" {
            return plain("Result<std::string>", format!("detail::text({call})"));
        }
        let (list, out) = (format!("List<{raw}>"), format!("Output<{raw}> out"));
        let mut overloads =
            vec![self.overload(method, &list, Some(out), format!("out.fill({call})"))];
        if method.lends() {
            let body = format!("Output<{raw}>::fill_growing({name}_, {call})");
            overloads.push(Overload {
                doc: "The same, in storage that this object keeps until it is next asked for."
                    .into(),
                field: format!("std::vector<{raw}> {name}_;\n"),
                ..self.overload(method, &list, None, body)
            });
        }
        overloads
    }

    fn overload(
        &self,
        method: &Method,
        result: &str,
        out: Option<String>,
        body: String,
    ) -> Overload {
        let is_static = method.subject.is_empty();
        let changes = match method.output {
            None => !self.table.readers.contains(&method.function.name),
            Some(_) => {
                method.function.name.ends_with("_create") || (method.lends() && out.is_none())
            }
        };
        // A view is as constant as a pointer is: what it leads to may change.
        let constant = if is_static || (changes && self.is_owner(method)) { "" } else { " const" };
        let signature = |with_defaults: bool| {
            let parameter = |input: &Input| match input.default.filter(|_| with_defaults) {
                Some(value) => {
                    format!("{} = {}", self.parameter(input.parameter), default(input, value))
                }
                None => self.parameter(input.parameter),
            };
            let mut list: Vec<_> = method.inputs.iter().map(parameter).collect();
            let required = method.inputs.iter().filter(|input| input.default.is_none()).count();
            list.splice(required..required, out.clone());
            format!("{}({}){constant}", self.name(method), list.join(", "))
        };
        let (scope, storage) = match method.class {
            Some(class) => (format!("{class}::"), if is_static { "static " } else { "" }),
            None => (String::new(), "inline "),
        };
        let lines = [
            format!("{storage}{result} {};", signature(true)),
            format!("inline {result} {scope}{} {{", signature(false)),
            format!("    return {body};"),
        ];
        let [declaration, head, body] = lines.map(|line| text::wrap_prototype(&line, WIDTH) + "\n");
        let definition = format!("\n{head}{body}}}\n");
        Overload { doc: method.doc.clone(), declaration, definition, field: String::new() }
    }

    fn name<'a>(&'a self, method: &'a Method) -> &'a str {
        self.table.names.get(&method.function.name).map_or(method.stem, String::as_str)
    }

    fn is_owner(&self, method: &Method) -> bool {
        method.class.is_some_and(|class| method::destructor(self.abi, class).is_some())
    }

    /// The class that stands for a type of C's, or else that type.
    fn wrapped<'a>(&self, kind: &'a str) -> &'a str {
        let is_options = self.abi.record(kind).is_some_and(|record| record.is_options());
        if kind == "KnName" || is_options || self.abi.is_handle(kind) { &kind[2..] } else { kind }
    }

    fn parameter(&self, parameter: &Variable) -> String {
        let (item, name) = (parameter.item(), local(parameter));
        match parameter.role {
            Some(Role::Text) => format!("const char *{name}"),
            Some(Role::Record | Role::Options) => format!("const {} &{name}", self.wrapped(item)),
            Some(Role::Array | Role::PerAnimator) => format!("Span<const {item}> {name}"),
            // Every class converts to its handle, so the handle takes both.
            _ if self.abi.is_handle(item) => format!("{item} {name}"),
            _ => format!("{} {name}", self.wrapped(item)),
        }
    }

    /// What the C function is passed, but for its output.
    fn arguments(&self, method: &Method) -> Vec<String> {
        let mut arguments = match method.subject {
            [_] => vec![if self.is_owner(method) { "handle_" } else { "*this" }.into()],
            fields => fields.iter().map(|field| format!("{}_", field.name)).collect(),
        };
        for parameter in &method.function.parameters[method.subject.len()..] {
            let name = local(parameter);
            match parameter.role {
                Some(Role::Value | Role::Text) => arguments.push(name),
                Some(Role::Record | Role::Options) => arguments.push(format!("&{name}")),
                Some(Role::Array) => arguments.push(format!("{name}.data(), {name}.size()")),
                Some(Role::PerAnimator) => arguments.push(format!("each({name})")),
                _ => {}
            }
        }
        arguments
    }

    fn comment(&self, doc: &str) -> String {
        let doc = text::requote(doc, |quoted| {
            let is_quoted = |method: &&Method| {
                method.function.name.trim_end_matches("_with") == quoted.trim_end_matches("_with")
            };
            match self.methods.iter().find(is_quoted) {
                Some(method) => {
                    format!("`{}::{}`", method.class.unwrap_or("kineo"), self.name(method))
                }
                None => format!("`{quoted}`"),
            }
        });
        format!("\n{}", text::wrap(&doc, "/// ", WIDTH))
    }
}

/// A parameter's name, changed if it is a keyword or would hide something.
fn local(parameter: &Variable) -> String {
    let taken = ["class", "default", "delete", "id", "new", "out", "template", "world"];
    let prefix = if taken.contains(&parameter.name.as_str()) { "the_" } else { "" };
    format!("{prefix}{}", parameter.name)
}

fn default<'a>(input: &Input, value: &'a str) -> &'a str {
    match value {
        "NULL" if input.parameter.role == Some(Role::Text) => "nullptr",
        "NULL" | "KN_NAME_NONE" => "{}",
        _ => value,
    }
}
