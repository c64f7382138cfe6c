lookup_deps = [formats_dep, image_dep]

lookup_dep = declare_dependency(
  link_with: static_library(
    'dapple-lookup',
    'catalog.c',
    'extract.c',
    'gimp-palette.c',
    'hint.c',
    'look-config.c',
    'look.c',
    'lookup.c',
    'palette.c',
    'pattern.c',
    'profile.c',
    'start.c',
    dependencies: lookup_deps,
  ),
  dependencies: lookup_deps,
)
