foreach name : ['catalog', 'look', 'palette-file']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: lookup_dep),
    env: {'G_TEST_SRCDIR': meson.current_source_dir()},
    kwargs: c_test,
  )
endforeach

fuzz_targets = {
  'animation': [batch_dep, dependency('zlib')],
  'guide': core_dep,
  'hex-list': core_dep,
  'look': formats_dep,
  'machine-text': core_dep,
  'materials': scene_dep,
  'palette-file': formats_dep,
  'ramps': core_dep,
  'typed-pattern': core_dep,
}

foreach name, dep : fuzz_targets
  target = 'fuzz-' + name
  source = '../fuzz' / name + '.c'

  if '-fsanitize=fuzzer-no-link' in get_option('c_args')
    executable(target, source, dependencies: dep, link_args: '-fsanitize=fuzzer')
  else
    test(
      target,
      executable(target, source, '../fuzz/replay.c', dependencies: dep),
      args: meson.current_source_dir() / '../fuzz/seeds' / name,
      kwargs: c_test,
    )
  endif
endforeach

test(
  'palettes',
  in_gimp,
  args: [build_dir, 'palettes', meson.current_source_dir()],
  kwargs: gimp_test,
)

test(
  'palette-page',
  find_program(meson.project_source_root() / 'palettes/update-manual.py'),
  args: '--check',
)
