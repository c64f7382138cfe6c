job_kit_dep = declare_dependency(
  link_with: [
    static_library('job-kit', 'job-kit.c', include_directories: '../sprite', dependencies: kit_dep),
    figures,
  ],
  include_directories: ['.', '../sprite'],
  dependencies: kit_dep,
)

foreach name : ['guide', 'prepare', 'together']
  test('job-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: job_kit_dep), kwargs: c_test)
endforeach

if not get_option('core-only')
  test(
    'job-automatic',
    executable('test-automatic', 'test-automatic.c', dependencies: [job_kit_dep, formats_dep]),
    env: {'G_TEST_SRCDIR': meson.current_source_dir()},
    kwargs: c_test,
  )
endif
