@tool
extends "editor_case.gd"
## In the editor: previews that leave no trace, warnings, help, and imports that follow their files.

const SCENE := "res://tests/editor/scene.tscn"


func _open(title: String, screen: String) -> Node:
	EditorInterface.open_scene_from_path(SCENE)
	await frames(3)
	var node := EditorInterface.get_edited_scene_root().get_node(title)
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.set_main_screen_editor(screen)
	await frames(3)
	return node


func _saved() -> String:
	EditorInterface.save_scene()
	return FileAccess.get_file_as_string(SCENE)


func _screenshot(title: String) -> void:
	EditorInterface.get_base_control().queue_redraw()
	await picture(EditorInterface.get_base_control().get_viewport(), title)


## All the text in the editor's controls of a class.
func _texts(kind: String, read: Callable) -> String:
	var controls := EditorInterface.get_base_control().find_children("*", kind, true, false)
	return "\n".join(controls.map(read))


func test_a_sprite_s_preview_plays_and_is_not_saved() -> void:
	var sprite: KineoSprite2D = await _open("Sprite", "2D")
	var shape: CollisionShape2D = sprite.get_node("Hurtbox/Shape")
	var before := _saved()
	check(sprite.get_status().time == 0.0 and not shape.shape, "nothing moves yet")
	check(sprite.get_rect().has_area(), "the first frame shows")
	sprite.preview = true
	sprite.set("parameters/vx", 1.0)
	await until(func() -> bool: return sprite.get_state() == &"run", "it runs")
	check(shape.shape != null, "the shape follows")
	var properties := _texts(
		"EditorProperty", func(it: Node) -> String: return it.get_edited_property()
	)
	for property: String in ["parameters/vx", "follow/grounded", "slices/hitbox"]:
		check(property in properties, property + " is in the inspector")
	EditorInterface.get_inspector().scroll_vertical = 0
	await _screenshot("editor 2D")
	sprite.set("parameters/vx", 0.0)
	equal(_saved(), before)
	sprite.preview = false


func test_a_skeleton_s_preview_plays_and_is_not_saved() -> void:
	var animator: KineoAnimator = await _open("Animator", "3D")
	var skeleton: Skeleton3D = animator.owner.find_children("*", "Skeleton3D")[0]
	var thigh := skeleton.find_bone("left_thigh")
	var rest := skeleton.get_bone_pose_rotation(thigh)
	var before := _saved()
	animator.preview = true
	animator.set("parameters/velocity_z", 4.0)
	var strides := func() -> bool:
		return skeleton.get_bone_pose_rotation(thigh).angle_to(rest) > 0.5
	await until(strides, "it runs")
	await _screenshot("editor 3D")
	animator.set("parameters/velocity_z", 0.0)
	equal(_saved(), before)
	animator.preview = false
	equal(skeleton.get_bone_pose_rotation(thigh), rest)


func test_the_scene_tree_shows_warnings() -> void:
	var sprite: KineoSprite2D = await _open("Sprite", "2D")
	sprite.set("follow/vx", "velocty.x")
	for warning: String in ["Set Controller", "`velocty.x`"]:
		await warned(warning)
	sprite.set("follow/vx", "")


func test_a_controller_follows_its_art() -> void:
	var controller: KineoController = load("res://assets/hero.kineo")
	var before := controller.get_hash()
	var art := FileAccess.get_file_as_bytes("res://assets/hero.aseprite")
	# The first frame's duration follows the file's header and 8 bytes of its own.
	art.encode_u16(128 + 8, art.decode_u16(128 + 8) + 500)
	FileAccess.open("res://assets/hero.aseprite", FileAccess.WRITE).store_buffer(art)
	var duration: float = controller.get_clip_info(&"idle").duration
	EditorInterface.get_resource_filesystem().scan_sources()
	await until(func() -> bool: return controller.get_hash() != before, "it is imported again")
	near(controller.get_clip_info(&"idle").duration, duration + 0.5, 1e-6)


func test_the_classes_have_help() -> void:
	EditorInterface.get_script_editor().goto_help("class_name:KineoSprite2D")
	EditorInterface.set_main_screen_editor("Script")
	var read := func(label: RichTextLabel) -> String: return label.get_parsed_text()
	for words: String in ["the frame's pivot", "shortest path", "A window opens", "In each frame"]:
		await until(func() -> bool: return words in _texts("RichTextLabel", read), words)
	var help := _texts("RichTextLabel", read)
	check(help.find("shortest path") > help.rfind("Method Descriptions"), "it is by its method")
	await _screenshot("editor help")
