/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* One palette of the gallery, with its thumbnail. */

#pragma once

#include "ui/model/painter.h"

/* The room for the picture, in GTK's pixels. */
#define DAPPLE_THUMBNAIL_WIDTH  96
#define DAPPLE_THUMBNAIL_HEIGHT 72

#define DAPPLE_BAR_HEIGHT 6

typedef struct
{
  gchar           *name;
  gchar           *credit; /* or NULL */
  gchar           *value;  /* for the `palette` setting */
  cairo_surface_t *face;
  guint            edition; /* of the gallery's, when the face was painted */
  gboolean         is_favourite;

  /*< private >*/
  DapplePalette *palette;
  GError        *error;
} DappleThumbnail;

DappleThumbnail *dapple_thumbnail_new (const gchar *name,
                                       const gchar *credit,
                                       const gchar *value,
                                       gint         scale);
void             dapple_thumbnail_free (DappleThumbnail *thumbnail);

/* Looks it up the first time. It is empty if it cannot be read. */
const DapplePalette *dapple_thumbnail_get_palette (DappleThumbnail *thumbnail);

/* Every word of @query must be in the name, or be the number of colours. */
gboolean dapple_thumbnail_matches (DappleThumbnail *thumbnail,
                                   const gchar     *query);

/* Whether it is known to have no colours. It opens no large file to find out.
 */
gboolean dapple_thumbnail_is_empty (DappleThumbnail *thumbnail);

/* The words under the face. */
gchar *dapple_thumbnail_get_caption (const DappleThumbnail *thumbnail);

/* Plain text for a tooltip. */
gchar *dapple_thumbnail_describe (DappleThumbnail *thumbnail);

/* The palette's colours side by side, from the corner of @cr. */
void
dapple_thumbnail_draw_bar (DappleThumbnail *thumbnail, cairo_t *cr, gint width);

/* Paints the face: the @picture above that bar. */
void dapple_thumbnail_paint (DappleThumbnail *thumbnail,
                             cairo_surface_t *picture);
