//! User data chunks, with their nested properties.

use std::collections::BTreeMap;

use super::reader::Reader;
use crate::{
    Name, Result, Value,
    error::{ensure, error},
    import::UserData,
    limits,
};

/// The format's own limit.
const DEPTH: usize = 128;

/// Reads a chunk. `spent` counts the memory that the file's properties have taken so far.
pub(super) fn read(
    mut chunk: Reader,
    extensions: &BTreeMap<u32, String>,
    spent: &mut usize,
) -> Result<UserData> {
    let flags = chunk.u32()?;
    let text = if flags & 1 != 0 { chunk.string()? } else { String::new() };
    let color = (flags & 2 != 0).then(|| chunk.array()).transpose()?;
    let mut properties = Properties { chunk, found: BTreeMap::new(), spent };
    if flags & 4 != 0 {
        properties.chunk.skip(4)?;
        for _ in 0..properties.chunk.u32()? {
            let id = properties.chunk.u32()?;
            let extension = extensions.get(&id).filter(|_| id != 0);
            properties.table(extension.map_or("", String::as_str), 0)?;
        }
    }
    Ok(UserData { text, color, properties: properties.found })
}

struct Properties<'a, 'b> {
    chunk: Reader<'a>,
    found: BTreeMap<String, Value>,
    spent: &'b mut usize,
}

impl Properties<'_, '_> {
    fn table(&mut self, parent: &str, depth: usize) -> Result<()> {
        for _ in 0..self.chunk.u32()? {
            let (name, kind) = (self.chunk.string()?, self.chunk.u16()?);
            let key = if parent.is_empty() { name } else { format!("{parent}.{name}") };
            self.value(key, kind, depth)?;
        }
        Ok(())
    }

    fn list(&mut self, parent: &str, depth: usize) -> Result<()> {
        let (count, shared_kind) = (self.chunk.u32()?, self.chunk.u16()?);
        for index in 0..count {
            let kind = if shared_kind == 0 { self.chunk.u16()? } else { shared_kind };
            self.value(format!("{parent}.{index}"), kind, depth)?;
        }
        Ok(())
    }

    fn value(&mut self, key: String, kind: u16, depth: usize) -> Result<()> {
        let most = limits::USER_DATA_BYTES;
        *self.spent += key.len() + size_of::<(String, Value)>();
        ensure!(*self.spent <= most, LimitExceeded, "user properties take over {most} bytes");
        ensure!(depth <= DEPTH, LimitExceeded, "user properties are nested over {DEPTH} deep");
        let chunk = &mut self.chunk;
        let value = match kind {
            0x01 => Value::Bool(chunk.u8()? != 0),
            0x02 => Value::Number(chunk.i8()?.into()),
            0x03 => Value::Number(chunk.u8()?.into()),
            0x04 => Value::Number(chunk.i16()?.into()),
            0x05 => Value::Number(chunk.u16()?.into()),
            0x06 => Value::Number(chunk.i32()? as f32),
            0x07 => Value::Number(chunk.u32()? as f32),
            0x08 => Value::Number(chunk.i64()? as f32),
            0x09 => Value::Number(chunk.u64()? as f32),
            0x0a => Value::Number(chunk.i32()? as f32 / 65_536.0),
            0x0b => Value::Number(chunk.f32()?),
            0x0c => Value::Number(chunk.f64()? as f32),
            0x0d => Value::String(Name::intern(&chunk.string()?)?),
            0x0e | 0x0f => Value::Vec2(chunk.point()?.map(|number| number as f32)),
            0x10 => Value::Vec4(chunk.rect()?.to_array().map(|number| number as f32)),
            0x11 => return self.list(&key, depth + 1),
            0x12 => return self.table(&key, depth + 1),
            0x13 => {
                let uuid = u128::from_be_bytes(chunk.array()?);
                Value::String(Name::intern(&format!("{uuid:032x}"))?)
            }
            // Its length is unknown, so nothing after it can be found.
            _ => return Err(error!(Unsupported, "property `{key}` has an unknown type, {kind}")),
        };
        self.found.insert(key, value);
        Ok(())
    }
}
