ui_deps = [lookup_dep, gimpui_dep]

ui_dep = declare_dependency(
  link_with: static_library(
    'dapple-ui',
    'color-popover.c',
    'dialog.c',
    'gallery.c',
    'looks.c',
    'measure.c',
    'model.c',
    'painter.c',
    'palette-tools.c',
    'panel.c',
    'picture.c',
    'preview-pane.c',
    'preview.c',
    'row.c',
    'script.c',
    'snapshots.c',
    'strip.c',
    'swatches.c',
    'thumbnail.c',
    'viewport.c',
    'widgets.c',
    dependencies: ui_deps,
  ),
  dependencies: ui_deps,
)
