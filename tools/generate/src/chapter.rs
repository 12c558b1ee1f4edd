//! The files of `bindings/c/src`, each of which is a chapter of the header.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use syn::{Expr, Item, Lit, Visibility};

pub struct Chapter {
    pub path: PathBuf,
    /// The file's own documentation: a title, then an introduction.
    pub text: Vec<String>,
    /// The public items, in the file's order.
    pub items: Vec<String>,
    /// Each constant's type and its name.
    pub constants: Vec<(String, String)>,
    pub syntax: Vec<Item>,
}

/// Reads the module at `path`, then its public submodules in the order in which it declares them.
pub fn read(path: &Path) -> Result<Vec<Chapter>> {
    let context = || path.display().to_string();
    let source = fs::read_to_string(path).with_context(context)?;
    let file = syn::parse_file(&source).with_context(context)?;
    let text = file.attrs.iter().filter_map(documentation).collect();
    let items = file.items.iter().filter_map(public_name).collect();
    let constants = file.items.iter().filter_map(typed_constant).collect();
    let mut chapters =
        vec![Chapter { path: path.into(), text, items, constants, syntax: file.items.clone() }];
    for item in &file.items {
        if let Item::Mod(module @ syn::ItemMod { content: None, vis: Visibility::Public(_), .. }) =
            item
        {
            let folder = path.with_file_name(module.ident.to_string());
            let path =
                if folder.is_dir() { folder.join("mod.rs") } else { folder.with_extension("rs") };
            chapters.extend(read(&path)?.into_iter().filter(|chapter| !chapter.items.is_empty()));
        }
    }
    Ok(chapters)
}

pub fn documentation(attribute: &syn::Attribute) -> Option<String> {
    let pair = attribute.meta.require_name_value().ok().filter(|pair| pair.path.is_ident("doc"))?;
    match &pair.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}

pub fn public_name(item: &Item) -> Option<String> {
    let (visibility, name) = match item {
        Item::Const(item) => (&item.vis, &item.ident),
        Item::Enum(item) => (&item.vis, &item.ident),
        Item::Fn(item) => (&item.vis, &item.sig.ident),
        Item::Struct(item) => (&item.vis, &item.ident),
        Item::Type(item) => (&item.vis, &item.ident),
        _ => return None,
    };
    matches!(visibility, Visibility::Public(_)).then(|| name.to_string())
}

fn typed_constant(item: &Item) -> Option<(String, String)> {
    let Item::Const(constant) = item else { return None };
    let syn::Type::Path(kind) = &*constant.ty else { return None };
    Some((kind.path.get_ident()?.to_string(), public_name(item)?))
}
