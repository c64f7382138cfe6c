image_deps = [
  bundled_dep,
  render_dep,
  gimp_dep,
  dependency('gmodule-2.0', include_type: 'system'),
]

image_dep = declare_dependency(
  link_with: static_library(
    'dapple-image',
    'apply.c',
    'arguments.c',
    'call.c',
    'drawable.c',
    'effect/effect.c',
    'effect/merge.c',
    'effect/module.c',
    'effect/stack.c',
    'effect/stored.c',
    'frames.c',
    'guide.c',
    'indexed.c',
    'output.c',
    'rasterize.c',
    'reader.c',
    'room.c',
    'run.c',
    'selection.c',
    'shown.c',
    dependencies: image_deps,
  ),
  dependencies: image_deps,
)
