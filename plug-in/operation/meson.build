operation_deps = [bundled_dep, render_dep]

operation_dep = declare_dependency(
  link_with: static_library(
    'dapple-operation',
    'operation.c',
    'properties.c',
    'specs.c',
    'strips.c',
    dependencies: operation_deps,
  ),
  dependencies: operation_deps,
)

if host_machine.system() == 'windows'
  module_args = []
  # Nothing links to a module. Under another name, its import library is not installed.
  module_link_args = '-Wl,--out-implib=' + meson.current_build_dir() / 'unused.dll.a'
else
  module_args = '-DDAPPLE_PLUG_IN_DIR="@0@"'.format(get_option('prefix') / plug_in_dir)
  module_link_args = []
endif

module = shared_module(
  'dapple',
  'module.c',
  c_args: module_args,
  link_args: module_link_args,
  dependencies: [operation_dep, dependency('gmodule-2.0', include_type: 'system')],
  name_prefix: '',
  name_suffix: host_machine.system() == 'darwin' ? 'dylib' : [],
  install: true,
  install_dir: module_dir,
)
