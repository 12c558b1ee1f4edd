//! Numbers, text, collections and vectors.

use std::{
    collections::BTreeMap,
    ops::{Range, RangeInclusive},
};

use super::{
    Reader, Writer,
    reader::damaged,
    wire::{Wire, choice},
};
use crate::{
    Name, Result, Value, ValueKind,
    asset::Table,
    math::{Mat4, Quat, Transform, Vec3},
};

/// With `bulk`, a list is a run of little-endian numbers.
macro_rules! plain {
    ($($kind:ty),+) => { $(plain!(@one $kind {});)+ };
    (bulk: $($kind:ty),+) => {
        $(plain!(@one $kind {
            fn write_list(items: &[Self], to: &mut Writer) {
                to.bytes(bytemuck::cast_slice(items));
            }

            fn read_list(from: &mut Reader<'_>) -> Result<Vec<Self>> {
                let items = from.chunks::<{ size_of::<Self>() }>()?;
                Ok(bytemuck::pod_collect_to_vec(items.as_flattened()))
            }
        });)+
    };
    (@one $kind:ty { $($more:tt)* }) => {
        impl Wire for $kind {
            #[inline(never)]
            fn write(&self, to: &mut Writer) {
                to.plain(self);
            }

            #[inline(never)]
            fn read(from: &mut Reader<'_>) -> Result<Self> {
                from.plain()
            }

            $($more)*
        }
    };
}

const _: () = assert!(cfg!(target_endian = "little"), "lists are baked as they lie in memory");

plain!(bool, u16, i32, u64, i64, usize, f32, f64);
plain!(bulk: u8, i16, u32);

impl Wire for String {
    fn write(&self, to: &mut Writer) {
        to.bytes(self.as_bytes());
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        from.plain::<&str>().map(Self::from)
    }
}

/// Bakes a value as the fields of a tuple or as another value, which can never change.
macro_rules! as_another {
    ($($kind:ty: |$this:ident| $another:expr, |$parts:pat_param| $back:expr;)+) => {
        $(impl Wire for $kind {
            fn write(&self, to: &mut Writer) {
                let $this = self;
                $another.write(to);
            }

            fn read(from: &mut Reader<'_>) -> Result<Self> {
                Wire::read(from).map(|$parts| $back)
            }
        })+
    };
}

pub(super) use as_another;

impl Wire for Name {
    fn write(&self, to: &mut Writer) {
        if let Some(names) = &mut to.names {
            names.insert(*self);
        }
        self.0.to_le_bytes().write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        Wire::read(from).map(|bytes| Self(u64::from_le_bytes(bytes)))
    }
}

as_another! {
    Table: |table| table.0, |name| Self(name);
    Vec3: |vector| vector.to_array(), |numbers| <Self as From<[f32; 3]>>::from(numbers);
    Quat: |rotation| rotation.to_array(), |numbers| <Self as From<[f32; 4]>>::from(numbers);
    Mat4: |matrix| matrix.0, |numbers| Self(numbers);
    Transform: |it| (it.translation, it.rotation, it.scale),
        |(translation, rotation, scale)| Self { translation, rotation, scale };
    Range<usize>: |range| (range.start, range.end), |(start, end)| start..end;
    RangeInclusive<u32>: |range| (*range.start(), *range.end()), |(first, last)| first..=last;
}

choice!(Value {
    0 => None,
    1 => Number(number),
    2 => Vec2(numbers),
    3 => Vec3(numbers),
    4 => Vec4(numbers),
    5 => Quat(numbers),
    6 => Color(numbers),
    7 => Bool(is_on),
    8 => String(name),
    9 => Table(table),
});

choice!(ValueKind {
    0 => None,
    1 => Number,
    2 => Vec2,
    3 => Vec3,
    4 => Vec4,
    5 => Quat,
    6 => Color,
    7 => Bool,
    8 => String,
    9 => Table,
});

impl<T: Wire> Wire for Option<T> {
    fn write(&self, to: &mut Writer) {
        self.is_some().write(to);
        self.iter().for_each(|value| value.write(to));
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        bool::read(from)?.then(|| T::read(from)).transpose()
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn write(&self, to: &mut Writer) {
        T::write_list(self, to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        T::read_list(from)
    }
}

impl<T: Wire> Wire for Box<[T]> {
    fn write(&self, to: &mut Writer) {
        T::write_list(self, to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        T::read_list(from).map(Vec::into_boxed_slice)
    }
}

/// It is a list of one, so that a type that holds itself cannot be nested without end.
impl<T: Wire> Wire for Box<T> {
    fn write(&self, to: &mut Writer) {
        T::write_list(std::slice::from_ref(self), to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let only = <[T; 1]>::try_from(T::read_list(from)?);
        only.map(|[item]| Box::new(item)).map_err(|_| damaged("one item is none or several"))
    }
}

impl<T: Wire, const N: usize> Wire for [T; N] {
    fn write(&self, to: &mut Writer) {
        self.iter().for_each(|item| item.write(to));
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let mut items = arrayvec::ArrayVec::<T, N>::new();
        while !items.is_full() {
            items.push(T::read(from)?);
        }
        items.into_inner().map_err(|_| damaged("an array is short"))
    }
}

impl<K: Wire + Ord, V: Wire> Wire for BTreeMap<K, V> {
    fn write(&self, to: &mut Writer) {
        to.holds(self.len() * size_of::<(K, V)>());
        self.len().write(to);
        for (key, value) in self {
            key.write(to);
            value.write(to);
        }
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let mut map = Self::new();
        <(K, V)>::read_list(from)?.into_iter().for_each(|(key, value)| _ = map.insert(key, value));
        Ok(map)
    }
}

macro_rules! tuple {
    ($($index:tt: $part:ident),+) => {
        impl<$($part: Wire),+> Wire for ($($part,)+) {
            fn write(&self, to: &mut Writer) {
                $(self.$index.write(to);)+
            }

            fn read(from: &mut Reader<'_>) -> Result<Self> {
                Ok(($($part::read(from)?,)+))
            }
        }
    };
}

tuple!(0: A, 1: B);
tuple!(0: A, 1: B, 2: C);
