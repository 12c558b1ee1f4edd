extends "../case.gd"
## A KineoSprite2D draws the right pixels, and a KineoCrowd2D and a Sprite2D draw the same.

const SIZE := Vector2i(96, 96)
const PIVOT := Vector2(48, 64)
const BACK := Color(0.2, 0.2, 0.2)
## One frame of 3 × 2 pixels, trimmed from a canvas of 6 × 4, far out on a wide page and rotated.
const SHEET := {
	meta = {image = "turned.png"},
	frames =
	{
		"turned_0":
		{
			frame = {x = 2501, y = 0, w = 3, h = 2},
			rotated = true,
			trimmed = true,
			spriteSourceSize = {x = 1, y = 1, w = 3, h = 2},
			sourceSize = {w = 6, h = 4},
		}
	},
}
const COLORS: Array[Color] = [
	Color.RED, Color.GREEN, Color.BLUE, Color.YELLOW, Color.CYAN, Color.MAGENTA
]


func _canvas() -> SubViewport:
	var viewport := SubViewport.new()
	viewport.size = SIZE
	viewport.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_LINEAR
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var back := ColorRect.new()
	back.color = BACK
	back.size = SIZE
	viewport.add_child(back)
	add_child(viewport)
	return viewport


func _drawn(node: Node2D, controller: KineoController) -> Node2D:
	node.position = PIVOT
	node.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	return manual(node, controller, _canvas())


func _turned() -> KineoController:
	var page := Image.create(2600, 3, false, Image.FORMAT_RGBA8)
	for index in 6:
		page.set_pixel(2502 - floori(index / 3.0), index % 3, COLORS[index])
	page.save_png("user://turned.png")
	FileAccess.open("user://turned.json", FileAccess.WRITE).store_string(JSON.stringify(SHEET))
	var controller := KineoController.new()
	controller.load_file("user://turned.json")
	return controller


func _differences(a: Node, b: Node, title: String) -> int:
	var first := await picture(a.get_viewport(), title)
	var second := await picture(b.get_viewport())
	check(count_pixels(first, BACK, Rect2i(Vector2i.ZERO, SIZE)) < SIZE.x * SIZE.y, "it shows")
	var count := 0
	for y in SIZE.y:
		for x in SIZE.x:
			count += int(not is_like(first.get_pixel(x, y), second.get_pixel(x, y), 0.04))
	return count


func test_a_rotated_trimmed_frame_in_each_flip() -> void:
	var sprite: KineoSprite2D = _drawn(KineoSprite2D.new(), _turned())
	var crowd: KineoCrowd2D = _drawn(KineoCrowd2D.new(), sprite.controller)
	var member := crowd.add_member(Vector2.ZERO)
	for flips: Vector2 in [Vector2(1, 1), Vector2(-1, 1), Vector2(1, -1), Vector2(-1, -1)]:
		sprite.flip_h = flips.x < 0
		sprite.flip_v = flips.y < 0
		crowd.set_flips(member, flips.x < 0, flips.y < 0)
		crowd.advance(0.0)
		var image := await picture(sprite.get_viewport())
		for index in 6:
			var middle := Vector2(index % 3 - 1.5, floori(index / 3.0) - 2.5)
			equal(image.get_pixelv(PIVOT + middle * flips), COLORS[index])
		equal(await _differences(sprite, crowd, ""), 0)


func test_a_sprite_2d_shows_a_rotated_frame() -> void:
	var sprite: KineoSprite2D = _drawn(KineoSprite2D.new(), _turned())
	var plain: Sprite2D = child(_canvas(), Sprite2D.new(), "Plain")
	plain.position = PIVOT
	plain.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	var animator: KineoAnimator = manual(KineoAnimator.new(), sprite.controller, plain)
	animator.sprite = ^".."
	animator.advance(0.0)
	equal(await _differences(sprite, plain, ""), 0)


func test_flash_squash_blending_and_modulate() -> void:
	var sprite: KineoSprite2D = _drawn(KineoSprite2D.new(), _turned())
	var red := Vector2i(PIVOT) + Vector2i(-2, -3)
	var shows := func(at: Vector2i, color: Color) -> void:
		var found := (await picture(sprite.get_viewport())).get_pixelv(at)
		check(is_like(found, color), "%s is %s" % [found, color])
	sprite.flash()
	await shows.call(red, Color.WHITE)
	await shows.call(red + Vector2i.LEFT, BACK)
	sprite.flash(Color(0, 0, 1, 0.5))
	await shows.call(red, Color(0.5, 0, 0.5))
	sprite.advance(1.0)
	sprite.squash(Vector2(4, 2))
	await shows.call(Vector2i(PIVOT) + Vector2i(-8, -6), Color.RED)
	sprite.advance(1.0)
	sprite.set_layer_style(sprite.controller.get_layers()[0], {blend = "additive"})
	await shows.call(red, Color(1, 0.2, 0.2))
	sprite.self_modulate = Color(0.4, 1, 1)
	sprite.advance(0.0)
	await shows.call(red, Color(0.6, 0.2, 0.2))


func test_a_crowd_draws_equipment_and_flashes_as_a_sprite_does() -> void:
	var sprite: KineoSprite2D = _drawn(KineoSprite2D.new(), load("res://assets/topdown.kineo"))
	var crowd: KineoCrowd2D = _drawn(KineoCrowd2D.new(), sprite.controller)
	var gone := crowd.add_member(Vector2(-30, 0))
	var member := crowd.add_member(Vector2(20, 9))
	crowd.set_member_position(member, Vector2.ZERO)
	crowd.remove_member(gone)
	sprite.equip(&"head", &"helmet")
	crowd.equip(member, &"head", &"helmet")
	for way: Vector2 in [Vector2(-5, 5), Vector2.UP, Vector2(1, -1), Vector2.RIGHT]:
		sprite.set_parameter(&"velocity", way)
		crowd.set_parameter(member, &"velocity", way)
		sprite.advance(0.2)
		crowd.advance(0.2)
		equal(await _differences(sprite, crowd, "equipment"), 0)
	# Among many that stay as they are, only the member that changes is copied to the renderer.
	for _index in 20:
		crowd.add_member(Vector2(5000, 0))
	crowd.advance(0.0)
	equal(await _differences(sprite, crowd, "bystanders"), 0)
	sprite.flash(Color.RED)
	crowd.flash(member, Color.RED)
	crowd.advance(0.0)
	equal(await _differences(sprite, crowd, "flash"), 0)


func test_a_sprite_2d_shows_what_a_kineo_sprite_does() -> void:
	var sprite: KineoSprite2D = _drawn(KineoSprite2D.new(), load("res://assets/hero.kineo"))
	var plain: Sprite2D = child(_canvas(), Sprite2D.new(), "Plain")
	plain.position = PIVOT
	var animator: KineoAnimator = manual(KineoAnimator.new(), sprite.controller, plain)
	animator.sprite = ^".."
	for node: Node in [sprite, animator]:
		node.set_parameter(&"vx", -1.0)
		node.advance(0.2)
	equal(await _differences(sprite, animator, "running left"), 0)


func test_grid_clips_take_the_node_s_texture() -> void:
	var sheet := Image.create(8, 4, false, Image.FORMAT_RGBA8)
	sheet.fill_rect(Rect2i(4, 0, 4, 4), Color.GREEN)
	var text := "clips.a.grid = { size = [4, 4], count = 2, columns = 2 }\nstates.a = {}"
	var sprite: KineoSprite2D = _drawn(KineoSprite2D.new(), document(text))
	sprite.texture = ImageTexture.create_from_image(sheet)
	sprite.advance(0.1)
	var image := await picture(sprite.get_viewport())
	equal(count_pixels(image, Color.GREEN, Rect2i(Vector2i.ZERO, SIZE)), 16)


func test_a_palette_and_a_fill_recolour_a_node_and_a_crowd() -> void:
	_turned()
	var rules := "source = 'user://turned.json'\npalettes.team.colors = [['#ff0000', '#ffffff']]"
	var controller := KineoController.new()
	controller.load_text("format = 1\n" + rules, "user://team.kineo")
	equal(controller.get_palettes(), PackedStringArray(["team"]))
	var sprite := KineoSprite2D.new()
	sprite.palette_name = &"team"
	_drawn(sprite, controller)
	var crowd: KineoCrowd2D = _drawn(KineoCrowd2D.new(), controller)
	var member := crowd.add_member(Vector2.ZERO)
	crowd.set_palette(member, &"team")
	crowd.advance(0.0)
	var whole := Rect2i(Vector2i.ZERO, SIZE)
	var image := await picture(sprite.get_viewport())
	equal([count_pixels(image, Color.WHITE, whole), count_pixels(image, Color.RED, whole)], [1, 0])
	equal(await _differences(sprite, crowd, ""), 0)
	sprite.set_fill(Color.ORANGE)
	crowd.set_fill(member, Color.ORANGE)
	crowd.advance(0.0)
	equal(count_pixels(await picture(sprite.get_viewport()), Color.ORANGE, whole), 6)
	equal(await _differences(sprite, crowd, ""), 0)
