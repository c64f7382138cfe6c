/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Dithering many files, on several threads, without ever losing one. */

#pragma once

#include "batch/export.h"
#include "render/chunks.h"

typedef enum
{
  DAPPLE_LAYERS_FLATTEN,
  DAPPLE_LAYERS_EACH,
} DappleLayers;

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

/* One input on its way out. */
typedef struct _DappleBatchItem DappleBatchItem;

/* Opens a file that libpng cannot do justice to, and gives each picture in it
 * to dapple_batch_item_write(). @is_png is set if its content is PNG.
 */
typedef gboolean (*DappleOpenFunc) (DappleBatchItem *item,
                                    const gchar     *path,
                                    gboolean         is_png,
                                    gpointer         data,
                                    GError         **error);

/* Finds the inputs and checks the outputs' names. It writes nothing. The
 * exporter must outlive the batch.
 */
DappleBatch *dapple_batch_new (const DappleBatchOptions *options,
                               const DappleExporter     *exporter,
                               GError                  **error);
void         dapple_batch_free (DappleBatch *batch);

/* Carries on after a bad file, and then fails with a line for each. @open and
 * @progress are called on the caller's thread. Being stopped is no failure.
 */
gboolean dapple_batch_run (DappleBatch          *batch,
                           DappleOpenFunc        open,
                           gpointer              data,
                           const DappleProgress *progress,
                           GError              **error);

gint dapple_batch_count_written (const DappleBatch *batch);

/* Writes the item's next file. The arguments are those of dapple_export(). */
gboolean dapple_batch_item_write (DappleBatchItem  *item,
                                  const DappleView *layer,
                                  gint              canvas_width,
                                  gint              canvas_height,
                                  GError          **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleBatch, dapple_batch_free)
