extends "../case.gd"
## A KineoCrowd3D draws what real skeletons do.

const SIZE := Vector2i(320, 200)
const BACK := Color(0.1, 0.1, 0.3)


func _stage(distance: float) -> SubViewport:
	var viewport: SubViewport = child(self, SubViewport.new(), "Viewport")
	viewport.size = SIZE
	viewport.own_world_3d = true
	viewport.mesh_lod_threshold = 0.0
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var camera: Camera3D = child(viewport, Camera3D.new(), "Camera")
	camera.position = Vector3(0, 0.45, 1) * distance
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = BACK
	child(viewport, DirectionalLight3D.new(), "Sun").rotation = Vector3(-0.6, 0.5, 0)
	return viewport


func _compare(model: PackedScene, controller: KineoController, clips: Array, size: float) -> void:
	var stages := [_stage(size), _stage(size)]
	var crowd: KineoCrowd3D = manual(KineoCrowd3D.new(), controller, stages[0])
	crowd.model = model
	var gone := crowd.add_member(Transform3D.IDENTITY)
	for index in clips.size():
		var place := Transform3D(
			Basis(Vector3.UP, index + 0.5), Vector3((index - 1) * size * 0.6, 0, 0)
		)
		crowd.add_member(place, clips[index])
		var real: Node3D = child(stages[1], model.instantiate(), "Real")
		real.transform = place
		var animator: KineoAnimator = manual(KineoAnimator.new(), controller, real)
		animator.play(clips[index])
		animator.advance(0.3)
	crowd.remove_member(gone)
	crowd.advance(0.3)
	await frames(2)
	var ours := await picture(stages[0], "crowd of " + clips[0])
	var theirs := await picture(stages[1], "skeletons of " + clips[0])
	var drawn := 0
	var wrong := 0
	for y in SIZE.y:
		for x in SIZE.x:
			drawn += int(not is_like(theirs.get_pixel(x, y), theirs.get_pixel(0, 0)))
			wrong += int(not is_like(ours.get_pixel(x, y), theirs.get_pixel(x, y), 0.06))
	check(drawn > 1500 and wrong < drawn / 50.0, "%d of %d pixels differ" % [wrong, drawn])


func _compare_file(file: String, clips: Array, size: float) -> void:
	var path := shared().path_join("corpus/skeletal").path_join(file)
	var gltf := GLTFDocument.new()
	var state := GLTFState.new()
	gltf.append_from_file(path, state)
	var root := gltf.generate_scene(state)
	var model := PackedScene.new()
	model.pack(root)
	root.free()
	var controller := KineoController.new()
	controller.load_file(path)
	await _compare(model, controller, clips, size)


func test_the_mannequin_from_its_file_and_from_its_import() -> void:
	for source: String in ["mannequin.glb", "mannequin.glb.import"]:
		var controller := document("source = '%s'" % source)
		await _compare(load("res://assets/mannequin.glb"), controller, ["wave", "run", "jump"], 2.0)


func test_a_textured_fox_and_a_knight_with_things_in_his_hands() -> void:
	if shared():
		await _compare_file("khronos/Fox.glb", ["Run", "Walk", "Survey"], 150.0)
		await _compare_file("kaykit/Knight.glb", ["Cheer", "Running_A", "Block"], 3.0)
