//! The C# layer: its declarations, its enums and records, and its methods.

mod methods;
mod names;
pub mod native;
mod types;

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use crate::{
    Files,
    abi::Abi,
    method::{self, Method},
    table::{CSharp, Table},
    text,
};

struct Writer<'a> {
    abi: &'a Abi,
    table: &'a CSharp,
    methods: Vec<Method<'a>>,
}

pub fn generate(abi: &Abi, table: &Table) -> Result<Files> {
    let table = &table.csharp;
    let writer = Writer { abi, table, methods: method::all(abi, &table.by_hand, &table.defaults)? };
    let mut classes = BTreeMap::<&str, Vec<String>>::new();
    for method in &writer.methods {
        let members = writer.members(method).context(method.function.name.clone())?;
        classes.entry(writer.name(method).0).or_default().extend(members);
    }
    let mut files = vec![file("Enums", writer.enums()), file("Records", writer.records()?)];
    for (class, members) in classes {
        let kind = table.structs.get(class).map_or("class", String::as_str);
        let head = format!("unsafe partial {kind} {class}");
        files.push(file(class, vec![block(&head, &members.join("\n"))]));
    }
    Ok(files)
}

fn file(name: &str, types: Vec<String>) -> (String, String) {
    let opening = "#nullable enable\n\nnamespace Kineo;\n\n";
    (format!("{name}.g.cs"), format!("{}{opening}{}", text::NOTICE, types.join("\n")))
}

fn block(head: &str, body: &str) -> String {
    format!("{head}\n{{\n{}}}\n", textwrap::indent(body, "    "))
}
