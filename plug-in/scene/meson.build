scene_deps = [formats_dep, render_dep]

scene_dep = declare_dependency(
  link_with: static_library(
    'dapple-scene',
    'camera.c',
    'fog.c',
    'map.c',
    'materials-parse.c',
    'materials.c',
    'projection.c',
    'rank.c',
    'render.c',
    'scene.c',
    'shade.c',
    'surface.c',
    dependencies: scene_deps,
  ),
  dependencies: scene_deps,
)
