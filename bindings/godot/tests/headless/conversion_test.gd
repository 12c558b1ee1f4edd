extends "../case.gd"
## An AnimationTree and the controller that it is converted to give the same poses.

const Conversion := preload("res://addons/kineo/editor/convert/conversion.gd")
const Replacement := preload("res://addons/kineo/editor/convert/replacement.gd")
const TICK := 1.0 / 60
const METRES := 0.01
## Godot mixes rotations one after another from the rest pose, which bends the way between far ones.
const METRES_BETWEEN_FAR_POSES := 0.06

var velocity := Vector3.ZERO
var stance := "calm"
var tree := AnimationTree.new()
var conversion := Conversion.new()
var animator: KineoAnimator


func _clip(title: StringName) -> AnimationNodeAnimation:
	var node := AnimationNodeAnimation.new()
	node.animation = title
	return node


## `nodes` has each node and the names of its inputs. The last goes to the output.
func _graph(nodes: Dictionary) -> AnimationNodeBlendTree:
	var graph := AnimationNodeBlendTree.new()
	for title: String in nodes:
		graph.add_node(title, nodes[title][0])
		for port: int in nodes[title].size() - 1:
			graph.connect_node(title, port, nodes[title][port + 1])
	graph.connect_node(&"output", 0, nodes.keys()[-1])
	return graph


func _link(machine: AnimationNodeStateMachine, from: String, to: String, keys := {}) -> void:
	var link := AnimationNodeStateMachineTransition.new()
	link.advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
	for key: StringName in keys:
		link.set(key, keys[key])
	machine.add_transition(from, to, link)


func _filter(node: AnimationNode, bones: Array[String]) -> AnimationNode:
	node.filter_enabled = true
	for bone in bones:
		node.set_filter_path("Skeleton3D:" + bone, true)
	return node


func _convert(root: AnimationRootNode, values := {}) -> void:
	var model := mannequin()
	tree.tree_root = root
	tree.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	tree.anim_player = ^"../AnimationPlayer"
	tree.advance_expression_base_node = ^"../.."
	model.add_child(tree)
	for key: String in values:
		tree.set("parameters/" + key, values[key])
	var controller := KineoController.new()
	controller.load_text(conversion.write(tree, "mannequin.glb.import"), "res://assets/tree.kineo")
	equal(controller.get_warnings(), PackedStringArray())
	animator = Replacement.animator_for(tree, controller, conversion)
	mannequin().add_child(animator)
	tree.advance(0.0)


func _set_both(key: String, value: Variant) -> void:
	tree.set("parameters/" + key, value)
	animator.set_parameter(conversion.names["parameters/" + key], value)


func _compare(count: int, metres := METRES) -> void:
	var gap := 0.0
	# Godot takes up a change at the end of a step, for each level of its machines.
	for _level in 3:
		tree.advance(0.0)
	for _step in count:
		tree.advance(TICK)
		animator.advance(TICK)
		var skeletons := [tree.get_parent(), animator.get_parent()].map(skeleton_in)
		gap = maxf(gap, gap_between(skeletons[0], skeletons[1]))
	near(gap, 0.0, metres)


func test_blend_spaces_and_a_time_scale() -> void:
	var line := AnimationNodeBlendSpace1D.new()
	line.sync = true
	line.add_blend_point(_clip(&"idle"), 0.0)
	line.add_blend_point(_clip(&"wave"), 1.0)
	var plane := AnimationNodeBlendSpace2D.new()
	plane.sync = true
	plane.add_blend_point(line, Vector2.ZERO)
	plane.add_blend_point(_clip(&"walk"), Vector2(0, 1))
	plane.add_blend_point(_clip(&"strafe_left"), Vector2(1, 0))
	var root := _graph({Move = [plane], Haste = [AnimationNodeTimeScale.new(), "Move"]})
	_convert(root, {"Move/blend_position": Vector2(0.2, 0.5), "Haste/scale": 0.5})
	_compare(15)
	_set_both("Move/0/blend_position", 0.3)
	_set_both("Haste/scale", 1.5)
	_compare(15)
	_set_both("Move/blend_position", Vector2(0.7, 0.1))
	_compare(10)
	equal(conversion.notes, [])


func test_a_filtered_blend_and_an_addition() -> void:
	var nodes := {walk = [_clip(&"walk")], wave = [_clip(&"wave")], idle = [_clip(&"idle")]}
	var arm := _filter(AnimationNodeBlend2.new(), ["right_upper_arm", "right_hand", "chest"])
	nodes.Arm = [arm, "walk", "wave"]
	nodes.Breath = [AnimationNodeAdd2.new(), "Arm", "idle"]
	_convert(_graph(nodes), {"Arm/blend_amount": 1.0, "Breath/add_amount": 0.1})
	_compare(15)
	_set_both("Breath/add_amount", 0.8)
	_compare(15)
	_set_both("Arm/blend_amount", 0.4)
	_compare(15, METRES_BETWEEN_FAR_POSES)


func test_a_one_shot() -> void:
	var shot := _filter(AnimationNodeOneShot.new(), ["right_upper_arm", "right_forearm"])
	shot.fadein_time = 0.3
	shot.fadeout_time = 0.3
	_convert(
		_graph({idle = [_clip(&"idle")], wave = [_clip(&"wave")], Greet = [shot, "idle", "wave"]})
	)
	_compare(5)
	tree.set("parameters/Greet/request", AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE)
	animator.set_trigger(&"greet")
	_compare(20, METRES_BETWEEN_FAR_POSES)
	_compare(20)
	_compare(int(tree.get_animation(&"wave").length / TICK) - 35, METRES_BETWEEN_FAR_POSES)
	_compare(10)
	equal(animator.get_state(&"greet"), &"off")


func test_machines_with_conditions_and_expressions() -> void:
	var air := AnimationNodeStateMachine.new()
	air.add_node(&"jump", _clip(&"jump"))
	_link(air, "Start", "jump")
	var at_end := {switch_mode = AnimationNodeStateMachineTransition.SWITCH_MODE_AT_END}
	_link(air, "jump", "End", at_end)
	var root := AnimationNodeStateMachine.new()
	root.add_node(&"air", air)
	root.add_node(&"idle", _clip(&"idle"))
	root.add_node(&"wave", _clip(&"wave"))
	_link(root, "Start", "idle")
	var expression := 'absf(velocity.x) > 1 and stance == "calm"'
	_link(root, "idle", "wave", {advance_expression = expression, xfade_time = 0.3})
	_link(root, "wave", "air", {advance_condition = &"jumps"})
	_link(root, "air", "idle", at_end)
	_convert(root)
	_compare(10)
	velocity.x = -2.0
	_compare(25)
	equal(animator.get_state(), &"wave")
	velocity.x = 0.0
	_set_both("conditions/jumps", true)
	_compare(int(tree.get_animation(&"jump").length / TICK) + 20)
	equal(
		[animator.get_state(), tree.get("parameters/playback").get_current_node()],
		[&"idle", &"idle"]
	)
	_compare(10)
	equal(conversion.notes, [])


func test_a_transition_node() -> void:
	var choice := AnimationNodeTransition.new()
	choice.add_input("Stand")
	choice.add_input('Go "on"')
	var nodes := {idle = [_clip(&"idle")], wave = [_clip(&"wave")], Mode = [choice, "idle", "wave"]}
	_convert(_graph(nodes), {"Mode/transition_request": "Stand"})
	_compare(5)
	tree.set("parameters/Mode/transition_request", 'Go "on"')
	animator.set_trigger(&"to_go_on")
	_compare(20)


func test_it_lists_what_it_could_not_carry() -> void:
	var machine := AnimationNodeStateMachine.new()
	machine.add_node(&"idle", _clip(&"idle"))
	machine.add_node(&"run", _clip(&"run"))
	_link(machine, "Start", "idle")
	_link(machine, "idle", "run", {advance_expression = "velocity[0] > 1", reset = false})
	var nodes := {Body = [machine], wave = [_clip(&"wave")]}
	nodes.Less = [AnimationNodeSub2.new(), "Body", "wave"]
	_convert(_graph(nodes))
	for words: String in ["AnimationNodeSub2", "`velocity[0] > 1`", "restarts it"]:
		check(words in "".join(conversion.notes), "%s is in %s" % [words, conversion.notes])
