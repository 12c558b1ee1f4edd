@tool
extends RefCounted
## Writes a controller's document, with a section for each state and a line for each point.

## The keys whose tables are sections, and of those the ones that hold only sections.
const SECTIONS: Array[String] = ["parameters", "properties", "clips", "blend", "pick", "mask"]
const FOLDERS: Array[String] = ["states", "layers"]


static func write(table: Dictionary, path := "") -> String:
	var lines := ""
	var sections := ""
	for key: String in table:
		var value: Variant = table[key]
		var is_free := path in ["parameters.", "properties.", "clips."] or path.ends_with("mask.")
		if is_free or not (key in SECTIONS or key in FOLDERS):
			lines += "%s = %s\n" % [_key(key), _value(value, true)]
		elif key in FOLDERS:
			for title: String in value:
				sections += _section(value[title], "%s%s.%s" % [path, key, _key(title)])
		elif value:
			sections += _section(value, path + key)
	return lines + sections


static func _section(table: Dictionary, path: String) -> String:
	return "\n[%s]\n%s" % [path, write(table, path + ".")]


static func _key(key: String) -> String:
	var is_bare := RegEx.create_from_string(r"\A[A-Za-z0-9_-]+\z").search(key)
	return key if is_bare else _value(key)


static func _value(value: Variant, may_break := false) -> String:
	if value is Dictionary:
		var pair := func(key: String) -> String: return "%s = %s" % [_key(key), _value(value[key])]
		return "{ %s }" % ", ".join(value.keys().map(pair)) if value else "{}"
	if value is Array:
		var items: Array = value.map(func(it: Variant) -> String: return _value(it))
		if may_break and value and value[0] is Dictionary:
			return "[\n  %s,\n]" % ",\n  ".join(items)
		return "[%s]" % ", ".join(items)
	if value is float:
		return String.num(value, 6)
	return JSON.stringify(value)
