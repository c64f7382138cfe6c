/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* From a picture's pixels to the bytes of its dithered files. */

#pragma once

#include "batch/pictures.h"
#include "batch/writers.h"
#include "core/job.h"

typedef enum
{
  DAPPLE_FILE_INDEXED_PNG,
  DAPPLE_FILE_PNG,
  DAPPLE_FILE_GIF,
} DappleOutputFormat;

typedef struct _DappleExporter DappleExporter;

/* How files are read for this @format, if the argument says @layers. */
DappleLayers dapple_format_get_layers (DappleOutputFormat format,
                                       DappleLayers       layers);

DappleExporter *dapple_exporter_new (const DappleSettings   *settings,
                                     const DappleResources  *resources,
                                     const DappleJobOptions *options,
                                     DappleOutputFormat      format,
                                     gint                    transparent_index,
                                     GError                **error);
void            dapple_exporter_free (DappleExporter *exporter);

/* The rest is safe from any thread. */

/* It is undecided, and lacks the transparent entry. */
DappleJob         *dapple_exporter_get_job (const DappleExporter *exporter);
DappleOutputFormat dapple_exporter_get_format (const DappleExporter *exporter);
gboolean           dapple_exporter_has_machine (const DappleExporter *exporter);

/* For a DappleShowFunc. This and the next may change the @pictures. */
void dapple_exporter_show (const DappleExporter *exporter,
                           DapplePictures       *pictures,
                           DappleSurvey         *survey);

/* Runs a @job that was decided from the exporter's, or with NULL that itself.
 * The @pictures must outlive the outcome.
 */
DappleOutcome *dapple_exporter_dither (const DappleExporter *exporter,
                                       DappleJob            *job,
                                       DapplePictures       *pictures,
                                       GError              **error);

/* What each picture will give, as dapple_output_files_new() lists it. */
GArray *dapple_exporter_list_files (const DappleExporter *exporter);

/* The DappleOutputFiles of one @layer. */
GArray *dapple_exporter_encode (const DappleExporter *exporter,
                                const DappleOutcome  *outcome,
                                gint                  layer,
                                DappleResolution      resolution,
                                GError              **error);

/* In place of that: adds all the layers to a @gif, timed as the @pictures are.
 */
gboolean dapple_exporter_append_frames (const DappleExporter *exporter,
                                        const DappleOutcome  *outcome,
                                        const DapplePictures *pictures,
                                        GByteArray           *gif,
                                        GError              **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleExporter, dapple_exporter_free)
