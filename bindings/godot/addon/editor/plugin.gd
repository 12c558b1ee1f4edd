@tool
extends Node
## The editor's side of the addon. The library makes it a child of its own [EditorPlugin], so there
## is nothing to enable in the project's settings.

const Importer := preload("importer.gd")
const AsepriteImporter := preload("aseprite_importer.gd")
const ControllerImporter := preload("controller_importer.gd")
const Sources := preload("sources.gd")

var _sources := Sources.new()
var _importers: Array[Importer] = [AsepriteImporter.new(), ControllerImporter.new()]
var _file_system := EditorInterface.get_resource_filesystem()
var _reimporting := false


func _enter_tree() -> void:
	for importer in _importers:
		importer.sources = _sources
		(get_parent() as EditorPlugin).add_import_plugin(importer)
	# This comes after every scan, whether or not Godot itself found a change.
	_file_system.sources_changed.connect(_reimport_outdated.unbind(1))
	EditorInterface.get_inspector().property_edited.connect(_update_warnings.unbind(1))


func _exit_tree() -> void:
	for importer in _importers:
		(get_parent() as EditorPlugin).remove_import_plugin(importer)


func _update_warnings() -> void:
	var edited := EditorInterface.get_inspector().get_edited_object()
	if edited is KineoSprite2D or edited is KineoAnimator or edited is KineoCrowd2D:
		edited.update_configuration_warnings()


func _reimport_outdated() -> void:
	if _reimporting:
		return
	var outdated := _sources.outdated()
	if outdated:
		_reimporting = true
		_file_system.reimport_files(outdated)
		_reimporting = false
