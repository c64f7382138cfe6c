# See thread-sanitizer.c.
annotations = []
wrap_args = []
if get_option('b_sanitize') == 'thread'
  annotations = 'thread-sanitizer.c'
  foreach function : ['g_mutex_lock', 'g_mutex_unlock', 'gegl_parallel_distribute']
    wrap_args += '-Wl,--wrap=' + function
  endforeach
endif

graph_dep = declare_dependency(
  link_with: static_library('graph', 'graph.c', dependencies: operation_dep),
  sources: annotations,
  link_args: wrap_args,
  dependencies: operation_dep,
)

foreach name : ['properties', 'rendering', 'threads']
  test(
    'operation-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: graph_dep),
    args: '--seed=R02S00000001000000020000000300000004',
    env: {'XDG_DATA_HOME': meson.current_build_dir()},
    kwargs: c_test,
  )
endforeach

effect_tests = files('test_effect.py', 'test_merge.py')
test('effect', in_gimp, args: [build_dir, 'effect', effect_tests], kwargs: gimp_test)
window_tests = files('test_window.py')
