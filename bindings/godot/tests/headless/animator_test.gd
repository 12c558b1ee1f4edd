extends "../case.gd"
## KineoAnimator gives root motion, takes IK and the ground from the scene, and moves smoothly.

var body := Node3D.new()
var skeleton: Skeleton3D
var animator: KineoAnimator
var meddles := false


func _ready() -> void:
	add_child(body)
	body.add_child(preload("res://assets/mannequin.glb").instantiate())
	skeleton = body.find_children("*", "Skeleton3D", true, false)[0]
	animator = manual(KineoAnimator.new(), preload("res://assets/mannequin.kineo"), body)


func _process(_delta: float) -> void:
	if meddles:
		animator.set_joint_override(&"head", {scale = Vector3.ONE})


func _bone(title: String) -> Vector3:
	return skeleton.to_global(skeleton.get_bone_global_pose(skeleton.find_bone(title)).origin)


func _settle() -> void:
	for _step in 20:
		animator.advance(0.1)


func test_root_motion_is_a_velocity_in_the_world() -> void:
	body.rotation.y = PI / 2.0
	animator.set_parameter(&"velocity_z", 3.0)
	_settle()
	equal(animator.get_clip_weights().keys(), ["walk", "run"])
	near(animator.get_root_motion_position(), Vector3(0, 0, 0.3), 0.005)
	near(animator.get_root_motion_velocity(), Vector3(3, 0, 0), 0.05)
	equal(animator.get_root_motion_rotation(), Quaternion.IDENTITY)
	animator.advance(0.0)
	equal(animator.get_root_motion_velocity(), Vector3.ZERO)


func test_a_hand_reaches_a_node_under_a_moved_and_scaled_body() -> void:
	body.transform = Transform3D(Basis(Vector3.UP, 1.0).scaled(Vector3.ONE * 2), Vector3(5, 1, 2))
	var target: Marker3D = child(self, Marker3D.new(), "Target")
	target.global_position = body.to_global(Vector3(0.25, 1.3, 0.3))
	animator.set("ik/left_hand/target", animator.get_path_to(target))
	animator.advance(0.1)
	near(_bone("left_hand"), target.global_position, 0.002)
	near(animator.get_socket(&"left_hand").origin, target.global_position, 0.002)
	target.free()
	_settle()
	logged("`left_hand` skips `../../Target`")


func test_feet_are_planted_on_a_slope() -> void:
	_settle()
	var level := _bone("left_foot").y
	var slope := StaticBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = WorldBoundaryShape3D.new()
	slope.add_child(shape)
	slope.rotation.z = 0.3
	add_child(slope)
	await frames(2)
	_settle()
	for foot: String in ["left_foot", "right_foot"]:
		near(_bone(foot).y, level + _bone(foot).x * tan(0.3), 0.01)
	check(_bone("left_foot").y > _bone("right_foot").y + 0.04, "the feet are apart in height")
	animator.planting_weight = 0.0
	_settle()
	near(_bone("left_foot").y, level, 0.002)


func test_distance_lowers_the_detail_but_not_the_root_motion() -> void:
	var camera: Camera3D = child(self, Camera3D.new(), "Camera")
	animator.lod_distances = [10.0, 20.0]
	animator.set_parameter(&"velocity_z", 1.4)
	_settle()
	equal(animator.get_lod(), 0)
	camera.position.z = 25.0
	var poses := {}
	for _frame in 12:
		# Steps that keep time with every third frame must not all be those that are skipped.
		await frames(3)
		animator.advance(0.02)
		poses[_bone("left_hand")] = true
		near(animator.get_root_motion_velocity().z, 1.4, 0.02)
	equal(animator.get_lod(), 2)
	check(poses.size() in [4, 5], "one pose in three is shown, not %d in 12" % poses.size())


func test_poses_are_smooth_when_frames_outrun_physics() -> void:
	Engine.physics_ticks_per_second = 10
	animator.callback_mode = KineoAnimator.CALLBACK_MODE_PHYSICS
	animator.set_parameter(&"velocity_z", 1.4)
	await frames(60)
	# A change from a script that is processed after the animator must not undo the smoothing.
	process_priority = 1
	meddles = true
	# A timer ends once the frame's processing has, so this sees what would be drawn.
	await get_tree().create_timer(0.0).timeout
	var strides: Array[float] = []
	for _frame in 30:
		var before := _bone("left_foot")
		await get_tree().create_timer(0.0).timeout
		strides.append(before.distance_to(_bone("left_foot")))
	Engine.physics_ticks_per_second = 60
	check(strides.min() > 0.0 and strides.max() < 0.08, "the foot moves evenly: %s" % [strides])


func test_a_restore_shows_at_once_at_any_level_of_detail() -> void:
	child(self, Camera3D.new(), "Camera").position.z = 25.0
	animator.set_parameter(&"velocity_z", 1.4)
	_settle()
	var snapshot := KineoSnapshot.new()
	animator.take_snapshot(snapshot)
	var foot := _bone("left_foot")
	animator.lod_distances = [10.0, 20.0]
	for _try in 3:
		for _step in 3:
			animator.advance(0.1)
		animator.restore_snapshot(snapshot)
		near(_bone("left_foot"), foot, 0.001)


func test_a_script_builds_a_clip_that_moves_a_joint() -> void:
	animator.controller = document("source = 'mannequin.glb'")
	var keys := {1.0: Vector3.ONE * 3, 0.0: Vector3.ONE}
	var track := {joint = "head", part = "scale", keys = keys}
	animator.create_clip(&"swell", {duration = 1.0, tracks = [track]})
	animator.play(&"swell")
	animator.advance(0.5)
	near(skeleton.get_bone_pose_scale(skeleton.find_bone("head")), Vector3.ONE * 2, 0.01)


func test_a_joint_can_be_overridden() -> void:
	animator.set_joint_override(&"head", {scale = Vector3.ONE * 2})
	await frames(1)
	equal(skeleton.get_bone_pose_scale(skeleton.find_bone("head")), Vector3.ONE * 2)


func test_a_missing_bone_is_skipped_with_one_warning() -> void:
	for mesh in skeleton.get_children():
		mesh.free()
	var bone := skeleton.find_bone("left_shin")
	skeleton.set_bone_name(bone, "stump")
	skeleton.set_bone_rest(bone, Transform3D.IDENTITY)
	animator.skeleton = animator.get_path_to(skeleton)
	animator.set_parameter(&"velocity_z", 1.4)
	_settle()
	logged("`left_shin`")


func test_a_freed_skeleton_is_survived() -> void:
	_settle()
	body.get_child(0).free()
	_settle()
	logged("There is no Skeleton3D")
