/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* From a picture's pixels to the bytes of its dithered PNG file. */

#pragma once

#include "batch/reading.h"
#include "core/plan.h"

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

/* Dithers the canvas's layer, which it may change. It is safe from any thread.
 */
GByteArray *dapple_export (const DappleExporter *exporter,
                           const DappleCanvas   *canvas,
                           GError              **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleExporter, dapple_exporter_free)
