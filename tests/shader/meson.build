test(
  'shader',
  in_gimp,
  args: [build_dir, 'shader', meson.current_source_dir()],
  kwargs: gimp_test,
)
