@tool
extends RefCounted
## The editor's command: writes a tree's controller beside its scene, and adds a node to play it.

const Command := preload("../command.gd")
const Conversion := preload("conversion.gd")


static func run(tree: AnimationTree, history: EditorUndoRedoManager) -> void:
	# The button is not to be rebuilt, as a change of the scene has it be, within its own signal.
	await tree.get_tree().process_frame
	var scene := EditorInterface.get_edited_scene_root()
	if not tree.tree_root or not tree.get_parent() or tree == scene or not scene.scene_file_path:
		_tell("Nothing was converted. The tree needs a Tree Root and a parent, in a saved scene.")
		return
	var path := Command.free_path(scene.scene_file_path.get_basename(), "kineo")
	var conversion := Conversion.new()
	var source := _source(tree, path, conversion.notes)
	var file := FileAccess.open(path, FileAccess.WRITE) if source else null
	if not file:
		_tell("Nothing was converted: %s cannot be written." % path.get_base_dir())
		return
	file.store_string(conversion.write(tree, source))
	file.close()
	EditorInterface.get_resource_filesystem().update_file(path)
	EditorInterface.get_resource_filesystem().reimport_files([path])
	var controller: KineoController = load(path) if ResourceLoader.exists(path) else null
	if not controller:
		_tell("%s was written, but has errors. See the Output panel." % path)
		return
	_replace(tree, animator_for(tree, controller, conversion), history)
	var lines := ["%s now plays in a KineoAnimator, and the tree is inactive." % path]
	lines.append("The top of the document lists the parameters that scripts are to set.")
	var left := conversion.notes + Array(controller.get_warnings())
	lines.append("\nNot carried, or changed:" if left else "\nEverything was carried.")
	_tell("\n".join(lines + left))


## A node that does a tree's work from beside it.
static func animator_for(
	tree: AnimationTree, controller: KineoController, conversion: Conversion
) -> KineoAnimator:
	var animator := KineoAnimator.new()
	animator.name = "KineoAnimator"
	animator.controller = controller
	animator.root_node = tree.root_node
	animator.set(&"callback_mode", tree.callback_mode_process)
	for parameter: String in conversion.follows:
		animator.set("follow/" + parameter, conversion.follows[parameter])
	return animator


static func _replace(
	tree: AnimationTree, animator: KineoAnimator, history: EditorUndoRedoManager
) -> void:
	history.create_action("Convert to Kineo", UndoRedo.MERGE_DISABLE, tree)
	history.add_do_property(tree, &"active", false)
	history.add_do_method(tree, &"add_sibling", animator, true)
	history.add_do_property(animator, &"owner", EditorInterface.get_edited_scene_root())
	history.add_do_reference(animator)
	history.add_undo_method(tree.get_parent(), &"remove_child", animator)
	history.add_undo_property(tree, &"active", tree.active)
	history.commit_action()


## The model that all the animations were imported with. Otherwise a new scene that has only the
## skeleton and the libraries, since the tree's own scene will refer to the controller.
static func _source(tree: AnimationTree, document: String, notes: Array[String]) -> String:
	var files := {}
	for title in tree.get_animation_library_list():
		files[tree.get_animation_library(title).resource_path.get_slice("::", 0)] = true
	var model: String = files.keys()[0] if files.size() == 1 else ""
	if FileAccess.file_exists(model + ".import") and load(model) is PackedScene:
		return model + ".import"
	var path := Command.free_path(document.get_basename() + "_clips", "scn")
	var root := Node3D.new()
	root.name = "Clips"
	var player := AnimationPlayer.new()
	for title in tree.get_animation_library_list():
		var library := tree.get_animation_library(title)
		if library.resource_path.is_empty() or "::" in library.resource_path:
			library = library.duplicate(true)
			notes.append("The library `%s` had no file, so %s has a copy of it." % [title, path])
		player.add_animation_library(title, library)
	for node: Node in _skeletons(tree.get_node(tree.root_node)) + [player]:
		root.add_child(node, true)
		node.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	if ResourceSaver.save(scene, path) != OK:
		return ""
	EditorInterface.get_resource_filesystem().update_file(path)
	return path.get_file()


static func _skeletons(root: Node) -> Array:
	var copies := []
	for skeleton: Skeleton3D in root.find_children("*", "Skeleton3D", true, false):
		var copy := Skeleton3D.new()
		copy.name = skeleton.name
		copy.motion_scale = skeleton.motion_scale
		var above: Node = skeleton
		while above is Node3D and above != root and above != skeleton.owner:
			copy.transform = above.transform * copy.transform
			above = above.get_parent()
		for bone in skeleton.get_bone_count():
			copy.add_bone(skeleton.get_bone_name(bone))
		for bone in skeleton.get_bone_count():
			copy.set_bone_parent(bone, skeleton.get_bone_parent(bone))
			copy.set_bone_rest(bone, skeleton.get_bone_rest(bone))
		copies.append(copy)
	return copies


static func _tell(text: String) -> void:
	var dialog := AcceptDialog.new()
	dialog.title = "Convert to Kineo"
	dialog.dialog_text = text
	dialog.dialog_autowrap = true
	dialog.visibility_changed.connect(
		func() -> void:
			if not dialog.visible:
				dialog.queue_free()
	)
	EditorInterface.popup_dialog_centered(dialog, Vector2i(720, 0))
