@tool
extends "importer.gd"
## Imports one controller of a file that `kineo bake` has made.


func _get_importer_name() -> String:
	return "kineo.baked"


func _get_visible_name() -> String:
	return "Kineo Baked Controller"


func _get_recognized_extensions() -> PackedStringArray:
	return ["knb"]


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return [{name = "controller", default_value = ""}]


func _load(controller: KineoController, file: String, options: Dictionary) -> Error:
	var chosen: String = options.controller
	return controller.load_file(file, "", chosen) as Error
