@tool
extends RefCounted
## The nodes that one state can play: animations, blend spaces, and unfiltered blends of those.

const Draft := preload("draft.gd")
const Place := preload("place.gd")


static func is_motion(place: Place) -> bool:
	var node := place.node
	if node is AnimationNodeBlend2 or node is AnimationNodeBlend3:
		var is_plain := func(port: int) -> bool:
			return (
				is_motion(place.input(port))
				and not place.input(port).node is AnimationNodeTimeScale
			)
		return not node.filter_enabled and range(node.get_input_count()).all(is_plain)
	if node is AnimationNodeTimeScale or node is AnimationNodeTimeSeek:
		return is_motion(place.input(0))
	return node is AnimationNodeAnimation or _is_space(node)


## A state's keys, or a point's.
static func keys_of(draft: Draft, place: Place) -> Dictionary:
	var node := place.node
	if node is AnimationNodeAnimation:
		return _animation(draft, place)
	if _is_space(node):
		return _space(draft, place)
	if node is AnimationNodeBlend2 or node is AnimationNodeBlend3:
		var first := -1.0 if node is AnimationNodeBlend3 else 0.0
		var points := []
		for port in node.get_input_count():
			points.append(_point(draft, place.input(port), first + port, true))
		return {blend = {by = draft.parameter(place, "blend_amount"), points = points}}
	var motion := keys_of(draft, place.input(0))
	retime(draft, place, motion)
	return motion


## Applies a node that scales or seeks time to a state, or to all the states that a table holds.
static func retime(draft: Draft, place: Place, table: Dictionary) -> void:
	if place.node is AnimationNodeTimeSeek:
		draft.note(place, "call `seek` on the animator in place of `seek_request`.")
	elif "states" in table:
		for state: Dictionary in table.states.values():
			retime(draft, place, state)
	else:
		table.speed = Draft.product(table.get("speed"), draft.parameter(place, "scale"))


## The animations that a state or a point plays.
static func animations(draft: Draft, motion: Dictionary) -> Array[Animation]:
	var found: Array[Animation] = []
	if motion.get("clip") is String:
		found.append(draft.tree.get_animation(motion.clip))
	for point: Dictionary in motion.get("blend", motion.get("pick", {})).get("points", []):
		found.append_array(animations(draft, point))
	return found


static func _is_space(node: AnimationNode) -> bool:
	return node is AnimationNodeBlendSpace1D or node is AnimationNodeBlendSpace2D


static func _animation(draft: Draft, place: Place) -> Dictionary:
	var node: AnimationNodeAnimation = place.node
	if not draft.tree.has_animation(node.animation):
		draft.note(place, "there is no animation `%s`." % node.animation)
		return {clip = false}
	var motion := {clip = String(node.animation)}
	var speed := -1.0 if node.play_mode == AnimationNodeAnimation.PLAY_MODE_BACKWARD else 1.0
	if node.use_custom_timeline:
		motion.loop = node.loop_mode != Animation.LOOP_NONE
		if node.stretch_time_scale:
			speed *= draft.tree.get_animation(node.animation).length / node.timeline_length
		if node.start_offset or not node.stretch_time_scale:
			draft.note(place, "its timeline's offset and length are not carried; `cut` the clip.")
	if speed != 1.0:
		motion.speed = speed
	return motion


static func _space(draft: Draft, place: Place) -> Dictionary:
	var node := place.node
	var blends: bool = node.blend_mode == AnimationNodeBlendSpace1D.BLEND_MODE_INTERPOLATED
	var points := []
	for index: int in node.get_blend_point_count():
		var at: Variant = node.get_blend_point_position(index)
		var own := place.within(node.get_blend_point_node(index), str(index))
		points.append(_point(draft, own, [at.x, at.y] if at is Vector2 else at, blends))
	points = points.filter(func(it: Dictionary) -> bool: return not it.get("clip") is bool)
	if points.is_empty():
		return {clip = false}
	if node is AnimationNodeBlendSpace2D and blends and not node.auto_triangles:
		draft.note(place, "its own triangles are not carried; Kineo makes them.")
	if node.blend_mode == AnimationNodeBlendSpace1D.BLEND_MODE_DISCRETE:
		draft.note(place, "a newly chosen clip goes on from the old one's place, as with Carry.")
	var table := {by = draft.parameter(place, "blend_position"), points = points}
	return {blend = table} if blends else {pick = table}


static func _point(draft: Draft, place: Place, at: Variant, blends: bool) -> Dictionary:
	if not is_motion(place):
		draft.note(place, "only animations and blends can be points; it is left out.")
		return {clip = false}
	var point := keys_of(draft, place)
	if point.erase("speed") or point.erase("loop"):
		point.erase("loop")
		draft.note(place, "a point's own speed and looping are not carried.")
	point.at = at
	# In Godot each keeps its own time. Without this, Kineo keeps their feet in step.
	if blends:
		point.sync = false
	return point
