@tool
extends RefCounted
## Keeps the paths in documents and sheets true when files move. Godot does that only for its own.

## A comment, or a string of TOML or JSON.
const TOKEN := r"""#.*|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""


## `moves` has new paths by the old. The keys of `files` are the old paths of all that imports read.
static func follow(moves: Dictionary, files: Dictionary, extensions: PackedStringArray) -> void:
	for file: String in files:
		var now: String = moves.get(file, file)
		if now.get_extension().to_lower() in extensions:
			_mend(now, file, moves, files)
		# An import's options may name files too.
		var record := ConfigFile.new()
		if record.load(now + ".import") == OK:
			if record.get_value("remap", "importer", "").begins_with("kineo."):
				_mend(now + ".import", file, moves, files)


## The paths in the text at `path` were written from where `file` was.
static func _mend(path: String, file: String, moves: Dictionary, files: Dictionary) -> void:
	if FileAccess.file_exists(path):
		var bytes := FileAccess.get_file_as_bytes(path)
		# Of the text's encodings, only UTF-8 never has a zero.
		var text := "" if 0 in bytes else bytes.get_string_from_utf8()
		var mended := _mended(text, file, moves, files)
		if mended != text:
			_replace(path, mended)


static func _mended(text: String, file: String, moves: Dictionary, files: Dictionary) -> String:
	var folder: String = moves.get(file, file).get_base_dir()
	var tokens := RegEx.create_from_string(TOKEN).search_all(text)
	tokens.reverse()
	for token in tokens:
		var path := _unquoted(token.get_string())
		var target := _resolved(path, file.get_base_dir())
		if path and target in files and _resolved(path, folder) != moves.get(target, target):
			target = moves.get(target, target)
			path = target if path.is_absolute_path() else _relative(target, folder)
			text = (
				text.left(token.get_start()) + JSON.stringify(path) + text.substr(token.get_end())
			)
	return text


static func _unquoted(token: String) -> String:
	if token.begins_with("'"):
		return token.substr(1, token.length() - 2)
	var json := JSON.new()
	return json.data if token.begins_with('"') and json.parse(token) == OK else ""


static func _resolved(path: String, folder: String) -> String:
	return (path if path.is_absolute_path() else folder.path_join(path)).simplify_path()


static func _relative(path: String, folder: String) -> String:
	var up := ""
	while not path.begins_with(folder.path_join("")) and folder != folder.get_base_dir():
		folder = folder.get_base_dir()
		up += "../"
	return up + path.trim_prefix(folder.path_join("")) if path.begins_with(folder) else path


static func _replace(path: String, text: String) -> void:
	var draft := FileAccess.open(path + ".tmp", FileAccess.WRITE)
	if draft:
		draft.store_string(text)
		draft.close()
	var is_whole := draft and FileAccess.get_file_as_string(path + ".tmp") == text
	if not is_whole or DirAccess.rename_absolute(path + ".tmp", path) != OK:
		DirAccess.remove_absolute(path + ".tmp")
		push_error("%s names a file that has moved, and cannot be written." % path)
