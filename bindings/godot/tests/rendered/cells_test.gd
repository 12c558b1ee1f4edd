extends "../case.gd"
## Padding, normal and emission maps, and the nodes that a KineoAnimator shows a frame in.

const HERO := preload("res://assets/hero.kineo")
const SIZE := Vector2i(96, 96)
const WHOLE := Rect2i(Vector2i.ZERO, SIZE)
const OUTLINE := """
shader_type canvas_item;
void fragment() {
	vec2 x = vec2(TEXTURE_PIXEL_SIZE.x, 0.0), y = vec2(0.0, TEXTURE_PIXEL_SIZE.y);
	float near = texture(TEXTURE, UV + x).a + texture(TEXTURE, UV - x).a
		+ texture(TEXTURE, UV + y).a + texture(TEXTURE, UV - y).a;
	if (COLOR.a == 0.0 && near > 0.0) { COLOR = vec4(1.0, 0.0, 1.0, 1.0); }
}
"""


func _canvas() -> SubViewport:
	var viewport: SubViewport = child(self, SubViewport.new(), "Viewport")
	viewport.size = SIZE
	viewport.transparent_bg = true
	viewport.own_world_3d = true
	viewport.canvas_item_default_texture_filter = (
		Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	)
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	return viewport


func _sprite(controller: KineoController) -> KineoSprite2D:
	var sprite: KineoSprite2D = manual(KineoSprite2D.new(), controller, _canvas())
	sprite.position = Vector2(48, 64)
	return sprite


## A billboard on which a pixel is one of the viewport's, with its pivot where `_sprite` has it.
func _billboard() -> Sprite3D:
	var viewport := _canvas()
	var camera: Camera3D = child(viewport, Camera3D.new(), "Camera")
	camera.set_orthogonal(SIZE.y, 0.1, 10.0)
	camera.position = Vector3(0, 16, 5)
	var billboard: Sprite3D = child(viewport, Sprite3D.new(), "Billboard")
	billboard.pixel_size = 1.0
	billboard.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	billboard.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
	return billboard


func _drive(target: Node, controller: KineoController) -> KineoAnimator:
	var animator: KineoAnimator = manual(KineoAnimator.new(), controller, target)
	animator.sprite = ^".."
	return animator


## A controller of a folder of plain frames, 8 pixels each way.
func _frames(title: String, colors: Array[Color]) -> KineoController:
	DirAccess.make_dir_absolute("user://" + title)
	for index in colors.size():
		var image := Image.create(8, 8, false, Image.FORMAT_RGBA8)
		image.fill(colors[index])
		image.save_png("user://%s/blink_%d.png" % [title, index])
	var controller := KineoController.new()
	controller.load_text("format = 1\nsource = '%s'\nstates.blink = {}" % title, "user://it.kineo")
	return controller


func _shape(image: Image) -> PackedByteArray:
	var shape := BitMap.new()
	shape.create_from_image_alpha(image.get_region(image.get_used_rect()))
	return shape.convert_to_image().get_data()


func test_padding_keeps_an_outline_whole() -> void:
	var sprite := _sprite(HERO)
	var plain := await picture(sprite.get_viewport())
	var shader := Shader.new()
	shader.code = OUTLINE
	var material := ShaderMaterial.new()
	material.shader = shader
	sprite.material = material
	sprite.padding = 1
	var outlined := await picture(sprite.get_viewport(), "outline")
	var due := 0
	for y in range(1, SIZE.y - 1):
		for x in range(1, SIZE.x - 1):
			var is_solid := func(by: Vector2i) -> bool:
				return plain.get_pixelv(by + Vector2i(x, y)).a > 0
			var sides := [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP, Vector2i.DOWN]
			due += int(not is_solid.call(Vector2i.ZERO) and sides.any(is_solid))
	check(due > 50, "there is an outline to draw")
	equal(count_pixels(outlined, Color.MAGENTA, WHOLE), due)


func test_a_billboard_and_a_texture_rect_show_what_a_sprite_does() -> void:
	var sprite := _sprite(HERO)
	var rect: TextureRect = child(_canvas(), TextureRect.new(), "Rect")
	rect.stretch_mode = TextureRect.STRETCH_KEEP
	var nodes := [sprite, _drive(_billboard(), sprite.controller), _drive(rect, sprite.controller)]
	var pivots := {}
	for vx: float in [1.0, 1.0, -1.0]:
		var images: Array[Image] = []
		for node: Node in nodes:
			node.set_parameter(&"vx", vx)
			node.advance(0.2)
			images.append(await picture(node.get_viewport()))
		equal(images[1].get_used_rect(), images[0].get_used_rect())
		check(_shape(images[1]) == _shape(images[0]), "the billboard has its shape")
		check(_shape(images[2]) == _shape(images[0]), "the rectangle has its shape")
		pivots[[images[2].get_used_rect().position - images[0].get_used_rect().position, rect.size]] = vx
	equal(pivots.size(), 1)


func test_maps_keep_step_with_frames_that_only_they_tell_apart() -> void:
	var controller := _frames("colors", [Color.WHITE, Color.WHITE])
	controller.normal_map = _frames("normals", [Color(1, 0.5, 0.5), Color(0, 0.5, 0.5)])
	controller.emission_map = _frames("glow", [Color.BLUE, Color.GREEN])
	var sprite := _sprite(controller)
	child(sprite.get_parent(), CanvasModulate.new(), "Night").color = Color.BLACK
	var lamp: DirectionalLight2D = child(sprite.get_parent(), DirectionalLight2D.new(), "Lamp")
	lamp.color = Color.RED
	lamp.rotation = PI / 2
	var billboard := _drive(_billboard(), controller)
	var sun: DirectionalLight3D = child(billboard.get_viewport(), DirectionalLight3D.new(), "Sun")
	sun.light_color = Color.RED
	sun.rotation.y = PI / 2.5
	for node: Node in [sprite, billboard]:
		var colors: Array[Color] = []
		for step: float in [0.0, 0.1]:
			node.advance(step)
			colors.append((await picture(node.get_viewport())).get_pixel(48, 60))
		check(colors[0].r > colors[1].r + 0.4, "only the first faces the light: %s" % [colors])
		check(colors[0].b > colors[1].b + 0.4, "the first glows blue: %s" % [colors])
		check(colors[1].g > colors[0].g + 0.4, "the second glows green: %s" % [colors])


func test_a_crowd_s_restore_keeps_its_batches() -> void:
	var crowd: KineoCrowd2D = manual(KineoCrowd2D.new(), HERO, _canvas())
	var first := crowd.add_member(Vector2(30, 60))
	crowd.advance(0.1)
	var before := await picture(crowd.get_viewport())
	var snapshot := KineoSnapshot.new()
	crowd.take_snapshot(snapshot)
	crowd.add_member(Vector2(60, 60))
	crowd.set_member_position(first, Vector2(40, 40))
	crowd.advance(0.3)
	await frames(2)
	var redraws := []
	crowd.draw.connect(redraws.append.bind(true))
	crowd.restore_snapshot(snapshot)
	check((await picture(crowd.get_viewport())).get_data() == before.get_data(), "it is as it was")
	equal(redraws, [])
