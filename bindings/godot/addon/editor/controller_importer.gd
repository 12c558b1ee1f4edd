@tool
extends "importer.gd"
## Imports controller documents. Their own extension leaves other TOML and JSON files alone.


func _get_importer_name() -> String:
	return "kineo.controller"


func _get_visible_name() -> String:
	return "Kineo Controller"


func _get_recognized_extensions() -> PackedStringArray:
	return ["kineo"]


## A source may be a scene that Godot has imported.
func _get_import_order() -> int:
	return IMPORT_ORDER_SCENE + 1
