/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The pictures of an input in memory, from any kind of file and on any thread.
 */

#pragma once

#include "batch/inputs.h"
#include "batch/reading.h"
#include "core/job.h"

typedef struct
{
  DappleLayerSet   set; /* with no guides, which depend on the settings */
  DappleResolution resolution;
  GArray          *delays; /* for each layer, as a DappleFrame has it */
  DappleOwnedView  guide;  /* as it was painted, or empty */
  gboolean         guide_is_in_place;
  gboolean         is_whole; /* or they are part of a long animation */
  const gchar     *warning;  /* as a DappleReading has it, with the last part */
  gsize            size;     /* in bytes */

  /*< private >*/
  GArray        *layers;
  DapplePalette *colormap;
  guint8        *indices;
} DapplePictures;

typedef struct
{
  DappleLayers layers;

  /* It reads what is no PNG, on the thread that runs the @context. With none,
   * that is the caller's.
   */
  DappleOpenFunc *open;
  GMainContext   *context;
} DappleFileReader;

/* FALSE ends the reading. It may take a reference. */
typedef gboolean
DapplePicturesFunc (DapplePictures *pictures, gpointer data, GError **error);

/* Hands on all of the @input, in parts if it is long. What is @for_machine
 * comes whole, and with its indices.
 */
gboolean dapple_pictures_read (const DappleFileReader *reader,
                               const DappleInput      *input,
                               gboolean                for_machine,
                               DapplePicturesFunc     *take,
                               gpointer                data,
                               GError                **error);

/* Only the first part. */
DapplePictures *dapple_pictures_read_first (const DappleFileReader *reader,
                                            const DappleInput      *input,
                                            GError                **error);

/* An array of a DappleView for each layer, for a DappleLayerSet. They are empty
 * if there is no guide.
 */
GArray *dapple_pictures_make_guides (const DapplePictures *pictures,
                                     const DappleSettings *settings,
                                     GError              **error);

/* For a DappleShowFunc: dapple_job_show(), with the guides. */
void dapple_pictures_show (const DapplePictures *pictures,
                           const DappleJob      *job,
                           DappleSurvey         *survey);

DapplePictures *dapple_pictures_ref (DapplePictures *pictures);
void            dapple_pictures_unref (DapplePictures *pictures);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DapplePictures, dapple_pictures_unref)
