// Pairs of texels: a rectangle of the page in pixels, and then the colour of a flash.
uniform highp sampler2D looks : filter_nearest;

varying vec4 flash;

// An instance's custom data is the column and the row of its look, and the amount of its flash.
void vertex() {
	ivec2 look = ivec2(INSTANCE_CUSTOM.xy + 0.5);
	vec4 rect = texelFetch(looks, look, 0);
	UV = (rect.xy + UV * rect.zw) * TEXTURE_PIXEL_SIZE;
	flash = vec4(texelFetch(looks, look + ivec2(1, 0), 0).rgb, INSTANCE_CUSTOM.z);
}

void fragment() {
	COLOR.rgb = mix(COLOR.rgb, flash.rgb, flash.a);
}
