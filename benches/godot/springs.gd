extends SceneTree
## Prints the nanoseconds that a SpringBoneSimulator3D adds to a frame for each joint that swings.
## The fingers and the colliders are those of crowd.cpp.
##
##   godot --headless --fixed-fps 60 --script springs.gd -- COUNT HUMANOID

const FRAMES := 20
const BATCHES := 5
const FINGER_JOINTS := 3

var _arguments := OS.get_cmdline_user_args()
var _count := int(_arguments[0])


func _initialize() -> void:
	await process_frame
	var skeletons := _add_walkers()
	var plain: float = await _best_frame()
	var joints := 0
	for skeleton in skeletons:
		joints += _add_springs(skeleton)
	var swinging: float = await _best_frame()
	print((swinging - plain) / joints)
	quit()


func _best_frame() -> float:
	var best := INF
	for _batch in BATCHES:
		var start := Time.get_ticks_usec()
		for _frame in FRAMES:
			await process_frame
		best = minf(best, Time.get_ticks_usec() - start)
	return best * 1000.0 / FRAMES


func _add_walkers() -> Array[Skeleton3D]:
	var gltf := GLTFDocument.new()
	var state := GLTFState.new()
	gltf.append_from_file(_arguments[1], state)
	var original := gltf.generate_scene(state)
	var scene := PackedScene.new()
	scene.pack(original)
	original.free()
	var skeletons: Array[Skeleton3D] = []
	for _index in _count:
		var walker := scene.instantiate()
		root.add_child(walker)
		var player: AnimationPlayer = walker.get_node("AnimationPlayer")
		player.get_animation(&"walk").loop_mode = Animation.LOOP_LINEAR
		player.play(&"walk")
		skeletons.append(walker.find_children("*", "Skeleton3D", true, false)[0])
	return skeletons


## Gives the number of joints that swing.
func _add_springs(skeleton: Skeleton3D) -> int:
	var simulator := SpringBoneSimulator3D.new()
	skeleton.add_child(simulator)
	var chest := SpringBoneCollisionSphere3D.new()
	var thigh := SpringBoneCollisionCapsule3D.new()
	simulator.add_child(chest)
	simulator.add_child(thigh)
	chest.bone_name = "Spine2"
	chest.radius = 0.15
	thigh.bone_name = "LeftUpLeg"
	thigh.radius = 0.1
	var fingers := skeleton.get_bone_children(skeleton.find_bone("Lefthand"))
	fingers.append_array(skeleton.get_bone_children(skeleton.find_bone("RightHand")))
	simulator.setting_count = fingers.size()
	for index in fingers.size():
		var tip := skeleton.get_bone_children(skeleton.get_bone_children(fingers[index])[0])[0]
		simulator.set_root_bone(index, fingers[index])
		simulator.set_end_bone(index, tip)
		simulator.set_extend_end_bone(index, true)
		simulator.set_end_bone_length(index, 0.03)
		simulator.set_gravity(index, 0.3)
		simulator.set_radius(index, 0.02)
	return fingers.size() * FINGER_JOINTS
