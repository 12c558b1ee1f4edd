@tool
extends "importer.gd"
## Imports an Aseprite file as a controller with a clip for each tag.


func _get_importer_name() -> String:
	return "kineo.aseprite"


func _get_visible_name() -> String:
	return "Kineo Sprites"


func _get_recognized_extensions() -> PackedStringArray:
	return aseprite_extensions


func _get_import_options(path: String, preset: int) -> Array[Dictionary]:
	var options: Array[Dictionary] = [
		{name = "layers/include", default_value = PackedStringArray()},
		{name = "layers/exclude", default_value = PackedStringArray()},
		{name = "layers/split", default_value = PackedStringArray()},
		{
			name = "pivot/from",
			default_value = "file",
			property_hint = PROPERTY_HINT_ENUM,
			hint_string = "file,slice,point",
			usage = PROPERTY_USAGE_DEFAULT | PROPERTY_USAGE_UPDATE_ALL_IF_MODIFIED,
		},
		{name = "pivot/slice", default_value = ""},
		{name = "pivot/point", default_value = Vector2.ZERO},
		{name = "atlas/trim", default_value = true},
		_pixels("atlas/padding", 1, "0,16"),
		_pixels("atlas/extrude", 1, "0,16"),
		_pixels("atlas/page_size", 2048, "1,8192"),
	]
	options.append_array(super(path, preset))
	return options


func _get_option_visibility(_path: String, option: StringName, options: Dictionary) -> bool:
	if option in [&"pivot/slice", &"pivot/point"]:
		return option == "pivot/%s" % options["pivot/from"]
	return true


func _load(controller: KineoController, file: String, options: Dictionary) -> Error:
	var changed := {}
	for option in _get_import_options(file, 0):
		var path: String = option.name
		if path.get_base_dir() in ["layers", "atlas"] and options[path] != option.default_value:
			changed[path.get_file()] = options[path]
	for map in MAPS:
		var layer: String = options["maps/" + map]
		if _is_layer(layer):
			changed.exclude = (
				changed.get("exclude", PackedStringArray()) + PackedStringArray([layer])
			)
	match options["pivot/from"]:
		"slice":
			changed.pivot = options["pivot/slice"]
		"point":
			changed.pivot = [options["pivot/point"].x, options["pivot/point"].y]
	if changed.is_empty():
		return super(controller, file, options)
	return _load_document(controller, {source = {file = file.get_file(), import = changed}}, file)


func _pixels(option: String, default: int, limits: String) -> Dictionary:
	return {
		name = option,
		default_value = default,
		property_hint = PROPERTY_HINT_RANGE,
		hint_string = limits + ",1,or_greater,suffix:px",
	}
