@tool
extends "importer.gd"
## Imports a libGDX atlas as a controller with a clip for each name.


func _get_importer_name() -> String:
	return "kineo.atlas"


func _get_visible_name() -> String:
	return "Kineo Sprites"


func _get_recognized_extensions() -> PackedStringArray:
	return ["atlas"]


## Spine's atlases have this extension too, and its own addon should get them.
func _get_priority() -> float:
	return 0.5
