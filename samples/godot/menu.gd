extends Node
## Shows one of the three scenes, and buttons for the others.

const SCENES := {
	"Platformer": "res://platformer/platformer.tscn",
	"Character": "res://character/character.tscn",
	"Crowd": "res://crowd/crowd.tscn",
}
const HINTS := {
	"Platformer": "Arrows run, Up jumps, Space attacks.",
	"Character": "Up walks, with Shift runs. Left and Right turn. Space waves.",
	"Crowd": "Space makes them all attack.",
}

var scene: Node


func _ready() -> void:
	for title: String in SCENES:
		var button := Button.new()
		button.text = title
		button.focus_mode = Control.FOCUS_NONE
		button.pressed.connect(open.bind(title))
		%Buttons.add_child(button)
	open("Platformer")


func open(title: String) -> void:
	if scene:
		remove_child(scene)
		scene.queue_free()
	scene = (load(SCENES[title]) as PackedScene).instantiate()
	add_child(scene)
	(%Hint as Label).text = HINTS[title]
