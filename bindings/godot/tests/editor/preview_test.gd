@tool
extends "editor_case.gd"
## Nothing that a preview animates is saved, and nothing that the user enters is lost.

const DOCUMENT := """
states.idle = {}
[clips.idle.properties]
"Lamp:energy".keys = [{ fraction = 0, value = 2 }, { fraction = 1, value = 3 }]
"Lamp:position:x".keys = [{ fraction = 0, value = 2 }, { fraction = 1, value = 3 }]
"Lamp:material:light_mode".keys = [{ fraction = 0, value = 1 }]
"""
const NODES := """
[sub_resource type="CanvasItemMaterial" id="2"]
[node name="Level" type="Node2D"]
[node name="Hero" type="Node2D" parent="."]
[node name="Sprite" type="KineoSprite2D" parent="Hero"]
controller = ExtResource("1")
[node name="Lamp" type="PointLight2D" parent="Hero"]
material = SubResource("2")
[node name="Pull" type="RemoteTransform2D" parent="Hero/Lamp"]
remote_path = NodePath("../../../Moth")
[node name="Moth" type="Node2D" parent="."]
"""

var scene: Node
var sprite: KineoSprite2D
var lamp: PointLight2D


func _start() -> void:
	await lay_out(DOCUMENT, NODES)
	scene = await open()
	sprite = scene.get_node("Hero/Sprite")
	lamp = scene.get_node("Hero/Lamp")
	await _preview(sprite)


func _preview(node: KineoSprite2D) -> void:
	node.preview = true
	await frames(3)
	check(node.get_node("../Lamp").energy >= 2.0, "the preview shows")


func _check_saved_clean() -> void:
	var saved := save()
	for trace: String in ["energy", "position", "light_mode", "metadata"]:
		check(not trace in saved, "%s is not in %s" % [trace, saved])


func _in_the_dock(node: Node, item: String) -> Node:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	await frames(3)
	var dock := (
		EditorInterface.get_base_control().find_children("*", "SceneTreeDock", true, false)[0]
	)
	dock.find_children("*", "SceneTreeEditor", true, false)[0].emit_signal("rmb_pressed", Vector2())
	await choose(dock, item)
	return dock


func test_a_preview_goes_on_after_a_save() -> void:
	await _start()
	_check_saved_clean()
	await frames(2)
	check(lamp.energy >= 2.0 and lamp.material.light_mode == 1, "it shows again")


func test_the_node_is_deleted() -> void:
	await _start()
	sprite.get_parent().remove_child(sprite)
	_check_saved_clean()
	sprite.free()


func test_the_character_is_duplicated_and_both_play() -> void:
	await _start()
	await _in_the_dock(sprite.get_parent(), "Duplicate")
	equal(scene.get_node("Hero2/Lamp").energy, 1.0)
	await _preview(scene.get_node("Hero2/Sprite"))
	_check_saved_clean()


func test_only_the_target_is_copied_and_pasted() -> void:
	await _start()
	await _in_the_dock(lamp, "Copy")
	await _in_the_dock(scene, "Paste")
	equal(scene.get_node("Lamp").energy, 1.0)
	_check_saved_clean()


func test_a_branch_is_saved_as_a_scene() -> void:
	await _start()
	var dock := await _in_the_dock(lamp, "Save Branch as Scene...")
	dismissed(dock, "EditorFileDialog").emit_signal("file_selected", folder.path_join("lamp.tscn"))
	check("PointLight2D" in read("lamp.tscn") and not "energy" in read("lamp.tscn"), "it is clean")
	await frames(3)
	_check_saved_clean()


func test_two_nodes_animate_one_property() -> void:
	await _start()
	var other: KineoSprite2D = child(sprite.get_parent(), sprite.duplicate(), "Other")
	await _preview(other)
	sprite.preview = false
	await frames(2)
	check(lamp.energy >= 2.0, "the other still shows")
	await _preview(sprite)
	_check_saved_clean()


func test_a_value_that_is_entered_meanwhile_is_kept() -> void:
	await _start()
	lamp.energy = 7.0
	lamp.position.y = 9.0
	await frames(2)
	sprite.preview = false
	equal([lamp.energy, lamp.position], [7.0, Vector2(0, 9)])


func test_attachments_stay_where_they_were() -> void:
	await open("res://tests/editor/scene.tscn")
	var root := EditorInterface.get_edited_scene_root()
	var skeleton: Skeleton3D = root.find_children("*", "Skeleton3D")[0]
	var attachment := BoneAttachment3D.new()
	attachment.bone_name = "right_hand"
	child(skeleton, attachment, "Hand").owner = root
	await frames(2)
	var before := save()
	var place := attachment.position
	root.get_node("Animator").preview = true
	await until(func() -> bool: return attachment.position != place, "it follows the preview")
	equal(save(), before)
	root.get_node("Animator").preview = false
	attachment.free()
