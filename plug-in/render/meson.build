render_deps = [core_dep, gegl_dep]

render_dep = declare_dependency(
  link_with: static_library(
    'dapple-render',
    'buffer.c',
    'chunks.c',
    'render.c',
    dependencies: render_deps,
  ),
  dependencies: render_deps,
)
