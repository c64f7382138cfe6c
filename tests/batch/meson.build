test(
  'batch',
  in_gimp,
  args: [build_dir, 'batch', meson.current_source_dir()],
  kwargs: gimp_test,
)

test(
  'batch-sets',
  executable('sets', 'sets.c', dependencies: [batch_dep, job_kit_dep]),
  kwargs: c_test,
)

test('batch-paths', executable('paths', 'paths.c', dependencies: batch_dep), kwargs: c_test)

# It makes writes fail with resource limits and user ids.
if host_machine.system() != 'windows'
  test(
    'batch-safety',
    executable('safety', 'safety.c', dependencies: batch_dep),
    kwargs: c_test,
  )
endif
