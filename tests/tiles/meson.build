foreach name : ['tiles', 'art', 'sets']
  test(
    name == 'tiles' ? name : 'tiles-' + name,
    executable('test-' + name, 'test-' + name + '.c', 'checker.c', 'machine-kit.c', dependencies: job_kit_dep),
    kwargs: c_test,
  )
endforeach
