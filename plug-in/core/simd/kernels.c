/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/simd/kernels.h"

const DappleKernels *const *
dapple_kernels_list (void)
{
  static const DappleKernels *const anywhere[] = { &dapple_kernels_plain,
                                                   &dapple_kernels_portable,
                                                   NULL };

#ifdef DAPPLE_HAVE_AVX2
  static const DappleKernels *const with_avx2[] = {
    &dapple_kernels_plain, &dapple_kernels_portable, &dapple_kernels_avx2, NULL
  };

  if (__builtin_cpu_supports ("avx2"))
    return with_avx2;
#endif

  return anywhere;
}

const DappleKernels *
dapple_kernels_choose (void)
{
  const gchar                *wanted = g_getenv ("DAPPLE_KERNELS");
  const DappleKernels *const *kernels = dapple_kernels_list ();

  while (kernels[1] && g_strcmp0 (kernels[0]->name, wanted) != 0)
    kernels++;

  return kernels[0];
}
