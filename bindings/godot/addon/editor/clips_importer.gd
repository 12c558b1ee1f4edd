@tool
extends "importer.gd"
## Imports a model's or a capture's clips as a controller, retargeted to any model that is named.


func _get_importer_name() -> String:
	return "kineo.clips"


func _get_visible_name() -> String:
	return "Kineo Clips"


func _get_recognized_extensions() -> PackedStringArray:
	return model_extensions


## A model stays Godot's own until the import dock says otherwise.
func _get_priority() -> float:
	return 0.5


func _get_import_order() -> int:
	return IMPORT_ORDER_SCENE + 1


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	var patterns := Array(model_extensions).map(func(it: String) -> String: return "*." + it)
	return [
		{
			name = "retarget/onto",
			default_value = "",
			property_hint = PROPERTY_HINT_FILE,
			hint_string = ",".join(patterns),
		},
		{name = "retarget/hands", default_value = false},
		{name = "retarget/roles", default_value = {}},
		{name = "root_motion_joint", default_value = ""},
		{name = "unit", default_value = 0.0},
		{name = STRICT, default_value = false},
	]


func _load(controller: KineoController, file: String, options: Dictionary) -> Error:
	var source := {file = file}
	var document := {source = [source]}
	var onto: String = options["retarget/onto"]
	if onto.begins_with("uid://"):
		onto = ResourceUID.get_id_path(ResourceUID.text_to_id(onto))
	if onto:
		source.retarget = {hands = options["retarget/hands"], roles = options["retarget/roles"]}
		document.source.push_front({file = onto, prefix = onto.get_file().get_basename() + "/"})
	if options.unit > 0.0:
		source.unit = options.unit
	if options.root_motion_joint:
		document.root_motion = {joint = options.root_motion_joint}
	return _load_document(controller, document, file)
