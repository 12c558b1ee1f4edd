//! Building the library for this machine, and C and C++ programs that link it.

use std::{
    env::{
        self,
        consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX},
    },
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use super::{Run, cargo, command, files, root, scratch, target};

const MSVC: bool = cfg!(target_env = "msvc");

/// What makes cargo build the library with no compiler and no importer.
pub const RUNTIME_ALONE: [&str; 3] = ["--package", "kineo-library", "--no-default-features"];

/// For gcc and clang.
pub const WARNINGS: [&str; 5] = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror"];

/// A build of the library. Suites that ask for the same one share it.
pub struct Library {
    pub folder: PathBuf,
}

impl Library {
    /// Quick to build, and with overflow checks: for tests.
    pub fn debug() -> Result<Self> {
        cargo().args(["build", "--lib"]).run()?;
        Ok(Self { folder: target().join("debug") })
    }

    /// Optimised: for benchmarks and the demo.
    pub fn release() -> Result<Self> {
        cargo().args(["build", "--lib", "--release"]).run()?;
        Ok(Self { folder: target().join("release") })
    }

    /// The runtime alone, for tests. It has a folder of its own, since its files have the same names.
    pub fn runtime_debug() -> Result<Self> {
        let folder = target().join("runtime-alone");
        cargo().arg("build").args(RUNTIME_ALONE).arg("--target-dir").arg(&folder).run()?;
        Ok(Self { folder: folder.join("debug") })
    }

    /// The runtime alone, as it ships.
    pub fn runtime() -> Result<Self> {
        cargo().args(["build", "--profile", "runtime"]).args(RUNTIME_ALONE).run()?;
        Ok(Self { folder: target().join("runtime") })
    }

    /// The shared library.
    pub fn shared(&self) -> PathBuf {
        self.folder.join(format!("{DLL_PREFIX}kineo{DLL_SUFFIX}"))
    }
}

/// A C99 or C++17 program, built with `$CC` and `$CXX` or the system's compiler.
pub struct Program {
    name: String,
    sources: Vec<PathBuf>,
    includes: Vec<PathBuf>,
    flags: Vec<String>,
    libraries: Vec<String>,
    compilers: [OsString; 2],
}

impl Program {
    pub fn new(name: &str, sources: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let compiler =
            |name, usual: &str| env::var_os(name).unwrap_or(if MSVC { "cl" } else { usual }.into());
        Self {
            name: name.into(),
            sources: sources.into_iter().map(Into::into).collect(),
            includes: Vec::new(),
            flags: Vec::new(),
            libraries: Vec::new(),
            compilers: [compiler("CC", "cc"), compiler("CXX", "c++")],
        }
    }

    /// Looks for headers in `folder`, before the repository's `include`.
    pub fn include(mut self, folder: impl Into<PathBuf>) -> Self {
        self.includes.push(folder.into());
        self
    }

    /// Adds flags, for compiling and for linking: one list for gcc and clang, one for MSVC.
    pub fn flags(mut self, gcc: &[&str], msvc: &[&str]) -> Self {
        self.flags.extend(if MSVC { msvc } else { gcc }.iter().map(|&flag| flag.into()));
        self
    }

    /// Adds arguments to the end of the linker's.
    pub fn libraries<'a>(mut self, arguments: impl Iterator<Item = &'a str>) -> Self {
        self.libraries.extend(arguments.map(Into::into));
        self
    }

    /// Makes every warning an error.
    pub fn strict(self) -> Self {
        self.flags(&WARNINGS, &["/W3", "/WX"])
    }

    /// Uses these compilers for C and for C++.
    pub fn compilers(mut self, c: &str, cpp: &str) -> Self {
        self.compilers = [c.into(), cpp.into()];
        self
    }

    /// Compiles the program, links it with the shared library, and returns its path.
    pub fn build(&self, library: &Library) -> Result<PathBuf> {
        let folder = scratch(&self.name)?;
        let program = folder.join(format!("{}{EXE_SUFFIX}", self.name));
        let mut link = self.compiler(self.sources.iter().any(|source| is_cpp(source)));
        for (index, source) in self.sources.iter().enumerate() {
            let object = folder.join(format!("{index}.obj"));
            self.compile(source, &object)?;
            link.arg(object);
        }
        if cfg!(windows) {
            files::copy(library.shared(), folder.join("kineo.dll"))?;
        }
        if MSVC {
            link.arg(library.folder.join("kineo.dll.lib")).arg(format!("/Fe{}", program.display()));
        } else {
            link.arg("-L").arg(&library.folder).args(["-lkineo", "-lm", "-pthread", "-o"]);
            link.arg(&program).arg(format!("-Wl,-rpath,{}", library.folder.display()));
        }
        link.args(&self.libraries).run().map(|()| program)
    }

    fn compile(&self, source: &Path, object: &Path) -> Result<()> {
        let mut compile = self.compiler(is_cpp(source));
        compile.args(match (MSVC, is_cpp(source)) {
            (false, false) => &["-std=c99"][..],
            (false, true) => &["-std=c++17", "-fno-exceptions", "-fno-rtti"],
            (true, false) => &["/std:c11", "/utf-8", "/D_CRT_SECURE_NO_WARNINGS"],
            (true, true) => &["/std:c++17", "/utf-8", "/D_CRT_SECURE_NO_WARNINGS", "/EHsc"],
        });
        for folder in self.includes.iter().chain([&root().join("include")]) {
            compile.arg("-I").arg(folder);
        }
        let output = format!("{}{}", if MSVC { "/Fo" } else { "-o" }, object.display());
        compile.arg("-c").arg(source).arg(output).run()
    }

    fn compiler(&self, cpp: bool) -> Command {
        let mut compiler = command(&self.compilers[usize::from(cpp)]);
        compiler.args(MSVC.then_some("/nologo")).args(&self.flags);
        compiler
    }
}

fn is_cpp(source: &Path) -> bool {
    source.extension().is_some_and(|extension| extension == "cpp")
}
