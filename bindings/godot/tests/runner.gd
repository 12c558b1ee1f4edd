@tool
extends Node
## Runs each `test_` method of each script in a folder on a new node, and quits. A test fails by
## leaving anything in Godot's log, so a script error fails it too.

const Case := preload("case.gd")


class Log:
	extends Logger

	var messages: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_error_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		messages.append(code + rationale)


func run(folder: String, filter: String) -> void:
	var logged := Log.new()
	OS.add_logger(logged)
	var passed := 0
	var failed := 0
	for file in ResourceLoader.list_directory("res://tests/" + folder):
		if not file.ends_with("_test.gd"):
			continue
		var script: GDScript = load("res://tests/%s/%s" % [folder, file])
		if not script.can_instantiate():
			failed += 1
			continue
		for method in script.get_script_method_list():
			var title := "%s %s" % [file, method.name]
			if not method.name.begins_with("test_") or not (filter.is_empty() or filter in title):
				continue
			var case: Case = script.new()
			case.messages = logged.messages
			add_child(case)
			await case.call(method.name)
			case.queue_free()
			await get_tree().process_frame
			if logged.messages:
				print("FAILED %s\n  %s" % [title, "\n  ".join(logged.messages)])
				logged.messages.clear()
				failed += 1
			else:
				passed += 1
	OS.remove_logger(logged)
	print("tests: %s: %d passed, %d failed" % [folder, passed, failed if passed else 1])
	get_tree().quit()
