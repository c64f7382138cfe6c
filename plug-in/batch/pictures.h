/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The pictures of a file in memory, and how they come out of what reads it. */

#pragma once

#include "core/job.h"
#include "formats/png-decode.h"

typedef enum
{
  DAPPLE_LAYERS_FLATTEN,
  DAPPLE_LAYERS_EACH,
  DAPPLE_LAYERS_FRAMES, /* each frame of an animation, and all else flat */
} DappleLayers;

/* It owns all that it has, and counts its references. */
typedef struct
{
  DappleLayerSet   set; /* with no guides, which depend on the settings */
  DappleResolution resolution;
  GArray          *delays; /* for each layer, in milliseconds, or 0 */
  DappleOwnedView  guide;  /* as it was painted, or empty */
  gboolean         has_guide_file;
  gboolean         is_part; /* of a long animation */
  gsize            size;    /* in bytes */

  /* If the file was read only in part, a heading for a list of such files. It
   * is static.
   */
  const gchar *warning;

  /*< private >*/
  GArray *layers;
  gsize   area;
} DapplePictures;

/* FALSE ends the reading. It may take a reference. */
typedef gboolean
DapplePicturesFunc (DapplePictures *pictures, gpointer data, GError **error);

typedef struct
{
  DappleLayers        layers;
  gboolean            for_machine; /* so it comes whole, and with its indices */
  DapplePicturesFunc *take;        /* for each part */
  gpointer            data;

  /* The part that is being filled. What reads the file gives it the canvas, the
   * resolution and any guide before the first layer.
   */
  DapplePictures *pictures;
} DappleReading;

typedef gboolean
DappleOpenFunc (const gchar *path, DappleReading *reading, GError **error);

/* Takes the pixels of an upright sRGB @layer, in its place on the canvas. */
gboolean dapple_reading_add (DappleReading   *reading,
                             DappleOwnedView *layer,
                             gint             delay,
                             GError         **error);

/* How many to add of a file's @count frames or pages. */
gint dapple_reading_count_frames (DappleReading *reading, gint count);
void dapple_reading_warn_of_one_frame (DappleReading *reading);

DapplePictures *dapple_pictures_new_empty (void);
DapplePictures *dapple_pictures_ref (DapplePictures *pictures);
void            dapple_pictures_unref (DapplePictures *pictures);

/* A set that owns its guides, and borrows the rest. Declare it with g_auto().
 */
typedef DappleLayerSet DappleGuidedSet;

gboolean dapple_guided_set_init (DappleGuidedSet      *set,
                                 const DapplePictures *pictures,
                                 const DappleSettings *settings,
                                 GError              **error);
void     dapple_guided_set_clear (DappleGuidedSet *set);

/* For a DappleShowFunc: dapple_job_show(), with the guides. */
void dapple_pictures_show (const DapplePictures *pictures,
                           const DappleJob      *job,
                           DappleSurvey         *survey);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DapplePictures, dapple_pictures_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleGuidedSet, dapple_guided_set_clear)
