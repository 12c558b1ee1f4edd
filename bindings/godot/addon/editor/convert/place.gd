@tool
extends RefCounted
## A node of an [AnimationTree], with what it takes to find its parameters and its inputs.

const Place := preload("place.gd")

## Null where nothing is connected. It is never a blend tree, but what comes out of one.
var node: AnimationNode
## How the names of its parameters start, after `parameters/`.
var path: String
var title: String

var _graph: AnimationNodeBlendTree
var _graph_path: String
var _name: String


func _init(own: AnimationNode = null, own_path := "", own_title := "") -> void:
	node = own
	path = own_path
	title = own_title
	while node is AnimationNodeBlendTree:
		_graph = node
		_graph_path = path
		_name = _connected("output", 0)
		node = _graph.get_node(_name) if _name else null
		path = "%s%s/" % [_graph_path, _name]
		title = _name


func input(port: int) -> Place:
	var source := _connected(_name, port) if _graph else ""
	var own := _graph.get_node(source) if source else null
	var place := Place.new(own, "%s%s/" % [_graph_path, source], source)
	if not own is AnimationNodeBlendTree:
		place._graph = _graph
		place._graph_path = _graph_path
		place._name = source
	return place


## A state of a machine, or a point of a blend space.
func within(own: AnimationNode, key: String) -> Place:
	return Place.new(own, "%s%s/" % [path, key], title + " " + key if key.is_valid_int() else key)


func _connected(to: String, port: int) -> String:
	var connections: Array = _graph.get(&"node_connections")
	for index in range(0, connections.size(), 3):
		if connections[index] == to and connections[index + 1] == port:
			return connections[index + 2]
	return ""
