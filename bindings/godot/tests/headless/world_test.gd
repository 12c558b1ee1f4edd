extends "../case.gd"
## The nodes under a KineoWorld's parent play as they do alone, and are rolled back together.


func _hero(title: String, parent: Node = self) -> KineoSprite2D:
	var hero := sprite_of("hero.kineo", parent)
	hero.name = title
	return hero


func test_members_play_and_signal_as_nodes_with_their_own_worlds_do() -> void:
	var alone := _hero("Alone")
	var scene := child(self, Node.new(), "Scene")
	var early := _hero("Early", scene)
	var world := shared_world(scene)
	var late := _hero("Late", scene)
	equal(world.get_members(), [early, late])
	var signals: Array[String] = ["state_entered", "window_began", "event_fired", "layer_signalled"]
	var heard := [alone, early, late].map(listen.bind(signals))
	for hero: KineoSprite2D in [alone, late]:
		hero.set_trigger(&"attack")
		hero.time_scale = 2.0
	for _step in 4:
		alone.advance(0.05)
		world.advance(0.05)
		equal([late.get_status(), late.get_rect()], [alone.get_status(), alone.get_rect()])
		equal(late.get_events().size(), alone.get_events().size())
	equal(heard[2], heard[0])
	check("layer_signalled window_began hitbox base" in heard[2], str(heard[2]))
	equal(early.get_state(), &"idle")
	late.advance(0.1)
	logged("call `advance` on that")


func test_a_batch_gives_each_skeleton_its_own_pose() -> void:
	var scene := child(self, Node.new(), "Scene")
	var world := shared_world(scene)
	var pairs := []
	for index in 18:
		var pair := [mannequin(), mannequin(scene)].map(
			func(model: Node) -> KineoAnimator:
				return manual(KineoAnimator.new(), load("res://assets/mannequin.kineo"), model)
		)
		for animator: KineoAnimator in pair:
			animator.set_parameter(&"velocity_z", index * 0.2)
		pairs.append(pair)
		_hero("Between", scene)
	for _step in 3:
		world.advance(0.1)
		for pair: Array in pairs:
			pair[0].advance(0.1)
			equal(
				gap_between(skeleton_in(pair[0].get_parent()), skeleton_in(pair[1].get_parent())),
				0.0
			)


func test_a_plain_member_still_heeds_what_it_is_told_later() -> void:
	var controller := document(
		"source = 'mannequin.glb'\nroot_motion.joint = 'root'\nstates.run = {}"
	)
	var scene := child(self, Node.new(), "Scene")
	var world := shared_world(scene)
	var models: Array[Node] = [mannequin(), mannequin(scene)]
	var pair := models.map(
		func(it: Node) -> Node: return manual(KineoAnimator.new(), controller, it)
	)
	var heard := pair.map(listen.bind(["clip_looped"] as Array[String]))
	for influence: float in [1.0, 0.5, 0.0, 1.0]:
		for animator: KineoAnimator in pair:
			animator.influence = influence
		for delta: float in [0.1, 0.05, 0.12, 0.07]:
			pair[0].advance(delta)
			world.advance(delta)
			equal(gap_between(skeleton_in(models[0]), skeleton_in(models[1])), 0.0)
		equal(pair[1].get_root_motion_velocity(), pair[0].get_root_motion_velocity())
	check(heard[0].size() > 0 and heard[1] == heard[0], "both report their loops: %s" % [heard])


func test_a_restore_finds_nodes_by_their_paths() -> void:
	var world := shared_world()
	var stayer := _hero("Stayer")
	var goner := _hero("Goner")
	goner.set_trigger(&"attack")
	world.advance(0.1)
	var snapshot := KineoSnapshot.new()
	world.take_snapshot(snapshot)
	var save := world.save_state()
	world.advance(0.2)
	var later := [world.get_checksum(), goner.get_events().size(), goner.get_rect()]
	goner.free()
	var spawned := _hero("Goner")
	for back: Callable in [world.restore_snapshot.bind(snapshot), world.load_state.bind(save)]:
		stayer.set_parameter(&"dead", true)
		world.advance(0.1)
		equal(back.call(), OK)
		equal([stayer.get_state(), spawned.get_state()], [&"idle", &"attack"])
		world.advance(0.2)
		equal([world.get_checksum(), spawned.get_events().size(), spawned.get_rect()], later)
	var newcomer := _hero("Newcomer")
	newcomer.force_state(&"hurt")
	spawned.free()
	world.restore_snapshot(snapshot)
	world.advance(0.0)
	equal([newcomer.get_state(), world.get_members()], [&"hurt", [stayer, newcomer]])
	equal(world.load_state(save.slice(0, -3)), ERR_INVALID_DATA)
	logged("save")
	stayer.take_snapshot(snapshot)
	logged("call `take_snapshot` on that")


func test_a_member_keeps_its_state_as_it_comes_and_goes() -> void:
	var world := shared_world()
	var hero := _hero("Hero")
	hero.set_parameter(&"vx", -2.0)
	hero.set_fill(Color.RED)
	hero.frame_events = true
	world.advance(0.3)
	var before := [hero.get_status(), hero.get_fill(), hero.get_facing()]
	var save := hero.save_state()
	remove_child(hero)
	equal(world.get_members(), [])
	add_child(hero)
	equal([hero.get_status(), hero.get_fill(), hero.get_facing()], before)
	hero.controller = load("res://assets/dust.kineo")
	hero.controller = load("res://assets/hero.kineo")
	equal([hero.load_state(save), world.get_members()], [OK, [hero]])
	world.free()
	equal([hero.get_status(), hero.get_fill(), hero.get_facing()], before)
	hero.advance(0.1)
	near(hero.get_status().time_in_state, 0.4, 1e-6)


func test_it_steps_by_itself_and_obeys_each_node_s_pause() -> void:
	for mode: int in [KineoWorld.CALLBACK_MODE_IDLE, KineoWorld.CALLBACK_MODE_PHYSICS]:
		var scene := child(self, Node.new(), "Scene")
		var heroes := ["Running", "Paused", "Disabled"].map(_hero.bind(scene))
		shared_world(scene).callback_mode = mode
		heroes[1].paused = true
		heroes[2].process_mode = PROCESS_MODE_DISABLED
		await frames(31)
		near(heroes[0].get_status().time_in_state, 0.5, 0.02)
		equal([heroes[1].get_status().time, heroes[2].get_status().time], [0.0, 0.0])
		heroes[2].process_mode = PROCESS_MODE_INHERIT
		await frames(2)
		check(heroes[2].get_status().time > 0.0 and not heroes[2].paused, "it goes on")


func test_a_handler_may_free_other_members_and_the_world() -> void:
	var world := shared_world()
	world.callback_mode = KineoWorld.CALLBACK_MODE_IDLE
	var heroes := ["First", "Second", "Third"].map(_hero)
	var doom := func(_state: StringName) -> void:
		heroes[1].free()
		world.free()
	heroes[0].state_entered.connect(doom)
	var heard := listen(heroes[2], ["state_entered"])
	await frames(3)
	equal(heard, ["state_entered idle"])


func test_the_remote_inspector_has_the_live_state() -> void:
	var hero := _hero("Hero")
	hero.set_parameter(&"vx", 1.0)
	hero.advance(0.25)
	var is_live := func(it: Dictionary) -> bool: return it.name.begins_with("live/")
	var shown := {}
	for property: Dictionary in hero.get_property_list().filter(is_live):
		equal(property.usage, PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_READ_ONLY)
		shown[property.name] = hero.get(property.name)
	equal(shown, {"live/base/state": &"run", "live/base/clip": &"run", "live/base/time": 0.25})
