/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A drawable's pixels, copied so that any thread may read them at any time. */

#pragma once

#include <libgimp/gimp.h>

#include "image/reader.h"

typedef struct
{
  GimpDrawable *drawable;
  DappleSource  source;
  gchar        *name;
  GeglRectangle place; /* on the canvas */

  DappleIndices *indices; /* or NULL */
  GError        *error;   /* if the guide does not suit it */

  /* Of the visible pixels. With none, @darkest is above @lightest. */
  gdouble  darkest;
  gdouble  lightest;
  gboolean is_grey;
  gboolean has_soft_alpha;

  /* Whether an opacity or a mode, its own or a group's, changes its colours. */
  gboolean is_blended;
} DapplePicture;

/* One for each of the @drawables. If it @converts, they are layers, and are
 * read as dapple_image_convert_to_srgb() would leave them.
 */
GPtrArray *dapple_pictures_new (GimpDrawable           **drawables,
                                const DappleLayerReader *reader,
                                gboolean                 converts);

/* Of no drawable. It adds a reference to @pixels, which must never change. */
DapplePicture *dapple_picture_new_from_buffer (const gchar *name,
                                               GeglBuffer  *pixels);
void           dapple_picture_free (DapplePicture *picture);

/* A source whose corner is the canvas's. It borrows the picture's buffers. */
DappleSource dapple_picture_place_on_canvas (const DapplePicture *picture);

/* A copy of its source, grown as the layer would for its outline, from 0, 0. */
DappleSource dapple_picture_make_room (const DapplePicture  *picture,
                                       const DappleSettings *settings);

/* A copy from 0, 0 of a @view in sRGB. */
GeglBuffer *dapple_buffer_from_view (const DappleView *view);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DapplePicture, dapple_picture_free)
