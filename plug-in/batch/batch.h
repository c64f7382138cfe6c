/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Dithering many files, on several threads, without ever losing one. */

#pragma once

#include "batch/export.h"
#include "render/chunks.h"

typedef struct
{
  const gchar *input;
  const gchar *output_folder;
  DappleLayers layers;
  gboolean     recursive;
  gboolean     overwrite;
  gint         n_threads;

  /* Texts that may name files which count as inputs too, such as the palette.
   */
  const gchar *resources[3];
} DappleBatchOptions;

typedef struct _DappleBatch DappleBatch;

/* Finds the inputs and checks the outputs' names. It writes nothing. The
 * exporter must outlive the batch.
 */
DappleBatch *dapple_batch_new (const DappleBatchOptions *options,
                               const DappleExporter     *exporter,
                               GError                  **error);
void         dapple_batch_free (DappleBatch *batch);

/* Carries on after a bad file, and then fails with a line for each. @open reads
 * the files that are not PNG. It and @progress are called on the caller's
 * thread. Being stopped is no failure.
 */
gboolean dapple_batch_run (DappleBatch          *batch,
                           DappleOpenFunc       *open,
                           const DappleProgress *progress,
                           GError              **error);

gint dapple_batch_count_written (const DappleBatch *batch);

/* Whether `overwrite` would have let an input through that failed. */
gboolean dapple_batch_met_old_output (const DappleBatch *batch);

/* Names what was passed over, read only in part or left behind. It is NULL if
 * nothing was.
 */
gchar *dapple_batch_get_warnings (const DappleBatch *batch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleBatch, dapple_batch_free)
