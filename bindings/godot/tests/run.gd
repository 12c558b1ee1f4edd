extends SceneTree
## godot --script res://tests/run.gd -- FOLDER [FILTER]

const Runner := preload("runner.gd")


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var runner := Runner.new()
	root.add_child(runner)
	runner.run.call_deferred(arguments[0], arguments[1] if arguments.size() > 1 else "")
