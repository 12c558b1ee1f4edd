//! C#'s enums, records and options. A record wraps C's, so that a span of it is an array of those.

use anyhow::{Result, ensure};
use heck::{ToLowerCamelCase, ToSnakeCase};

use super::{Writer, block, names::identifier};
use crate::{
    abi::{Record, Variable},
    role::Role,
    table,
};

/// A property that stands for a field, or for one flag of a field.
struct Member {
    summary: String,
    kind: String,
    name: String,
    /// An expression that reads it from `raw`.
    get: String,
    /// A statement that writes `value` to `raw`.
    set: String,
}

impl Writer<'_> {
    pub fn enums(&self) -> Vec<String> {
        // Flags in a record are its properties, and need a type only where they stand alone.
        let stands_alone = |kind| self.parameters().any(|parameter| parameter.item() == kind);
        let mut enums = Vec::new();
        for Variable { name, doc, .. } in &self.abi.aliases {
            let is_flags = name.ends_with("Flags");
            if !self.abi.is_choice(name) || !self.writes(name) || (is_flags && !stands_alone(name))
            {
                continue;
            }
            let mut values = String::new();
            if is_flags {
                values += "/// <summary>No flag.</summary>\nNone = 0,\n";
            }
            for constant in self.abi.constants_of(name) {
                let value = self.constant(constant);
                values += &self.summary(&described(&constant.doc, &value), |_| None);
                values += &format!("{value} = (int){},\n", constant.name);
            }
            let (summary, flags) =
                (self.summary(doc, |_| None), if is_flags { "[Flags]\n" } else { "" });
            enums.push(block(
                &format!("{summary}{flags}public enum {}", self.managed(name)),
                &values,
            ));
        }
        enums
    }

    pub fn records(&self) -> Result<Vec<String>> {
        let records = self
            .abi
            .records
            .iter()
            .filter(|it| self.writes(&it.name) && !self.abi.is_handle(&it.name));
        records.map(|it| if it.is_options() { self.options(it) } else { self.record(it) }).collect()
    }

    fn writes(&self, kind: &str) -> bool {
        let table = self.table;
        !(table.by_hand.contains(kind)
            || table.internal.contains(kind)
            || table.mirrors.contains_key(kind))
    }

    fn parameters(&self) -> impl Iterator<Item = &Variable> {
        self.abi.functions.iter().flat_map(|function| &function.parameters)
    }

    fn record(&self, record: &Record) -> Result<String> {
        let (raw, name) = (&record.name, self.managed(&record.name));
        let is_input = self
            .parameters()
            .any(|it| it.item() == raw && !matches!(it.role, Some(Role::Out | Role::List)));
        let mut parts = vec![
            format!("private readonly {raw} raw;\n"),
            format!("internal {name}({raw} raw) => this.raw = raw;\n"),
        ];
        parts.extend(is_input.then(|| format!("internal {raw} Raw => raw;\n")));
        for Member { summary, kind, name, get, set } in self.properties(record, is_input)? {
            let body = if is_input {
                format!("{{ get => {get}; init => {set} }}")
            } else {
                format!("=> {get};")
            };
            parts.push(format!("{summary}public {kind} {name} {body}\n"));
        }
        let head =
            format!("{}public readonly partial struct {name}", self.summary(&record.doc, |_| None));
        Ok(block(&head, &parts.join("\n")))
    }

    /// Each option is null until it differs from the library's default, so `default` is the defaults.
    fn options(&self, record: &Record) -> Result<String> {
        let (raw, name) = (&record.name, self.managed(&record.name));
        let (mut fields, mut reads, mut writes, mut properties) =
            <(String, String, String, Vec<_>)>::default();
        for Member { summary, kind, name, get, set } in self.properties(record, true)? {
            let field = identifier(&name.to_lower_camel_case());
            let usual = get.replace("raw.", "Defaults.");
            fields += &format!("private readonly {kind}? {field};\n");
            reads += &format!("{name} = {get};\n");
            writes += &block(
                &format!("if ({field}.HasValue)"),
                &format!("var value = {field}.Value;\n{set}\n"),
            );
            let body = format!(
                "get => {field} ?? {usual};\ninit => {field} = value.Equals({usual}) ? null : value;\n"
            );
            properties.push(block(&format!("{summary}public {kind} {name}"), &body));
        }
        let init = format!(
            "{raw} raw;\nCheck({}_init(&raw, (nuint)sizeof({raw})));\nreturn raw;\n",
            raw.to_snake_case()
        );
        let parts = [
            fields,
            block(&format!("internal {name}({raw} raw)"), &reads),
            properties.join("\n"),
            block(
                &format!("internal {raw} Raw"),
                &block("get", &format!("var raw = Defaults;\n{writes}return raw;\n")),
            ),
            block(&format!("private static {raw} Defaults"), &block("get", &init)),
        ];
        let summary = self.summary(&record.doc, |_| None);
        Ok(block(
            &format!("{summary}public readonly unsafe partial record struct {name}"),
            &parts.join("\n"),
        ))
    }

    fn properties(&self, record: &Record, is_input: bool) -> Result<Vec<Member>> {
        let key = |field: &Variable| format!("{}.{}", record.name, field.name);
        let name =
            |field| self.table.names.get(&key(field)).cloned().unwrap_or(self.pascal(&field.name));
        let sibling = |quoted: &str| record.fields.iter().find(|it| it.name == quoted).map(name);
        let mut members = Vec::new();
        for field in &record.fields[usize::from(record.is_options())..] {
            let is_unused =
                field.is_reserved() || (field.name == "flags" && field.kind == "uint32_t");
            if is_unused || self.table.by_hand.contains(&key(field)) {
                continue;
            }
            let is_plain = !field.kind.contains(['*', '[']) && !self.is_resource(&field.kind);
            ensure!(
                is_plain,
                "write `{}` by hand for C#, and say so in {}",
                key(field),
                table::PATH
            );
            let place = format!("raw.{}", identifier(&field.name));
            if !field.kind.ends_with("Flags") {
                let is_its_enum =
                    |it: &&Variable| it.name == field.kind && self.abi.is_choice(&it.name);
                let own =
                    self.abi.aliases.iter().find(is_its_enum).filter(|_| field.doc.is_empty());
                members.push(Member {
                    summary: self
                        .summary(&described(&own.unwrap_or(field).doc, &field.name), sibling),
                    kind: self.managed(&field.kind),
                    name: name(field),
                    get: self.to_managed(&field.kind, &place),
                    set: format!("{place} = {};", self.to_native(&field.kind, "value")),
                });
                continue;
            }
            for flag in self.abi.constants_of(&field.kind) {
                let (bit, name) = (&flag.name, self.constant(flag));
                let is_named =
                    is_input || name.starts_with("Has") || self.table.names.contains_key(bit);
                let mut doc = described(&flag.doc, &name);
                if !is_input {
                    doc = format!("Whether {}{}", doc[..1].to_lowercase(), &doc[1..]);
                }
                members.push(Member {
                    summary: self.summary(&doc, sibling),
                    kind: "bool".into(),
                    name: if is_named { name } else { format!("Is{name}") },
                    get: format!("({place} & {bit}) != 0"),
                    set: format!("{place} = ({place} & ~{bit}) | Flag(value, {bit});"),
                });
            }
        }
        Ok(members)
    }
}

/// A comment, or else the name in words: C leaves out a comment that would say no more.
fn described(doc: &str, name: &str) -> String {
    let words = name.to_snake_case().replace('_', " ");
    if doc.is_empty() {
        format!("{}{}.", words[..1].to_uppercase(), &words[1..])
    } else {
        doc.into()
    }
}
