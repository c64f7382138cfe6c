resources = []
if host_machine.system() == 'windows'
  resources = import('windows').compile_resources('dapple.rc', depend_files: 'dapple.manifest')
endif

plug_in = executable(
  'dapple',
  resources,
  'batch/batch-dialog.c',
  'batch/load.c',
  'batch/open.c',
  'batch/procedure.c',
  'batch/progress-dialog.c',
  'dither.c',
  'fade-dialog.c',
  'fade.c',
  'main.c',
  'palette/colors.c',
  'palette/common.c',
  'palette/compare-dialog.c',
  'palette/compare.c',
  'palette/contact-sheet.c',
  'palette/extract.c',
  'palette/import.c',
  'palette/plate.c',
  'palette/specimen.c',
  'procedure.c',
  'ramps.c',
  'scene/arguments.c',
  'scene/dialog.c',
  'scene/map-combo.c',
  'scene/maps.c',
  'scene/material-list.c',
  'scene/procedure.c',
  dependencies: [batch_dep, scene_dep, ui_dep],
  win_subsystem: 'windows',
  install: true,
  install_dir: plug_in_dir,
)
