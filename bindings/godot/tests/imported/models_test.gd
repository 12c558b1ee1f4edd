extends "../case.gd"
## Whatever a model's import options, it is posed as its own AnimationPlayer poses it.

## Godot's import resamples the keys and thins them out.
const METRES := 0.02


func test_root_scale() -> void:
	_compare("scaled.glb", "run", 2.0)


func test_retargeting() -> void:
	_compare("mapped.glb", "run")


func test_retargeting_that_straightens_the_limbs() -> void:
	_compare("straight.glb", "run", 2.0)


func test_nodes_with_a_root_scale_and_hints_in_their_names() -> void:
	_compare("gate.gltf", "open", 2.0)


func test_an_fbx_node_with_a_pivot() -> void:
	if not FileAccess.file_exists("res://models/lever.fbx"):
		print("skipped the FBX with a pivot: no shared data")
		return
	_compare("lever.fbx", "pull")
	_compare("long_lever.fbx", "pull", 2.0)


func test_a_controller_of_what_godot_imported() -> void:
	_compare("straight.glb", "run", 0.1, load("res://models/straight.kineo"))
	check(
		FileAccess.file_exists("res://.godot/kineo/models/straight.glb.import.knm"), "it has a copy"
	)


func test_clips_are_retargeted_in_the_import_dock() -> void:
	var clips: KineoController = load("res://models/clips.glb")
	check("run" in clips.get_clips() and "scaled/run" in clips.get_clips(), "it has both")
	_compare("scaled.glb", "run", 2.0, clips)


func test_root_motion_and_sockets_are_in_the_scene_s_units() -> void:
	var model := _model("straight.glb")
	var skeleton: Skeleton3D = model.find_children("*", "Skeleton3D")[0]
	var animator: KineoAnimator = manual(
		KineoAnimator.new(), load("res://assets/mannequin.kineo"), model
	)
	animator.set_parameter(&"velocity_z", 1.4)
	for _step in 20:
		animator.advance(0.1)
	near(animator.get_root_motion_velocity(), Vector3(0, 0, 2.8), 0.05)
	near(animator.get_root_motion_position(), Vector3(0, 0, 0.28), 0.005)
	var hand := skeleton.get_bone_global_pose(skeleton.find_bone("LeftHand"))
	near(animator.get_socket(&"left_hand").origin, skeleton.to_global(hand.origin), 1e-3)
	near(animator.get_socket(&"left_hand").basis.get_scale(), Vector3.ONE, 1e-3)


func _model(file: String) -> Node3D:
	return child(self, load("res://models/" + file).instantiate(), "Model")


func _compare(file: String, clip: String, scale := 1.0, controller: KineoController = null) -> void:
	if not controller:
		controller = KineoController.new()
		controller.load_file("res://models/" + file)
	var reference := _model(file)
	var player: AnimationPlayer = reference.get_node("AnimationPlayer")
	var model := _model(file)
	var animator: KineoAnimator = manual(KineoAnimator.new(), controller, model)
	for time: float in [0.1, 0.3, 0.5]:
		player.play(clip)
		player.seek(time, true)
		animator.play(clip)
		animator.seek(time)
		# It looks for its targets again, which have by now been moved.
		animator.root_node = animator.root_node
		animator.advance(0.0)
		var found := _places(model)
		var expected := _places(reference)
		for index in expected.size():
			near(found[index].origin, expected[index].origin, METRES * scale)
			for axis in 3:
				near(found[index].basis[axis], expected[index].basis[axis], 0.05)


func _places(model: Node) -> Array[Transform3D]:
	var places: Array[Transform3D] = []
	for node: Node3D in model.find_children("*", "Node3D", true, false):
		places.append(node.global_transform)
		for bone: int in node.get_bone_count() if node is Skeleton3D else 0:
			places.append(node.global_transform * node.get_bone_global_pose(bone))
	return places
