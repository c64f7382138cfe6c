foreach name, sources : {
  'procedure': files('test_layers.py', 'test_look_argument.py', 'test_looks.py', 'test_new_image.py', 'test_odd_images.py', 'test_quality.py'),
  'sprite': files('test_by_hand.py', 'test_one_job.py', 'test_sprite.py'),
  'interface': files('test_interface.py', '../release/test_release.py', '../release/test_release_0_2.py'),
}
  test(name, in_gimp, args: [build_dir, name, sources], kwargs: gimp_test)
endforeach

test(
  'window',
  in_gimp,
  args: ['--window', build_dir, 'window', window_tests, files('test_undo.py')],
  kwargs: gimp_test,
)
