//! C#'s methods and properties. None allocates, but for text and for a list that it returns whole.

use anyhow::{Result, ensure};
use heck::ToLowerCamelCase;

use super::{Writer, block, names::local};
use crate::{
    abi::Variable,
    method::{Input, Method},
    role::Role,
};

/// Where a list goes.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// To a new array or string.
    New,
    /// To the caller's span.
    Given,
    /// To an array that the object keeps.
    Lent,
}

/// A call of the C function, and what must come before it.
#[derive(Default)]
struct Call {
    statements: String,
    /// `fixed` statements, which enclose the call.
    pins: Vec<String>,
    arguments: Vec<String>,
}

impl Call {
    /// Pins a span, and passes it as an array of C's.
    fn pass_span(&mut self, span: &str, pointer: &str, managed: &str, raw: &str) {
        self.pins.push(format!("fixed ({managed}* {pointer} = {span})"));
        self.arguments.push(if managed == raw {
            pointer.into()
        } else {
            format!("({raw}*){pointer}")
        });
    }

    fn pinned(&self, body: String) -> String {
        if self.pins.is_empty() { body } else { block(&self.pins.join("\n"), &body) }
    }
}

impl Writer<'_> {
    /// A method or a property, after the field of any array that it lends.
    pub fn members(&self, method: &Method) -> Result<Vec<String>> {
        let (function, name) = (method.function, self.name(method).1);
        let place = method.list().map(|list| self.place(method, list));
        let (mut parameters, mut members) = (self.parameters_of(method, place), Vec::new());
        let mut doc = method.doc.clone();
        let (mut call, mut buffer) = (self.call(method)?, "outputArray".to_owned());
        if let Some(list) = method.list() {
            let item = self.managed(list.item());
            if place == Some(Place::Given) {
                buffer = if method.is_batch() { "results".into() } else { local(list) };
                parameters.insert(usize::from(method.is_batch()), format!("Span<{item}> {buffer}"));
                doc += " It returns the part of the span that it wrote.";
            } else if place == Some(Place::Lent) {
                buffer = format!("{}Buffer", method.stem.to_lower_camel_case());
                members.push(format!("private {item}[] {buffer} = [];\n"));
                doc += " The span lasts until the next call.";
            } else {
                call.statements += &format!("{item}[] {buffer} = [];\n");
            }
            call.statements += "nuint outputCount;\n";
            call.pass_span(&buffer, "outputPointer", &item, self.raw(list.item()));
            call.arguments.push(format!("(nuint){buffer}.Length, &outputCount"));
        } else if method.output.is_some_and(|output| self.is_resource(output.item())) {
            doc += " Dispose the result.";
        }
        let (result, body) = self.body(method, &call, place, &buffer);

        let is_hidden = |name: &str| self.table.internal.contains(name);
        let is_internal =
            is_hidden(&function.name) || function.parameters.iter().any(|it| is_hidden(it.item()));
        let access = if is_internal { "internal" } else { "public" };
        let storage = if method.subject.is_empty() || method.is_batch() { " static" } else { "" };
        let argument =
            |quoted: &str| function.parameters.iter().find(|it| it.name == quoted).map(local);
        let head = format!("{}{access}{storage} {result} {name}", self.summary(&doc, argument));
        members.push(match self.is_property(method) {
            true => block(&head, &block("get", &body)),
            false => block(&format!("{head}({})", parameters.join(", ")), &body),
        });
        Ok(members)
    }

    /// What a game asks of an animator or a world in every frame must not allocate.
    fn place(&self, method: &Method, list: &Variable) -> Place {
        let is_bytes = matches!(list.item(), "char" | "uint8_t");
        match method.class {
            _ if is_bytes || self.table.arrays.contains(&method.function.name) => Place::New,
            Some("Animator" | "Batch" | "Playback") => Place::Given,
            _ if method.lends() => Place::Lent,
            _ => Place::New,
        }
    }

    /// The type of the result, and the statements.
    fn body(
        &self,
        method: &Method,
        call: &Call,
        place: Option<Place>,
        buffer: &str,
    ) -> (String, String) {
        let function = method.function;
        let invoke = format!("{}({})", function.name, call.arguments.join(", "));
        let loads = function.parameters.iter().any(|it| it.item() == "KnLoadOptions");
        let checked =
            call.pinned(format!("{}Check({invoke});\n", if loads { "hostFiles." } else { "" }));
        let (result, body) = match (method.output, place) {
            (None, _) if function.result == "bool" => {
                ("bool".into(), call.pinned(format!("return {invoke};\n")))
            }
            (None, _) => match method.subject {
                [own] if self.table.chained.contains(&own.kind) => {
                    (self.managed(&own.kind), checked + "return this;\n")
                }
                _ => ("void".into(), checked),
            },
            (Some(output), None) => {
                let value = self.to_managed(output.item(), "outputValue");
                (self.managed(output.item()), format!("{checked}return {value};\n"))
            }
            (Some(list), Some(Place::Given)) => (
                format!("Span<{}>", self.managed(list.item())),
                format!("{checked}return {buffer}[..(int)outputCount];\n"),
            ),
            (Some(list), Some(place)) => {
                let item = self.managed(list.item());
                let (result, value) = match place {
                    Place::Lent => (
                        format!("ReadOnlySpan<{item}>"),
                        format!("{buffer}.AsSpan(0, (int)outputCount)"),
                    ),
                    _ if list.item() == "char" => {
                        ("string".into(), format!("Decode({buffer}, outputCount)"))
                    }
                    _ => (format!("{item}[]"), format!("Trim({buffer}, outputCount)")),
                };
                let test = format!("if (Fits({invoke}, outputCount, ref {buffer}))");
                (
                    result,
                    block(
                        "while (true)",
                        &call.pinned(block(&test, &format!("return {value};\n"))),
                    ),
                )
            }
        };
        (result, format!("{}{body}", call.statements))
    }

    fn parameters_of(&self, method: &Method, place: Option<Place>) -> Vec<String> {
        // Without `scoped`, the span that is returned could not outlive one that is passed.
        let scoped = if place == Some(Place::Given) { "scoped " } else { "" };
        let parameter = |&Input { parameter, default }: &Input| {
            let item = self.managed(parameter.item());
            let is_null = default == Some("NULL");
            let kind = match parameter.role {
                Some(Role::Text) => if is_null { "string?" } else { "string" }.into(),
                Some(Role::Array | Role::PerAnimator) => format!("{scoped}ReadOnlySpan<{item}>"),
                Some(Role::Options) if is_null && !self.pins_itself(parameter) => {
                    format!("{item}?")
                }
                _ => item,
            };
            let constant = |name| self.abi.constants.iter().find(|it| it.name == name);
            let default = default.map(|value| match (value, constant(value)) {
                ("NULL", _) if kind.ends_with('?') => " = null".into(),
                ("NULL" | "KN_NAME_NONE", _) => " = default".into(),
                (_, Some(constant)) => format!(" = {kind}.{}", self.constant(constant)),
                _ => format!(" = {value}{}", if kind == "float" { "f" } else { "" }),
            });
            format!("{kind} {}{}", local(parameter), default.unwrap_or_default())
        };
        let animators =
            method.is_batch().then(|| format!("{scoped}ReadOnlySpan<Animator> animators"));
        animators.into_iter().chain(method.inputs.iter().map(parameter)).collect()
    }

    /// Options that are written by hand have a method `Pin`, but for a load's, which `HostFiles` pins.
    fn pins_itself(&self, options: &Variable) -> bool {
        self.table.by_hand.contains(options.item()) && options.item() != "KnLoadOptions"
    }

    /// The call, up to any list that it writes.
    fn call(&self, method: &Method) -> Result<Call> {
        let mut call = Call::default();
        let mut parameters = method.function.parameters.as_slice();
        if method.subject.len() == 1 {
            call.arguments.push("Handle".into());
            parameters = &parameters[1..];
        }
        for parameter in parameters {
            let (item, name) = (parameter.item(), local(parameter));
            let (managed, raw) = (self.managed(item), self.raw(item));
            let [pointer, copy] = ["Pointer", "Raw"]
                .map(|it| format!("{}{it}", parameter.name.to_lower_camel_case()));
            if matches!(parameter.role, Some(Role::Array | Role::PerAnimator | Role::List)) {
                let differs = self.table.by_hand.contains(item) && !self.abi.is_choice(item);
                ensure!(
                    !differs && !self.is_resource(item),
                    "a span of {managed} is no array of {raw}"
                );
            }
            match parameter.role {
                Some(Role::Value) => call.arguments.push(self.to_native(item, &name)),
                Some(Role::Text) => call.pass_span(&format!("Utf8({name})"), &pointer, raw, raw),
                Some(Role::Options) if item == "KnLoadOptions" => {
                    call.statements += &format!("using var hostFiles = new HostFiles({name});\n");
                    call.arguments.push("hostFiles.Options".into());
                }
                Some(Role::Options | Role::Record) => {
                    let is_options = parameter.role == Some(Role::Options);
                    let is_optional = method
                        .inputs
                        .iter()
                        .any(|it| it.parameter.name == parameter.name && it.default.is_some());
                    call.statements += &match () {
                        () if is_options && self.pins_itself(parameter) => {
                            format!("using var {pointer} = {name}.Pin(out var {copy});\n")
                        }
                        () if is_options && is_optional => {
                            format!("var {copy} = {name}.GetValueOrDefault().Raw;\n")
                        }
                        () => format!("var {copy} = {};\n", self.to_native(item, &name)),
                    };
                    call.arguments.push(format!("&{copy}"));
                }
                Some(Role::Array) => {
                    call.pass_span(&name, &pointer, &managed, raw);
                    call.arguments.push(format!("(nuint){name}.Length"));
                }
                Some(Role::PerAnimator) => {
                    call.statements += &format!(
                        "ArgumentOutOfRangeException.ThrowIfNotEqual({name}.Length, animators.Length);\n"
                    );
                    call.pass_span(&name, &pointer, &managed, raw);
                }
                Some(Role::Out) => {
                    call.statements += &format!("{raw} outputValue;\n");
                    call.arguments.push("&outputValue".into());
                }
                Some(Role::Size) => {
                    let options = method.output.map(Variable::item).unwrap_or_default();
                    call.arguments.push(format!("(nuint)sizeof({options})"));
                }
                _ => {}
            }
        }
        Ok(call)
    }
}
