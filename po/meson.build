# GIMP looks for a plug-in's translations inside its own folder.
translations = import('i18n').gettext('dapple', install_dir: plug_in_dir / 'locale')

test('translations', find_program('update'), args: '--check')
