@tool
extends RefCounted
## Knows which files each import read, as Godot follows only the imported file itself.

## As deep as Kineo looks for images.
const FOLDER_NESTING := 8
const RESOURCES: Array[String] = ["tscn", "scn", "tres", "res"]

var _path := EditorInterface.get_editor_paths().get_project_settings_dir().path_join("kineo.cfg")
## A section for each imported file, with the MD5 of that file and of each that it refers to.
var _record := ConfigFile.new()
## By path: the time at which the file had been modified when it was hashed, and its MD5.
var _hashes := {}


func _init() -> void:
	if FileAccess.file_exists(_path):
		_record.load(_path)


func remember(imported: String, files: PackedStringArray) -> void:
	var hashes := {imported: _hash(imported)}
	for file in files:
		_add(file, hashes)
	_record.set_value(imported.uri_encode(), "hashes", hashes)
	_record.save(_path)


func imported_files() -> PackedStringArray:
	return Array(_record.get_sections()).map(func(it: String) -> String: return it.uri_decode())


## Every file that an import read, as the keys of a dictionary.
func files_read() -> Dictionary:
	var files := {}
	for imported in imported_files():
		files.merge(_recorded(imported))
	return files


## Takes new paths by the old. What an import read keeps its old path, so that it is made again.
func move(moves: Dictionary) -> void:
	for imported in imported_files():
		if imported in moves:
			_record.set_value(moves[imported].uri_encode(), "hashes", _recorded(imported))
			_record.erase_section(imported.uri_encode())
	_record.save(_path)


func has_outdated() -> bool:
	return Array(imported_files()).any(_is_outdated)


## The imported files for which a file has changed, appeared or gone since. Each is given once, even
## if it has since been handed to another importer.
func take_outdated() -> PackedStringArray:
	var found := PackedStringArray()
	for imported in imported_files():
		if not FileAccess.file_exists(imported):
			_record.erase_section(imported.uri_encode())
		elif _is_outdated(imported):
			found.append(imported)
			var hashes := _recorded(imported)
			for file: String in hashes.keys() + [imported]:
				hashes[file] = _hash(file)
	return found


## Adds a file's hash, and those of the files that decide what Godot makes of it.
func _add(file: String, hashes: Dictionary) -> void:
	if file in hashes:
		return
	hashes[file] = _hash(file)
	var record := ConfigFile.new()
	if record.load(file + ".import") == OK and record.get_value("remap", "importer", "") == "scene":
		hashes[file + ".import"] = _hash(file + ".import")
		var made: String = record.get_value("remap", "path", "")
		hashes[made] = _hash(made)
	elif file.get_extension() == "import":
		_add(file.get_basename(), hashes)
	elif file.get_extension() in RESOURCES and FileAccess.file_exists(file):
		for needed in ResourceLoader.get_dependencies(file):
			if not needed.ends_with(".kineo"):
				_add(needed.split("::")[-1], hashes)


func _recorded(imported: String) -> Dictionary:
	return _record.get_value(imported.uri_encode(), "hashes", {})


func _is_outdated(imported: String) -> bool:
	var hashes := _recorded(imported)
	var differs := func(file: String) -> bool: return hashes.get(file) != _hash(file)
	return FileAccess.file_exists(imported) and (hashes.keys() + [imported]).any(differs)


## The paths of the images in a folder and in its subfolders.
func _images(folder: String, depth := 0) -> PackedStringArray:
	var found := PackedStringArray()
	if depth > FOLDER_NESTING or not DirAccess.dir_exists_absolute(folder):
		return found
	for file in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() == "png":
			found.append(folder.path_join(file))
	for within in DirAccess.get_directories_at(folder):
		found.append_array(_images(folder.path_join(within), depth + 1))
	return found


func _hash(file: String) -> String:
	if file.ends_with("/"):
		return "\n".join(_images(file)).md5_text()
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
