// What is carried over from a BaseMaterial3D, under the names of its properties.
uniform vec4 albedo_color : source_color;
uniform sampler2D albedo_texture : source_color, hint_default_white, FILTER;
uniform bool vertex_color_use_as_albedo;
uniform float metallic;
uniform sampler2D metallic_texture : hint_default_white, FILTER;
uniform vec4 metallic_texture_channel;
uniform float metallic_specular;
uniform float roughness;
uniform sampler2D roughness_texture : hint_default_white, FILTER;
uniform vec4 roughness_texture_channel;
uniform float normal_scale;
uniform sampler2D normal_texture : hint_normal, FILTER;
uniform vec4 emission : source_color;
uniform sampler2D emission_texture : source_color, hint_default_black, FILTER;
uniform float emission_energy_multiplier;
uniform float alpha_scissor_threshold;
uniform vec3 uv1_scale;
uniform vec3 uv1_offset;

void vertex() {
	mat4 skin = kineo_skin(INSTANCE_ID, CUSTOM0, CUSTOM1, CUSTOM2, CUSTOM3);
	VERTEX = (skin * vec4(VERTEX, 1.0)).xyz;
#ifdef ROUND
	NORMAL = normalize(mat3(skin) * NORMAL);
#endif
#ifdef BUMPY
	TANGENT = normalize(mat3(skin) * TANGENT);
	BINORMAL = normalize(mat3(skin) * BINORMAL);
#endif
	UV = UV * uv1_scale.xy + uv1_offset.xy;
	COLOR = vertex_color_use_as_albedo ? COLOR * INSTANCE_CUSTOM : INSTANCE_CUSTOM;
}

void fragment() {
	vec4 albedo = albedo_color * texture(albedo_texture, UV) * COLOR;
	ALBEDO = albedo.rgb;
	METALLIC = metallic * dot(texture(metallic_texture, UV), metallic_texture_channel);
	ROUGHNESS = roughness * dot(texture(roughness_texture, UV), roughness_texture_channel);
	SPECULAR = metallic_specular;
#ifdef BUMPY
	NORMAL_MAP = texture(normal_texture, UV).rgb;
	NORMAL_MAP_DEPTH = normal_scale;
#endif
#ifdef GLOWING
	EMISSION = (emission.rgb + texture(emission_texture, UV).rgb) * emission_energy_multiplier;
#endif
#if defined(BLENDED) || defined(SCISSORED)
	ALPHA = albedo.a;
#endif
#ifdef SCISSORED
	ALPHA_SCISSOR_THRESHOLD = alpha_scissor_threshold;
#endif
}
