test(
  'dialog',
  in_gimp,
  args: ['--window', build_dir, 'dialog', meson.current_source_dir()],
  # The longest starts first, so that no core is left idle at the end.
  priority: 1,
  kwargs: gimp_test,
)

test(
  'viewport',
  executable(
    'test-viewport',
    'test-viewport.c',
    '../../plug-in/ui/preview/viewport.c',
    dependencies: [base_dep, gegl_dep],
  ),
  kwargs: c_test,
)

test(
  'ramp-edits',
  executable(
    'test-ramps',
    'test-ramps.c',
    '../../plug-in/ui/ramps/edits.c',
    '../../plug-in/ui/model/ramps-memory.c',
    dependencies: kit_dep,
  ),
  kwargs: c_test,
)
