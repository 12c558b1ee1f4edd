@tool
extends Control
## Lets a click on a [KineoSprite2D]'s art select it. Godot asks an extension's node for no bounds,
## but takes a click on a node that another owns for a click on that owner. It is never saved.

## Null in a copy, which some versions of Godot make along with the sprite's.
var sprite: KineoSprite2D


func _enter_tree() -> void:
	if not sprite:
		queue_free()
		return
	mouse_filter = MOUSE_FILTER_IGNORE
	owner = sprite
	if not sprite.draw.is_connected(_fit):
		sprite.draw.connect(_fit)
	_fit()


func _notification(what: int) -> void:
	if what == NOTIFICATION_EDITOR_PRE_SAVE:
		owner = null
	elif what == NOTIFICATION_EDITOR_POST_SAVE:
		owner = sprite


func _fit() -> void:
	position = sprite.get_rect().position
	size = sprite.get_rect().size
