//! The two headers under each compiler, and the tests in C++: every file of `tests/cpp`.

use std::fmt::Write;

use anyhow::{Result, ensure};

use super::c;
use crate::support::{
    Run, command, files,
    header::Header,
    install,
    native::{Library, Program, WARNINGS},
    scratch,
};

pub fn run(filter: &[String]) -> Result<()> {
    if filter.is_empty() {
        check_coverage()?;
        check_warnings()?;
    }
    c::run_tests(&tests()?.build(&Library::debug()?)?, filter)
}

/// The test program, with the description of the ABI from which the misuse test is derived.
pub fn tests() -> Result<Program> {
    let header = Header::read("include/kineo.h")?;
    let mut text = String::new();
    for alias in &header.aliases {
        writeln!(text, "ALIAS({}, \"{}\")", alias.name, alias.kind)?;
    }
    for record in &header.records {
        writeln!(text, "RECORD({})", record.name)?;
        for field in &record.fields {
            writeln!(text, "FIELD({}, \"{}\", {})", record.name, field.kind, field.name)?;
        }
    }
    for function in header.functions.iter().filter(|function| function.result == "KnStatus") {
        writeln!(text, "FUNCTION({})", function.name)?;
        for parameter in &function.parameters {
            writeln!(text, "PARAMETER(\"{}\", {})", parameter.kind, parameter.name)?;
        }
    }
    let folder = scratch("abi")?;
    files::write(folder.join("abi.inc"), text)?;
    let tests = c::tests("cpp", files::with_extension("tests/cpp", "cpp")?)?.include(folder);
    Ok(tests.libraries(cfg!(target_os = "linux").then_some("-ldl").into_iter()))
}

/// The wrapper's code, without its comments, names every function of the ABI or its `_with` form.
fn check_coverage() -> Result<()> {
    let mut wrapper = String::new();
    for path in files::under("include/kineo")? {
        wrapper += &files::read(path)?;
    }
    let code = wrapper.lines().filter_map(|line| line.split("//").next());
    let words: Vec<_> =
        code.flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && it != '_')).collect();
    let mut missing: Vec<_> =
        Header::read("include/kineo.h")?.functions.into_iter().map(|it| it.name).collect();
    missing.retain(|name| !words.contains(&&**name) && !words.contains(&&*format!("{name}_with")));
    ensure!(missing.is_empty(), "kineo.hpp does not wrap {}", missing.join(", "));
    Ok(())
}

fn check_warnings() -> Result<()> {
    if !cfg!(target_os = "linux") {
        println!("skipped the headers under both gcc and clang: this is done on Linux");
        return Ok(());
    }
    install::apt(&["gcc", "g++", "clang", "libx11-dev"])?;
    let source = scratch("headers")?.join("includer");
    for (header, language) in [
        ("kineo.h", &["-xc", "-std=c99", "-Wpadded"][..]),
        ("kineo.h", &["-xc++", "-std=c++17"]),
        ("kineo.hpp", &["-xc++", "-std=c++17", "-fno-exceptions", "-fno-rtti", "-Wold-style-cast"]),
        ("kineo.hpp", &["-xc++", "-std=c++20"]),
    ] {
        files::write(&source, format!("#include <{header}>\n"))?;
        for compiler in ["gcc", "clang"] {
            let options = ["-fsyntax-only", "-Iinclude", "-Wconversion"];
            command(compiler).args(language).args(WARNINGS).args(options).arg(&source).run()?;
        }
    }
    let after_x11 = "#include <X11/Xutil.h>\n#include <kineo.hpp>\nStatus still_macros(Bool);\n";
    files::write(&source, after_x11)?;
    command("gcc").args(["-xc++", "-std=c++17", "-fsyntax-only", "-Iinclude"]).arg(&source).run()
}
