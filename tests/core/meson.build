foreach name : ['choose', 'color', 'kernels', 'mixes', 'palette', 'pass', 'pattern', 'ramp', 'reduce', 'rows', 'settings', 'stable', 'steps']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: kit_dep)
  test('core-' + name, program, kwargs: c_test)

  if name == 'kernels'
    benchmark('kernels', program, args: ['-m', 'perf'], verbose: true)
  endif
endforeach
