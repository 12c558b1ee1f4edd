@tool
extends "../case.gd"
## Works the editor as its user does. Each test has a folder of its own, with a scene and its art.

const PATIENCE_MSEC := 40_000

var folder: String
var file_system := EditorInterface.get_resource_filesystem()
var _imported := []


func _ready() -> void:
	file_system.resources_reimported.connect(
		func(paths: PackedStringArray) -> void: _imported.append_array(paths)
	)


## The editor imports and makes its help on other threads, so no number of frames is enough.
func until(holds: Callable, what: String) -> void:
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	while Time.get_ticks_msec() < deadline:
		if holds.call():
			return
		await frames(1)
	check(false, what)


func write(file: String, text: String) -> void:
	FileAccess.open(folder.path_join(file), FileAccess.WRITE).store_string(text)


func read(file: String) -> String:
	return FileAccess.get_file_as_string(folder.path_join(file))


## Makes the folder, with `hero.aseprite`, `hero.kineo` and `scene.tscn`. `nodes` is the scene's
## text, in which `ExtResource("1")` is the controller.
func lay_out(rest_of_document: String, nodes: String) -> void:
	folder = "res://work_%d" % Time.get_ticks_usec()
	DirAccess.make_dir_recursive_absolute(folder.path_join("other"))
	DirAccess.copy_absolute("res://assets/hero.aseprite", folder.path_join("hero.aseprite"))
	write("hero.kineo", "format = 1\nsource = 'hero.aseprite'\n" + rest_of_document)
	var controller := '[ext_resource type="KineoController" path="%s/hero.kineo" id="1"]' % folder
	write("scene.tscn", "[gd_scene format=3]\n%s\n%s" % [controller, nodes])
	await until(_look_for_folder, "the folder is found")
	await imported("hero.kineo")


## A full scan would free the tree of files, which Godot may still be reading to make its help. The
## other kind goes by folders' times, in whole seconds, so this keeps changing the one above.
func _look_for_folder() -> bool:
	if file_system.is_scanning():
		return false
	if file_system.get_filesystem_path(folder):
		return true
	DirAccess.make_dir_absolute("res://.touch")
	DirAccess.remove_absolute("res://.touch")
	file_system.scan_sources()
	return false


## Waits until a file's import has ended, and the scan that led to it. Frames go by within both.
func imported(file: String) -> void:
	var path := folder.path_join(file)
	await until(func() -> bool: return path in _imported, file + " is imported")
	_imported.clear()
	var progress := get_tree().root.find_children("*", "ProgressDialog", true, false)
	await frames(2)
	await until(
		func() -> bool: return not file_system.is_scanning() and not progress.any(_is_visible),
		"the scan ends"
	)


func open(path := folder.path_join("scene.tscn")) -> Node:
	EditorInterface.open_scene_from_path(path)
	await frames(3)
	return EditorInterface.get_edited_scene_root()


## Saves the scene, and gives the file's text.
func save() -> String:
	var path := EditorInterface.get_edited_scene_root().scene_file_path
	EditorInterface.save_scene_as(path, false)
	return FileAccess.get_file_as_string(path)


## Waits until a node's warning in the Scene dock holds `words`.
func warned(words: String) -> void:
	var shows := func(tree: Tree) -> bool:
		var item := tree.get_root()
		while item:
			for button in item.get_button_count(0):
				if words in item.get_button_tooltip_text(0, button):
					return true
			item = item.get_next_in_tree()
		return false
	var trees := EditorInterface.get_base_control().find_children("*", "Tree", true, false)
	await until(func() -> bool: return trees.any(shows), "a node warns of " + words)


## Chooses an item in the open menu below `within`, or else in the first that has it.
func choose(within: Node, item: String) -> void:
	var menus := within.find_children("*", "PopupMenu", true, false)
	for menu: PopupMenu in menus.filter(_is_visible) + menus:
		for index in menu.item_count:
			if menu.get_item_text(index) == item:
				menu.hide()
				menu.id_pressed.emit(menu.get_item_id(index))
				await frames(2)
				return
	check(false, "a menu has " + item)


func _is_visible(node: Node) -> bool:
	return node.get(&"visible")


## Closes the dialog of a class that is open below `within`, and gives it.
func dismissed(within: Node, kind: String) -> Window:
	var dialog: Window = within.find_children("*", kind, true, false).filter(_is_visible)[0]
	dialog.hide()
	return dialog
