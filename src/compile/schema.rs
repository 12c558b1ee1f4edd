//! The JSON Schema of the document, derived from the types that read it.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings, json_schema};

use crate::compile::{
    document::Document,
    reader::{At, OneOrMany, Short, Table},
};

/// The JSON Schema of a controller document, in TOML or JSON. It has the keys and their types; only
/// a load checks names, ranges and expressions.
pub fn json_schema() -> String {
    // Editors that check TOML know no later draft.
    let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<Document>();
    schema.insert("title".into(), "Kineo controller".into());
    // A document that extends another may give any part of a table, and leave the rest to that.
    let mut any_part = schemars::transform::RecursiveTransform(|schema: &mut Schema| {
        schema.remove("required");
    });
    schemars::transform::Transform::transform(&mut any_part, &mut schema);
    format!("{:#}", schema.as_value())
}

/// Gives a wrapper a schema that is written in place, and an id that tells its uses apart.
macro_rules! in_place {
    ($wrapper:ident<$($part:ident),+>, |$generator:ident| $schema:expr) => {
        impl<$($part: JsonSchema),+> JsonSchema for $wrapper<$($part),+> {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                format!("{}{:?}", stringify!($wrapper), [$($part::schema_id()),+]).into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    };
}

in_place!(At<T>, |generator| generator.subschema_for::<T>());

in_place!(OneOrMany<T>, |generator| {
    json_schema!({ "anyOf": [generator.subschema_for::<T>(), generator.subschema_for::<Vec<T>>()] })
});

in_place!(Short<P, F>, |generator| {
    json_schema!({ "anyOf": [generator.subschema_for::<P>(), generator.subschema_for::<F>()] })
});

in_place!(Table<T>, |generator| {
    json_schema!({ "type": "object", "additionalProperties": generator.subschema_for::<T>() })
});
