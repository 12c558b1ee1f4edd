extends CharacterBody3D
## Moves by its root motion, so its feet do not slide. The inspector sets up its gaze and its feet.

const WALK_SPEED := 1.4
const RUN_SPEED := 4.0
const TURN_SPEED := 2.5
const GRAVITY := 9.8

@onready var animator: KineoAnimator = $Animator


func _physics_process(delta: float) -> void:
	var speed := RUN_SPEED if Input.is_key_pressed(KEY_SHIFT) else WALK_SPEED
	animator.set_parameter(&"velocity_z", Input.get_axis(&"ui_down", &"ui_up") * speed)
	if Input.is_action_just_pressed(&"ui_accept"):
		animator.set_trigger(&"wave")
	rotate_y(Input.get_axis(&"ui_right", &"ui_left") * TURN_SPEED * delta)

	var stride := animator.get_root_motion_velocity()
	velocity = Vector3(stride.x, velocity.y - GRAVITY * delta, stride.z)
	move_and_slide()
