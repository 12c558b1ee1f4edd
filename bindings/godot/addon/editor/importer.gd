@tool
extends EditorImportPlugin
## What every importer does: load the file and all that it refers to, and save them baked.

const Sources := preload("sources.gd")

const STRICT := "warnings_are_errors"

var sources: Sources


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
	return [{name = STRICT, default_value = false}]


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
	# After a failure too, since mending any of these files may mend the import.
	sources.remember(file, controller.get_source_files())
	if error != OK:
		return error
	for warning: String in controller.get_warnings():
		if options[STRICT]:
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
