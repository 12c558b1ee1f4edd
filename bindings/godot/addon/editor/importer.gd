@tool
extends EditorImportPlugin
## What every importer does: load the file and all that it refers to, and save them baked.

const Sources := preload("sources.gd")

const STRICT := "warnings_are_errors"
const MAPS: Array[String] = ["normal", "emission"]

var sources: Sources
var aseprite_extensions: PackedStringArray
var sprite_extensions: PackedStringArray
var model_extensions: PackedStringArray


func _get_resource_type() -> String:
	return "KineoController"


func _get_save_extension() -> String:
	return "res"


func _get_format_version() -> int:
	return 1


func _get_priority() -> float:
	return 1.0


func _get_import_order() -> int:
	return IMPORT_ORDER_DEFAULT


func _get_preset_count() -> int:
	return 1


func _get_preset_name(_preset: int) -> String:
	return "Default"


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	var options: Array[Dictionary] = []
	for map in MAPS:
		(
			options
			. append(
				{
					name = "maps/" + map,
					default_value = "",
					property_hint = PROPERTY_HINT_PLACEHOLDER_TEXT,
					hint_string = "A layer or a file",
				}
			)
		)
	options.append({name = STRICT, default_value = false})
	return options


func _get_option_visibility(_path: String, _option: StringName, _options: Dictionary) -> bool:
	return true


func _can_import_threaded() -> bool:
	return false


func _import(
	file: String,
	save_path: String,
	options: Dictionary,
	_platform_variants: Array[String],
	_generated: Array[String]
) -> Error:
	var controller := KineoController.new()
	var error := _load(controller, file, options)
	var read := controller.get_source_files()
	for kind in MAPS:
		var given: String = options.get("maps/" + kind, "")
		if given and error == OK:
			var map := KineoController.new()
			error = _load_map(map, given, file, read)
			controller.set(kind + "_map", map)
			read.append_array(map.get_source_files())
	# After a failure too, since mending any of these files may mend the import.
	sources.remember(file, read)
	if error != OK:
		return error
	for warning: String in controller.get_warnings():
		if options.get(STRICT):
			push_error(warning)
			error = ERR_INVALID_DATA
		else:
			push_warning(warning)
	if error != OK:
		return error
	var saved := "%s.%s" % [save_path, _get_save_extension()]
	return ResourceSaver.save(controller, saved, ResourceSaver.FLAG_COMPRESS)


func _load(controller: KineoController, file: String, _options: Dictionary) -> Error:
	return controller.load_file(file) as Error


## Whether a map's option names a layer, and not a file.
func _is_layer(given: String) -> bool:
	return given and not given.get_extension().to_lower() in sprite_extensions


## A layer is one of the first Aseprite file among those that were `read`.
func _load_map(map: KineoController, given: String, file: String, read: PackedStringArray) -> Error:
	if not _is_layer(given):
		var path := given if given.is_absolute_path() else file.get_base_dir().path_join(given)
		return map.load_file(path.simplify_path()) as Error
	for art in read:
		if art.get_extension().to_lower() in aseprite_extensions:
			return _load_document(map, {source = {file = art, import = {include = [given]}}}, file)
	push_error(
		"%s: `%s` is no sprite file, and there is no Aseprite file with layers" % [file, given]
	)
	return ERR_INVALID_PARAMETER


## Options reach Kineo as they do everywhere: in a document.
func _load_document(controller: KineoController, document: Dictionary, file: String) -> Error:
	var whole := {format = 1, name = file.get_file().get_basename()}
	whole.merge(document)
	return controller.load_text(JSON.stringify(whole, "\t"), file + " (options)") as Error
