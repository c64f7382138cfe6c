project(
  'dapple',
  'c',
  version: '0.3.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.1',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')

add_project_arguments(
  '-DGETTEXT_PACKAGE="dapple"',
  '-DG_LOG_DOMAIN="Dapple"',
  '-DDAPPLE_VERSION="@0@"'.format(meson.project_version()),
  # A binary must load in the oldest GLib, whichever one it was built against.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_76',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_76',
  '-fvisibility=hidden',
  language: 'c',
)

# Not every GIMP for Windows is built with GCC, and so ships its runtime.
if host_machine.system() == 'windows' and cc.get_id() == 'gcc'
  add_project_link_arguments('-static-libgcc', language: 'c')
endif

base_dep = declare_dependency(
  include_directories: 'plug-in',
  dependencies: [
    dependency('glib-2.0', version: '>= 2.76', include_type: 'system'),
    dependency('intl'),
    cc.find_library('m', required: false),
  ],
)

custom_target(
  'layers',
  output: 'layers.checked',
  command: [find_program('build-aux/check-layers.py'), meson.project_source_root() / 'plug-in'],
  capture: true,
  build_always_stale: true,
  build_by_default: true,
)

subdir('palettes')
subdir('plug-in/core')
subdir('plug-in/bundled')

if not get_option('core-only')
  gegl_dep = dependency('gegl-0.4', include_type: 'system')
  gimp_dep = dependency('gimp-3.0', include_type: 'system')
  gimpui_dep = dependency('gimpui-3.0', include_type: 'system')

  if get_option('plug-in-dir') == ''
    plug_in_dir = get_option('libdir') / 'gimp/3.0/plug-ins/dapple'
    module_dir = get_option('libdir') / 'gegl-0.4'
  else
    plug_in_dir = get_option('plug-in-dir') / 'dapple'
    module_dir = plug_in_dir / 'module'
  endif

  subdir('plug-in/formats')
  subdir('plug-in/render')
  subdir('plug-in/scene')
  subdir('plug-in/batch')
  subdir('plug-in/operation')
  subdir('plug-in/image')
  subdir('plug-in/lookup')
  subdir('plug-in/shader')
  subdir('plug-in/ui')
  subdir('plug-in/procedures')
  subdir('po')
  subdir('docs')
  subdir('build-aux/metainfo')
endif

subdir('tests')
