//! The P/Invoke declarations.

use std::{fs, path::Path};

use anyhow::{Result, anyhow};

use crate::chapter::Chapter;

pub fn generate(chapters: &[Chapter], output: &Path) -> Result<()> {
    let items = chapters.iter().flat_map(|chapter| &chapter.items);
    chapters
        .iter()
        .fold(csbindgen::Builder::new(), |builder, file| builder.input_extern_file(&file.path))
        .always_included_types(items.filter(|name| name.starts_with("Kn")))
        .csharp_namespace("Kineo.Interop")
        .csharp_class_name("NativeMethods")
        .csharp_class_accessibility("internal")
        .csharp_dll_name("kineo")
        .csharp_generate_const_filter(|name| name.starts_with("KN_"))
        .generate_csharp_file(output)
        .map_err(|error| anyhow!("csbindgen: {error}"))?;
    // csbindgen ends its lines as the platform does.
    Ok(fs::write(output, fs::read_to_string(output)?.replace('\r', ""))?)
}
