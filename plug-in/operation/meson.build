operation_deps = [bundled_dep, render_dep]

operation_dep = declare_dependency(
  link_with: static_library(
    'dapple-operation',
    'operation.c',
    'properties.c',
    'renderer.c',
    'specs.c',
    'strips.c',
    'visibility.c',
    dependencies: operation_deps,
  ),
  dependencies: operation_deps,
)

module = shared_module(
  'dapple',
  'module.c',
  c_args: '-DDAPPLE_LOCALE_DIR="@0@"'.format(get_option('prefix') / plug_in_dir / 'locale'),
  dependencies: [operation_dep, dependency('gmodule-2.0', include_type: 'system')],
  name_prefix: '',
  name_suffix: host_machine.system() == 'darwin' ? 'dylib' : [],
  install: true,
  install_dir: module_dir,
)
