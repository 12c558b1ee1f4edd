extends KineoCrowd2D
## Members that wander about. Only a few are given a new heading in each frame.

const AREA := Vector2(3840, 2160)
const SPEED := 30.0
const TURNS_PER_FRAME := 60

@export var count := 10000

var _velocities := PackedVector2Array()
var _random := RandomNumberGenerator.new()


func _ready() -> void:
	_random.seed = 1
	_velocities.resize(count)
	for index in count:
		var member := add_member(Vector2(_random.randf(), float(index) / count) * AREA)
		set_tint(member, Color.from_hsv(_random.randf(), 0.3, 1.0))
		_turn(index, member)


func _process(delta: float) -> void:
	var members := get_members()
	for _turned in TURNS_PER_FRAME:
		var index := _random.randi_range(0, count - 1)
		_turn(index, members[index])
	if Input.is_action_just_pressed(&"ui_accept"):
		for member in members:
			set_trigger(member, &"attack")

	var positions := get_member_positions()
	for index in count:
		positions[index] = (positions[index] + _velocities[index] * delta).posmodv(AREA)
	set_member_positions(positions)


func _turn(index: int, member: int) -> void:
	var walks := _random.randf() < 0.8
	_velocities[index] = Vector2.from_angle(_random.randf() * TAU) * (SPEED if walks else 0.0)
	set_parameter(member, &"velocity", _velocities[index])
