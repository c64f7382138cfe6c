test(
  'grid',
  executable('test-grid', 'test-grid.c', 'enlarge.c', dependencies: [formats_dep, job_kit_dep]),
  env: {'G_TEST_SRCDIR': meson.current_source_dir()},
  kwargs: c_test,
)
