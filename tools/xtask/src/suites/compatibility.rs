//! The ABI only grows: a program compiled against the frozen header works with today's library.

use std::{collections::BTreeMap, fmt::Write, path::Path};

use anyhow::{Result, ensure};

use super::c;
use crate::support::{
    Run, command, files,
    header::{Function, Header, Variable},
    native::{Library, Program},
    root, scratch,
};

const FROZEN: &str = "tests/compatibility";

pub fn run(filter: &[String]) -> Result<()> {
    let frozen = Header::read(format!("{FROZEN}/kineo.h"))?;
    let library = Library::debug()?;
    let mut breaks = changed_declarations(&frozen, &Header::read("include/kineo.h")?);
    if breaks.is_empty() {
        let before = measure(&frozen, &root().join(FROZEN), &library)?;
        breaks = changed_numbers(&before, &measure(&frozen, &root().join("include"), &library)?);
    }
    ensure!(breaks.is_empty(), "these changes break the ABI:\n{}", breaks.join("\n"));

    let tests = c::tests("compatibility", files::with_extension(FROZEN, "c")?)?;
    c::run_tests(&tests.include(root().join(FROZEN)).build(&library)?, filter)
}

fn changed_declarations(frozen: &Header, current: &Header) -> Vec<String> {
    let signature = |function: &Function| {
        let kinds: Vec<_> = function.parameters.iter().map(|it| it.kind.as_str()).collect();
        format!("{} {}({})", function.result, function.name, kinds.join(", "))
    };
    let declarations = |header: &Header| {
        let mut all: Vec<_> = header.functions.iter().map(signature).collect();
        all.extend(header.aliases.iter().map(|alias| format!("{} = {}", alias.name, alias.kind)));
        all.extend(header.constants.iter().cloned());
        for record in &header.records {
            let fields = record.fields.iter().filter(|field| !is_reserved(field));
            all.extend(fields.map(|it| format!("{} {}.{}", it.kind, record.name, it.name)));
        }
        all
    };
    let current = declarations(current);
    let lost = declarations(frozen).into_iter().filter(|it| !current.contains(it));
    lost.map(|declaration| format!("`{declaration}` has changed or gone")).collect()
}

/// Reserved room may be given a use.
fn is_reserved(field: &Variable) -> bool {
    field.name.starts_with("reserved")
}

/// Every size, offset and constant of the frozen header, as the header in `folder` has it. The
/// program takes the address of every function too, so it links only if all are exported.
pub fn measure(frozen: &Header, folder: &Path, library: &Library) -> Result<BTreeMap<String, i64>> {
    let mut expressions = frozen.constants.clone();
    for record in &frozen.records {
        let name = &record.name;
        expressions.push(format!("sizeof({name})"));
        let fields = record.fields.iter().filter(|field| !is_reserved(field));
        expressions.extend(fields.map(|field| format!("offsetof({name}, {})", field.name)));
    }
    let mut code = String::from("#include <kineo.h>\n#include <stdio.h>\n");
    code += "void (*functions[])(void) = {\n";
    for function in &frozen.functions {
        writeln!(code, "(void (*)(void)){},", function.name)?;
    }
    code += "};\nint main(void) {\n";
    for expression in &expressions {
        writeln!(code, "printf(\"%lld\\n\", (long long)({expression}));")?;
    }
    let source = scratch("layout-source")?.join("layout.c");
    files::write(&source, code + "}\n")?;
    let output =
        command(Program::new("layout", [source]).include(folder).build(library)?).read()?;
    expressions.into_iter().zip(output.lines()).map(|(key, it)| Ok((key, it.parse()?))).collect()
}

fn changed_numbers(before: &BTreeMap<String, i64>, now: &BTreeMap<String, i64>) -> Vec<String> {
    let may_grow = |what: &str| what == "KN_VERSION" || what.ends_with("Options)");
    let changes = before.iter().map(|(what, &old)| (what, old, now[what]));
    let breaks = changes.filter(|&(what, old, new)| new < old || (new > old && !may_grow(what)));
    breaks.map(|(what, old, new)| format!("`{what}` was {old}, and is {new}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn header(name: &str, text: &str) -> Header {
        let path = scratch(name).unwrap().join("kineo.h");
        files::write(&path, text).unwrap();
        Header::read(path).unwrap()
    }

    #[test]
    fn a_changed_parameter_is_a_break_and_a_new_function_is_not() {
        let frozen = header("frozen", "KnStatus kn_a(float x);\nKnStatus kn_b(float x);");
        let text = "KnStatus kn_a(float y);\nKnStatus kn_b(double x);\nKnStatus kn_c(void);";
        let breaks = changed_declarations(&frozen, &header("current", text));
        assert_eq!(breaks, ["`KnStatus kn_b(float)` has changed or gone"]);
    }

    #[test]
    fn only_options_may_grow() {
        let sizes = |size| ["sizeof(KnXOptions)", "sizeof(KnX)"].map(|it| (it.into(), size)).into();
        assert_eq!(changed_numbers(&sizes(8), &sizes(16)), ["`sizeof(KnX)` was 8, and is 16"]);
        assert_eq!(changed_numbers(&sizes(16), &sizes(8)).len(), 2);
    }
}
