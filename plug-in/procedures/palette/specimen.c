/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/palette/specimen.h"

#include "image/drawable.h"
#include "render/buffer.h"
#include "render/miniature.h"

#define BAND_PIXELS (1 << 21)

/* How a row or column of the source is shared between two of the result. */
typedef struct
{
  gint   first;
  gint   second;
  gfloat first_weight;
  gfloat second_weight;
} Share;

static Share
share_out (gint place, gint from, gint to)
{
  gint64 start = (gint64) place * to;
  gint   first = (gint) (start / from);
  gint64 part = MIN (to, (gint64) (first + 1) * from - start);

  return (Share) { first, MIN (first + 1, to - 1),
                   (gfloat) part / (gfloat) from,
                   (gfloat) (to - part) / (gfloat) from };
}

/* Keeps one wild float from spoiling the average round it. NaN becomes 0. */
static DappleVector
weigh_by_alpha (DappleVector pixel)
{
  for (gint i = 0; i < 4; i++)
    pixel[i] = pixel[i] > 0 ? MIN (pixel[i], 1) : 0;

  return pixel * (DappleVector) { pixel[3], pixel[3], pixel[3], 1 };
}

static void
add_row (const DappleVector *row,
         const Share        *columns,
         gint                count,
         gfloat              weight,
         DappleVector       *sums)
{
  for (gint x = 0; weight > 0 && x < count; x++)
    {
      DappleVector pixel = weigh_by_alpha (row[x]) * weight;

      sums[columns[x].first] += pixel * columns[x].first_weight;
      sums[columns[x].second] += pixel * columns[x].second_weight;
    }
}

/* In linear light, and in floats: the core's average rounds to 8 bits, which
 * would change the pixels that scripts get.
 */
static GeglBuffer *
average (GeglBuffer *buffer, const GeglRectangle *size)
{
  const Babl *working = dapple_working_format (gegl_buffer_get_format (buffer));
  gint        width = gegl_buffer_get_width (buffer);
  gint        height = gegl_buffer_get_height (buffer);
  gint        band_height = CLAMP (BAND_PIXELS / width, 1, height);
  g_autofree DappleVector *band = g_new (DappleVector,
                                         (gsize) width * band_height);
  g_autofree DappleVector *sums = g_new0 (DappleVector,
                                          (gsize) size->width * size->height);
  g_autofree Share        *columns = g_new (Share, width);
  GeglBuffer              *reduced = gegl_buffer_new (size, working);

  for (gint x = 0; x < width; x++)
    columns[x] = share_out (x, width, size->width);

  for (gint y = 0; y < height; y++)
    {
      const DappleVector *row = band + (gsize) (y % band_height) * width;
      Share               share = share_out (y, height, size->height);

      if (y % band_height == 0)
        gegl_buffer_get (buffer, GEGL_RECTANGLE (0, y, width, band_height), 1,
                         babl_format_with_space ("RGBA float", working), band,
                         GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);

      add_row (row, columns, width, share.first_weight,
               sums + (gsize) share.first * size->width);
      add_row (row, columns, width, share.second_weight,
               sums + (gsize) share.second * size->width);
    }

  gegl_buffer_set (reduced, size, 0,
                   babl_format_with_space ("RaGaBaA float", working), sums,
                   GEGL_AUTO_ROWSTRIDE);

  return reduced;
}

static gboolean
is_among (GimpItem *item, GimpDrawable **drawables)
{
  for (; *drawables; drawables++)
    if (GIMP_ITEM (*drawables) == item)
      return TRUE;

  return FALSE;
}

/* @copies are the same layers in a duplicate. Returns whether any is shown. */
static gboolean
show_only (GimpDrawable **drawables, GimpItem **items, GimpItem **copies)
{
  gboolean shows_any = FALSE;

  for (gint i = 0; items[i] && copies[i]; i++)
    {
      gboolean is_shown = is_among (items[i], drawables);

      if (! is_shown && gimp_item_is_group (items[i]))
        {
          g_autofree GimpItem **children = gimp_item_get_children (items[i]);
          g_autofree GimpItem **copied = gimp_item_get_children (copies[i]);

          is_shown = show_only (drawables, children, copied);
        }

      gimp_item_set_lock_visibility (copies[i], FALSE);
      gimp_item_set_visible (copies[i], is_shown);
      shows_any |= is_shown;
    }

  return shows_any;
}

static GimpImage *
duplicate_showing (GimpImage *image, GimpDrawable **drawables)
{
  GimpImage             *duplicate = gimp_image_duplicate (image);
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  g_autofree GimpLayer **copies = gimp_image_get_layers (duplicate);

  gimp_image_undo_disable (duplicate);
  show_only (drawables, (GimpItem **) layers, (GimpItem **) copies);

  return duplicate;
}

/* The result is the one layer of an image that the caller deletes. That is no
 * duplicate, which GIMP 3.0 gets wrong while a selection floats.
 */
static GimpDrawable *
merge (GimpImage *image, GimpDrawable **drawables)
{
  GimpImage *shown = drawables && drawables[0] ?
                         duplicate_showing (image, drawables) :
                         image;
  GimpImage *holder = gimp_image_new_with_precision (
      1, 1,
      gimp_image_get_base_type (image) == GIMP_GRAY ? GIMP_GRAY : GIMP_RGB,
      gimp_image_get_precision (image));
  g_autoptr (GimpColorProfile) profile = gimp_image_get_color_profile (image);
  GimpLayer                   *merged;

  if (profile)
    gimp_image_set_color_profile (holder, profile);

  merged = gimp_layer_new_from_visible (shown, holder, NULL);
  gimp_image_insert_layer (holder, merged, NULL, 0);

  if (shown != image)
    gimp_image_delete (shown);

  return GIMP_DRAWABLE (merged);
}

gboolean
dapple_specimen_init (DappleSource         *source,
                      GimpImage            *image,
                      GimpDrawable        **drawables,
                      const DappleSettings *settings,
                      gint                  size)
{
  gboolean is_single = drawables && drawables[0] &&
                       (! drawables[1] || ! GIMP_IS_LAYER (drawables[0]));
  GimpDrawable *drawable = is_single ? drawables[0] : merge (image, drawables);
  GeglBuffer   *buffer = gimp_drawable_get_buffer (drawable);
  GeglRectangle bounds = *gegl_buffer_get_extent (buffer);
  gint          longest = MAX (bounds.width, bounds.height);

  *source = (DappleSource) { .bounds = bounds };

  if (longest > size)
    {
      source->bounds.width =
          MAX (1, RINT ((gdouble) bounds.width * size / longest));
      source->bounds.height =
          MAX (1, RINT ((gdouble) bounds.height * size / longest));
      source->pixels = settings->mapping == DAPPLE_MAPPING_SPRITE ?
                           dapple_miniature_new (buffer, &bounds,
                                                 source->bounds.width,
                                                 source->bounds.height) :
                           average (buffer, &source->bounds);
    }
  else
    {
      source->pixels = gegl_buffer_new (
          &bounds, dapple_working_format (gegl_buffer_get_format (buffer)));
      gegl_buffer_copy (buffer, &bounds, GEGL_ABYSS_NONE, source->pixels,
                        &bounds);
      dapple_drawable_get_corner (drawable, settings->anchor, &source->corner_x,
                                  &source->corner_y);
    }

  g_object_unref (buffer);
  if (! is_single)
    gimp_image_delete (gimp_item_get_image (GIMP_ITEM (drawable)));

  return longest > size;
}
