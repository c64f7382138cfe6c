# Draws each line of shots.txt: a look, a result's name, fade, row and scroll.
# It goes on a sprite, and as a filter over the screen.
extends SceneTree


func add_view(size: Vector2i, nodes: Array) -> SubViewport:
	var view := SubViewport.new()
	view.size = size
	view.transparent_bg = nodes.size() == 1
	view.use_hdr_2d = OS.has_environment("LINEAR")
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	for node in nodes:
		view.add_child(node)
	root.add_child(view)
	return view


func new_sprite() -> Sprite2D:
	var sprite := Sprite2D.new()
	sprite.texture = ImageTexture.create_from_image(Image.load_from_file("picture.png"))
	sprite.centered = false
	return sprite


func save(view: SubViewport, path: String) -> void:
	var image := view.get_texture().get_image()
	if view.use_hdr_2d:
		var encoded := Image.create(image.get_width(), image.get_height(), false, Image.FORMAT_RGBA8)
		for y in image.get_height():
			for x in image.get_width():
				encoded.set_pixel(x, y, Color.hex(image.get_pixel(x, y).linear_to_srgb().to_rgba32()))
		image = encoded
	image.save_png(path)


func _initialize() -> void:
	var sprite := new_sprite()
	var filter := ColorRect.new()
	filter.size = sprite.texture.get_size()
	var alone := add_view(filter.size, [sprite])
	var screen := add_view(filter.size, [new_sprite(), filter])

	for line in FileAccess.get_file_as_string("res://shots.txt").split("\n", false):
		var words := line.split(" ")
		var material: ShaderMaterial = load("res://%s/dapple.tres" % words[0])
		material.set_shader_parameter("fade", float(words[2]))
		material.set_shader_parameter("row", int(words[3]))
		material.set_shader_parameter("scroll", Vector2(float(words[4]), float(words[5])))
		sprite.material = material
		filter.material = material
		await RenderingServer.frame_post_draw
		await RenderingServer.frame_post_draw
		save(alone, words[1] + ".png")
		save(screen, words[1] + "-screen.png")
	quit()
