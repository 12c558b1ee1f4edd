//! What C# calls each thing of C's, how a value passes between the two, and comments.

use heck::{ToLowerCamelCase, ToShoutySnakeCase, ToUpperCamelCase};

use super::Writer;
use crate::{abi::Variable, method::Method, role::Role, text};

const WIDTH: usize = 130;

/// A type as csbindgen declares it.
pub fn native(kind: &str) -> &str {
    match kind {
        "char" | "uint8_t" => "byte",
        "int8_t" => "sbyte",
        "uint16_t" => "ushort",
        "int16_t" => "short",
        "uint32_t" => "uint",
        "int32_t" => "int",
        "uint64_t" | "KnName" => "ulong",
        "int64_t" => "long",
        "size_t" => "nuint",
        _ => kind,
    }
}

/// The name of a field or a variable, escaped if it is a keyword.
pub fn identifier(name: &str) -> String {
    let keywords = "base checked class default event fixed lock object operator out params string";
    format!("{}{name}", if keywords.split(' ').any(|it| it == name) { "@" } else { "" })
}

pub fn local(variable: &Variable) -> String {
    identifier(&variable.name.to_lower_camel_case())
}

impl Writer<'_> {
    pub fn pascal(&self, snake: &str) -> String {
        let word =
            |word: &str| self.table.words.get(word).cloned().unwrap_or(word.to_upper_camel_case());
        snake.to_lowercase().split('_').map(word).collect()
    }

    /// A method's class and its own name.
    pub fn name<'a>(&'a self, method: &Method<'a>) -> (&'a str, String) {
        let class = method.class.map_or("Library", |class| {
            self.table.names.get(&format!("Kn{class}")).map_or(class, String::as_str)
        });
        if let Some(given) = self.table.names.get(&method.function.name) {
            return given
                .split_once('.')
                .map_or((class, given.clone()), |(of, it)| (of, it.into()));
        }
        let is_verb = method.stem.split('_').next().is_some_and(|it| self.table.verbs.contains(it));
        let gets = method.output.is_some() && !is_verb && !self.is_property(method);
        (class, format!("{}{}", if gets { "Get" } else { "" }, self.pascal(method.stem)))
    }

    /// Whether it only reads one value, which nobody has to dispose.
    pub fn is_property(&self, method: &Method) -> bool {
        let is_value = |it: &Variable| it.role == Some(Role::Out) && !self.is_resource(it.item());
        let given = self.table.names.get(&method.function.name);
        method.output.map_or(method.function.result == "bool", is_value)
            && method.inputs.is_empty()
            && !method.is_batch()
            && !given.is_some_and(|name| name.starts_with("Get"))
    }

    /// Whether it is the handle of a class, and so not of a struct.
    pub fn is_resource(&self, kind: &str) -> bool {
        self.abi.is_handle(kind) && !self.table.structs.contains_key(&self.managed(kind))
    }

    /// The name of a constant within its enum, or of a flag within its set.
    pub fn constant(&self, constant: &Variable) -> String {
        let own = format!("{}_", constant.kind.trim_end_matches("Flags").to_shouty_snake_case());
        let is_shared = |prefix: &&str| {
            self.abi.constants_of(&constant.kind).all(|it| it.name.starts_with(prefix))
        };
        let prefixes = constant.name.rmatch_indices('_').map(|(end, _)| &constant.name[..=end]);
        let prefix = [own.as_str()].into_iter().chain(prefixes).find(is_shared).unwrap_or_default();
        let given = self.table.names.get(&constant.name).cloned();
        given.unwrap_or_else(|| self.pascal(&constant.name[prefix.len()..]))
    }

    pub fn raw<'a>(&self, kind: &'a str) -> &'a str {
        if self.abi.is_choice(kind) { "uint" } else { native(kind) }
    }

    /// The type that a user of the package sees.
    pub fn managed(&self, kind: &str) -> String {
        if let Some(given) = self.table.mirrors.get(kind).or(self.table.names.get(kind)) {
            return given.clone();
        }
        match kind.strip_prefix("Kn") {
            _ if self.table.internal.contains(kind) => self.raw(kind),
            Some(name) => name,
            None if kind == "uint32_t" => "int",
            None => native(kind),
        }
        .into()
    }

    pub fn to_managed(&self, kind: &str, value: &str) -> String {
        let (managed, raw) = (self.managed(kind), self.raw(kind));
        match () {
            () if managed == raw => value.into(),
            () if raw == "uint" => format!("({managed}){value}"),
            () if self.table.mirrors.contains_key(kind) => format!("As<{raw}, {managed}>({value})"),
            () => format!("new {managed}({value})"),
        }
    }

    pub fn to_native(&self, kind: &str, value: &str) -> String {
        let (managed, raw) = (self.managed(kind), self.raw(kind));
        match kind {
            _ if managed == raw => value.into(),
            "uint32_t" => format!("Unsigned({value})"),
            "KnName" => format!("{value}.Hash"),
            _ if raw == "uint" => format!("(uint){value}"),
            _ if self.table.mirrors.contains_key(kind) => format!("As<{managed}, {raw}>({value})"),
            _ if self.abi.is_handle(kind) => format!("{value}.Handle"),
            _ => format!("{value}.Raw"),
        }
    }

    /// An XML comment, in which each name of C's is C#'s. `quote` may know more of them.
    pub fn summary(&self, doc: &str, quote: impl Fn(&str) -> Option<String>) -> String {
        let doc = doc.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let doc = text::requote(&doc, |it| {
            format!("<c>{}</c>", quote(it).unwrap_or_else(|| self.quoted(it)))
        });
        match format!("/// <summary>{doc}</summary>\n") {
            line if line.len() <= WIDTH => line,
            _ => format!("/// <summary>\n{}/// </summary>\n", text::wrap(&doc, "/// ", WIDTH)),
        }
    }

    fn quoted(&self, name: &str) -> String {
        let plain = name.trim_end_matches("_with");
        let is_named = |it: &&Method| it.function.name.trim_end_matches("_with") == plain;
        let constant = self.abi.constants.iter().find(|constant| constant.name == name);
        if let Some(given) = self.table.mentions.get(name) {
            given.clone()
        } else if let Some((class, name)) =
            self.methods.iter().find(is_named).map(|it| self.name(it))
        {
            format!("{class}.{name}")
        } else if let Some(error) = name.strip_prefix("KN_ERROR_") {
            format!("ErrorKind.{}", self.pascal(error))
        } else if let Some(constant) = constant.filter(|it| self.abi.is_choice(&it.kind)) {
            format!("{}.{}", self.managed(&constant.kind), self.constant(constant))
        } else if name.starts_with("Kn") {
            self.managed(name)
        } else {
            name.into()
        }
    }
}
