//! What the C# package adds to the cost of a frame.

use anyhow::Result;

use super::{Row, best, program};
use crate::support::{command, dotnet::Dotnet, native::Library};

pub fn rows(library: &Library) -> Result<Vec<Row>> {
    let dotnet = Dotnet::find(library)?;
    let assembly = dotnet.build("bindings/csharp/Benchmark")?.join("Benchmark.dll");
    let managed = |figure: &str| {
        let mut managed = dotnet.command();
        managed.arg(&assembly).arg(figure);
        managed
    };
    let [time, native] = best([managed("time"), command(program("csharp_peer", library)?)])?;
    let [bytes] = best([managed("bytes")])?;
    let [literal, name] = best([managed("literal"), managed("name")])?;
    Ok(vec![
        Row {
            work: "100,000 platformer sprites from C#, each".into(),
            unit: "ns",
            kineo: time,
            peer: Some(("from C", native)),
        },
        Row {
            work: "Allocated by C# in a frame of those".into(),
            unit: "bytes",
            kineo: bytes,
            peer: None,
        },
        Row {
            work: "Setting a parameter from C# by a string literal".into(),
            unit: "ns",
            kineo: literal,
            peer: Some(("by a `Name`", name)),
        },
    ])
}
