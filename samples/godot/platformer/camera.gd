extends Camera2D
## Shakes with the trauma that the controllers' effects add.

@export var sprites: Array[NodePath]


func _process(_delta: float) -> void:
	offset = Vector2.ZERO
	for path in sprites:
		offset += (get_node(path) as KineoSprite2D).get_shake().origin
