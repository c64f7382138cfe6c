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
