extends Camera3D
## Keeps its distance from the walker.

@export var walker: Node3D

@onready var _offset := position - walker.position


func _process(_delta: float) -> void:
	position = walker.position + _offset
	look_at(walker.position + Vector3.UP)
