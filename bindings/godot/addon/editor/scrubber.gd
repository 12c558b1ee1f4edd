@tool
extends VBoxContainer
## Shows any moment of a node's states and clips. It is a preview, so the scene does not change.

var _node: Node
var _choice := OptionButton.new()
var _slider := HSlider.new()
var _time := Label.new()


func _init(node: Node = null) -> void:
	_node = node
	name = "KineoScrubber"
	_choice.fit_to_longest_item = false
	_choice.add_item("Scrub a state or a clip")
	_slider.max_value = 1.0
	_slider.step = 0.001
	_slider.size_flags_horizontal = SIZE_EXPAND_FILL
	_slider.size_flags_vertical = SIZE_SHRINK_CENTER
	var row := HBoxContainer.new()
	row.add_child(_slider)
	row.add_child(_time)
	add_child(_choice)
	add_child(row)
	row.hide()
	if node:
		var controller: KineoController = node.controller
		for layer in controller.get_layers():
			_offer("States of " + layer, layer, controller.get_states(layer))
		_offer("Clips", "", controller.get_clips())
	_choice.item_selected.connect(_show.unbind(1))
	_slider.value_changed.connect(_show.unbind(1))


func _exit_tree() -> void:
	if _choice.selected > 0 and is_instance_valid(_node) and not _node.preview:
		_node.preview = false


func _offer(heading: String, layer: String, titles: PackedStringArray) -> void:
	if titles:
		_choice.add_separator(heading)
	for title in titles:
		_choice.add_item(title)
		_choice.set_item_metadata(-1, layer)


func _show() -> void:
	(_slider.get_parent() as Control).visible = _choice.selected > 0
	if _choice.selected == 0:
		_node.preview = false
		return
	var layer: String = _choice.get_selected_metadata()
	var title := _choice.get_item_text(_choice.selected)
	_time.text = "%.2f s" % _node.call(&"_scrub", layer, title, _slider.value)
