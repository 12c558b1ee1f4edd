extends SceneTree
## Prints the nanoseconds that one frame of the engine takes for each character of a crowd.
##
##   godot --headless --fixed-fps 60 --script nodes.gd -- WORK COUNT [FOX]

const WARM_FRAMES := 20
const FRAMES := 20
const BATCHES := 5
const SPRITE_FRAMES := 8
const SPRITE_FPS := 12
const SPRITE_SIZE := 32

const FOX := """
format = 1
source = '%s'
parameters.speed = 0.0
states.move.blend = { by = 'speed', points = [{ clip = 'Walk', at = 0 }, { clip = 'Run', at = 1 }] }
"""
const SPRITE := """
format = 1
clips.run = { grid = { size = [%d, %d], count = %d, columns = %d }, fps = %d }
states.run = {}
"""

var _arguments := OS.get_cmdline_user_args()
var _count := int(_arguments[1])
var _random := RandomNumberGenerator.new()


func _initialize() -> void:
	await process_frame
	_random.seed = 1
	call("_add_" + _arguments[0])
	await _run(WARM_FRAMES)
	var best := INF
	for _batch in BATCHES:
		var start := Time.get_ticks_usec()
		await _run(FRAMES)
		best = minf(best, Time.get_ticks_usec() - start)
	print(best * 1000.0 / FRAMES / _count)
	quit()


func _run(frames: int) -> void:
	for _frame in frames:
		await process_frame


func _fox() -> PackedScene:
	var gltf := GLTFDocument.new()
	var state := GLTFState.new()
	gltf.append_from_file(_arguments[2], state)
	var original := gltf.generate_scene(state)
	var player: AnimationPlayer = original.get_node("AnimationPlayer")
	for clip in player.get_animation_list():
		player.get_animation(clip).loop_mode = Animation.LOOP_LINEAR
	var scene := PackedScene.new()
	scene.pack(original)
	original.free()
	return scene


func _fox_controller() -> KineoController:
	var controller := KineoController.new()
	controller.load_text(FOX % _arguments[2])
	return controller


func _foxes() -> Array[Node]:
	var scene := _fox()
	var foxes: Array[Node] = []
	for _index in _count:
		foxes.append(scene.instantiate())
		root.add_child(foxes[-1])
	return foxes


func _add_animation_trees() -> void:
	var blend := AnimationNodeBlendSpace1D.new()
	for clip: String in ["Walk", "Run"]:
		var point := AnimationNodeAnimation.new()
		point.animation = clip
		blend.add_blend_point(point, blend.get_blend_point_count())
	for fox in _foxes():
		var tree := AnimationTree.new()
		tree.tree_root = blend
		tree.anim_player = ^"../AnimationPlayer"
		fox.add_child(tree)
		tree.set("parameters/blend_position", _random.randf_range(0.1, 0.9))
		tree.advance(_random.randf())


func _add_kineo_animators() -> void:
	var controller := _fox_controller()
	for fox in _foxes():
		var animator := KineoAnimator.new()
		animator.controller = controller
		fox.add_child(animator)
		animator.set_parameter(&"speed", _random.randf_range(0.1, 0.9))
		animator.advance(_random.randf())


func _add_kineo_world() -> void:
	_add_kineo_animators()
	root.add_child(KineoWorld.new())


func _add_kineo_crowd_3d() -> void:
	var crowd := KineoCrowd3D.new()
	crowd.controller = _fox_controller()
	crowd.model = _fox()
	root.add_child(crowd)
	for index in _count:
		var member := crowd.add_member(Transform3D(Basis.IDENTITY, Vector3(index, 0, 0)))
		crowd.set_parameter(member, &"speed", _random.randf_range(0.1, 0.9))
		crowd.seek(member, _random.randf() * 0.5)


func _sheet() -> Texture2D:
	var image := Image.create(SPRITE_SIZE * SPRITE_FRAMES, SPRITE_SIZE, false, Image.FORMAT_RGBA8)
	return ImageTexture.create_from_image(image)


func _add_animated_sprites() -> void:
	var frames := SpriteFrames.new()
	var sheet := _sheet()
	frames.set_animation_speed(&"default", SPRITE_FPS)
	for index in SPRITE_FRAMES:
		var cell := AtlasTexture.new()
		cell.atlas = sheet
		cell.region = Rect2(index * SPRITE_SIZE, 0, SPRITE_SIZE, SPRITE_SIZE)
		frames.add_frame(&"default", cell)
	for _index in _count:
		var sprite := AnimatedSprite2D.new()
		sprite.sprite_frames = frames
		root.add_child(sprite)
		sprite.play()
		sprite.set_frame_and_progress(_random.randi() % SPRITE_FRAMES, _random.randf())


func _add_kineo_crowd() -> void:
	var controller := KineoController.new()
	controller.load_text(
		SPRITE % [SPRITE_SIZE, SPRITE_SIZE, SPRITE_FRAMES, SPRITE_FRAMES, SPRITE_FPS]
	)
	var crowd := KineoCrowd2D.new()
	crowd.controller = controller
	crowd.texture = _sheet()
	root.add_child(crowd)
	for _index in _count:
		crowd.seek(crowd.add_member(Vector2.ZERO), _random.randf() * SPRITE_FRAMES / SPRITE_FPS)
