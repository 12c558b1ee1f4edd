//! The SDK as a user gets it, and a consumer built outside the checkout in each of four ways.

use std::{
    collections::BTreeSet,
    env::consts::EXE_SUFFIX,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
    process::Stdio,
};

use anyhow::{Context, Result, ensure};

use crate::{
    package::sdk,
    support::{
        Outside, Run, VERSION, command, files,
        header::Header,
        install,
        platform::{GLIBC, Platform},
        root, target,
    },
};

pub fn run(_: &[String]) -> Result<()> {
    install::apt(&["cmake", "make", "g++", "git", "pkg-config", "binutils"])?;
    let platform = Platform::host()?;
    let archive = sdk::archive(platform)?;
    let outside = Outside::new("consumer")?;
    command("cmake").args(["-E", "tar", "xf"]).arg(archive).current_dir(&outside.0).run()?;
    let sdk = outside.0.join(sdk::folder_name(platform));
    let project = outside.0.join("a game");
    files::copy("tests/consumer", &project)?;
    files::copy("samples/assets", project.join("assets"))?;

    let is_quoted = files::read("docs/cpp.md")?.contains(&files::read(project.join("main.cpp"))?);
    ensure!(is_quoted, "the quick start in docs/cpp.md differs from tests/consumer/main.cpp");
    check_contents(&sdk)?;
    check_editor(&sdk)?;
    if platform.os == "linux" {
        check_elf(&sdk)?;
        ensure!(sdk.join("lib/runtime/libkineo.so").exists(), "the SDK lacks the runtime alone");
    }
    let prefix = format!("-DCMAKE_PREFIX_PATH={}", sdk.display());
    with_cmake(&project, "shared", &[&prefix])?;
    with_cmake(&project, "static", &[&prefix, "-DKINEO_STATIC=ON"])?;
    if platform.os == "windows" {
        println!("skipped pkg-config: MSVC does not take its flags");
    } else {
        with_pkg_config(&project, &sdk)?;
    }
    let commit = command("git").args(["rev-parse", "HEAD"]).read()?;
    let options = [
        format!("-DREPOSITORY=file://{}", root().display()),
        format!("-DCOMMIT={}", commit.trim()),
        format!("-DKINEO_CARGO_TARGET_DIR={}", target().join("fetched").display()),
    ];
    with_cmake(&project, "fetched", &options.each_ref().map(String::as_str))
}

fn check_contents(sdk: &Path) -> Result<()> {
    let version = command(sdk.join(format!("bin/kineo{EXE_SUFFIX}"))).arg("--version").read()?;
    ensure!(version.contains(VERSION), "the SDK's command says {version}");
    let licenses = files::read(sdk.join("licenses/THIRD-PARTY.txt"))?;
    for name in ["asefile", "parking_lot", "slotmap", "ufbx"] {
        ensure!(licenses.contains(&format!("\n{name} v")), "the SDK lacks the licence of {name}");
    }
    ensure!(licenses.contains("SIL OPEN FONT LICENSE"), "the SDK lacks the licence of its font");
    Ok(())
}

/// The command finds its page with no setting.
fn check_editor(sdk: &Path) -> Result<()> {
    let mut edit = command(sdk.join(format!("bin/kineo{EXE_SUFFIX}")));
    edit.args(["edit", "samples/assets/hero.toml", "--no-open"]).env_remove("KINEO_EDITOR");
    let mut server = edit.current_dir(sdk).stdout(Stdio::piped()).spawn()?;
    let mut fetch = || {
        let (mut address, mut response) = (String::new(), String::new());
        BufReader::new(server.stdout.take().context("no output")?).read_line(&mut address)?;
        let address = address.trim().trim_start_matches("http://");
        let (host, path) = address.split_once('/').context("the SDK's editor gave no address")?;
        let mut stream = TcpStream::connect(host)?;
        write!(stream, "GET /{path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n")?;
        stream.read_to_string(&mut response)?;
        anyhow::Ok(response)
    };
    let response = fetch();
    server.kill()?;
    server.wait()?;
    ensure!(response?.contains("<script"), "the SDK's editor does not serve its page");
    let licenses = files::read(sdk.join("licenses/EDITOR.md"))?;
    ensure!(licenses.contains("react-dom"), "the SDK lacks the licences of its editor");
    Ok(())
}

/// The soname, the exports and the glibc that is needed.
pub fn check_elf(sdk: &Path) -> Result<()> {
    let library = sdk.join("lib/libkineo.so");
    let read = |option, file: &Path| command("readelf").args(["--wide", option]).arg(file).read();
    ensure!(read("--dynamic", &library)?.contains("soname: [libkineo.so]"), "there is no soname");

    let interposable = read("--relocs", &library)?.contains(" kn_");
    ensure!(!interposable, "the library calls its own exports through the dynamic linker");

    let symbols = read("--dyn-syms", &library)?;
    let rows = symbols.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let is_export = |row: &Vec<&str>| row.len() > 7 && row[6].parse::<u32>().is_ok();
    let exports: BTreeSet<_> =
        rows.filter(is_export).filter(|row| row[4] != "LOCAL").map(|row| row[7]).collect();
    let header = Header::read(sdk.join("include/kineo.h"))?;
    let declared = header.functions.iter().map(|function| function.name.as_str()).collect();
    let odd: Vec<_> = exports.symmetric_difference(&declared).collect();
    ensure!(odd.is_empty(), "the exports and the header differ in {odd:?}");

    let numbers = |text: &str| text.split('.').flat_map(str::parse).collect::<Vec<u32>>();
    for file in [library, sdk.join("bin/kineo")] {
        let versions = read("--version-info", &file)?;
        let needs = versions.split_whitespace().filter_map(|word| word.strip_prefix("GLIBC_"));
        let newest = needs.map(numbers).max().unwrap_or_default();
        let known = !newest.is_empty();
        ensure!(known && newest <= numbers(GLIBC), "{} needs glibc {newest:?}", file.display());
    }
    Ok(())
}

fn with_cmake(project: &Path, way: &str, options: &[&str]) -> Result<()> {
    let build = project.join(way);
    command("cmake").arg("-S").arg(project).arg("-B").arg(&build).args(options).read()?;
    // The SDK is the optimised build under test. Building from source need not take as long again.
    let quick = [("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"), ("CARGO_PROFILE_RELEASE_LTO", "off")];
    command("cmake").arg("--build").arg(&build).envs(quick).read()?;
    let program = build.join(format!("consumer{EXE_SUFFIX}"));
    if cfg!(target_os = "linux") {
        let is_shared = command("readelf").arg("-d").arg(&program).read()?.contains("libkineo.so");
        ensure!(is_shared != (way == "static"), "the {way} consumer links the wrong library");
    }
    run_consumer(project, &program, way)
}

fn with_pkg_config(project: &Path, sdk: &Path) -> Result<()> {
    let flags = command("pkg-config")
        .args(["--cflags", "--libs", "kineo"])
        .env("PKG_CONFIG_PATH", sdk.join("lib/pkgconfig"))
        .read()?;
    command("c++")
        .args(["-std=c++17", "main.cpp", "-o", "consumer"])
        .args(flags.split_whitespace())
        .arg(format!("-Wl,-rpath,{}", sdk.join("lib").display()))
        .current_dir(project)
        .run()?;
    run_consumer(project, &project.join("consumer"), "pkg-config")
}

fn run_consumer(project: &Path, program: &Path, way: &str) -> Result<()> {
    let output = command(program).current_dir(project).read()?;
    ensure!(output.contains("enter run"), "the {way} consumer printed:\n{output}");
    println!("consumer, {way} ... ok");
    Ok(())
}
