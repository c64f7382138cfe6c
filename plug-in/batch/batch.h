/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Dithering many files, on several threads, without ever losing one. */

#pragma once

#include "batch/recipes.h"
#include "render/chunks.h"

typedef struct
{
  gchar           *input, *output_folder;
  DappleLayers     layers;
  gboolean         recursive;
  gboolean         overwrite;
  DappleSetOptions sets;
  DappleRecipes    recipes; /* only the public fields */
  gint             n_threads;

  /* It reads the files that are not PNG, on the caller's thread. */
  DappleOpenFunc *open;
} DappleBatchOptions;

typedef struct
{
  gint n_files;     /* that are now up to date */
  gint n_unchanged; /* of those, the ones that were so before */

  /* Whether `overwrite` would have let an input through that failed. */
  gboolean met_old_output;

  /* What was ignored, passed over, read in part or left behind. The caller
   * frees it. It is NULL if nothing was.
   */
  gchar *warnings;
} DappleBatchReport;

/* Writes nothing if the settings, the rules or the outputs' names are wrong. It
 * carries on after a bad file, and then fails with a line for each. @progress
 * is called on the caller's thread. Being stopped is no failure.
 */
gboolean dapple_batch_run (const DappleBatchOptions *options,
                           const DappleProgress     *progress,
                           DappleBatchReport        *report,
                           GError                  **error);
