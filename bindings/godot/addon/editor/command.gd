@tool
extends RefCounted
## Runs the `kineo` command that the addon brings along.

const TOOLS := "res://addons/kineo/tools"
## rwxr-xr-x, which Godot's own installer of addons does not keep.
const EXECUTABLE := 493

## Takes the address of the editor's page.
var browse: Callable = OS.shell_open

## By document: the process that serves it, with its pipes and its address.
var _servers := {}


## Opens Kineo's editor on a document.
func edit(document: String) -> void:
	if not document in _servers or not OS.is_process_running(_servers[document].pid):
		var folder := ProjectSettings.globalize_path("res://")
		var file := ProjectSettings.globalize_path(document)
		var program := _program()
		if program.is_empty():
			return
		var server := OS.execute_with_pipe(program, ["edit", file, "--folder", folder, "--no-open"])
		server.address = server.stdio.get_line().strip_edges() if server else ""
		if not server.address.begins_with("http"):
			var cause: String = server.stderr.get_line() if "stderr" in server else program
			push_error("Kineo's editor did not start: " + cause)
			return
		_servers[document] = server
	browse.call(_servers[document].address + "?attach")


## Writes a controller beside some art, and gives its path, or nothing.
func start_controller(art: String) -> String:
	var document := free_path(art.get_basename(), "kineo")
	var arguments := [art, document].map(ProjectSettings.globalize_path)
	var program := _program()
	var said := []
	if program and OS.execute(program, ["init", arguments[0], "-o", arguments[1]], said, true) == 0:
		return document
	push_error("".join(said).strip_edges() if said else "No controller was made for " + art)
	return ""


## Unsaved edits outlast a server.
func close_all() -> void:
	for server: Dictionary in _servers.values():
		if OS.is_process_running(server.pid):
			OS.kill(server.pid)
	_servers.clear()


static func free_path(stem: String, extension: String) -> String:
	var path := "%s.%s" % [stem, extension]
	var number := 1
	while FileAccess.file_exists(path):
		number += 1
		path = "%s_%d.%s" % [stem, number, extension]
	return path


func _program() -> String:
	var system := OS.get_name().to_lower()
	var platform := "%s-%s" % [system, "arm64" if OS.has_feature("arm64") else "x64"]
	var path := TOOLS.path_join(platform).path_join("kineo.exe" if system == "windows" else "kineo")
	if not FileAccess.file_exists(path):
		push_error("The addon lacks %s. Unzip all of it again." % path)
		return ""
	if system != "windows":
		FileAccess.set_unix_permissions(path, EXECUTABLE)
	return ProjectSettings.globalize_path(path)
