executable('time-core', 'time-core.c', dependencies: [kit_dep, render_dep])
executable('time-machine', 'time-machine.c', dependencies: kit_dep)
