@tool
extends EditorInspectorPlugin
## What the addon puts at the top of the inspector.

const Command := preload("command.gd")
const Replacement := preload("convert/replacement.gd")
const Scrubber := preload("scrubber.gd")

var command: Command
var history: EditorUndoRedoManager


func _can_handle(object: Object) -> bool:
	return object is AnimationTree or object is KineoController or _is_character(object)


func _parse_begin(object: Object) -> void:
	if object is AnimationTree:
		_add_button("Convert to Kineo", Replacement.run.bind(object, history))
	elif object is KineoController and object.resource_path.get_extension() == "kineo":
		_add_button("Open in Kineo's editor", command.edit.bind(object.resource_path))
	elif _is_character(object) and object.controller and object.controller.get_hash():
		add_custom_control(Scrubber.new(object))


func _is_character(object: Object) -> bool:
	return object is KineoAnimator or object is KineoSprite2D


func _add_button(text: String, action: Callable) -> void:
	var button := Button.new()
	button.text = text
	button.pressed.connect(action)
	add_custom_control(button)
