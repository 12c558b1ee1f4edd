extends "../case.gd"
## Each member of a KineoCrowd2D has its own state, and a removed one is an error, not another.

const HERO := preload("res://assets/hero.kineo")


func test_members_keep_their_own_state_as_others_come_and_go() -> void:
	var crowd: KineoCrowd2D = manual(KineoCrowd2D.new(), HERO)
	var first := crowd.add_member(Vector2(1, 0))
	var second := crowd.add_member(Vector2(2, 0))
	var third := crowd.add_member(Vector2(3, 0))
	crowd.set_floats(&"vx", [0.0, 0.0, 5.0])
	crowd.advance(0.0)
	var heard := listen(crowd, ["state_entered", "window_began", "window_ended"])
	crowd.set_trigger(first, &"attack")
	crowd.advance(0.2)
	crowd.remove_member(first)
	crowd.travel(second, &"attack")
	crowd.advance(0.0)
	var expected := [
		"state_entered %d attack" % first,
		"window_began %d hitbox" % first,
		"window_ended %d hitbox" % first,
		"state_entered %d attack" % second,
	]
	equal(heard, expected)
	equal(crowd.get_events()[-1].member, second)
	equal(
		[crowd.get_status(third).state, crowd.get_member_position(third)], [&"run", Vector2(3, 0)]
	)
	equal(crowd.get_members(), PackedInt64Array([third, second]))
	crowd.add_member(Vector2.ZERO)
	check(not crowd.has_member(first), "a number is not used again")
	crowd.set_trigger(first, &"attack")
	logged("there is no member")


func test_misuse_changes_nothing() -> void:
	var crowd: KineoCrowd2D = manual(KineoCrowd2D.new(), null)
	equal(crowd.add_member(Vector2.ZERO), 0)
	logged("there is no controller")
	crowd.controller = HERO
	equal(crowd.add_member(Vector2.ZERO, &"idel"), 0)
	logged("`idle`")
	crowd.add_member(Vector2.ZERO)
	crowd.add_member(Vector2.ZERO)
	var checksum := crowd.get_checksum()
	crowd.set_member_positions([Vector2.ONE])
	logged("2 members, but 1 values")
	crowd.set_floats(&"vx", [1.0, NAN])
	logged("finite")
	equal([crowd.get_member_count(), crowd.get_checksum()], [2, checksum])
