extends "../case.gd"
## The shared scenarios give their traces through a node's signals and a Sprite2D's region.

const KINDS := {
	state_entered = "enter",
	state_exited = "exit",
	clip_looped = "loop",
	clip_finished = "finished",
	window_began = "begin",
	window_ended = "end",
	event_fired = "event",
}


func test_each_scenario_gives_its_trace() -> void:
	if shared().is_empty():
		return
	var folder := shared().path_join("scenarios")
	var count := 0
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".script.jsonl"):
			var controller := KineoController.new()
			controller.load_file(folder.path_join(file.get_slice(".", 0) + ".toml"))
			var traced := _trace(controller, _lines(folder.path_join(file)))
			var expected := _lines(folder.path_join(file.replace(".script.", ".expected.")))
			equal(traced.size(), expected.size())
			for index in expected.size():
				for key: String in expected[index]:
					equal([file, index, traced[index][key]], [file, index, expected[index][key]])
			count += 1
	check(count > 0, "there are scenarios")


func _lines(path: String) -> Array:
	return Array(FileAccess.get_file_as_string(path).split("\n", false)).map(JSON.parse_string)


func _trace(controller: KineoController, script: Array) -> Array:
	var sprite := Sprite2D.new()
	add_child(sprite)
	var animator: KineoAnimator = manual(KineoAnimator.new(), controller)
	animator.sprite = sprite.get_path()
	var events := []
	for title: String in KINDS:
		var note := func(event: StringName, value: Variant = null) -> void:
			events.append({kind = KINDS[title], name = event})
			if value != null:
				events[-1].value = value
		animator.connect(title, note)
	var lines := []
	for step: Dictionary in script:
		for parameter: String in step.get("set", {}):
			animator.set_parameter(parameter, step["set"][parameter])
		for trigger: String in step.get("trigger", []):
			animator.set_trigger(trigger)
		for _update in int(step.get("repeat", 1)):
			events.clear()
			animator.advance(step.dt)
			var line := animator.get_status()
			var rect := sprite.region_rect
			line.rect = [rect.position.x, rect.position.y, rect.size.x, rect.size.y]
			line.events = events
			lines.append(JSON.parse_string(JSON.stringify(line)))
	return lines
