extends SceneTree
## Prints the milliseconds in which Godot gets from a model's file to clips that are ready to play.
##
##   godot --headless --script load.gd -- MODEL

const RUNS := 5


func _initialize() -> void:
	var best := INF
	for _run in RUNS:
		var start := Time.get_ticks_usec()
		var gltf := GLTFDocument.new()
		var state := GLTFState.new()
		gltf.append_from_file(OS.get_cmdline_user_args()[0], state)
		var scene := gltf.generate_scene(state)
		best = minf(best, Time.get_ticks_usec() - start)
		scene.free()
	print(best / 1000.0)
	quit()
