extends "../case.gd"
## The manual's reference lists exactly what the classes have.

const CLASSES: Array[String] = [
	"KineoAction",
	"KineoAnimator",
	"KineoController",
	"KineoCrowd2D",
	"KineoCrowd3D",
	"KineoEditor",
	"KineoSnapshot",
	"KineoSprite2D",
	"KineoWorld",
]


func test_the_reference_is_complete() -> void:
	var reference := FileAccess.get_file_as_string("res://addons/kineo/docs/godot-reference.md")
	var row := RegEx.create_from_string("(?m)^\\| `(.+?)` \\|")
	var default := RegEx.create_from_string(" = [^,)]+")
	for title in CLASSES:
		var documented := []
		for section in reference.split("\n## "):
			if title in section.get_slice("\n", 0):
				for found in row.search_all(section):
					documented.append(default.sub(found.get_string(1), "", true))
		var declared := _declarations(title)
		equal(declared.filter(func(it: String) -> bool: return not it in documented), [])
		equal(documented.filter(func(it: String) -> bool: return not it in declared), [])


func _declarations(title: String) -> Array:
	var found := Array(ClassDB.class_get_integer_constant_list(title, true))
	var accessors := []
	for property in ClassDB.class_get_property_list(title, true):
		accessors.append(ClassDB.class_get_property_getter(title, property.name))
		accessors.append(ClassDB.class_get_property_setter(title, property.name))
		if property.type != TYPE_NIL:
			found.append(_typed(property))
	var functions := ClassDB.class_get_method_list(title, true)
	for function: Dictionary in functions + ClassDB.class_get_signal_list(title, true):
		if not StringName(function.name) in accessors:
			var result: Dictionary = function["return"]
			var gives: bool = result.type != TYPE_NIL or function.name.begins_with("get_")
			var call := "%s(%s)" % [function.name, ", ".join(function.args.map(_typed))]
			found.append(call + (" -> " + _type(result) if gives else ""))
	return found.filter(func(it: String) -> bool: return not it.begins_with("_"))


func _typed(value: Dictionary) -> String:
	return "%s: %s" % [value.name, _type(value)]


func _type(value: Dictionary) -> String:
	match value.type:
		TYPE_NIL:
			return "Variant"
		TYPE_OBJECT:
			return value.hint_string if value.hint_string else value.class_name
		TYPE_ARRAY:
			return value.hint_string + "[]" if value.hint_string else "Array"
	return type_string(value.type)
