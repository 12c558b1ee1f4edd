//! The materials that skin a crowd, and the textures that they read.

use godot::prelude::*;

use crate::{
    canvas,
    engine::{self, call},
};

/// Texels in a row of a table, as in the shader. No record of 3 or 4 straddles two rows.
pub const WIDTH: usize = 1536;

const SKINNING: &str = include_str!("../../addon/crowd_3d.gdshaderinc");

/// The properties of a `BaseMaterial3D` that the shader has uniforms for.
const CARRIED: [&str; 16] = [
    "albedo_color",
    "albedo_texture",
    "vertex_color_use_as_albedo",
    "metallic",
    "metallic_texture",
    "metallic_specular",
    "roughness",
    "roughness_texture",
    "normal_scale",
    "normal_texture",
    "emission",
    "emission_texture",
    "emission_energy_multiplier",
    "alpha_scissor_threshold",
    "uv1_scale",
    "uv1_offset",
];

/// A model's own `ShaderMaterial` does the skinning itself. Any other is carried over to one that does.
pub fn skinning(has_normals: bool, own: Option<Gd<Resource>>) -> Gd<Resource> {
    let own = own.unwrap_or_else(|| engine::instantiate("StandardMaterial3D"));
    if own.is_class("ShaderMaterial") {
        return call!(own, "duplicate").to();
    }
    let choice = |property: &str| own.get(property).try_to::<i32>().unwrap_or(0) as usize;
    let cull = ["cull_back", "cull_front", "cull_disabled"][choice("cull_mode").min(2)];
    let diffuse = ["burley", "lambert", "lambert_wrap", "toon"][choice("diffuse_mode") % 4];
    let specular = ["schlick_ggx", "toon", "disabled"][choice("specular_mode") % 3];
    let shading = if choice("shading_mode") == 0 { ", unshaded" } else { "" };
    let filter = if choice("texture_filter").is_multiple_of(2) {
        "filter_nearest_mipmap"
    } else {
        "filter_linear_mipmap"
    };
    let switches = [
        ("BLENDED", matches!(choice("transparency"), 1 | 4)),
        ("SCISSORED", matches!(choice("transparency"), 2 | 3)),
        ("ROUND", has_normals),
        ("BUMPY", own.get("normal_enabled").booleanize()),
        ("GLOWING", own.get("emission_enabled").booleanize()),
    ];
    let defines = String::from_iter(
        switches.iter().filter(|it| it.1).map(|it| format!("#define {}\n", it.0)),
    );
    let surface = include_str!("surface.gdshaderinc").replace("FILTER", filter);
    let code = format!(
        "shader_type spatial;\nrender_mode {cull}, diffuse_{diffuse}, specular_{specular}{shading};\n{defines}{SKINNING}{surface}"
    );
    let material = canvas::material_with(code);
    for property in CARRIED {
        call!(material, "set_shader_parameter", property, own.get(property));
    }
    for channel in ["metallic_texture_channel", "roughness_texture_channel"] {
        let mut mask = [0.0; 4];
        mask[choice(channel) % 4] = 1.0;
        call!(material, "set_shader_parameter", channel, Vector4::from_array(mask));
    }
    material
}

/// The top three rows of a transform, as a `MultiMesh` and the shader take them.
#[inline]
pub fn rows(Transform3D { basis, origin }: Transform3D) -> [f32; 12] {
    let [x, y, z] = basis.rows;
    [x.x, x.y, x.z, origin.x, y.x, y.y, y.z, origin.y, z.x, z.y, z.z, origin.z]
}

/// Four texels for each bind: its matrix, and its joint's index.
pub fn table(binds: &[(usize, Transform3D)]) -> Gd<Resource> {
    let texels = |&(joint, matrix)| rows(matrix).into_iter().chain([joint as f32; 4]);
    let mut numbers = PackedFloat32Array::from_iter(binds.iter().flat_map(texels));
    let height = numbers.len().div_ceil(4 * WIDTH).max(1);
    numbers.resize(height * 4 * WIDTH);
    canvas::texture(&canvas::image(
        [WIDTH as u32, height as u32],
        canvas::FORMAT_RGBAF,
        &numbers.to_byte_array(),
    ))
}
