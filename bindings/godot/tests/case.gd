@tool
extends Node
## What tests share. Nodes that a test adds below itself are freed after it.

## The errors and the warnings in Godot's log that no test has accounted for.
var messages: Array[String]


func check(holds: bool, what: String) -> void:
	if not holds:
		push_error("not true: " + what)


func equal(found: Variant, expected: Variant) -> void:
	check(found == expected, "%s == %s" % [found, expected])


## For numbers and vectors.
func near(found: Variant, expected: Variant, tolerance: float) -> void:
	var gap: Variant = found - expected
	var size: float = absf(gap) if gap is float else gap.length()
	check(size <= tolerance, "%s is within %s of %s" % [found, tolerance, expected])


## Accounts for one message in the log, which must hold `words`.
func logged(words: String) -> void:
	for message in messages:
		if words in message and not message.begins_with("not true"):
			messages.erase(message)
			return
	check(false, "the log says '%s'" % words)


## The shared test data's folder, or nothing where the suite has said that it is skipped.
func shared() -> String:
	return OS.get_environment("KINEO_SHARED")


## A controller from the rest of a document that lies beside the sample art.
func document(text: String) -> KineoController:
	var controller := KineoController.new()
	controller.load_text("format = 1\n" + text, "res://assets/test.kineo")
	return controller


## Adds a Kineo node that only `advance` updates.
func manual(node: Node, controller: KineoController, parent: Node = self) -> Node:
	node.controller = controller
	node.callback_mode = KineoAnimator.CALLBACK_MODE_MANUAL
	parent.add_child(node)
	return node


func sprite_of(asset: String, parent: Node = self) -> KineoSprite2D:
	return manual(KineoSprite2D.new(), load("res://assets/" + asset), parent)


## Adds a world that only `advance` updates, for the nodes below `parent`.
func shared_world(parent: Node = self) -> KineoWorld:
	var world := KineoWorld.new()
	world.callback_mode = KineoWorld.CALLBACK_MODE_MANUAL
	parent.add_child(world)
	return world


func mannequin(parent: Node = self) -> Node3D:
	return child(parent, load("res://assets/mannequin.glb").instantiate(), "Model")


func skeleton_in(model: Node) -> Skeleton3D:
	return model.find_children("*", "Skeleton3D", true, false)[0]


## The greatest distance between a bone of one skeleton and the same bone of another.
func gap_between(a: Skeleton3D, b: Skeleton3D) -> float:
	var gap := 0.0
	for bone in a.get_bone_count():
		var other := b.get_bone_global_pose(bone).origin
		gap = maxf(gap, a.get_bone_global_pose(bone).origin.distance_to(other))
	return gap


func child(parent: Node, node: Node, title: String) -> Node:
	node.name = title
	parent.add_child(node)
	return node


## Gives a list that fills with the signals of a node, each as its name and its arguments.
func listen(node: Object, signals: Array[String]) -> Array[String]:
	var heard: Array[String] = []
	for title in signals:
		var note := func(
			first: Variant, second: Variant = null, third: Variant = null, fourth: Variant = null
		) -> void:
			var words := [title, first, second, third, fourth].filter(is_given)
			heard.append(" ".join(words))
		node.connect(title, note)
	return heard


func is_given(value: Variant) -> bool:
	return value != null


func frames(count: int) -> void:
	for _frame in count:
		await get_tree().process_frame


## What a viewport shows in the next frame. With a title, it is saved for people to look at.
func picture(viewport: Viewport, title := "") -> Image:
	await frames(1)
	await RenderingServer.frame_post_draw
	var image := viewport.get_texture().get_image()
	if title:
		image.save_png(OS.get_environment("KINEO_SCREENSHOTS").path_join(title + ".png"))
	return image


func is_like(a: Color, b: Color, tolerance := 0.02) -> bool:
	var gap := a - b
	return Vector4(gap.r, gap.g, gap.b, gap.a).length() <= tolerance


func count_pixels(image: Image, color: Color, area: Rect2i, tolerance := 0.02) -> int:
	var count := 0
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			count += int(is_like(image.get_pixel(x, y), color, tolerance))
	return count
