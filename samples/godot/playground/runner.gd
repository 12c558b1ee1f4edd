extends Node3D
## Is steered by motion matching, awaits an action, and hands its skeleton to a cutscene.

const WALK_SPEED := 1.4
const RUN_SPEED := 4.0
const FADE := 0.4

var _is_busy := false

@onready var animator: KineoAnimator = $Animator
@onready var player: AnimationPlayer = $Model/AnimationPlayer


func _process(_delta: float) -> void:
	translate_object_local(animator.get_root_motion_position())
	quaternion = (quaternion * animator.get_root_motion_rotation()).normalized()
	var speed := RUN_SPEED if Input.is_key_pressed(KEY_SHIFT) else WALK_SPEED
	var way := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	animator.set_parameter(&"velocity", Vector2.ZERO if _is_busy else way * speed)
	if not _is_busy and Input.is_action_just_pressed(&"ui_accept"):
		_leap()
	elif not _is_busy and Input.is_action_just_pressed(&"ui_cancel"):
		_play_cutscene()


## The inspector has the pad as the target of the window `landing`.
func _leap() -> void:
	_is_busy = true
	await animator.play_action(&"leap").ended
	_is_busy = false


func _play_cutscene() -> void:
	_is_busy = true
	player.play(&"wave")
	var tween := create_tween()
	tween.tween_property(animator, ^"influence", 0.0, FADE)
	tween.tween_interval(player.current_animation_length - 2.0 * FADE)
	tween.tween_property(animator, ^"influence", 1.0, FADE)
	tween.tween_callback(func() -> void: _is_busy = false)
