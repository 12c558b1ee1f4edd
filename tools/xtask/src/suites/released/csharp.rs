//! The examples in C#.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{Release, expect};
use crate::{
    package::nuget,
    support::{
        Run, VERSION,
        dotnet::{Dotnet, Engine},
        files,
        native::Library,
        platform::Platform,
        root,
    },
};

pub fn run(release: &Release) -> Result<()> {
    let library = Library::debug()?;
    let dotnet = Dotnet::find(&library)?;
    let [plain, monogame, stride] =
        ["Plain.cs", "MonoGame.cs", "Stride.cs"].map(|host| release.fill(host, "csharp"));
    let (plain, monogame, stride) = (plain?, monogame?, stride?);
    // The README quotes lines of a MonoGame example.
    for example in release.written_in("csharp") {
        let mut lines = example.code.lines().filter(|line| !line.starts_with("//"));
        let is_run =
            lines.all(|line| [&plain, &monogame, &stride].iter().any(|it| it.contains(line)));
        ensure!(is_run, "no file of tests/released has a block of {}", example.page);
    }

    let feed = release.path("feed");
    nuget::pack_core(&dotnet, &[(Platform::host()?, library.folder.clone())], &feed)?;
    let package = format!(
        r#"<ItemGroup><PackageReference Include="Kineo" Version="{VERSION}" /></ItemGroup>"#
    );
    let project = lay_out(release, "Plain", &plain, "Exe", &package)?;
    let mut run = dotnet.command();
    run.args(["run", "--project"]).arg(project).env("RestoreSources", feed);
    // NuGet would keep using the first package that it cached for this version.
    expect(&run.env("NUGET_PACKAGES", release.path("packages")).read()?, "attack: draw")?;

    if Engine::MONOGAME.is_available("the released examples for MonoGame") {
        let project =
            lay_out(release, "MonoGame", &monogame, "Exe", &references(Engine::MONOGAME))?;
        dotnet.windowed()?.args(["run", "--project"]).arg(project).run()?;
    }
    if Engine::STRIDE.is_available("the released example for Stride") {
        let project = lay_out(release, "Stride", &stride, "Library", &references(Engine::STRIDE))?;
        dotnet.command().arg("build").arg(project).read()?;
    }
    Ok(())
}

fn references(engine: Engine) -> String {
    let (root, name, project) = (root().display().to_string(), engine.0, engine.project());
    format!(
        r#"<Import Project="{root}/bindings/csharp/build/{name}.props" />
        <ItemGroup><ProjectReference Include="{root}/{project}/Kineo.{name}.csproj" /></ItemGroup>"#
    )
}

/// A project as `dotnet new` makes one, with the art in `Content` as the manual has it.
fn lay_out(
    release: &Release,
    name: &str,
    code: &str,
    kind: &str,
    references: &str,
) -> Result<PathBuf> {
    let (folder, content) = (release.path(name), release.block("docs/csharp.md", "xml", 1)?);
    files::copy(release.path("assets"), folder.join("Content"))?;
    files::write(folder.join("Program.cs"), code)?;
    let settings = format!(
        "<OutputType>{kind}</OutputType><TargetFramework>net8.0</TargetFramework>\
         <ImplicitUsings>enable</ImplicitUsings><Nullable>enable</Nullable>"
    );
    let project = format!(
        r#"<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>{settings}</PropertyGroup>{content}{references}</Project>"#
    );
    files::write(folder.join(format!("Released{name}.csproj")), project).map(|()| folder)
}
