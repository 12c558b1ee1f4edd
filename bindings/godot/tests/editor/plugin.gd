@tool
extends EditorPlugin

const Runner := preload("../runner.gd")


func _ready() -> void:
	await EditorInterface.get_resource_filesystem().sources_changed
	# The editor restores its layout and its scenes in the frames after the first scan.
	for _frame in 10:
		await get_tree().process_frame
	var runner := Runner.new()
	add_child(runner)
	runner.run("editor", OS.get_environment("KINEO_FILTER"))
