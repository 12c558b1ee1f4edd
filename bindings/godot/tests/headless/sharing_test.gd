extends "../case.gd"
## A KineoAnimator shares its skeleton with a player, with modifiers and with physical bones.

const RUN := "source = 'mannequin.glb'\nroot_motion.joint = 'root'\nstates.run = {}"


class Witness:
	extends SkeletonModifier3D

	var seen: Array[Quaternion] = []

	func _process_modification() -> void:
		var skeleton := get_skeleton()
		seen.append(skeleton.get_bone_pose_rotation(skeleton.find_bone("left_thigh")))
		skeleton.set_bone_pose_scale(skeleton.find_bone("head"), Vector3.ONE * 2)


func _runner() -> KineoAnimator:
	var animator: KineoAnimator = manual(KineoAnimator.new(), document(RUN), mannequin())
	animator.callback_mode = KineoAnimator.CALLBACK_MODE_IDLE
	return animator


func _end_of_frame() -> void:
	await get_tree().create_timer(0.0).timeout


func test_it_fades_into_and_out_of_a_cutscene() -> void:
	var animator := _runner()
	var models: Array[Node] = [animator.get_parent(), _runner().get_parent(), mannequin()]
	var skeletons := models.map(skeleton_in)
	var thigh: int = skeletons[0].find_bone("left_thigh")
	await frames(10)
	for index: int in [0, 2]:
		models[index].get_node("AnimationPlayer").play(&"wave")
	for influence: float in [1.0, 0.7, 0.3, 0.0, 0.0, 0.5, 0.5, 1.0]:
		animator.influence = influence
		for _frame in 3:
			await _end_of_frame()
		var turns := skeletons.map(
			func(it: Skeleton3D) -> Quaternion: return it.get_bone_pose_rotation(thigh)
		)
		near(turns[0].angle_to(turns[2].slerp(turns[1], influence)), 0.0, 0.005)
		if influence in [0.0, 1.0]:
			near(gap_between(skeletons[0], skeletons[2 - int(influence)]), 0.0, 1e-4)


func test_a_fade_from_a_pose_that_stands_still_does_not_creep() -> void:
	var animator := _runner()
	var skeleton := skeleton_in(animator.get_parent())
	animator.influence = 0.0
	await frames(2)
	var head := skeleton.find_bone("head")
	skeleton.set_bone_pose_scale(head, Vector3.ONE * 3)
	animator.influence = 0.5
	await frames(10)
	near(skeleton.get_bone_pose_scale(head), Vector3.ONE * 2, 1e-4)


func test_a_modifier_runs_once_a_frame_on_that_frame_s_pose() -> void:
	var skeleton := skeleton_in(_runner().get_parent())
	var witness: Witness = child(skeleton, Witness.new(), "Witness")
	var attachment: BoneAttachment3D = child(skeleton, BoneAttachment3D.new(), "Hat")
	attachment.bone_name = "head"
	await frames(4)
	await _end_of_frame()
	for _frame in 5:
		witness.seen.clear()
		await _end_of_frame()
		equal(witness.seen, [skeleton.get_bone_pose_rotation(skeleton.find_bone("left_thigh"))])
		near(attachment.scale, Vector3.ONE * 2, 1e-4)


func test_physical_bones_follow_the_pose_and_then_take_over() -> void:
	var skeleton := skeleton_in(_runner().get_parent())
	var simulator: PhysicalBoneSimulator3D = child(
		skeleton, PhysicalBoneSimulator3D.new(), "Bodies"
	)
	var body := PhysicalBone3D.new()
	body.set(&"bone_name", "left_hand")
	child(body, CollisionShape3D.new(), "Shape").shape = SphereShape3D.new()
	simulator.add_child(body)
	var attachment: BoneAttachment3D = child(skeleton, BoneAttachment3D.new(), "Ring")
	attachment.bone_name = "left_hand"
	await frames(10)
	await _end_of_frame()
	near(body.global_position, attachment.global_position, 0.05)
	simulator.physical_bones_start_simulation()
	await frames(60)
	check(attachment.position.y < 0.0, "the hand has fallen to %s" % attachment.position)
	simulator.physical_bones_stop_simulation()
	await frames(3)
	var hand := skeleton.get_bone_global_pose(skeleton.find_bone("left_hand")).origin
	check(hand.y > 0.5 and attachment.position.y > 0.5, "it runs on")
