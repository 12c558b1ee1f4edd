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


func test_the_leaper_lands() -> void:
	# The last release's manual has none.
	if not ResourceLoader.exists("res://assets/leaper.gd"):
		return
	var model := mannequin()
	var leaper: KineoAnimator = child(model, load("res://assets/leaper.gd").new(), "Leaper")
	leaper.controller = load("res://assets/leaper.kineo")
	var spot: Marker3D = child(self, Marker3D.new(), "Spot")
	spot.position = Vector3(1, 0, 2)
	var move := func() -> void: model.position += leaper.get_root_motion_position()
	get_tree().process_frame.connect(move)
	equal(await leaper.leap_to(spot), true)
	get_tree().process_frame.disconnect(move)
	near(model.position, spot.position, 0.01)
