//! Godot's types to Kineo's, and back.

use std::fmt::Debug;

use godot::{global, prelude::*};
use kineo::{
    Error, ErrorKind, Name, Result, Value,
    asset::Table,
    math::{Mat4, Quat, Transform, Vec3},
};

/// Interned, so that an error can spell a name that nothing has. An empty one is no name.
pub fn name(text: &StringName) -> Result<Name> {
    if text.is_empty() { Ok(Name::NONE) } else { Name::intern(&text.to_string()) }
}

pub fn text(name: Name) -> StringName {
    name.text().map(|text| StringName::from(&*text)).unwrap_or_default()
}

pub fn texts(names: impl IntoIterator<Item = Name>) -> PackedStringArray {
    names.into_iter().map(|name| GString::from(&name.to_string())).collect()
}

pub fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidArgument, message)
}

pub fn type_name(variant: &Variant) -> GString {
    global::type_string(variant.get_type().ord().into())
}

pub fn variant(value: Value) -> Variant {
    let [x, y, z, w] = value.numbers();
    match value {
        Value::Number(number) => decimal(number).to_variant(),
        Value::Vec2(_) => Vector2::new(x, y).to_variant(),
        Value::Vec3(_) => Vector3::new(x, y, z).to_variant(),
        Value::Vec4(_) => Vector4::new(x, y, z, w).to_variant(),
        Value::Quat(_) => Quaternion::new(x, y, z, w).to_variant(),
        Value::Color(rgba) => color(rgba).to_variant(),
        Value::Bool(on) => on.to_variant(),
        Value::String(name) => name.to_string().to_variant(),
        Value::Table(table) => {
            let mut fields = VarDictionary::new();
            table
                .fields()
                .for_each(|(key, it)| fields.set(&key.to_string().to_variant(), &variant(it)));
            fields.to_variant()
        }
        _ => Variant::nil(),
    }
}

/// The double that is written as `number` is, so that a document's 0.2 equals a script's 0.2.
fn decimal(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

/// A parameter's value.
pub fn value(variant: &Variant) -> Result<Value> {
    Ok(match variant.get_type() {
        VariantType::BOOL => Value::Bool(variant.to()),
        VariantType::INT => Value::Number(variant.to::<i64>() as f32),
        VariantType::FLOAT => Value::Number(variant.to::<f64>() as f32),
        VariantType::VECTOR2 => Value::Vec2(variant.to::<Vector2>().to_array()),
        VariantType::VECTOR2I => Value::Vec2(variant.to::<Vector2i>().to_vector2().to_array()),
        VariantType::STRING | VariantType::STRING_NAME => {
            Value::String(Name::intern(&variant.to_string())?)
        }
        _ => {
            let given = type_name(variant);
            return Err(invalid(format!(
                "a parameter is a number, a Vector2, a bool or a string, not {given}"
            )));
        }
    })
}

/// An event's or a key's value.
pub fn any_value(variant: &Variant) -> Result<Value> {
    Ok(match variant.get_type() {
        VariantType::VECTOR3 => Value::Vec3(variant.to::<Vector3>().to_array()),
        VariantType::VECTOR4 => Value::Vec4(variant.to::<Vector4>().to_array()),
        VariantType::QUATERNION => Value::Quat(quat(variant.to()).to_array()),
        VariantType::COLOR => Value::Color(rgba(variant.to())),
        VariantType::DICTIONARY => table(&variant.to())?,
        _ => value(variant)
            .map_err(|_| invalid(format!("a value cannot be {}", type_name(variant))))?,
    })
}

fn table(fields: &VarDictionary) -> Result<Value> {
    let field = |(key, it): (Variant, Variant)| match it.get_type() {
        VariantType::DICTIONARY => Err(invalid(format!("a table cannot hold another as `{key}`"))),
        _ => Ok((key.to_string(), any_value(&it)?)),
    };
    let fields: Vec<_> = fields.iter_shared().map(field).collect::<Result<_>>()?;
    Table::new(fields.iter().map(|(key, it)| (key.as_str(), *it))).map(Value::Table)
}

pub fn color([r, g, b, a]: [f32; 4]) -> Color {
    Color { r, g, b, a }
}

pub fn rgba(Color { r, g, b, a }: Color) -> [f32; 4] {
    [r, g, b, a]
}

pub fn rect([x, y, w, h]: [f32; 4]) -> Rect2 {
    Rect2::from_components(x, y, w, h)
}

pub fn vector3(vector: Vec3) -> Vector3 {
    Vector3::from_array(vector.to_array())
}

pub fn vec3(Vector3 { x, y, z }: Vector3) -> Vec3 {
    Vec3::new(x, y, z)
}

pub fn quaternion(rotation: Quat) -> Quaternion {
    let [x, y, z, w] = rotation.to_array();
    Quaternion::new(x, y, z, w)
}

pub fn quat(Quaternion { x, y, z, w }: Quaternion) -> Quat {
    [x, y, z, w].into()
}

pub fn transform(matrix: &Mat4) -> Transform3D {
    let [x, y, z, origin] = matrix.columns().map(vector3);
    Transform3D::from_cols(x, y, z, origin)
}

/// A transform's translation, rotation and scale.
pub fn parts(Transform3D { basis, origin }: Transform3D) -> Transform {
    let columns = [basis.col_a(), basis.col_b(), basis.col_c(), origin].map(vec3);
    Mat4::from_columns(columns).to_transform()
}

/// An enum's variant as the document spells it, such as `down_left`.
pub fn word(variant: impl Debug) -> StringName {
    StringName::from(&GString::from(&format!("{variant:?}")).to_snake_case())
}

/// The one of `choices` that [`word`] spells as `given`.
pub fn choice<T: Debug + Copy>(what: &str, given: &StringName, choices: &[T]) -> Result<T> {
    choices.iter().copied().find(|choice| word(choice) == *given).ok_or_else(|| {
        let words: Vec<_> = choices.iter().map(|choice| word(choice).to_string()).collect();
        invalid(format!("{what} is one of {}, not `{given}`", words.join(", ")))
    })
}

/// A dictionary of options, whose keys may be strings or string names.
pub struct Options(Vec<(String, Variant)>);

impl Options {
    /// Fails on a key that is not `known`.
    pub fn new(dictionary: &VarDictionary, known: &[&str]) -> Result<Self> {
        let pairs = Vec::from_iter(dictionary.iter_shared().map(|(key, it)| (key.to_string(), it)));
        match pairs.iter().find(|(key, _)| !known.contains(&key.as_str())) {
            Some((key, _)) => {
                Err(invalid(format!("unknown option `{key}`; there are {}", known.join(", "))))
            }
            None => Ok(Self(pairs)),
        }
    }

    pub fn get<T: FromGodot>(&self, key: &str) -> Result<Option<T>> {
        let given = self.0.iter().find(|(known, _)| known == key);
        let convert = |(_, given): &(_, Variant)| {
            let wrong = |_| invalid(format!("the option `{key}` cannot be {}", type_name(given)));
            given.try_to_relaxed().map_err(wrong)
        };
        given.map(convert).transpose()
    }

    pub fn require<T: FromGodot>(&self, key: &str) -> Result<T> {
        self.get(key)?.ok_or_else(|| invalid(format!("the option `{key}` is missing")))
    }

    /// An option that is an array of dictionaries, whose keys must be `known`.
    pub fn list(&self, key: &str, known: &[&str]) -> Result<Vec<Self>> {
        let wrong = |_| invalid(format!("each of `{key}` must be a dictionary"));
        let items = self.get::<AnyArray>(key)?;
        let items = items.iter().flat_map(AnyArray::iter_shared);
        items.map(|item| Self::new(&item.try_to().map_err(wrong)?, known)).collect()
    }

    /// Overwrites `field` if the option is given.
    pub fn read<T: FromGodot>(&self, key: &str, field: &mut T) -> Result<()> {
        self.get(key)?.into_iter().for_each(|given| *field = given);
        Ok(())
    }

    pub fn name(&self, key: &str) -> Result<Option<Name>> {
        self.get(key)?.as_ref().map(name).transpose()
    }

    pub fn choice<T: Debug + Copy>(&self, key: &str, choices: &[T]) -> Result<Option<T>> {
        self.get(key)?.map(|given| choice(&format!("`{key}`"), &given, choices)).transpose()
    }
}

/// A dictionary with these words as its keys.
macro_rules! record {
    ($($key:ident: $value:expr),* $(,)?) => {{
        let mut record = VarDictionary::new();
        $(record.set(&stringify!($key).to_variant(), &$value.to_variant());)*
        record
    }};
}

pub(crate) use record;
