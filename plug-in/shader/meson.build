shader_templates = custom_target(
  input: files(
    'templates/about.txt',
    'templates/body.glsl',
    'templates/glsl.glsl',
    'templates/glsl.html',
    'templates/godot.gdshader',
    'templates/godot.import',
    'templates/godot.tres',
    'templates/love.lua',
  ),
  output: 'templates.inc',
  capture: true,
  command: [find_program('embed.py'), '@INPUT@'],
)

shader_deps = [batch_dep, lookup_dep]

shader_dep = declare_dependency(
  link_with: static_library(
    'dapple-shader',
    'export.c',
    'plan-values.c',
    'refusals.c',
    'template.c',
    shader_templates,
    dependencies: shader_deps,
  ),
  dependencies: shader_deps,
)
