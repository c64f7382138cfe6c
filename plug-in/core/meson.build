libm_native = meson.get_compiler('c', native: true).find_library('m', required: false)

core_tables = []
foreach table : ['blue-noise', 'srgb-levels', 'srgb-starts']
  core_tables += custom_target(
    output: table + '.inc',
    capture: true,
    command: executable(
      'make-' + table,
      'tables' / 'make-' + table + '.c',
      dependencies: libm_native,
      native: true,
    ),
  )
endforeach

# Fused multiply-adds round differently, and results must not depend on the CPU.
exact_args = ['-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math']

core_args = exact_args
core_kernels = []
if host_machine.cpu_family() == 'x86_64'
  core_args += '-DDAPPLE_HAVE_AVX2'
  core_kernels += static_library(
    'dapple-avx2',
    'simd/avx2-diffuse.c',
    'simd/avx2.c',
    c_args: exact_args + '-mavx2',
    dependencies: base_dep,
  )
endif

core_dep = declare_dependency(
  link_with: static_library(
    'dapple-core',
    core_tables,
    'adjust.c',
    'argument.c',
    'block.c',
    'choose/choose.c',
    'choose/fit.c',
    'choose/histogram.c',
    'color.c',
    'error.c',
    'exact.c',
    'fade.c',
    'mix/costs.c',
    'mix/cubes.c',
    'mix/gamut.c',
    'mix/lattice.c',
    'mix/line.c',
    'mix/mixer.c',
    'mix/nearest.c',
    'mix/simplex.c',
    'mix/solver.c',
    'palette.c',
    'pass.c',
    'patch.c',
    'pattern/diffusion.c',
    'pattern/matrix-text.c',
    'pattern/matrix.c',
    'pattern/pattern.c',
    'picture.c',
    'plan.c',
    'ramp/cuts.c',
    'ramp/ramp.c',
    'ramp/rule.c',
    'read.c',
    'resources.c',
    'settings-table.c',
    'settings.c',
    'sheet.c',
    'simd/kernels.c',
    'simd/plain.c',
    'simd/portable.c',
    'sprite/analysis.c',
    'sprite/bands.c',
    'sprite/chooser.c',
    'sprite/costs.c',
    'sprite/fading.c',
    'sprite/mapper.c',
    'sprite/matcher.c',
    'sprite/materials.c',
    'sprite/profile.c',
    'sprite/ramps-text.c',
    'sprite/ramps.c',
    'sprite/seams.c',
    'sprite/survey.c',
    'steps/background.c',
    'steps/outline.c',
    'steps/sharpen.c',
    'tiles/align.c',
    'tiles/blend.c',
    'tiles/census.c',
    'tiles/choose.c',
    'tiles/convert.c',
    'tiles/fit.c',
    'tiles/job.c',
    'tiles/legal.c',
    'tiles/limit.c',
    'tiles/machine.c',
    'tiles/pack.c',
    'tiles/recolor.c',
    'tiles/setup.c',
    'tiles/shades.c',
    'tiles/sketch.c',
    'tiles/source.c',
    'tiles/stock.c',
    'tiles/tiled.c',
    'tiles/ward.c',
    'usable.c',
    'view.c',
    c_args: core_args,
    link_with: core_kernels,
    dependencies: base_dep,
  ),
  compile_args: exact_args,
  dependencies: base_dep,
)
