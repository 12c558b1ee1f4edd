//! Baked files, shared art and the library with the runtime alone.

use std::{fs, path::Path};

use anyhow::Result;

use super::{Row, best, program};
use crate::support::{Run, cargo, command, files, native::Library, scratch, shared};

pub(super) fn rows(library: &Library) -> Result<Vec<Row>> {
    let Some(shared) = shared("shipping")? else { return Ok(Vec::new()) };
    let (knight, folder) = (shared.join("corpus/skeletal/kaykit/Knight.glb"), scratch("shipped")?);
    let [baked, bare] = ["whole.knb", "bare.knb"].map(|name| folder.join(name));
    for (file, options) in [(&baked, &[][..]), (&bare, &["--no-meshes"])] {
        let mut bake = cargo();
        bake.args(["run", "--quiet", "--package", "kineo-cli", "--", "bake"]).arg(&knight);
        bake.args(options).arg("--output").arg(file).read()?;
    }
    let (runtime, on_full) = (Library::runtime()?, folder.join("on-full"));
    files::copy(program("shipping", library)?, &on_full)?;
    let on_runtime = program("shipping", &runtime)?;
    let run = |program: &Path, work: &str, file: &Path, number: &str| {
        let mut run = command(program);
        run.env_remove("LD_LIBRARY_PATH").arg(work).arg(file).arg(number);
        run
    };
    let [source, load, load_alone] = best([
        run(&on_full, "load", &knight, "0"),
        run(&on_full, "load", &baked, "0"),
        run(&on_runtime, "load", &baked, "0"),
    ])?;
    let [crowd, converted, crowd_alone] = best([
        run(&on_full, "crowd", &baked, "0"),
        run(&on_full, "crowd", &baked, "1"),
        run(&on_runtime, "crowd", &baked, "0"),
    ])?;
    let [one, hundred] = best(["1", "100"].map(|count| run(&on_full, "memory", &knight, count)))?;
    let size = |path: &Path| anyhow::Ok(fs::metadata(path)?.len() as f64 / 1e3);
    let row =
        |work: &str, unit, kineo, peer| Row { work: work.into(), unit, kineo, peer: Some(peer) };
    let mut rows = vec![
        row("Loading the Knight, baked", "ms", load, ("from `.glb`", source)),
        row("The same on the runtime alone", "ms", load_alone, ("from `.glb`", source)),
        row("The Knight's baked file", "KB", size(&baked)?, ("its `.glb`", size(&knight)?)),
        row("The same with no meshes", "KB", size(&bare)?, ("its `.glb`", size(&knight)?)),
        row("100 controllers over the Knight", "KB", hundred, ("one", one)),
        row(
            "1,000 skinned Knights in a host's axes",
            "ns a character",
            converted,
            ("in Kineo's", crowd),
        ),
        row(
            "1,000 on the runtime alone",
            "ns a character",
            crowd_alone,
            ("the full library", crowd),
        ),
    ];
    if cfg!(target_os = "linux") {
        let stripped = |library: &Library| {
            let copy = folder.join("stripped.so");
            command("strip").arg(library.shared()).arg("-o").arg(&copy).run()?;
            size(&copy)
        };
        let full = ("the full library", stripped(library)?);
        rows.push(row("The runtime alone, stripped", "KB", stripped(&runtime)?, full));
    }
    Ok(rows)
}
