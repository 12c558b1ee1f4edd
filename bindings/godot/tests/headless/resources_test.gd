extends "../case.gd"
## Godot's own scenes, libraries and animations play as its AnimationPlayer plays them.

var calls := []


func _exit_tree() -> void:
	for file: String in ["moves.tres", "nod.tres"]:
		DirAccess.remove_absolute("res://assets/" + file)


func shoot(count: int, at: Vector3, tags: Array) -> void:
	calls.append([count, at, tags])


func _track(animation: Animation, type: Animation.TrackType, path: String, keys: Dictionary) -> int:
	var track := animation.add_track(type)
	animation.track_set_path(track, path)
	for time: float in keys:
		animation.track_insert_key(track, time, keys[time])
	return track


func _library(animation: Animation) -> AnimationLibrary:
	var library := AnimationLibrary.new()
	library.add_animation(&"act", animation)
	ResourceSaver.save(library, "res://assets/moves.tres")
	return library


func _nod() -> Animation:
	var animation := Animation.new()
	var keys := {0.0: Quaternion.IDENTITY, 1.0: Quaternion(Vector3.RIGHT, 1.0)}
	_track(animation, Animation.TYPE_ROTATION_3D, "%GeneralSkeleton:neck", keys)
	return animation


func test_an_imported_scene_is_a_source() -> void:
	var reference := mannequin()
	var player: AnimationPlayer = reference.get_node("AnimationPlayer")
	var controller := document("source = 'mannequin.glb.import'\nmax_error = 0")
	equal(controller.get_clips(), player.get_animation_list())
	var animator: KineoAnimator = manual(KineoAnimator.new(), controller, mannequin())
	for clip: StringName in [&"run", &"jump"]:
		player.play(clip)
		player.seek(0.31, true)
		animator.play(clip)
		animator.advance(0.31)
		near(gap_between(skeleton_in(reference), skeleton_in(animator.get_parent())), 0.0, 5e-4)


func test_a_library_and_an_animation_take_the_first_scene_s_skeleton() -> void:
	_library(_nod())
	ResourceSaver.save(_nod(), "res://assets/nod.tres")
	var controller := document("source = ['mannequin.glb.import', 'moves.tres', 'nod.tres']")
	var animator: KineoAnimator = manual(KineoAnimator.new(), controller, mannequin())
	animator.add_animation(&"added", _nod())
	var skeleton := skeleton_in(animator.get_parent())
	for clip: StringName in [&"act", &"nod", &"added"]:
		animator.play(clip)
		animator.advance(0.5)
		near(skeleton.get_bone_pose_rotation(skeleton.find_bone("neck")).get_angle(), 0.5, 0.01)
	document("source = 'moves.tres'")
	logged("a scene that has the skeleton must come before it")


func test_property_tracks_of_every_kind() -> void:
	var animation := Animation.new()
	animation.loop_mode = Animation.LOOP_LINEAR
	_track(animation, Animation.TYPE_VALUE, "Box:modulate", {0.2: Color.RED, 0.6: Color.BLUE})
	_track(
		animation, Animation.TYPE_VALUE, "Box:region_rect", {0.0: Rect2(), 1.0: Rect2(1, 2, 3, 4)}
	)
	_track(animation, Animation.TYPE_POSITION_3D, "Door", {0.0: Vector3.ZERO, 0.9: Vector3.ONE})
	var steps := _track(animation, Animation.TYPE_VALUE, "Box:z_index", {0.0: 1, 0.5: 7})
	animation.value_track_set_update_mode(steps, Animation.UPDATE_DISCRETE)
	var eased := _track(animation, Animation.TYPE_VALUE, "Box:skew", {0.0: 0.0, 1.0: 1.0})
	animation.track_set_key_transition(eased, 0, 2.5)
	var turn := _track(animation, Animation.TYPE_VALUE, "Box:rotation", {0.0: 6.0, 1.0: 0.5})
	animation.track_set_interpolation_type(turn, Animation.INTERPOLATION_LINEAR_ANGLE)
	var curve := _track(animation, Animation.TYPE_BEZIER, "Box:position:x", {})
	animation.bezier_track_insert_key(curve, 0.0, 0.0, Vector2.ZERO, Vector2(0.3, 2.0))
	animation.bezier_track_insert_key(curve, 1.0, 1.0)
	var scenes := [child(self, Node.new(), "Ours"), child(self, Node.new(), "Theirs")]
	var boxes := scenes.map(func(it: Node) -> Node: return child(it, Sprite2D.new(), "Box"))
	var doors := scenes.map(func(it: Node) -> Node: return child(it, Node3D.new(), "Door"))
	var player: AnimationPlayer = child(scenes[1], AnimationPlayer.new(), "Player")
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	player.add_animation_library(&"", _library(animation))
	player.play(&"act")
	player.advance(0.0)
	var controller := document("source = 'moves.tres'\nstates.act = {}")
	var animator: KineoAnimator = manual(KineoAnimator.new(), controller, scenes[0])
	for _step in 9:
		player.advance(0.13)
		animator.advance(0.13)
		check(is_like(boxes[0].modulate, boxes[1].modulate), "the colours agree")
		near(boxes[0].region_rect.end, boxes[1].region_rect.end, 0.01)
		near(doors[0].position, doors[1].position, 0.01)
		equal(boxes[0].z_index, boxes[1].z_index)
		near(boxes[0].skew, boxes[1].skew, 0.01)
		near(angle_difference(boxes[0].rotation, boxes[1].rotation), 0.0, 0.01)
		near(boxes[0].position, boxes[1].position, 0.01)


func test_a_method_track_calls_its_node_with_its_arguments() -> void:
	var animation := Animation.new()
	var arguments := [123456789, Vector3(1, 2, 3), ["a", &"b"]]
	_track(animation, Animation.TYPE_METHOD, ".", {0.5: {method = &"shoot", args = arguments}})
	_track(animation, Animation.TYPE_VALUE, "Box:texture", {0.0: PlaceholderTexture2D.new()})
	_library(animation)
	var controller := document("source = 'moves.tres'\nstates.act = {}")
	check("`Box:texture` is left out" in controller.get_warnings()[0], "it says what it lacks")
	var animator: KineoAnimator = manual(KineoAnimator.new(), controller)
	animator.advance(3.0)
	equal(calls, [arguments])


func test_a_mod_loads_no_resource_and_calls_no_node_of_its_choice() -> void:
	var mod := KineoController.new()
	mod.load_text("format = 1\nsource = 'moves.tres'", "user://mod.kineo")
	logged("only under res://")
	var value := "{ godot_node = '.', godot_arguments = '[1, Vector3(0, 0, 0), []]' }"
	var clip := "{ duration = 1, events = [{ name = 'shoot', time = 0, value = %s }] }" % value
	mod.load_text("format = 1\nstates.act = {}\nclips.act = " + clip, "user://mod.kineo")
	manual(KineoAnimator.new(), mod).advance(0.5)
	equal(calls, [])
