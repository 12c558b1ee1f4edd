//! Reads `kineo.h`, whose form the generator fixes, for the tests that are derived from it.

use std::path::Path;

use anyhow::Result;

use super::files;

#[derive(Default)]
pub struct Header {
    pub functions: Vec<Function>,
    pub records: Vec<Record>,
    /// Other types, each with its whole declaration.
    pub aliases: Vec<Variable>,
    pub constants: Vec<String>,
}

pub struct Function {
    pub name: String,
    pub result: String,
    pub parameters: Vec<Variable>,
}

pub struct Record {
    pub name: String,
    pub fields: Vec<Variable>,
}

#[derive(PartialEq)]
pub struct Variable {
    pub name: String,
    /// As C writes it without a name: `const char *`, `float[4]`.
    pub kind: String,
}

impl Header {
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let mut header = Self::default();
        let mut statement = String::new();
        for line in files::read(path)?.lines().map(str::trim) {
            if let Some(constant) = line.strip_prefix("#define KN_") {
                let name = constant.split(' ').next().unwrap_or_default();
                header.constants.push(format!("KN_{name}"));
            }
            if line.starts_with(['/', '#']) || ["extern \"C\" {", "}"].contains(&line) {
                continue;
            }
            statement = format!("{statement} {line}");
            if line.ends_with(';') && statement.contains('{') == statement.contains('}') {
                header.add(statement.trim().trim_end_matches(';'));
                statement.clear();
            }
        }
        Ok(header)
    }

    fn add(&mut self, statement: &str) {
        if let Some((fields, name)) = between(statement, '{', '}') {
            self.records.push(Record { name: name.trim().into(), fields: variables(fields, ';') });
        } else if let Some(alias) = statement.strip_prefix("typedef ") {
            self.aliases.push(match between(alias, '(', ')') {
                Some((name, _)) => Variable { name: name[1..].into(), kind: alias.into() },
                None => variable(alias),
            });
        } else if let Some((start, parameters)) = statement.split_once('(') {
            let Variable { name, kind: result } = variable(start);
            let parameters = variables(parameters.trim_end_matches(')'), ',');
            self.functions.push(Function { name, result, parameters });
        }
    }
}

/// The text between the first `open` and the next `close`, and the text after that.
fn between(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    text.split_once(open)?.1.split_once(close)
}

fn variables(list: &str, separator: char) -> Vec<Variable> {
    let items = list.split(separator).map(str::trim);
    items.filter(|item| !["", "void"].contains(item)).map(variable).collect()
}

fn variable(declaration: &str) -> Variable {
    let (declaration, array) =
        declaration.split_at(declaration.find('[').unwrap_or(declaration.len()));
    let (kind, name) = declaration.split_at(declaration.rfind([' ', '*']).map_or(0, |end| end + 1));
    Variable { name: name.into(), kind: format!("{}{array}", kind.trim()) }
}
