//! How the parts of a baked file are declared. Postcard encodes numbers and text.

use super::{Reader, Writer};
use crate::Result;

/// A value that can be baked.
pub(super) trait Wire: Sized {
    fn write(&self, to: &mut Writer);

    fn read(from: &mut Reader<'_>) -> Result<Self>;

    /// Writes a list. A type that comes in long ones does so in bulk.
    fn write_list(items: &[Self], to: &mut Writer) {
        to.holds(size_of_val(items));
        items.len().write(to);
        items.iter().for_each(|item| item.write(to));
    }

    fn read_list(from: &mut Reader<'_>) -> Result<Vec<Self>> {
        let count = from.enter_list(size_of::<Self>())?;
        let mut items = Vec::with_capacity(count);
        for _ in 0..count {
            items.push(Self::read(from)?);
        }
        from.leave_list();
        Ok(items)
    }
}

/// Bakes a struct as its fields, each after its tag, and then a 0. Every field must be listed, so
/// one that the struct gains fails to compile until it has a tag.
///
/// A field with a default is left out while it holds that, and one with none is required. An unknown
/// tag fails, since skipping it would play the controller wrongly. Fields with `_` for a tag come
/// last, and are not baked.
macro_rules! record {
    ($kind:ty { $($tag:literal => $field:ident $(= $default:expr)?,)+ $(_ => $unbaked:ident,)* }) => {
        const _: () = assert!($crate::bake::wire::rise(&[0, $($tag),+]), "tags must rise from 1");

        impl $crate::bake::wire::Wire for $kind {
            #[cold]
            fn write(&self, to: &mut $crate::bake::Writer) {
                let Self { $($field,)+ $($unbaked: _,)* } = self;
                $(record!(@write to, $tag, $field $(, $default)?);)+
                to.end_record();
            }

            fn read(from: &mut $crate::bake::Reader<'_>) -> $crate::Result<Self> {
                let record = Self {
                    $($field: record!(@read from, $tag $(, $default)?),)+
                    $($unbaked: Default::default(),)*
                };
                from.end_record()?;
                Ok(record)
            }
        }
    };
    (@write $to:ident, $tag:literal, $field:ident) => { $to.field($tag, $field) };
    (@write $to:ident, $tag:literal, $field:ident, $default:expr) => {
        $to.field_unless($tag, $field, &$default)
    };
    (@read $from:ident, $tag:literal) => { $from.field($tag)? };
    (@read $from:ident, $tag:literal, $default:expr) => {
        if $from.has_field($tag) { $crate::bake::wire::Wire::read($from)? } else { $default }
    };
}

/// Bakes an enum as its variant's number, and then that variant's fields. Those can never change, so
/// a variant that gains one takes a new number, or holds a [`record!`].
macro_rules! choice {
    ($kind:ty {
        $($tag:literal => $variant:ident $(($($item:ident),+))? $({ $($key:ident),+ })?,)+
    }) => {
        const _: () = assert!($crate::bake::wire::rise(&[$($tag),+]), "numbers must rise");

        impl $crate::bake::wire::Wire for $kind {
            fn write(&self, to: &mut $crate::bake::Writer) {
                match self {
                    $(Self::$variant $(($($item),+))? $({ $($key),+ })? => {
                        to.tag($tag);
                        $($($item.write(to);)+)?
                        $($($key.write(to);)+)?
                    })+
                }
            }

            fn read(from: &mut $crate::bake::Reader<'_>) -> $crate::Result<Self> {
                match from.tag()? {
                    $($tag => {
                        $($(let $item = $crate::bake::wire::Wire::read(from)?;)+)?
                        $($(let $key = $crate::bake::wire::Wire::read(from)?;)+)?
                        Ok(Self::$variant $(($($item),+))? $({ $($key),+ })?)
                    })+
                    _ => Err($crate::bake::reader::too_new()),
                }
            }
        }
    };
}

pub(super) use {choice, record};

pub(super) const fn rise(tags: &[u32]) -> bool {
    match tags {
        [first, second, ..] => *first < *second && rise(tags.split_at(1).1),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[derive(Debug, PartialEq)]
    struct Earlier {
        name: u32,
    }

    #[derive(Debug, PartialEq)]
    struct Later {
        name: u32,
        springs: Vec<u8>,
    }

    record!(Earlier { 1 => name, });
    record!(Later { 1 => name, 2 => springs = vec![7], });

    fn read_as<T: Wire>(value: &impl Wire) -> Result<T, ErrorKind> {
        let mut writer = Writer::in_memory();
        let index = writer.unshared(value);
        Reader::new(&writer.finish(), usize::MAX).unshared(index).map_err(|it| it.kind())
    }

    #[test]
    fn an_absent_field_has_its_default_and_an_unknown_one_fails() {
        let (earlier, later) = (Earlier { name: 5 }, Later { name: 5, springs: vec![7] });
        assert_eq!(read_as::<Later>(&earlier).as_ref(), Ok(&later));
        assert_eq!(read_as(&later), Ok(earlier));
        let used = Later { springs: vec![], ..later };
        assert_eq!(read_as::<Earlier>(&used), Err(ErrorKind::Unsupported));
        assert_eq!(read_as::<Earlier>(&0_u32), Err(ErrorKind::InvalidData));
    }
}
