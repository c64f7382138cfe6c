formats_deps = [
  core_dep,
  dependency('gdk-pixbuf-2.0', include_type: 'system'),
  dependency('json-glib-1.0', include_type: 'system'),
  dependency('libpng', include_type: 'system'),
]

formats_dep = declare_dependency(
  link_with: static_library(
    'dapple-formats',
    'aco.c',
    'ase.c',
    'aseprite.c',
    'bytes.c',
    'color-models.c',
    'color-set.c',
    'file.c',
    'gpl.c',
    'hex.c',
    'image.c',
    'jasc.c',
    'json.c',
    'lines.c',
    'look.c',
    'palette-file.c',
    'pattern-file.c',
    'picture.c',
    'png-decode.c',
    'raw.c',
    'riff.c',
    dependencies: formats_deps,
  ),
  dependencies: formats_deps,
)
