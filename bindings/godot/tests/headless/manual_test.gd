extends "../case.gd"
## The manual's code runs, and its reference lists exactly what the classes have.

const CLASSES: Array[String] = [
	"KineoAnimator", "KineoController", "KineoCrowd2D", "KineoSnapshot", "KineoSprite2D"
]


func _add(script: String) -> Node:
	return child(self, load("res://assets/" + script).new(), "Example")


func test_the_idler_plays() -> void:
	var idler: KineoSprite2D = _add("idler.gd")
	await frames(20)
	check(idler.is_playing(&"idle") and idler.get_status().frame > 0, "it plays")


func test_the_runner_runs_and_attacks() -> void:
	var sprite: KineoSprite2D = _add("runner.gd").sprite
	Input.action_press(&"ui_left")
	await frames(5)
	equal([sprite.get_state(), sprite.get_facing()], [&"run", &"left"])
	Input.action_release(&"ui_left")
	Input.action_press(&"ui_accept")
	await frames(5)
	Input.action_release(&"ui_accept")
	equal(sprite.get_state(), &"attack")


func test_the_walker_walks() -> void:
	var walker: CharacterBody3D = _add("walker.gd")
	Input.action_press(&"ui_up")
	await frames(90)
	Input.action_release(&"ui_up")
	near(walker.position, Vector3(0, 0, 1.9), 0.25)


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
			return "Dictionary[]"
	return type_string(value.type)
