@tool
extends "editor_case.gd"
## A click on a sprite's art selects it, and what makes that work stays out of the scene.

const SPRITE := """
[node name="Sprite" type="KineoSprite2D" %s]
controller = ExtResource("1")
position = Vector2(200, 200)
scale = Vector2(5, 5)
"""


func _click(sprite: KineoSprite2D) -> void:
	EditorInterface.set_main_screen_editor("2D")
	EditorInterface.get_selection().clear()
	await frames(3)
	var base := EditorInterface.get_base_control()
	var view: Control = base.find_children("*", "CanvasItemEditorViewport", true, false)[0]
	var to_view := EditorInterface.get_editor_viewport_2d().global_canvas_transform
	for pressed: bool in [true, false]:
		var click := InputEventMouseButton.new()
		click.button_index = MOUSE_BUTTON_LEFT
		click.pressed = pressed
		click.position = to_view * sprite.to_global(sprite.get_rect().get_center())
		view.gui_input.emit(click)
		await frames(2)
	equal(EditorInterface.get_selection().get_selected_nodes(), [sprite])


func test_a_child_is_picked_before_and_after_a_save() -> void:
	await lay_out("", '[node name="Level" type="Node2D"]' + SPRITE % 'parent="."')
	var sprite: KineoSprite2D = (await open()).get_node("Sprite")
	await _click(sprite)
	equal(save().count("[node"), 2)
	await _click(sprite)
	var copy := sprite.duplicate()
	equal(copy.get_child_count(true), 0)
	copy.free()


func test_the_root_is_picked() -> void:
	await lay_out("", SPRITE % "")
	await _click(await open())
	equal(save().count("[node"), 1)
