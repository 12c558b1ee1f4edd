@tool
extends "editor_case.gd"
## Converting a tree, scrubbing, and the ways from Godot to Kineo's own editor.

const SPRITE := """
[node name="Scene" type="Node2D"]
[node name="Sprite" type="KineoSprite2D" parent="."]
controller = ExtResource("1")
[node name="Hurtbox" type="CollisionShape2D" parent="Sprite"]
"""
const TREE := """
[ext_resource type="PackedScene" path="res://assets/mannequin.glb" id="2"]
[sub_resource type="AnimationNodeAnimation" id="run"]
animation = &"run"
[node name="Scene" type="Node3D"]
[node name="Model" parent="." instance=ExtResource("2")]
[node name="Tree" type="AnimationTree" parent="."]
root_node = NodePath("../Model")
tree_root = SubResource("run")
anim_player = NodePath("../Model/AnimationPlayer")
"""
const QUITTER := """
extends Node
func _process(_delta: float) -> void:
	var offers := DirAccess.get_files_at(OS.get_environment("KINEO_GAMES"))
	FileAccess.open("%s/offers.txt", FileAccess.WRITE).store_string(str(offers.size()))
	get_tree().quit()
"""
const NO_EMBEDDING := -1

var dock := EditorInterface.get_file_system_dock()


func _inspect(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)
	await frames(3)


func _convert(tree: AnimationTree) -> KineoAnimator:
	await _inspect(tree)
	for button: Button in EditorInterface.get_inspector().find_children("*", "Button", true, false):
		if button.text == "Convert to Kineo":
			button.pressed.emit()
	await until(func() -> bool: return not tree.active, "it is converted")
	await frames(2)
	await picture(EditorInterface.get_base_control().get_viewport(), "editor conversion")
	var told: AcceptDialog = dismissed(get_tree().root, "AcceptDialog")
	check("now plays in a KineoAnimator" in told.dialog_text, told.dialog_text)
	return tree.get_parent().get_child(tree.get_index() + 1)


## Selects a file in the dock, and gives the list that shows it.
func _select(file: String) -> Tree:
	dock.navigate_to_path(folder.path_join(file))
	await frames(2)
	var has_it := func(it: Tree) -> bool: return it.get_next_selected(null) != null
	return dock.find_children("*", "Tree", true, false).filter(has_it)[0]


func test_a_tree_is_converted_with_one_button() -> void:
	await lay_out("", TREE)
	var scene := await open()
	var tree: AnimationTree = scene.get_node("Tree")
	var animator := await _convert(tree)
	check(
		'source = "res://assets/mannequin.glb.import"' in read("scene.kineo"), read("scene.kineo")
	)
	equal(animator.get_status().clip, &"run")
	check("scene.kineo" in save(), "the scene has the controller")
	tree.active = true
	var player: AnimationPlayer = scene.get_node("Model/AnimationPlayer")
	var own := AnimationLibrary.new()
	own.add_animation(&"rest", Animation.new())
	player.add_animation_library(&"own", own)
	await frames(2)
	animator = await _convert(tree)
	check("own/rest" in animator.controller.get_clips(), "it has the scene's own library")
	equal(animator.controller.get_humanoid().hips, "hips")
	save()


func test_the_scrubber_shows_a_moment_and_leaves_no_trace() -> void:
	await lay_out("states = { idle = {}, run = { host_only = true } }", SPRITE)
	var sprite: KineoSprite2D = (await open()).get_node("Sprite")
	var before := save()
	await _inspect(sprite)
	var scrubber := EditorInterface.get_inspector().find_child("KineoScrubber", true, false)
	var choice: OptionButton = scrubber.get_child(0)
	var slider: HSlider = scrubber.find_children("*", "HSlider", true, false)[0]
	for title: String in ["run", "attack"]:
		var is_it := func(index: int) -> bool: return choice.get_item_text(index) == title
		choice.selected = range(choice.item_count).filter(is_it)[0]
		choice.item_selected.emit(choice.selected)
		slider.value = 0.6
		await frames(3)
		equal(sprite.get_status().clip, StringName(title))
		near(sprite.get_status().normalized_time, 0.6, 1e-3)
		check(sprite.get_node("Hurtbox").shape != null, "the shape follows")
	await picture(EditorInterface.get_base_control().get_viewport(), "editor scrubber")
	var history := EditorInterface.get_editor_undo_redo()
	check(
		not history.get_history_undo_redo(history.get_object_history_id(sprite)).has_undo(),
		"no edit"
	)
	equal(save(), before)
	await _inspect(sprite.get_parent())
	check(sprite.get_state() == &"idle" and not sprite.get_node("Hurtbox").shape, "it is put back")


func test_art_s_menu_starts_a_controller_and_a_double_click_edits_it() -> void:
	await lay_out("", SPRITE)
	var list := await _select("hero.aseprite")
	list.item_mouse_selected.emit(Vector2(20, 20), MOUSE_BUTTON_RIGHT)
	await choose(dock, "New Kineo controller")
	await imported("hero_2.kineo")
	check("run" in load(folder.path_join("hero_2.kineo")).get_states(), "it has the usual states")
	var addresses := []
	var is_addon := func(it: Node) -> bool: return it.get(&"command") != null
	var plugin := get_tree().root.find_children("*", "KineoEditorPlugin", true, false)[0]
	var command: RefCounted = plugin.get_children().filter(is_addon)[0].command
	command.browse = func(address: String) -> void: addresses.append(address)
	for _click in 2:
		(await _select("hero_2.kineo")).item_activated.emit()
	equal(addresses, [addresses[0], addresses[0]])
	check(addresses[0].begins_with("http://127.0.0.1:"), addresses[0])
	var request: HTTPRequest = child(self, HTTPRequest.new(), "Request")
	request.request(addresses[0])
	var answer: Array = await request.request_completed
	check(answer[1] == 200 and "<script" in answer[3].get_string_from_utf8(), "the page is served")
	command.close_all()


func test_a_game_that_is_run_offers_itself() -> void:
	await lay_out("", SPRITE)
	OS.set_environment("KINEO_GAMES", ProjectSettings.globalize_path(folder.path_join("other")))
	write("quitter.gd", QUITTER % folder)
	var script := '[ext_resource type="Script" path="%s/quitter.gd" id="2"]' % folder
	write(
		"scene.tscn",
		read("scene.tscn").replace(SPRITE, script + SPRITE + 'script = ExtResource("2")')
	)
	var settings := EditorInterface.get_editor_settings()
	settings.set_setting("run/window_placement/game_embed_mode", NO_EMBEDDING)
	ProjectSettings.set_setting("editor/run/main_run_args", "--headless")
	await ProjectSettings.settings_changed
	await frames(2)
	EditorInterface.play_custom_scene(folder.path_join("scene.tscn"))
	await until(func() -> bool: return not EditorInterface.is_playing_scene(), "it ends")
	equal(read("offers.txt"), "1")
