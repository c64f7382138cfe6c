figures = static_library('figures', 'figures.c', dependencies: kit_dep)

foreach name : ['analysis', 'drawing', 'hue', 'parts', 'pixel-art', 'sets', 'text']
  program = executable('test-' + name, 'test-' + name + '.c', link_with: figures, dependencies: kit_dep)
  test('sprite-' + name, program, kwargs: c_test)
endforeach
