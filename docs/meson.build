manual_sources = []
manual_pages = []
foreach page : [
  'animation',
  'by-hand',
  'changelog',
  'contributing',
  'dialog',
  'effects',
  'game',
  'index',
  'install',
  'looks',
  'machines',
  'painting',
  'palettes',
  'patterns',
  'performance',
  'reference',
  'scenes',
  'scripting',
  'shader',
  'sprites',
]
  manual_sources += page + '.md'
  manual_pages += page + '.html'
endforeach

manual = custom_target(
  'manual',
  input: manual_sources,
  output: manual_pages,
  command: [find_program('../build-aux/make-manual.py'), '@CURRENT_SOURCE_DIR@', '@OUTDIR@'],
  install: true,
  install_dir: plug_in_dir / 'manual',
)

foreach folder : ['blender', 'images']
  install_subdir(folder, install_dir: plug_in_dir / 'manual')
endforeach
