@tool
extends Node
## The editor's side of the addon. The library makes it a child of its own [EditorPlugin], so there
## is nothing to enable in the project's settings.

const Importer := preload("importer.gd")
const AsepriteImporter := preload("aseprite_importer.gd")
const AtlasImporter := preload("atlas_importer.gd")
const BakedImporter := preload("baked_importer.gd")
const ClipsImporter := preload("clips_importer.gd")
const Command := preload("command.gd")
const ControllerImporter := preload("controller_importer.gd")
const Handle := preload("handle.gd")
const Inspector := preload("inspector.gd")
const References := preload("references.gd")
const Sources := preload("sources.gd")

var command := Command.new()

var _inspector := Inspector.new()
var _menu: RefCounted
var _sources := Sources.new()
var _importers: Array[Importer] = [
	AsepriteImporter.new(),
	AtlasImporter.new(),
	BakedImporter.new(),
	ClipsImporter.new(),
	ControllerImporter.new(),
]
var _file_system := EditorInterface.get_resource_filesystem()
var _reimporting := false
var _may_be_outdated := false
var _progress_dialogs: Array[Node] = []
## The new paths of the files that the FileSystem dock is moving, by their old ones.
var _moves := {}


func _enter_tree() -> void:
	var plugin: EditorPlugin = get_parent()
	var sprites: PackedStringArray = plugin.call(&"get_art_extensions", false)
	var models: PackedStringArray = plugin.call(&"get_art_extensions", true)
	for importer in _importers:
		importer.sources = _sources
		importer.aseprite_extensions = plugin.call(&"get_aseprite_extensions")
		importer.sprite_extensions = sprites
		importer.model_extensions = models
		plugin.add_import_plugin(importer)
	_inspector.command = command
	_inspector.history = plugin.get_undo_redo()
	plugin.add_inspector_plugin(_inspector)
	# Godot 4.3 has no way to add to the dock's menu, and cannot parse the script.
	if plugin.has_method(&"add_context_menu_plugin"):
		_menu = load(get_script().resource_path.get_base_dir().path_join("art_menu.gd")).new()
		_menu.call(&"install", plugin, command, sprites + models)
	for kind: String in ["Tree", "ItemList"]:
		for list in EditorInterface.get_file_system_dock().find_children("*", kind, true, false):
			list.connect(&"item_activated", _open_controller)
	# This comes after every scan, whether or not Godot itself found a change.
	_file_system.sources_changed.connect(_reimport_outdated.unbind(1))
	_file_system.filesystem_changed.connect(_notice_changes)
	_file_system.resources_reimported.connect(_update_all_warnings.unbind(1))
	EditorInterface.get_file_system_dock().files_moved.connect(_notice_move)
	EditorInterface.get_file_system_dock().folder_moved.connect(_notice_move)
	EditorInterface.get_inspector().property_edited.connect(_update_warnings.unbind(1))
	EditorInterface.get_selection().selection_changed.connect(_select_owners_of_handles)
	get_tree().node_added.connect(_notice_node)


func _exit_tree() -> void:
	for importer in _importers:
		(get_parent() as EditorPlugin).remove_import_plugin(importer)
	(get_parent() as EditorPlugin).remove_inspector_plugin(_inspector)
	if _menu:
		get_parent().call(&"remove_context_menu_plugin", _menu)
	command.close_all()


func _process(_delta: float) -> void:
	# Opening a text that already has its tab takes the path again, and there is no signal for that.
	get_parent().call(&"reclaim_paths")
	if _may_be_outdated and not _is_editor_busy():
		_may_be_outdated = false
		if _sources.has_outdated():
			_file_system.scan_sources()


## The dock has no signal for a double click, and gives no plugin a file that failed to import.
func _open_controller(_index := 0) -> void:
	for path in EditorInterface.get_selected_paths():
		if path.get_extension() == "kineo":
			command.edit(path)


## Frames go by during an import, and only its dialog tells that no other can start.
func _is_editor_busy() -> bool:
	if _progress_dialogs.is_empty():
		_progress_dialogs = get_tree().root.find_children("*", "ProgressDialog", true, false)
	return _reimporting or _progress_dialogs.any(func(it: Node) -> bool: return it.get(&"visible"))


func _notice_node(node: Node) -> void:
	if node is ScriptEditorBase:
		_part_texts_from_controllers()
	else:
		get_parent().call(&"restore_copy", node)
	if node is KineoSprite2D and not node.draw.is_connected(_add_handle):
		node.draw.connect(_add_handle.bind(node), CONNECT_DEFERRED | CONNECT_ONE_SHOT)


func _add_handle(sprite: Variant) -> void:
	var is_handle := func(it: Node) -> bool: return it is Handle and it.sprite
	if is_instance_valid(sprite) and not sprite.get_children(true).any(is_handle):
		var handle := Handle.new()
		handle.sprite = sprite
		sprite.add_child(handle, false, INTERNAL_MODE_BACK)


## Where the sprite is the scene's root or an editable instance, Godot selects the handle itself.
func _select_owners_of_handles() -> void:
	var selection := EditorInterface.get_selection()
	for node in selection.get_selected_nodes():
		if node is Handle:
			selection.remove_node(node)
			selection.add_node(node.get_parent())


## The Script screen's text goes on knowing its file, but loading that path gives the controller.
func _part_texts_from_controllers() -> void:
	for path in _sources.imported_files():
		var cached := load(path) if ResourceLoader.has_cached(path) else null
		if cached and cached.is_class("TextFile"):
			# Before Godot 4.4, only another spelling of the path keeps it out of the cache.
			cached.resource_path = ProjectSettings.globalize_path(path)
			if cached.has_method(&"set_path_cache"):
				cached.resource_path = ""
				cached.call(&"set_path_cache", path)
	get_parent().call(&"reclaim_paths")


## Godot's scans pass over a file that the editor itself has saved.
func _notice_changes() -> void:
	_part_texts_from_controllers()
	_may_be_outdated = true


func _notice_move(from: String, to: String) -> void:
	if _moves.is_empty():
		_follow_moves.call_deferred()
	_moves[from.trim_suffix("/")] = to.trim_suffix("/")
	_moves[from + ".import"] = to + ".import"


func _follow_moves() -> void:
	References.follow(_moves, _sources.files_read(), get_parent().call(&"get_text_extensions"))
	_sources.move(_moves)
	_moves = {}
	_notice_changes()


func _update_warnings() -> void:
	var edited := EditorInterface.get_inspector().get_edited_object()
	if edited is Node and edited.get_class().begins_with("Kineo"):
		edited.update_configuration_warnings()


## An import that fails changes no resource, so nothing else tells its nodes.
func _update_all_warnings() -> void:
	var scene := EditorInterface.get_edited_scene_root()
	for node: Node in scene.find_children("*") + [scene] if scene else []:
		if node.get_class().begins_with("Kineo"):
			node.update_configuration_warnings()


func _reimport_outdated() -> void:
	if _is_editor_busy():
		_may_be_outdated = true
		return
	var outdated := _sources.take_outdated()
	if outdated:
		_reimporting = true
		_file_system.reimport_files(outdated)
		_reimporting = false
