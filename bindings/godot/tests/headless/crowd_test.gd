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


func test_a_snapshot_brings_members_back_where_they_were() -> void:
	var crowd: KineoCrowd2D = manual(KineoCrowd2D.new(), HERO)
	var gone := crowd.add_member(Vector2(1, 0))
	var runner := crowd.add_member(Vector2(2, 0))
	crowd.set_parameter(runner, &"vx", 5.0)
	crowd.advance(0.1)
	var snapshot := KineoSnapshot.new()
	crowd.take_snapshot(snapshot)
	var before := [crowd.get_members(), crowd.get_member_positions(), crowd.get_checksum()]
	crowd.remove_member(gone)
	crowd.add_member(Vector2(3, 0))
	crowd.add_member(Vector2(4, 0))
	crowd.advance(0.1)
	equal(crowd.restore_snapshot(snapshot), OK)
	equal([crowd.get_members(), crowd.get_member_positions(), crowd.get_checksum()], before)
	equal(crowd.get_parameter(runner, &"vx"), 5.0)
	check("run" in crowd.explain(runner), "a member is explained")
	equal(sprite_of("hero.kineo").restore_snapshot(snapshot), ERR_INVALID_DATA)
	logged("cannot share a snapshot")


func test_a_save_loads_into_another_crowd_in_order() -> void:
	var crowd: KineoCrowd2D = manual(KineoCrowd2D.new(), HERO)
	var first := crowd.add_member(Vector2(1, 0))
	crowd.add_member(Vector2(2, 0))
	crowd.add_member(Vector2(3, 0), &"attack")
	crowd.remove_member(first)
	crowd.advance(0.1)
	var other: KineoCrowd2D = manual(KineoCrowd2D.new(), HERO)
	equal(other.load_state(crowd.save_state(), [Vector2.ZERO]), ERR_INVALID_DATA)
	logged("2 members, but 1 positions")
	equal(other.get_member_count(), 0)
	equal(other.load_state(crowd.save_state(), crowd.get_member_positions()), OK)
	var attacker := other.get_members()[0]
	equal(other.get_status(attacker), crowd.get_status(crowd.get_members()[0]))
	equal(other.get_status(attacker).state, &"attack")
	equal(other.get_member_position(attacker), Vector2(3, 0))
