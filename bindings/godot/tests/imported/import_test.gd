extends "../case.gd"
## What two runs of `godot --import` have made of the files that the suite wrote and then changed.


func test_a_change_to_an_extended_document_is_followed() -> void:
	equal(load("res://rules/derived.kineo").get_states(), PackedStringArray(["run"]))


func test_a_change_to_an_animation_is_followed() -> void:
	equal(load("res://rules/timed.kineo").get_clip_info(&"wait").duration, 3.0)


func test_a_failed_import_is_tried_again_when_its_art_appears() -> void:
	equal(load("res://rules/late.kineo").get_clips(), PackedStringArray(["puff"]))


func test_an_image_that_is_added_to_a_folder_is_followed() -> void:
	equal(load("res://rules/frames.kineo").get_clip_info(&"run").frame_count, 2)


func test_an_atlas_is_imported_and_an_xml_sheet_is_a_source() -> void:
	equal(load("res://rules/packed.atlas").get_clips(), PackedStringArray(["turned"]))
	equal(load("res://rules/sparrow.kineo").get_clips(), PackedStringArray(["cut"]))


func test_import_options_apply() -> void:
	var armed := sprite_of("hero.aseprite")
	var unarmed: KineoSprite2D = manual(KineoSprite2D.new(), load("res://rules/unarmed.aseprite"))
	await frames(1)
	check(armed.get_rect().position.y < 0.0, "the pivot is at the feet")
	check(unarmed.get_rect().position.y > 0.0, "the pivot is at the corner")
	check(unarmed.get_rect().size.x < armed.get_rect().size.x, "the sword is left out")


func test_maps_come_from_a_layer_and_from_a_file() -> void:
	var controller: KineoController = load("res://rules/glowing.aseprite")
	var sizes := []
	for each: KineoController in [controller.emission_map, controller, controller.normal_map]:
		var sprite: KineoSprite2D = manual(KineoSprite2D.new(), each)
		sprite.advance(0.0)
		sizes.append(sprite.get_rect().get_area())
	check(
		0.0 < sizes[0] and sizes[0] < sizes[1] and sizes[1] < sizes[2], "of the areas %s" % [sizes]
	)


func test_other_files_are_left_alone() -> void:
	for file: String in ["settings.toml", "base.toml", "level.json", "sheet.xml"]:
		check(not FileAccess.file_exists("res://rules/%s.import" % file), file + " is not imported")
	check(load("res://rules/level.json") is JSON, "JSON is still Godot's")
