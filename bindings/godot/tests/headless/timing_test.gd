extends "../case.gd"
## What a node writes arrives in its own frame, at a time when the engine takes it.

const RUN := "source = 'mannequin.glb'\nstates.run = {}"
const SLIDE := """
states.slide = {}
clips.slide.duration = 10
clips.slide.properties."Box:position:x".keys = [{ time = 0, value = 0 }, { time = 10, value = 10 }]
"""
const COUNTER := """
source = "hero.aseprite"
parameters.hit = { trigger = true }
states = { idle = {}, run = {} }
transitions = [{ from = "idle", to = "run", when = "hit" }]
clips.run.windows = [{ name = "hitbox", fractions = [0.0, 1.0] }]
clips.run.boxes = [{ name = "hitbox", rect = [0, 0, 8, 8] }]
clips.run.properties."Guard/Shape:disabled".keys = [{ time = 0, value = true }]
"""


func _exit_tree() -> void:
	Engine.physics_ticks_per_second = 60
	get_tree().physics_interpolation = false


func _animate(parent: Node, text: String, mode: int) -> KineoAnimator:
	var animator: KineoAnimator = manual(KineoAnimator.new(), document(text), parent)
	animator.set("callback_mode", mode)
	return animator


func _skeleton() -> Skeleton3D:
	var model := child(self, preload("res://assets/mannequin.glb").instantiate(), "Model")
	return model.find_children("*", "Skeleton3D")[0]


## Timers run after all processing and its deferred calls.
func _end_of_frame() -> void:
	await frames(1)
	await get_tree().create_timer(0.0).timeout


func _disc(title: String) -> Area2D:
	var area := Area2D.new()
	var shape: CollisionShape2D = child(area, CollisionShape2D.new(), "Shape")
	shape.shape = CircleShape2D.new()
	shape.shape.radius = 200.0
	return child(self, area, title)


func test_an_attachment_is_on_its_bone_when_the_frame_is_drawn() -> void:
	Engine.physics_ticks_per_second = 25
	for mode: int in [KineoAnimator.CALLBACK_MODE_IDLE, KineoAnimator.CALLBACK_MODE_PHYSICS]:
		var skeleton := _skeleton()
		var attachment := BoneAttachment3D.new()
		attachment.bone_name = "root"
		skeleton.add_child(attachment)
		_animate(skeleton.owner, RUN, mode)
		await frames(6)
		for _frame in 12:
			await _end_of_frame()
			var drawn := attachment.position
			near(drawn, skeleton.get_bone_pose_position(attachment.bone_idx), 1e-5)
			check(drawn.z > 0.0, "it runs")


func test_physics_interpolation_is_not_done_twice() -> void:
	Engine.physics_ticks_per_second = 25
	get_tree().physics_interpolation = true
	var box: Node3D = child(self, MeshInstance3D.new(), "Box")
	_animate(self, SLIDE, KineoAnimator.CALLBACK_MODE_PHYSICS)
	var places: Array[float] = []
	for _frame in 30:
		await _end_of_frame()
		places.append(box.get_global_transform_interpolated().origin.x)
	for index in range(15, 30):
		near(places[index] - places[index - 1], 1.0 / 60, 1e-3)


func test_a_hit_is_answered_while_contacts_are_reported() -> void:
	var sprite: KineoSprite2D = manual(KineoSprite2D.new(), document(COUNTER))
	var hitbox: Area2D = child(sprite, Area2D.new(), "Hitbox")
	child(hitbox, CollisionShape2D.new(), "Shape")
	var guard := _disc("Guard")
	sprite.advance(0.0)
	await frames(3)
	guard.area_entered.connect(
		func(area: Area2D) -> void:
			if area.name == &"Enemy":
				sprite.set_trigger(&"hit")
				sprite.advance(0.0)
	)
	var enemy := _disc("Enemy")
	await frames(6)
	check(hitbox.overlaps_area(enemy) and not guard.overlaps_area(enemy), "both shapes changed")


func test_a_step_in_a_physics_tick_changes_shapes_at_once() -> void:
	var sprite: KineoSprite2D = manual(KineoSprite2D.new(), document(COUNTER))
	var guard := _disc("Guard")
	await frames(2)
	await get_tree().physics_frame
	sprite.set_trigger(&"hit")
	sprite.advance(0.0)
	check(guard.get_node("Shape").disabled, "it is written")


func test_bones_come_back_after_a_cutscene() -> void:
	var holds: Array[Callable] = [
		func(it: Node, on: bool) -> void: it.process_mode = PROCESS_MODE_DISABLED * int(on),
		func(it: Node, on: bool) -> void: it.paused = on,
		func(it: Node, on: bool) -> void: it.time_scale = float(not on),
		func(it: Node, on: bool) -> void: it.callback_mode = 2 if on else 1,
	]
	for hold in holds:
		var skeletons: Array[Skeleton3D] = [_skeleton(), _skeleton()]
		var animators := skeletons.map(func(it: Node) -> Node: return _animate(it.owner, RUN, 1))
		await frames(2)
		for on: bool in [true, false]:
			for animator: Node in animators:
				hold.call(animator, on)
			await frames(2)
			for bone in skeletons[0].get_bone_count() if on else 0:
				skeletons[0].set_bone_pose_rotation(bone, Quaternion(Vector3.RIGHT, 1.0))
		for bone in skeletons[0].get_bone_count():
			equal(skeletons[0].get_bone_pose(bone), skeletons[1].get_bone_pose(bone))


func test_a_script_keeps_a_bone_that_no_clip_moves() -> void:
	var skeleton := _skeleton()
	_animate(skeleton.owner, RUN, KineoAnimator.CALLBACK_MODE_IDLE)
	await frames(2)
	skeleton.set_bone_pose_scale(skeleton.find_bone("head"), Vector3.ONE * 2)
	await frames(2)
	equal(skeleton.get_bone_pose_scale(skeleton.find_bone("head")), Vector3.ONE * 2)
