# Runs the manual's example, and saves the screen with and without its look.
extends SceneTree


func shoot(path: String) -> void:
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(path)


func _initialize() -> void:
	var scene: Node = load("res://main.tscn").instantiate()
	var look: ColorRect = scene.get_node("Screen/Look")
	root.add_child(scene)
	await shoot("dithered.png")
	look.material.set_shader_parameter("fade", 0.5)
	await shoot("faded.png")
	look.hide()
	await shoot("plain.png")
	quit()
