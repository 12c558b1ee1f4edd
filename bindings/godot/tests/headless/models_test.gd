extends "../case.gd"
## KineoAnimator poses bones, nodes and blend shapes as Godot's own playback of the same file does.

## Godot resamples an animation as it imports it, by default too coarsely to judge by.
const ORACLE_FPS := 2400


func test_the_knight_s_bones() -> void:
	_corpus("kaykit/Knight.glb", ["Idle", "Running_A", "Dodge_Left", "1H_Melee_Attack_Chop"], 2e-3)


func test_the_fox_s_bones() -> void:
	_corpus("khronos/Fox.glb", ["Survey", "Walk", "Run"], 0.15)


func test_nodes_with_no_skin() -> void:
	_corpus("kenney/character.glb", ["jump", "walk"], 2e-3)


func test_bones_with_no_names() -> void:
	_corpus("khronos/SimpleSkin.gltf", [], 2e-3)


func test_blend_shapes() -> void:
	# A triangle, the offsets of both its targets, two times, and two weights for each time.
	var numbers := [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 0, 1, 1, 0.2]
	var bytes := PackedFloat32Array(numbers).to_byte_array()
	var accessor := func(first: int, count: int, type: String) -> Dictionary:
		return {
			bufferView = 0, byteOffset = first * 4, count = count, type = type, componentType = 5126
		}
	var primitive := {attributes = {POSITION = 0}, targets = [{POSITION = 1}, {POSITION = 1}]}
	var channel := {sampler = 0, target = {node = 0, path = "weights"}}
	var uri := "data:application/octet-stream;base64," + Marshalls.raw_to_base64(bytes)
	for extras: Dictionary in [{targetNames = ["smile", "blink"]}, {}]:
		var gltf := {
			asset = {version = "2.0"},
			scene = 0,
			scenes = [{nodes = [0]}],
			nodes = [{name = "Face.001", mesh = 0}],
			meshes = [{primitives = [primitive], extras = extras}],
			animations = [{channels = [channel], samplers = [{input = 2, output = 3}]}],
			accessors =
			[
				accessor.call(0, 3, "VEC3"),
				accessor.call(9, 3, "VEC3"),
				accessor.call(18, 2, "SCALAR"),
				accessor.call(20, 4, "SCALAR"),
			],
			bufferViews = [{buffer = 0, byteLength = bytes.size()}],
			buffers = [{byteLength = bytes.size(), uri = uri}],
		}
		FileAccess.open("user://face.gltf", FileAccess.WRITE).store_string(JSON.stringify(gltf))
		_compare("user://face.gltf", [], 2e-3)


func _corpus(file: String, clips: Array[String], metres: float) -> void:
	if shared():
		_compare(shared().path_join("corpus/skeletal").path_join(file), clips, metres)


## With no `clips`, it plays the file's only one.
func _compare(path: String, clips: Array[String], metres: float) -> void:
	var controller := KineoController.new()
	controller.load_file(path)
	var reference := _instantiate(path, clips, ORACLE_FPS)
	var model := _instantiate(path, clips, 1)
	var player: AnimationPlayer = reference.get_node("AnimationPlayer")
	var animator: KineoAnimator = manual(KineoAnimator.new(), controller, model)
	var rest := _measure(model)
	for clip: String in clips if clips else [controller.get_clips()[0]]:
		for share: float in [0.13, 0.61, 0.94]:
			var time: float = share * controller.get_clip_info(clip).duration
			player.play(clip if clips else player.get_animation_list()[0])
			player.seek(time, true)
			animator.play(clip)
			animator.seek(time)
			animator.advance(0.0)
			var found := _measure(model)
			var expected := _measure(reference)
			check(found != rest, "%s moves" % clip)
			for index in expected.size():
				near(found[index].origin, expected[index].origin, metres)
				for axis in 3:
					near(found[index].basis[axis], expected[index].basis[axis], 3e-3)


func _instantiate(path: String, clips: Array[String], fps: int) -> Node:
	var gltf := GLTFDocument.new()
	var state := GLTFState.new()
	state.handle_binary_image_mode = GLTFState.HANDLE_BINARY_IMAGE_MODE_DISCARD_TEXTURES
	gltf.append_from_file(path, state)
	# The corpus has no textures, which Godot remarks on.
	messages.assign(messages.filter(func(it: String) -> bool: return not ".png" in it))
	var is_used := func(it: GLTFAnimation) -> bool: return not clips or it.original_name in clips
	state.animations = state.animations.filter(is_used)
	var scene := gltf.generate_scene(state, fps, false, false)
	add_child(scene)
	return scene


## The place of every bone and node, and each blend shape's weight as a place too.
func _measure(model: Node) -> Array[Transform3D]:
	var places: Array[Transform3D] = []
	for node: Node3D in model.find_children("*", "Node3D", true, false):
		if node is Skeleton3D:
			for bone: int in node.get_bone_count():
				places.append(node.get_bone_global_pose(bone))
		elif not node is BoneAttachment3D:
			places.append(node.transform)
		if node is MeshInstance3D:
			for shape: int in node.get_blend_shape_count():
				var weight: float = node.get_blend_shape_value(shape)
				places.append(Transform3D(Basis(), Vector3.ONE * weight))
	return places
