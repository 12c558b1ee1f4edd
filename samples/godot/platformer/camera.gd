extends Camera2D
## Shakes with the trauma that the controllers' effects add. Sprites that share a world share that.

@export var sprite: NodePath


func _process(_delta: float) -> void:
	offset = (get_node(sprite) as KineoSprite2D).get_shake().origin
