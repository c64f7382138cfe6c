figures = static_library('figures', 'figures.c', dependencies: kit_dep)

job_kit_dep = declare_dependency(
  link_with: [
    static_library('job-kit', '../job/job-kit.c', include_directories: '.', dependencies: kit_dep),
    figures,
  ],
  include_directories: ['.', '../job'],
  dependencies: kit_dep,
)

foreach name : ['analysis', 'drawing', 'exactness', 'hand', 'hue', 'lines', 'parts', 'pixel-art', 'sets', 'text']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: job_kit_dep)
  test('sprite-' + name, program, kwargs: c_test)
endforeach
