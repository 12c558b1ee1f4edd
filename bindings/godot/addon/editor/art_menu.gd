@tool
extends EditorContextMenuPlugin
## Offers a new controller in the FileSystem dock's menu for art.

const Command := preload("command.gd")

var _command: Command
var _extensions: PackedStringArray


func install(plugin: EditorPlugin, command: Command, extensions: PackedStringArray) -> void:
	_command = command
	_extensions = extensions
	plugin.add_context_menu_plugin(CONTEXT_SLOT_FILESYSTEM, self)


func _popup_menu(paths: PackedStringArray) -> void:
	if paths.size() == 1 and paths[0].get_extension().to_lower() in _extensions:
		add_context_menu_item("New Kineo controller", _start)


func _start(paths: PackedStringArray) -> void:
	var document := _command.start_controller(paths[0])
	if document:
		EditorInterface.get_resource_filesystem().update_file(document)
		EditorInterface.get_resource_filesystem().reimport_files([document])
		EditorInterface.select_file(document)
