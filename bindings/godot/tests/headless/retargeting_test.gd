extends "../case.gd"
## A KineoAnimator plays the clips of another skeleton, and mirrors its own.

var skeleton: Skeleton3D
var animator: KineoAnimator


func _ready() -> void:
	var body := child(self, Node3D.new(), "Body")
	body.add_child(preload("res://assets/mannequin.glb").instantiate())
	skeleton = body.find_children("*", "Skeleton3D", true, false)[0]
	animator = manual(KineoAnimator.new(), document("source = 'mannequin.glb'"), body)


func _place(clip: StringName, bone: String) -> Vector3:
	animator.play(clip)
	animator.seek(1.0)
	animator.advance(0.0)
	return skeleton.get_bone_global_pose(skeleton.find_bone(bone)).origin


func test_a_controller_knows_its_roles() -> void:
	equal(animator.controller.get_humanoid().leftLowerArm, "left_forearm")
	equal(document("clips.a.duration = 1").get_humanoid(), {})


func test_a_clip_is_mirrored() -> void:
	animator.add_mirrored_clip(&"other", &"wave")
	var wanted := _place(&"wave", "right_hand") * Vector3(-1, 1, 1)
	near(_place(&"other", "left_hand"), wanted, 0.005)


func test_a_giant_s_clip_comes_out_at_the_character_s_size() -> void:
	var giant := document("source = { file = 'mannequin.glb', unit = 3, prefix = 'giant_' }")
	animator.add_clip(giant, &"giant_wave")
	near(_place(&"giant_wave", "right_hand"), _place(&"wave", "right_hand"), 0.005)
