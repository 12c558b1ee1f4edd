@tool
extends "draft.gd"
## Turns an [AnimationTree] into a controller's document. What mixes whole branches becomes layers.

const Machines := preload("machines.gd")
const Motions := preload("motions.gd")
const Toml := preload("toml.gd")

## The clip that stands for the rest pose, from which Godot measures what it adds.
const REST := "rest pose"


## `source` is where the document finds the tree's animations.
func write(of: AnimationTree, source: String) -> String:
	tree = of
	var layers := _layers(Place.new(tree.tree_root))
	var document := {format = 1, source = source}
	if tree.root_motion_track.get_subname_count() > 0:
		var joint := String(tree.root_motion_track.get_concatenated_subnames())
		document.root_motion = {joint = joint, axes = ["x", "y", "z", "yaw"]}
	elif not tree.root_motion_track.is_empty():
		notes.append("Root Motion Track: only a bone can give root motion.")
	document.merge({parameters = parameters, properties = _defaults(), clips = clips})
	var titled := {base = {}}
	for layer in layers:
		var title := unique(layer.title.to_snake_case(), titled)
		layer.erase("title")
		titled[title] = layer
	titled.erase("base")
	document.merge(layers[0])
	titled.erase(titled.keys()[0])
	document.layers = titled
	return _heading() + Toml.write(document)


func _heading() -> String:
	var lines: Array[String] = ["Converted from the AnimationTree `%s`." % tree.name]
	for origin: String in names:
		lines.append("`%s` stands for %s" % [names[origin], origin])
	for line in notes:
		lines.append("To do: " + line)
	var one_line := func(line: String) -> String: return "# %s\n" % line.strip_escapes()
	return "".join(lines.map(one_line))


## From the base up. Each has a `title` beside its keys.
func _layers(place: Place) -> Array[Dictionary]:
	var node := place.node
	var layers: Array[Dictionary] = []
	if Motions.is_motion(place) or not (node is AnimationNodeSync or _is_of_time(node)):
		return [_layer(place)]
	if _is_of_time(node):
		layers = _layers(place.input(0))
		for layer in layers:
			Motions.retime(self, place, layer)
	elif node is AnimationNodeOneShot:
		layers = _layers(place.input(0))
		states = {}
		var shot := Machines.one_shot(self, place)
		shot.title = place.title
		var adds: bool = node.mix_mode == AnimationNodeOneShot.MIX_MODE_ADD
		layers.append_array(_over(place, [shot], "", adds))
	elif node is AnimationNodeBlend2 or node is AnimationNodeAdd2:
		var adds := node is AnimationNodeAdd2
		layers = _layers(place.input(0))
		var amount := parameter(place, "add_amount" if adds else "blend_amount")
		layers.append_array(_over(place, _layers(place.input(1)), amount, adds))
	elif node is AnimationNodeBlend3 or node is AnimationNodeAdd3:
		var adds := node is AnimationNodeAdd3
		layers = _layers(place.input(1))
		var amount := parameter(place, "add_amount" if adds else "blend_amount")
		layers.append_array(_over(place, _layers(place.input(0)), "max(0, -%s)" % amount, adds))
		layers.append_array(_over(place, _layers(place.input(2)), "max(0, %s)" % amount, adds))
	else:
		layers.append(_layer(place))
	return layers


func _is_of_time(node: AnimationNode) -> bool:
	return node is AnimationNodeTimeScale or node is AnimationNodeTimeSeek


func _layer(place: Place) -> Dictionary:
	states = {}
	var layer := Machines.state(self, place)
	if not "states" in layer:
		layer = {states = {state_name(place.title): layer}}
	Machines.drop_exits(layer)
	if "entry" in layer:
		note(place, "the conditions from Start are not carried.")
		layer.initial = layer.get("initial", layer.entry[0].to)
		layer.erase("entry")
	layer.title = place.title if place.title else "main"
	return layer


## Gives the layers of a node's second input that node's amount and filter.
func _over(
	place: Place, layers: Array[Dictionary], weight: String, adds: bool
) -> Array[Dictionary]:
	if layers.size() > 1:
		note(place, "each of the layers that it mixes in is weighed by itself.")
	layers[0].title = place.title
	for layer in layers:
		if weight:
			layer.weight = product(layer.get("weight"), weight)
		if adds:
			clips[REST] = {duration = 1}
			layer.additive = {clip = REST, time = 0}
		if place.node.filter_enabled and not "mask" in layer:
			layer.mask = _mask(place)
	return layers


## A filter lists every bone, where a mask names only those that differ from their parents.
func _mask(place: Place) -> Dictionary:
	var filtered := {}
	var skeleton: Skeleton3D
	for path: NodePath in place.node.get(&"filters"):
		var own := tree.get_node(tree.root_node).get_node_or_null(path) as Skeleton3D
		if own and path.get_subname_count() > 0:
			skeleton = own
			filtered[own.find_bone(path.get_concatenated_subnames())] = true
	var mask := {}
	for bone in skeleton.get_bone_count() if skeleton else 0:
		if (bone in filtered) != (skeleton.get_bone_parent(bone) in filtered):
			mask[skeleton.get_bone_name(bone)] = int(bone in filtered)
	if filtered.size() < place.node.get(&"filters").size() or not skeleton:
		note(place, "its filter applies to bones alone; the other tracks all pass.")
	return mask


## What properties return to, from the animation RESET.
func _defaults() -> Dictionary:
	var defaults := {}
	var reset := tree.get_animation(&"RESET") if tree.has_animation(&"RESET") else Animation.new()
	for track in reset.get_track_count():
		if (
			reset.track_get_type(track) != Animation.TYPE_VALUE
			or not reset.track_get_key_count(track)
		):
			continue
		var path := String(reset.track_get_path(track))
		var value: Variant = reset.track_get_key_value(track, 0)
		path = "." + path if path.begins_with(":") else path
		match typeof(value):
			TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_STRING_NAME:
				defaults[path] = value
			TYPE_VECTOR2, TYPE_VECTOR2I:
				defaults[path] = [value.x, value.y]
			TYPE_VECTOR3:
				defaults[path] = [value.x, value.y, value.z]
			TYPE_COLOR:
				defaults[path] = {type = "color", default = [value.r, value.g, value.b, value.a]}
	return defaults
