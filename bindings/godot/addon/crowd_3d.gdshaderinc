// Skinning for a KineoCrowd3D, which sets these uniforms. INSTANCE_CUSTOM is a member's tint.

// Three texels for each joint of each member.
uniform highp sampler2D kineo_matrices : filter_nearest;
// Four texels for each bind: from the mesh's space to a joint's, and then that joint's index.
uniform highp sampler2D kineo_binds : filter_nearest;
uniform int kineo_joints;
uniform mat4 kineo_to_scene;

const int KINEO_WIDTH = 1536;

mat4 kineo_bound(int member, int bind) {
	ivec2 at = ivec2(bind * 4 % KINEO_WIDTH, bind * 4 / KINEO_WIDTH);
	mat4 to_joint = mat4(
		texelFetch(kineo_binds, at, 0),
		texelFetch(kineo_binds, at + ivec2(1, 0), 0),
		texelFetch(kineo_binds, at + ivec2(2, 0), 0),
		vec4(0.0, 0.0, 0.0, 1.0));
	int joint = int(texelFetch(kineo_binds, at + ivec2(3, 0), 0).x + 0.5);
	int texel = (member * kineo_joints + joint) * 3;
	at = ivec2(texel % KINEO_WIDTH, texel / KINEO_WIDTH);
	return to_joint * mat4(
		texelFetch(kineo_matrices, at, 0),
		texelFetch(kineo_matrices, at + ivec2(1, 0), 0),
		texelFetch(kineo_matrices, at + ivec2(2, 0), 0),
		vec4(0.0, 0.0, 0.0, 1.0));
}

// Takes INSTANCE_ID and CUSTOM0 to CUSTOM3, and gives what moves the vertex.
mat4 kineo_skin(int member, vec4 binds, vec4 weights, vec4 more_binds, vec4 more_weights) {
	mat4 sum = mat4(0.0);
	for (int slot = 0; slot < 4; slot++) {
		if (weights[slot] > 0.0) {
			sum += kineo_bound(member, int(binds[slot] + 0.5)) * weights[slot];
		}
		if (more_weights[slot] > 0.0) {
			sum += kineo_bound(member, int(more_binds[slot] + 0.5)) * more_weights[slot];
		}
	}
	return kineo_to_scene * transpose(sum);
}
