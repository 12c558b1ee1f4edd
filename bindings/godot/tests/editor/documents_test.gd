@tool
extends "editor_case.gd"
## A scene keeps its controller and its settings, whatever is done to the document.

const DOCUMENT := """
parameters = { vx = 0.0, haste = 1.0 }
states = { idle = {}, run = { speed = "haste" } }
transitions = [{ from = "idle", to = "run", when = "vx != 0" }]
"""
const NODES := """
[node name="Hero" type="CharacterBody2D"]
[node name="Sprite" type="KineoSprite2D" parent="."]
controller = ExtResource("1")
parameters/haste = 2.5
follow/vx = "velocity.x"
slices/hitbox = NodePath("../Muzzle")
[node name="Muzzle" type="Node2D" parent="."]
"""

var scripts := EditorInterface.get_script_editor()


func _open_text(file := "hero.kineo") -> void:
	EditorInterface.set_main_screen_editor("Script")
	await choose(scripts, "Open...")
	dismissed(scripts, "EditorFileDialog").emit_signal("file_selected", folder.path_join(file))
	await frames(2)


func _type_and_save(old: String, new: String) -> void:
	var code: CodeEdit = scripts.get_current_editor().get_base_editor()
	code.text = code.text.replace(old, new)
	await choose(scripts, "Save")


func _reimport(text: String) -> void:
	write("hero.kineo", text)
	file_system.reimport_files([folder.path_join("hero.kineo")])
	await imported("hero.kineo")


func _check_saved_whole() -> void:
	var saved := save()
	for part: String in [
		"hero.kineo", "= ExtResource", "haste = 2.5", "follow/vx", "slices/hitbox"
	]:
		check(part in saved, "%s is in %s" % [part, saved.left(600)])
	check(not "sub_resource" in saved, "nothing is embedded")


func _move(file: String, into: String) -> void:
	var dock := EditorInterface.get_file_system_dock()
	EditorInterface.select_file(folder.path_join(file))
	await frames(3)
	for tree: Tree in dock.find_children("*", "Tree", true, false):
		if tree.is_visible_in_tree():
			tree.item_mouse_selected.emit(Vector2.ZERO, MOUSE_BUTTON_RIGHT)
	await choose(dock, "Move/Duplicate To...")
	dismissed(dock, "EditorDirDialog").emit_signal("move_pressed", folder.path_join(into))


func test_the_text_is_opened_after_the_scene_and_again() -> void:
	await lay_out(DOCUMENT, NODES)
	await open()
	for _time in 2:
		await _open_text()
		_check_saved_whole()


func test_the_text_is_opened_before_the_scene() -> void:
	await lay_out(DOCUMENT, NODES)
	await _open_text()
	await open()
	_check_saved_whole()


func test_saving_the_text_reaches_the_node() -> void:
	await lay_out(DOCUMENT, NODES)
	var sprite: KineoSprite2D = (await open()).get_node("Sprite")
	await _open_text()
	await _type_and_save("idle = {}", "idle = { clip = 'fall' }")
	await imported("hero.kineo")
	await until(func() -> bool: return sprite.get_status().clip == &"fall", "the node has it")
	_check_saved_whole()


func test_saving_a_document_that_it_extends_reaches_the_node() -> void:
	await lay_out(DOCUMENT, NODES)
	write("base.toml", read("hero.kineo"))
	await _reimport("extend = 'base.toml'")
	var sprite: KineoSprite2D = (await open()).get_node("Sprite")
	await _open_text("base.toml")
	await _type_and_save("idle = {}", "idle = { clip = 'fall' }")
	await imported("hero.kineo")
	await until(func() -> bool: return sprite.get_status().clip == &"fall", "the node has it")


func test_settings_outlast_a_document_that_lacks_them() -> void:
	await lay_out(DOCUMENT, NODES)
	var sprite: KineoSprite2D = (await open()).get_node("Sprite")
	var whole := read("hero.kineo")
	await _reimport("format = 1\nstates.idle.clip = false")
	_check_saved_whole()
	await _reimport(whole)
	equal(sprite.get_parameter(&"haste"), 2.5)


func test_a_setting_with_no_use_is_removed_by_reverting_it() -> void:
	await lay_out(DOCUMENT, NODES)
	var sprite: KineoSprite2D = (await open()).get_node("Sprite")
	await _reimport(read("hero.kineo").replace("haste", "hurry"))
	check(sprite.property_can_revert("parameters/haste"), "it can be reverted")
	sprite.set("parameters/haste", sprite.property_get_revert("parameters/haste"))
	check(not "haste" in save(), "it is gone")


func test_a_scene_is_saved_while_its_document_is_broken() -> void:
	await lay_out(DOCUMENT, NODES)
	var sprite: KineoSprite2D = (await open()).get_node("Sprite")
	var whole := read("hero.kineo")
	await _reimport(whole + "oops = 1")
	logged("unknown key `oops`")
	await warned("unknown key `oops`")
	# Godot has its own words for that.
	messages.assign(messages.filter(func(it: String) -> bool: return not "hero.kineo" in it))
	_check_saved_whole()
	await _reimport(whole)
	equal(sprite.get_parameter(&"haste"), 2.5)


func test_a_document_follows_its_art_and_its_own_move() -> void:
	await lay_out("# 'hero.aseprite' stays\n" + DOCUMENT, NODES)
	await _move("hero.aseprite", "other")
	await imported("hero.kineo")
	check("source = \"other/hero.aseprite\"\n# 'hero.aseprite'" in read("hero.kineo"), "it follows")
	await _move("hero.kineo", "other")
	await imported("other/hero.kineo")
	check('source = "hero.aseprite"' in read("other/hero.kineo"), "it follows again")
	check(&"run" in load(folder.path_join("other/hero.kineo")).get_states(), "it loads")


func test_godot_s_own_resources_and_maps_are_followed_too() -> void:
	await lay_out(DOCUMENT, NODES)
	var library := AnimationLibrary.new()
	library.add_animation(&"wait", Animation.new())
	ResourceSaver.save(library, folder.path_join("moves.tres"))
	write(
		"hero.kineo.import",
		read("hero.kineo.import").replace('normal=""', 'normal="hero.aseprite"')
	)
	await _reimport("format = 1\nsource = ['hero.aseprite', 'moves.tres']\nparameters.idle = 0")
	logged("`idle`")
	await open()
	await warned("`idle`")
	for file: String in ["moves.tres", "hero.aseprite"]:
		await _move(file, "other")
		await imported("hero.kineo")
		logged("`idle`")
	var controller: KineoController = load(folder.path_join("hero.kineo"))
	check("wait" in controller.get_clips() and controller.normal_map != null, "it has both")
	check('normal="other/hero.aseprite"' in read("hero.kineo.import"), "the option follows")


func test_a_document_follows_its_folder_of_images() -> void:
	await lay_out(DOCUMENT, NODES)
	DirAccess.make_dir_absolute(folder.path_join("frames"))
	Image.create(2, 2, false, Image.FORMAT_RGBA8).save_png(folder.path_join("frames/run_1.png"))
	file_system.scan()
	await imported("frames/run_1.png")
	await _reimport("format = 1\nsource = 'frames'")
	await _move("frames/", "other")
	await imported("hero.kineo")
	check('source = "other/frames"' in read("hero.kineo"), "it follows")
	# Godot 4.6 logs this when any folder of imported files is moved, with no addon at work.
	messages.erase('Condition "!unique_ids.has(p_id)" is true.')
