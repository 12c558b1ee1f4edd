extends "../case.gd"
## Each member of a KineoCrowd3D has its own state, and moves by its own root motion.


func _crowd() -> KineoCrowd3D:
	var crowd: KineoCrowd3D = manual(KineoCrowd3D.new(), load("res://assets/mannequin.kineo"))
	crowd.model = load("res://assets/mannequin.glb")
	return crowd


func test_members_walk_and_are_rolled_back_with_their_places() -> void:
	var crowd := _crowd()
	var stander := crowd.add_member(Transform3D(Basis.IDENTITY, Vector3(0, 0, 5)))
	var walker := crowd.add_member(Transform3D(Basis(Vector3.UP, PI / 2), Vector3.ZERO))
	var heard := listen(crowd, ["state_entered"])
	crowd.set_floats(&"velocity_z", [0.0, 1.4])
	crowd.set_trigger(stander, &"jump")
	for _step in 20:
		crowd.advance(0.1)
	check("state_entered %d jump" % stander in heard, str(heard))
	var snapshot := KineoSnapshot.new()
	crowd.take_snapshot(snapshot)
	var save := crowd.save_state()
	var places := crowd.get_member_transforms()
	crowd.advance(1.0)
	near(crowd.get_member_transform(walker).origin - places[1].origin, Vector3(1.4, 0, 0), 0.02)
	var head := crowd.get_socket(walker, &"head").origin - crowd.get_member_transform(walker).origin
	near(head, Vector3(0, 1.5, 0), 0.2)
	for back: Callable in [crowd.restore_snapshot.bind(snapshot), crowd.load_state.bind(save)]:
		crowd.remove_member(crowd.get_members()[0])
		equal([back.call(), crowd.get_member_transforms()], [OK, places])
	await frames(1)
	equal(crowd.find_children("*", "Skeleton3D", true, false), [])


func test_misuse_names_its_cause() -> void:
	var crowd := _crowd()
	equal(crowd.add_member(Transform3D(Basis.IDENTITY, Vector3(NAN, 0, 0))), 0)
	logged("finite")
	crowd.set_member_transforms([Transform3D.IDENTITY])
	logged("0 members, but 1 values")
	crowd.controller = load("res://assets/hero.kineo")
	crowd.advance(0.0)
	logged("no skeleton")
