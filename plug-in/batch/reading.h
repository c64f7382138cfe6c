/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* How the pictures in one input come out of whatever reads it. */

#pragma once

#include "core/picture.h"
#include "formats/png-decode.h"

typedef enum
{
  DAPPLE_LAYERS_FLATTEN,
  DAPPLE_LAYERS_EACH,
  DAPPLE_LAYERS_FRAMES, /* each frame of an animation, and all else flat */
} DappleLayers;

/* An upright sRGB @layer, in its place on a canvas that starts at 0, 0. */
typedef struct
{
  DappleView       layer;
  gint             width, height;
  DappleResolution resolution;
  gint             delay; /* in milliseconds, or 0 if the file does not say */
} DappleFrame;

/* It may change the layer's pixels, which last until it returns. */
typedef gboolean
DappleTakeFunc (const DappleFrame *canvas, gpointer data, GError **error);

typedef struct
{
  DappleLayers    layers;
  DappleTakeFunc *take; /* for each picture in turn; FALSE ends the reading */
  gpointer        data;

  /* Set if the file is read only in part. It is a heading for a list of such
   * files, and is not to be freed.
   */
  const gchar *warning;

  /* If it is empty, a guide that the file holds goes here before its first
   * picture is taken.
   */
  DappleOwnedView guide;

  /* Unless this is NULL, a still that is indexed fills it, and the @indices. */
  DapplePalette *colormap;
  guint8        *indices;
} DappleReading;

typedef gboolean
DappleOpenFunc (const gchar *path, DappleReading *reading, GError **error);
