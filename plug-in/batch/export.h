/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* From a picture's pixels to the bytes of its dithered PNG file. */

#pragma once

#include "core/plan.h"
#include "core/view.h"

typedef enum
{
  DAPPLE_FILE_INDEXED_PNG,
  DAPPLE_FILE_PNG,
} DappleOutputFormat;

typedef struct _DappleExporter DappleExporter;

/* Whether @palette suits the files. dapple_exporter_new() checks this too. */
gboolean dapple_export_check (const DapplePalette *palette,
                              DappleOutputFormat   format,
                              gint                 transparent_index,
                              GError             **error);

DappleExporter *dapple_exporter_new (const DappleSettings  *settings,
                                     const DappleResources *resources,
                                     DappleOutputFormat     format,
                                     gint                   transparent_index,
                                     GError               **error);
void            dapple_exporter_free (DappleExporter *exporter);

/* Dithers a @layer, which it may change, and shows it on a canvas that starts
 * at 0, 0. It is safe from any thread.
 */
GByteArray *dapple_export (const DappleExporter *exporter,
                           const DappleView     *layer,
                           gint                  canvas_width,
                           gint                  canvas_height,
                           GError              **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleExporter, dapple_exporter_free)
