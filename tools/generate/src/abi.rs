//! The description of the C ABI: read from its Rust source, saved as `abi.json`, and the one input
//! of the C++ and C# writers.

use anyhow::{Context, Result, bail};
use serde::Serialize;
use syn::{
    Attribute, Expr, FnArg, GenericArgument, Item, Lit, Pat, PathArguments, ReturnType, Type,
};

use crate::{
    chapter::{self, Chapter},
    role::{self, Role},
};

#[derive(Default, Serialize)]
pub struct Abi {
    /// Enums, flags and other names for numbers.
    pub aliases: Vec<Variable>,
    pub constants: Vec<Variable>,
    pub records: Vec<Record>,
    pub callbacks: Vec<Function>,
    pub functions: Vec<Function>,
}

/// An alias, a constant, a field or a parameter.
#[derive(Default, Serialize)]
pub struct Variable {
    pub name: String,
    /// As C writes it without a name: `const char *`, `float[4]`.
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub doc: String,
}

#[derive(Serialize)]
pub struct Record {
    pub name: String,
    pub doc: String,
    pub fields: Vec<Variable>,
}

#[derive(Serialize)]
pub struct Function {
    pub name: String,
    pub doc: String,
    pub result: String,
    pub parameters: Vec<Variable>,
}

impl Variable {
    /// The type that it points to, or else its own.
    pub fn item(&self) -> &str {
        self.kind.trim_start_matches("const ").trim_end_matches(" *")
    }

    pub fn is_pointer(&self) -> bool {
        self.kind.ends_with('*')
    }

    pub fn is_reserved(&self) -> bool {
        self.name.starts_with("reserved")
    }
}

impl Record {
    pub fn is_options(&self) -> bool {
        self.name.ends_with("Options")
    }
}

impl Abi {
    pub fn read(chapters: &[Chapter]) -> Result<Self> {
        let mut abi = Self::default();
        for item in chapters.iter().flat_map(|chapter| &chapter.syntax) {
            let Some(name) = chapter::public_name(item) else { continue };
            abi.add(item, &name).with_context(|| format!("cannot describe `{name}`"))?;
        }
        let roles: Vec<_> = abi.functions.iter().map(|it| role::of(it, &abi)).collect();
        let parameters = abi.functions.iter_mut().flat_map(|function| &mut function.parameters);
        parameters.zip(roles.concat()).for_each(|(parameter, role)| parameter.role = role);
        Ok(abi)
    }

    /// One item a line, so that a change to the ABI is a short change here.
    pub fn to_json(&self) -> Result<String> {
        let serde_json::Value::Object(lists) = serde_json::to_value(self)? else { unreachable!() };
        let lists = lists.iter().map(|(name, list)| {
            let items: Vec<_> =
                list.as_array().into_iter().flatten().map(|it| it.to_string()).collect();
            format!("\"{name}\": [\n{}\n]", items.join(",\n"))
        });
        Ok(format!("{{\n{}\n}}\n", lists.collect::<Vec<_>>().join(",\n")))
    }

    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| function.name == name)
    }

    pub fn record(&self, name: &str) -> Option<&Record> {
        self.records.iter().find(|record| record.name == name)
    }

    pub fn is_handle(&self, kind: &str) -> bool {
        self.record(kind).and_then(|it| it.fields.last()).is_some_and(|last| last.name == "id")
    }

    /// Whether it is an enum or a set of flags.
    pub fn is_choice(&self, kind: &str) -> bool {
        self.aliases.iter().any(|alias| alias.name == kind && alias.kind == "uint32_t")
    }

    pub fn constants_of<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Variable> {
        self.constants.iter().filter(move |constant| constant.kind == kind)
    }

    fn add(&mut self, item: &Item, name: &str) -> Result<()> {
        let name = name.to_owned();
        match item {
            Item::Const(it) => {
                let value = Some(number(&it.expr)?);
                self.constants.push(Variable { value, ..variable(name, &it.ty, &it.attrs)? });
            }
            Item::Struct(it) => {
                let fields = it.fields.iter().map(|field| {
                    variable(field.ident.as_ref().context("no name")?, &field.ty, &field.attrs)
                });
                let fields = fields.collect::<Result<_>>()?;
                self.records.push(Record { name, doc: prose(&it.attrs), fields });
            }
            Item::Fn(it) => {
                let parameters = it.sig.inputs.iter().map(|input| match input {
                    FnArg::Typed(typed) => match &*typed.pat {
                        Pat::Ident(pattern) => variable(&pattern.ident, &typed.ty, &[]),
                        _ => bail!("a parameter has no name"),
                    },
                    FnArg::Receiver(_) => bail!("it takes `self`"),
                });
                self.functions.push(function(name, &it.attrs, &it.sig.output, parameters)?);
            }
            Item::Type(it) => match callback(&it.ty) {
                Some(callback) => {
                    let parameters = callback.inputs.iter().map(|input| {
                        variable(&input.name.as_ref().context("no name")?.0, &input.ty, &[])
                    });
                    self.callbacks.push(function(name, &it.attrs, &callback.output, parameters)?);
                }
                None => self.aliases.push(variable(name, &it.ty, &it.attrs)?),
            },
            _ => bail!("C has no such thing"),
        }
        Ok(())
    }
}

fn variable(name: impl ToString, kind: &Type, attributes: &[Attribute]) -> Result<Variable> {
    let (name, kind, doc) = (name.to_string(), spell(kind)?, prose(attributes));
    Ok(Variable { name, kind, doc, ..Variable::default() })
}

fn function(
    name: String,
    attributes: &[Attribute],
    result: &ReturnType,
    parameters: impl Iterator<Item = Result<Variable>>,
) -> Result<Function> {
    let result = match result {
        ReturnType::Default => "void".into(),
        ReturnType::Type(_, kind) => spell(kind)?,
    };
    Ok(Function {
        name,
        doc: prose(attributes),
        result,
        parameters: parameters.collect::<Result<_>>()?,
    })
}

fn prose(attributes: &[Attribute]) -> String {
    let lines: String = attributes.iter().filter_map(chapter::documentation).collect();
    lines.trim().into()
}

fn number(expression: &Expr) -> Result<u64> {
    let Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) = expression else {
        bail!("a number must be written out");
    };
    Ok(number.base10_parse()?)
}

/// The function in an `Option<extern "C" fn(..)>`.
fn callback(kind: &Type) -> Option<&syn::TypeBareFn> {
    let Type::Path(path) = kind else { return None };
    let PathArguments::AngleBracketed(within) = &path.path.segments.last()?.arguments else {
        return None;
    };
    match within.args.first()? {
        GenericArgument::Type(Type::BareFn(function)) => Some(function),
        _ => None,
    }
}

fn spell(kind: &Type) -> Result<String> {
    Ok(match kind {
        Type::Ptr(pointer) => {
            let constant = if pointer.const_token.is_some() { "const " } else { "" };
            format!("{constant}{} *", spell(&pointer.elem)?).replace("* *", "**")
        }
        Type::Array(array) => format!("{}[{}]", spell(&array.elem)?, number(&array.len)?),
        Type::Path(path) => match path.path.require_ident()?.to_string().as_str() {
            "f32" => "float".into(),
            "f64" => "double".into(),
            "usize" => "size_t".into(),
            name @ ("u8" | "u16" | "u32" | "u64") => format!("uint{}_t", &name[1..]),
            name @ ("i8" | "i16" | "i32" | "i64") => format!("int{}_t", &name[1..]),
            name => name.trim_start_matches("c_").into(),
        },
        _ => bail!("C has no such type"),
    })
}
