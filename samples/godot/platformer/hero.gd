extends CharacterBody2D
## Physics and input only. The controller follows the velocity, and the slices place the hitboxes.

const DUST := preload("res://assets/dust.kineo")
const SPEED := 90.0
const JUMP_SPEED := 240.0
const GRAVITY := 700.0

@export var is_player := true

@onready var sprite: KineoSprite2D = $Sprite


func _physics_process(delta: float) -> void:
	velocity.y += GRAVITY * delta
	if is_player:
		var is_busy: bool = sprite.get_status().locked
		velocity.x = 0.0 if is_busy else Input.get_axis(&"ui_left", &"ui_right") * SPEED
		if Input.is_action_just_pressed(&"ui_up"):
			sprite.set_trigger(&"jump")
		if Input.is_action_just_pressed(&"ui_accept"):
			sprite.set_trigger(&"attack")
	move_and_slide()


## The event `dust` calls this, as the hero is the sprite's Method Target.
func dust() -> void:
	var puff := KineoSprite2D.new()
	puff.controller = DUST
	puff.position = position
	puff.clip_finished.connect(puff.queue_free.unbind(1))
	add_sibling(puff)


func _on_state_entered(state: StringName) -> void:
	if state == &"jump":
		velocity.y = -JUMP_SPEED


func _on_hurtbox_entered(hitbox: Area2D) -> void:
	if hitbox.owner != self:
		sprite.set_trigger(&"hurt")
