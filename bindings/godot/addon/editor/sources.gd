@tool
extends RefCounted
## Knows which files each import read, as Godot follows only the imported file itself.

var _path := EditorInterface.get_editor_paths().get_project_settings_dir().path_join("kineo.cfg")
## A section for each imported file, with the MD5 of each file that it refers to.
var _record := ConfigFile.new()
## By path: the time at which the file had been modified when it was hashed, and its MD5.
var _hashes := {}


func _init() -> void:
	if FileAccess.file_exists(_path):
		_record.load(_path)


func remember(imported: String, files: PackedStringArray) -> void:
	var hashes := {}
	for file in files:
		if file != imported:
			hashes[file] = _hash(file)
	_record.set_value(imported.uri_encode(), "hashes", hashes)
	_record.save(_path)


## The imported files that refer to a file which has changed, appeared or gone since.
func outdated() -> PackedStringArray:
	var found := PackedStringArray()
	for section in _record.get_sections():
		var imported := section.uri_decode()
		if not FileAccess.file_exists(imported):
			_record.erase_section(section)
			continue
		var hashes: Dictionary = _record.get_value(section, "hashes", {})
		var changed := false
		for file: String in hashes:
			changed = changed or hashes[file] != _hash(file)
			# Reported once, even if the file has since been given to another importer.
			hashes[file] = _hash(file)
		if changed:
			found.append(imported)
	return found


func _hash(file: String) -> String:
	if not FileAccess.file_exists(file):
		return ""
	var modified := FileAccess.get_modified_time(file)
	var known: Array = _hashes.get(file, [])
	if known and known[0] == modified:
		return known[1]
	var md5 := FileAccess.get_md5(file)
	# The time is in whole seconds, so a file that is this fresh could change again unseen.
	if Time.get_unix_time_from_system() > modified + 2:
		_hashes[file] = [modified, md5]
	return md5
