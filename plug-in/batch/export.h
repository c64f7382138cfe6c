/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* From a picture's pixels to the bytes of its dithered files. */

#pragma once

#include "batch/reading.h"
#include "batch/writers.h"
#include "core/job.h"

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

DappleExporter *dapple_exporter_new (const DappleSettings   *settings,
                                     const DappleResources  *resources,
                                     const DappleJobOptions *options,
                                     DappleOutputFormat      format,
                                     gint                    transparent_index,
                                     GError                **error);
void            dapple_exporter_free (DappleExporter *exporter);

/* The rest is safe from any thread. */

/* Whether the layers of an input must be dithered together. */
gboolean dapple_exporter_joins_layers (const DappleExporter *exporter);

/* It may change the layers, which must outlive the outcome. */
DappleOutcome *dapple_exporter_dither (const DappleExporter *exporter,
                                       const DappleLayerSet *picture,
                                       GError              **error);

/* What each picture will give, as dapple_output_files_new() lists it. */
GArray *dapple_exporter_list_files (const DappleExporter *exporter);

/* The DappleOutputFiles of one @layer. */
GArray *dapple_exporter_encode (const DappleExporter *exporter,
                                const DappleOutcome  *outcome,
                                gint                  layer,
                                DappleResolution      resolution,
                                GError              **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleExporter, dapple_exporter_free)
