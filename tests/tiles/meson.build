test(
  'tiles',
  executable('test-tiles', 'test-tiles.c', 'checker.c', dependencies: kit_dep),
  kwargs: c_test,
)
