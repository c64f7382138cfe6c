/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* One palette of the gallery, with its thumbnail. */

#pragma once

#include "lookup/catalog.h"
#include "ui/model/painter.h"

/* The room for the picture, in GTK's pixels. */
#define DAPPLE_THUMBNAIL_WIDTH  96
#define DAPPLE_THUMBNAIL_HEIGHT 72

#define DAPPLE_BAR_HEIGHT 6

typedef struct
{
  DapplePaletteKind kind;
  gchar            *name;
  gchar            *credit; /* or NULL */
  gchar            *value;  /* for the `palette` setting */
  cairo_surface_t  *face;
  guint             edition; /* of the gallery's, when the face was painted */
  gboolean          is_favourite;

  /*< private >*/
  DapplePalette *palette;
  GError        *error;
} DappleThumbnail;

/* One for each palette that there is, with faces for a screen of this @scale.
 */
GPtrArray *dapple_thumbnails_new (gint scale);

/* It leaves out one that is known to have no colours. */
void dapple_thumbnails_add (GPtrArray                *thumbnails,
                            const DappleCatalogEntry *entry,
                            gint                      scale);

/* Favourites are kept in GIMP's profile. */
gboolean dapple_thumbnail_set_favourite (DappleThumbnail *thumbnail,
                                         gboolean         is_favourite,
                                         GError         **error);

/* Looks it up the first time. It is empty if it cannot be read. */
const DapplePalette *dapple_thumbnail_get_palette (DappleThumbnail *thumbnail);

/* Every word of @query must be in the name, or be the number of colours. */
gboolean dapple_thumbnail_matches (DappleThumbnail *thumbnail,
                                   const gchar     *query);

/* The words under the face. */
gchar *dapple_thumbnail_get_caption (const DappleThumbnail *thumbnail);

/* Plain text for a tooltip. */
gchar *dapple_thumbnail_describe (DappleThumbnail *thumbnail);

/* Paints the face: the @picture above a bar of the palette's colours. */
void dapple_thumbnail_paint (DappleThumbnail *thumbnail,
                             cairo_surface_t *picture);
