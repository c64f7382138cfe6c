/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* An image as a palette. A strip or grid of swatches gives one entry for each,
 * repeats included. Any other picture gives each of its colours once. Both are
 * read row by row, and transparent pixels are passed over.
 */

#include "formats/color-set.h"
#include "formats/format.h"
#include "formats/picture.h"

#define MAX_MILLION_PIXELS 16

/* A drawing seldom has more colours, and noise soon does. */
#define MAX_DRAWN_COLORS 64

/* Neighbours in a grid of swatches differ by more levels than noise does. */
#define MAX_NOISE 12

/* A swatch has a flat square of this side, which a label or a line has not. */
#define SOLID_SIDE 6

static gboolean
check_size (gint64 width, gint64 height, GError **error)
{
  if (width * height > (gint64) MAX_MILLION_PIXELS * 1000000)
    return dapple_fail (error, DAPPLE_ERROR_LIMIT,
                        _("The image has more than %d million pixels, which "
                          "is the limit. Use a smaller one."),
                        MAX_MILLION_PIXELS);

  return TRUE;
}

static gboolean
look_alike (const guint8 *a, const guint8 *b)
{
  return memcmp (a, b, 4) == 0 || (a[3] == 0 && b[3] == 0);
}

static gint
common_divisor (gint a, gint b)
{
  while (b != 0)
    {
      gint rest = a % b;

      a = b;
      b = rest;
    }

  return a;
}

/* The largest cells that tile the picture and are each of one colour. */
static void
find_cell_size (const DappleView *picture, gint *width, gint *height)
{
  *width = picture->rect.width;
  *height = picture->rect.height;

  for (gint y = 0; y < picture->rect.height && (*width > 1 || *height > 1); y++)
    for (gint x = 0; x < picture->rect.width; x++)
      {
        const guint8 *pixel = dapple_view_at (picture, x, y);

        if (x > 0 && ! look_alike (pixel, pixel - 4))
          *width = common_divisor (x, *width);
        if (y > 0 && ! look_alike (pixel, dapple_view_at (picture, x, y - 1)))
          *height = common_divisor (y, *height);
      }
}

/* Returns FALSE if the cells are rather the pixels of a drawing, which uses its
 * few colours over and over.
 */
static gboolean
read_swatches (const DappleView *picture,
               gint              n_distinct,
               DapplePalette    *palette)
{
  gint width, height;

  find_cell_size (picture, &width, &height);

  for (gint y = 0; y < picture->rect.height; y += height)
    for (gint x = 0; x < picture->rect.width; x += width)
      {
        const guint8 *pixel = dapple_view_at (picture, x, y);

        if (pixel[3] > 0 &&
            ! dapple_palette_append (
                palette, (DappleColor) { pixel[0], pixel[1], pixel[2] }, NULL))
          return FALSE;
      }

  return palette->n_colors < 2 * n_distinct ||
         (width == height &&
          width == MIN (picture->rect.width, picture->rect.height));
}

static gboolean
is_solid (const DappleView *picture, gint left, gint top)
{
  for (gint y = top; y < top + SOLID_SIDE; y++)
    for (gint x = left; x < left + SOLID_SIDE; x++)
      if (! look_alike (dapple_view_at (picture, x, y),
                        dapple_view_at (picture, left, top)))
        return FALSE;

  return TRUE;
}

/* Whether much of it is flat patches, and yet some colours have none. */
static gboolean
has_marked_swatches (const DappleView *picture, gint n_distinct)
{
  g_auto (DappleColorSet) solid = { 0 };
  gint64                  n_solid = 0;
  gint64                  n_squares = 0;

  for (gint y = 0; y + SOLID_SIDE <= picture->rect.height; y += SOLID_SIDE / 2)
    for (gint x = 0; x + SOLID_SIDE <= picture->rect.width; x += SOLID_SIDE / 2)
      if (((const guint8 *) dapple_view_at (picture, x, y))[3] > 0)
        {
          n_squares++;
          if (is_solid (picture, x, y))
            n_solid += dapple_color_set_add (&solid,
                                             dapple_view_at (picture, x, y), 1);
        }

  return n_solid * 4 > n_squares && solid.palette.n_colors > 1 &&
         solid.palette.n_colors < n_distinct;
}

static gboolean
differ_by_noise (const guint8 *a, const guint8 *b)
{
  return ABS (a[0] - b[0]) <= MAX_NOISE && ABS (a[1] - b[1]) <= MAX_NOISE &&
         ABS (a[2] - b[2]) <= MAX_NOISE && ! look_alike (a, b);
}

/* In a small picture, each pixel of a noisy swatch passes for a swatch. */
static gboolean
is_noisy (const DappleView *picture)
{
  gint64 n_noisy = 0;

  for (gint y = 1; y < picture->rect.height; y++)
    for (gint x = 1; x < picture->rect.width; x++)
      {
        const guint8 *pixel = dapple_view_at (picture, x, y);

        n_noisy += differ_by_noise (pixel, pixel - 4) &&
                   differ_by_noise (pixel, dapple_view_at (picture, x, y - 1));
      }

  return n_noisy * 3 > (gint64) picture->rect.width * picture->rect.height;
}

/* Sets @is_untidy, unless it is NULL. */
static gboolean
read_picture (const guint8  *data,
              gsize          size,
              DapplePalette *palette,
              gboolean      *is_untidy,
              GError       **error)
{
  g_auto (DappleOwnedView) decoded = { 0 };
  g_auto (DappleOwnedView) picture = { 0 };
  g_auto (DappleColorSet)  distinct = { 0 };

  if (! dapple_picture_decode (data, size, check_size, &decoded, error))
    return FALSE;

  picture = dapple_view_new (decoded.rect, DAPPLE_FORMAT_RGBA8);
  for (gint y = 0; y < picture.rect.height; y++)
    dapple_view_read_rgba8 (&decoded, 0, y, picture.rect.width,
                            dapple_view_at (&picture, 0, y));

  if (! dapple_color_set_add (&distinct, picture.data,
                              dapple_rect_get_area (picture.rect)))
    return dapple_fail (error, DAPPLE_ERROR_LIMIT,
                        _("The image has more than %d colours, which is the "
                          "limit. Open it and extract a smaller palette "
                          "from it."),
                        DAPPLE_MAX_COLORS);

  if (read_swatches (&picture, distinct.palette.n_colors, palette))
    {
      if (is_untidy)
        *is_untidy = is_noisy (&picture);
      return TRUE;
    }

  *palette = distinct.palette;
  if (is_untidy)
    *is_untidy = palette->n_colors > MAX_DRAWN_COLORS || is_noisy (&picture) ||
                 dapple_has_magic (data, size, 0, "\xff\xd8") ||
                 has_marked_swatches (&picture, palette->n_colors);

  return TRUE;
}

gboolean
dapple_read_image (const guint8  *data,
                   gsize          size,
                   DapplePalette *palette,
                   GError       **error)
{
  return read_picture (data, size, palette, NULL, error);
}

gint
dapple_image_count_if_untidy (const guint8 *data, gsize size)
{
  DapplePalette palette = { 0 };
  gboolean      is_untidy = FALSE;

  if (dapple_picture_has_signature (data, size))
    read_picture (data, size, &palette, &is_untidy, NULL);

  return is_untidy ? palette.n_colors : 0;
}
