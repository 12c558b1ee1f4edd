extends "../case.gd"
## The manual's code runs: today's, and the last release's.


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
