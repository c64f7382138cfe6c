subdir('support')
subdir('core')
subdir('sprite')
subdir('job')
subdir('tiles')

if not get_option('core-only')
  # test('name', in_gimp, args: [build_dir, 'name', files(...)], kwargs: gimp_test)
  in_gimp = find_program('support/in_gimp.py')
  build_dir = meson.project_build_root()
  gimp_test = {
    'protocol': 'tap',
    'suite': 'gimp',
    'timeout': 1200,
    'depends': [plug_in, module, manual, translations[0]],
    # As in plug-in/procedures/main.c, for GIMP's own short-lived processes.
    'env': {'BABL_LUT': '0'},
  }

  subdir('formats')
  subdir('grid')
  subdir('render')
  subdir('scene')
  subdir('batch')
  subdir('shader')
  subdir('operation')
  subdir('ui')
  subdir('gimp')
  subdir('lint')
  subdir('bench')
endif
