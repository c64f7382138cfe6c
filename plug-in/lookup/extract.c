/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "lookup/extract.h"

#include <stdlib.h>

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/pattern/matrix.h"
#include "formats/color-set.h"
#include "image/drawable.h"
#include "lookup/gimp-palette.h"
#include "render/buffer.h"

#define BAND_HEIGHT   128
#define SAMPLE_SIDE   512
#define SAMPLE_SIZE   ((guint64) SAMPLE_SIDE * SAMPLE_SIDE)
#define MAX_QUANTIZED 256

typedef struct
{
  DappleColorSet own;
  gboolean       has_too_many;
  GArray        *sample; /* of DappleColor */
  guint64        n_visible;
} Survey;

/* Keeps an even sample of the visible pixels, however many there turn out to
 * be. */
static void
add_to_sample (Survey *survey, const guint8 *pixels, gsize count)
{
  for (; count > 0; count--, pixels += 4)
    if (pixels[3] > 0)
      {
        guint64 place = survey->n_visible++;

        if (place < SAMPLE_SIZE)
          g_array_append_vals (survey->sample, pixels, 1);
        else if ((place = place * dapple_scramble ((guint32) place) >> 32) <
                 SAMPLE_SIZE)
          memcpy (&g_array_index (survey->sample, DappleColor, place), pixels,
                  3);
      }
}

static void
survey_drawable (Survey *survey, GimpDrawable *drawable)
{
  g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (drawable);
  GeglRectangle band = { 0, 0, gegl_buffer_get_width (buffer), BAND_HEIGHT };
  gint          height = gegl_buffer_get_height (buffer);
  g_autofree guint8 *pixels =
      g_malloc_n (band.width, (gsize) 4 * MIN (height, BAND_HEIGHT));

  for (; band.y < height; band.y += BAND_HEIGHT)
    {
      gsize count;

      band.height = MIN (BAND_HEIGHT, height - band.y);
      count = (gsize) band.width * band.height;
      gegl_buffer_get (buffer, &band, 1,
                       dapple_encoded_format (gegl_buffer_get_format (buffer)),
                       pixels, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);

      survey->has_too_many = survey->has_too_many ||
                             ! dapple_color_set_add (&survey->own, pixels,
                                                     count);
      add_to_sample (survey, pixels, count);
    }
}

/* The quantizer gets an image of its own, in which every pixel is opaque and no
 * group, effect or precision can stand in its way.
 */
static gboolean
quantize (GArray *sample, gint count, DapplePalette *palette, GError **error)
{
  gint       n_pixels = (gint) sample->len;
  gint       width = MIN (n_pixels, SAMPLE_SIDE);
  gint       height = (n_pixels + width - 1) / width;
  GimpImage *image = gimp_image_new (width, height, GIMP_RGB);
  GimpLayer *layer = gimp_layer_new (image, NULL, width, height, GIMP_RGB_IMAGE,
                                     100, GIMP_LAYER_MODE_NORMAL);
  GeglBuffer *buffer;
  gboolean    is_done;

  for (gint i = n_pixels; i < width * height; i++)
    {
      DappleColor filler = g_array_index (sample, DappleColor,
                                          dapple_scramble (i) % n_pixels);

      g_array_append_val (sample, filler);
    }

  gimp_image_undo_disable (image);
  gimp_image_insert_layer (image, layer, NULL, 0);
  buffer = gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));
  gegl_buffer_set (buffer, NULL, 0, babl_format ("R'G'B' u8"), sample->data,
                   GEGL_AUTO_ROWSTRIDE);
  g_object_unref (buffer);

  if (gimp_image_convert_indexed (image, GIMP_CONVERT_DITHER_NONE,
                                  GIMP_CONVERT_PALETTE_GENERATE,
                                  MIN (count, MAX_QUANTIZED), FALSE, FALSE, ""))
    is_done = dapple_palette_read_gimp (palette, gimp_image_get_palette (image),
                                        error);
  else
    is_done = dapple_fail_as_gimp_did (error);

  gimp_image_delete (image);

  return is_done;
}

static int
compare_tones (const void *a, const void *b)
{
  const DappleColor *first = a;
  const DappleColor *second = b;
  gint32             difference = dapple_color_get_luma (*first) -
                      dapple_color_get_luma (*second);

  return difference ? difference : memcmp (a, b, sizeof (DappleColor));
}

static void
sort_and_drop_repeats (DapplePalette *palette)
{
  guint16 entries[DAPPLE_MAX_COLORS];

  qsort (palette->colors, palette->n_colors, sizeof (DappleColor),
         compare_tones);
  palette->n_colors = dapple_palette_list_distinct (palette, entries);

  for (gint i = 0; i < palette->n_colors; i++)
    palette->colors[i] = palette->colors[entries[i]];
}

gboolean
dapple_palette_extract (DapplePalette *palette,
                        GimpDrawable **drawables,
                        gint           count,
                        GError       **error)
{
  g_autoptr (GArray) sample = g_array_new (FALSE, FALSE, sizeof (DappleColor));
  Survey             survey = { .sample = sample };

  for (gint i = 0; drawables && drawables[i]; i++)
    survey_drawable (&survey, drawables[i]);

  *palette = survey.own.palette;
  dapple_color_set_clear (&survey.own);

  if (sample->len == 0)
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("There are no visible pixels to take colours from. "
                          "Choose a layer that has some."));

  if ((survey.has_too_many || palette->n_colors > count) &&
      ! quantize (sample, count, palette, error))
    return FALSE;

  sort_and_drop_repeats (palette);

  return TRUE;
}
