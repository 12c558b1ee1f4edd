//! How the parts of a save are declared. Postcard encodes them.

use crate::{
    Name,
    animator::Text,
    math::{Quat, Vec3},
};

/// Makes the twin that a value has in a save, in an older format, or in a running world.
pub(crate) trait Convert<T> {
    fn convert(&self) -> T;
}

macro_rules! conversions {
    ($($from:ty => $to:ty: $convert:expr;)+) => {
        $(impl Convert<$to> for $from {
            fn convert(&self) -> $to {
                $convert(*self)
            }
        })+
    };
    ($($same:ty),+) => {
        conversions!($($same => $same: std::convert::identity;)+);
    };
}

conversions!(bool, u8, u16, u32, u64, i32, i64, i128, f32, f64, Text);
conversions! {
    Name => Text: Text;
    Text => Name: |Text(name)| name;
    Vec3 => [f32; 3]: Vec3::to_array;
    [f32; 3] => Vec3: Vec3::from;
    Quat => [f32; 4]: Quat::to_array;
    [f32; 4] => Quat: Quat::from;
}

impl<A: Convert<B>, B> Convert<Option<B>> for Option<A> {
    fn convert(&self) -> Option<B> {
        self.as_ref().map(A::convert)
    }
}

impl<A: Convert<B>, B> Convert<Vec<B>> for Vec<A> {
    fn convert(&self) -> Vec<B> {
        self.iter().map(A::convert).collect()
    }
}

impl<A: Convert<B>, B, const N: usize> Convert<[B; N]> for [A; N] {
    fn convert(&self) -> [B; N] {
        self.each_ref().map(A::convert)
    }
}

/// Declares a type that is written field by field or as its variant's index, and so can never
/// change. If it has a twin, the two convert; a field that the twin gains then fails to compile
/// until it has been given a section.
macro_rules! record {
    ($(#[$about:meta])* struct $name:ident { $($(#[$on:meta])* $field:ident: $kind:ty),+ $(,)? }) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub(crate) struct $name {
            $($(#[$on])* pub $field: $kind),+
        }
    };
    (struct $name:ident = $twin:ident { $($field:ident: $kind:ty),+ $(,)? }) => {
        record!(struct $name { $($field: $kind),+ });
        record!(@fields $name => $twin: $($field)+);
        record!(@fields $twin => $name: $($field)+);
    };
    (enum $name:ident = $twin:ident { $($variant:ident),+ $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub(crate) enum $name {
            $($variant),+
        }
        record!(@variants $name => $twin: $($variant)+);
        record!(@variants $twin => $name: $($variant)+);
    };
    (enum $name:ident => $successor:ident { $($variant:ident),+ $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub(crate) enum $name {
            $($variant),+
        }
        record!(@variants $name => $successor: $($variant)+);
    };
    (@fields $from:ident => $to:ident: $($field:ident)+) => {
        impl Convert<$to> for $from {
            fn convert(&self) -> $to {
                $to { $($field: self.$field.convert()),+ }
            }
        }
    };
    (@variants $from:ident => $to:ident: $($variant:ident)+) => {
        impl Convert<$to> for $from {
            fn convert(&self) -> $to {
                match self {
                    $(Self::$variant => $to::$variant),+
                }
            }
        }
    };
}

/// Declares a type that is written as a list of sections, each a tag and the bytes of one field.
/// A field that has a default is left out while it holds that, and one that has none is required.
/// A tag is never used again for something else. An unknown one fails, since skipping it would lose
/// a part of the save.
macro_rules! sections {
    ($(#[$about:meta])* struct $name:ident {
        $($(#[$on:meta])* $tag:literal => $field:ident: $kind:ty $(= $default:expr)?,)+
    }) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) struct $name {
            $($(#[$on])* pub $field: $kind,)+
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut sections = Vec::<(u32, Vec<u8>)>::new();
                $(if Some(&self.$field) != sections!(@default $kind $(, $default)?).as_ref() {
                    let bytes = postcard::to_allocvec(&self.$field);
                    sections.push(($tag, bytes.map_err(serde::ser::Error::custom)?));
                })+
                serde::Serialize::serialize(&sections, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                use serde::de::Error;
                $(let mut $field = sections!(@default $kind $(, $default)?);)+
                for (tag, bytes) in <Vec<(u32, &'de [u8])> as serde::Deserialize>::deserialize(deserializer)? {
                    match tag {
                        $($tag => $field = Some(postcard::from_bytes(bytes).map_err(D::Error::custom)?),)+
                        _ => return Err(D::Error::custom("unknown section")),
                    }
                }
                Ok(Self { $($field: $field.ok_or_else(|| D::Error::missing_field(stringify!($field)))?,)+ })
            }
        }
    };
    (@default $kind:ty) => { None::<$kind> };
    (@default $kind:ty, $default:expr) => { Some::<$kind>($default) };
}

pub(crate) use record;
pub(crate) use sections;

#[cfg(test)]
mod tests {
    sections! {
        struct Earlier {
            1 => name: u32,
            2 => scale: f32 = 1.0,
        }
    }

    sections! {
        struct Later {
            1 => name: u32,
            2 => scale: f32 = 1.0,
            3 => springs: Vec<u8> = vec![7],
        }
    }

    fn read_as<T: serde::de::DeserializeOwned>(value: &impl serde::Serialize) -> Option<T> {
        postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).ok()
    }

    #[test]
    fn an_absent_section_has_its_default_and_an_unknown_one_fails() {
        let (earlier, later) =
            (Earlier { name: 5, scale: 2.0 }, Later { name: 5, scale: 2.0, springs: vec![7] });
        assert_eq!(read_as(&earlier), Some(later.clone()));
        assert_eq!(read_as(&later), Some(earlier));
        assert_eq!(read_as::<Earlier>(&Later { springs: vec![], ..later }), None);
        assert_eq!(read_as::<Earlier>(&Vec::<u8>::new()), None);
    }
}
