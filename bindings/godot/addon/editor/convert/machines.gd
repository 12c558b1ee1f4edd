@tool
extends RefCounted
## The nodes that choose between states: state machines, transitions and one-shots.

const Conditions := preload("conditions.gd")
const Draft := preload("draft.gd")
const Motions := preload("motions.gd")
const Place := preload("place.gd")

const ENDS: Array[String] = ["Start", "End"]


## Any node as one state, which may hold others.
static func state(draft: Draft, place: Place) -> Dictionary:
	var node := place.node
	if Motions.is_motion(place):
		return Motions.keys_of(draft, place)
	if node is AnimationNodeStateMachine:
		return _machine(draft, place)
	if node is AnimationNodeTransition:
		return _switch(draft, place)
	if node is AnimationNodeTimeScale or node is AnimationNodeTimeSeek:
		var table := state(draft, place.input(0))
		Motions.retime(draft, place, table)
		return table
	if node and node.get_input_count() > 0:
		draft.note(place, "here only the main input of this %s is carried." % node.get_class())
		var is_three := node is AnimationNodeBlend3 or node is AnimationNodeAdd3
		return state(draft, place.input(1 if is_three else 0))
	draft.note(place, "%s is not carried." % node.get_class() if node else "it has no input.")
	return {clip = false}


## The states and the transitions of a one-shot's layer.
static func one_shot(draft: Draft, place: Place) -> Dictionary:
	var node: AnimationNodeOneShot = place.node
	var rest := draft.state_name("off")
	var title := draft.state_name(place.title)
	var shot := state(draft, place.input(1))
	var request := "parameters/%srequest" % place.path
	var fire := draft.trigger(request + " = FIRE", place.title)
	var fade := draft.trigger(request + " = FADE_OUT", place.title + "_fade_out")
	var abort := draft.trigger(request + " = ABORT", place.title + "_abort")
	var transitions := [
		{"from": rest, "to": title, "when": fire, "fade": node.fadein_time},
		{"from": title, "to": title, "when": fire},
		{"from": title, "to": rest, "when": fade, "fade": node.fadeout_time},
		{"from": title, "to": rest, "when": abort},
	]
	var ending := {from = title, to = rest, fade = node.fadeout_time}
	if _end_with(draft, shot, ending, node.break_loop_at_end):
		transitions.append(ending)
	if node.autorestart or node.fadein_curve or node.fadeout_curve:
		draft.note(place, "its fades' curves and its restarting are not carried.")
	drop_exits(shot)
	return {transitions = transitions, states = {rest: {clip = false}, title: shot}}


## Takes away the ways out of a machine that leads nowhere, which then holds its last state.
static func drop_exits(machine: Dictionary) -> void:
	if "transitions" in machine and not "then" in machine:
		var stays := func(it: Dictionary) -> bool: return it.to != "exit"
		machine.transitions = machine.transitions.filter(stays)


static func _machine(draft: Draft, place: Place) -> Dictionary:
	var node: AnimationNodeStateMachine = place.node
	var titles := {End = "exit"}
	var states := {}
	for property in node.get_property_list():
		var own: String = property.name.trim_prefix("states/").trim_suffix("/node")
		if property.name == "states/%s/node" % own and not own in ENDS:
			titles[own] = draft.state_name(own)
			if titles[own] != own:
				draft.note(place, "its state `%s` is now `%s`." % [own, titles[own]])
			states[titles[own]] = state(draft, place.within(node.get_node(own), own))
	if states.is_empty():
		return {clip = false}
	var machine := {transitions = []}
	for index in node.get_transition_count():
		var link := node.get_transition(index)
		var from := String(node.get_transition_from(index))
		var to: String = titles.get(String(node.get_transition_to(index)), "")
		if (
			link.advance_mode == AnimationNodeStateMachineTransition.ADVANCE_MODE_DISABLED
			or to.is_empty()
		):
			continue
		if from == "Start":
			_enter(draft, place, machine, link, to)
			continue
		var transition := _transition(draft, place, link, titles[from], to)
		var is_at_end := link.switch_mode == AnimationNodeStateMachineTransition.SWITCH_MODE_AT_END
		if (
			not is_at_end
			or _end_with(draft, states[titles[from]], transition, link.break_loop_at_end)
		):
			machine.transitions.append(transition)
		elif not "then" in states[titles[from]]:
			draft.note(place, "`%s` never ends, so its way to `%s` is left out." % [from, to])
	for own: Dictionary in states.values():
		drop_exits(own)
	machine.states = states
	return machine


static func _enter(
	draft: Draft,
	place: Place,
	machine: Dictionary,
	link: AnimationNodeStateMachineTransition,
	to: String
) -> void:
	var condition := Conditions.of(draft, place, link)
	if to != "exit" and condition:
		machine.entry = machine.get("entry", []) + [{"to": to, "when": condition}]
	elif to != "exit" and not "initial" in machine:
		machine.initial = to


static func _transition(
	draft: Draft, place: Place, link: AnimationNodeStateMachineTransition, from: String, to: String
) -> Dictionary:
	var transition := {from = from, to = to}
	# `travel` takes any transition, and this trigger keeps one from firing by itself.
	var condition := (
		Conditions.of(draft, place, link)
		if link.advance_mode == AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
		else draft.trigger("travel(%s)" % to, "to_" + to)
	)
	if condition:
		transition["when"] = condition
	if link.switch_mode == AnimationNodeStateMachineTransition.SWITCH_MODE_SYNC:
		transition.fade = {duration = link.xfade_time, sync = true}
	elif link.xfade_time > 0.0:
		transition.fade = link.xfade_time
	if link.priority != 1:
		transition.priority = 1 - link.priority
	if link.xfade_curve or not link.reset:
		draft.note(place, "from `%s` to `%s`: the fade is linear and restarts it." % [from, to])
	return transition


## Has a transition wait until its fade would end with the state. Gives whether it is still needed.
static func _end_with(draft: Draft, from: Dictionary, transition: Dictionary, breaks: bool) -> bool:
	var fade: float = transition.get("fade", 0.0)
	if "states" in from:
		if not "when" in transition:
			from.then = {to = transition.to, fade = fade}
		return "when" in transition
	var length := 0.0
	for animation in Motions.animations(draft, from):
		if from.get("loop", animation.loop_mode != Animation.LOOP_NONE) and not breaks:
			return false
		length = maxf(length, animation.length)
	transition.after_plays = maxf(0.0, 1.0 - fade / length) if length else 0.0
	return true


## An [AnimationNodeTransition], with a trigger in place of each `transition_request`.
static func _switch(draft: Draft, place: Place) -> Dictionary:
	var node: AnimationNodeTransition = place.node
	var titles: Array[String] = []
	var machine := {transitions = [], states = {}}
	for port in node.get_input_count():
		titles.append(draft.state_name(node.get_input_name(port)))
		machine.states[titles[port]] = state(draft, place.input(port))
	for port in titles.size():
		var own := node.get_input_name(port)
		var origin := "parameters/%stransition_request = %s" % [place.path, own]
		var request := {from = "*", to = titles[port], fade = node.xfade_time}
		request["when"] = draft.trigger(origin, "to_" + own)
		if node.allow_transition_to_self:
			request.restart = true
		machine.transitions.append(request)
		var from: Dictionary = machine.states[titles[port]]
		var onward := {from = titles[port], to = titles[(port + 1) % titles.size()]}
		onward.fade = node.xfade_time
		if node.is_input_set_as_auto_advance(port):
			if _end_with(draft, from, onward, node.is_input_loop_broken_at_end(port)):
				machine.transitions.append(onward)
		drop_exits(from)
		if own == draft.tree.get("parameters/%scurrent_state" % place.path):
			machine.initial = titles[port]
	return machine if titles else {clip = false}
