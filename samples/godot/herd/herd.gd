extends KineoCrowd3D
## Mannequins that walk and run by their own root motion, and turn back at the edge.

const RADIUS := 30.0
const CHECKS_PER_FRAME := 20

@export var count := 1000

var _random := RandomNumberGenerator.new()


func _ready() -> void:
	_random.seed = 1
	for _index in count:
		var place := Vector3.BACK.rotated(Vector3.UP, _random.randf() * TAU)
		place *= sqrt(_random.randf()) * RADIUS
		var member := add_member(Transform3D(Basis(Vector3.UP, _random.randf() * TAU), place))
		set_tint(member, Color.from_hsv(_random.randf(), 0.4, 1.0))
		set_parameter(member, &"velocity_z", _random.randf_range(0.0, 3.0))


func _process(_delta: float) -> void:
	var members := get_members()
	for _check in CHECKS_PER_FRAME:
		var member := members[_random.randi_range(0, count - 1)]
		var place := get_member_transform(member)
		if place.origin.length() > RADIUS:
			set_member_transform(member, place.looking_at(Vector3.ZERO, Vector3.UP, true))
	if Input.is_action_just_pressed(&"ui_accept"):
		for member in members:
			set_trigger(member, &"wave")
