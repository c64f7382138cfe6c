batch_deps = [
  formats_dep,
  gimp_dep,
  render_dep,
  dependency('gio-2.0', include_type: 'system'),
  dependency('libpng', version: '>= 1.6.31', include_type: 'system'),
  dependency('zlib', include_type: 'system'),
]

batch_dep = declare_dependency(
  link_with: static_library(
    'dapple-batch',
    'apng.c',
    'batch.c',
    'export.c',
    'file-types.c',
    'gif.c',
    'inputs.c',
    'output.c',
    'player.c',
    'png-read.c',
    'png-write.c',
    'warnings.c',
    'writers.c',
    dependencies: batch_deps,
  ),
  dependencies: batch_deps,
)
