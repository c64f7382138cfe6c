/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "lookup/extract.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/pattern/matrix.h"
#include "formats/color-set.h"
#include "image/drawable.h"
#include "lookup/gimp-palette.h"
#include "render/buffer.h"

#define BAND_HEIGHT 128
#define SAMPLE_SIDE 512
#define SAMPLE_SIZE ((guint64) SAMPLE_SIDE * SAMPLE_SIDE)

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

/* Makes the @pixels of @band transparent where @selection leaves them out. */
static void
hide_unselected (GeglBuffer          *selection,
                 const GeglRectangle *band,
                 guint8              *pixels)
{
  gsize              count = (gsize) band->width * band->height;
  g_autofree gfloat *selected = g_new (gfloat, count);

  gegl_buffer_get (selection, band, 1, babl_format ("Y float"), selected,
                   GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);

  for (gsize i = 0; i < count; i++)
    if (selected[i] <= 0)
      pixels[4 * i + 3] = 0;
}

static void
survey_buffer (Survey *survey, GeglBuffer *buffer, GeglBuffer *selection)
{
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
      if (selection)
        hide_unselected (selection, &band, pixels);

      survey->has_too_many = survey->has_too_many ||
                             ! dapple_color_set_add (&survey->own, pixels,
                                                     count);
      add_to_sample (survey, pixels, count);
    }
}

static void
survey_drawable (Survey *survey, GimpDrawable *drawable, gboolean selection)
{
  g_auto (DappleSource)  source = { 0 };
  g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (drawable);

  if (selection)
    dapple_source_init_from_drawable (&source, drawable, DAPPLE_ANCHOR_LAYER);

  survey_buffer (survey, buffer, source.selection);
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

  if (gimp_image_convert_indexed (
          image, GIMP_CONVERT_DITHER_NONE, GIMP_CONVERT_PALETTE_GENERATE,
          MIN (count, DAPPLE_MAX_INVENTED), FALSE, FALSE, ""))
    is_done = dapple_palette_read_gimp (palette, gimp_image_get_palette (image),
                                        error);
  else
    is_done = dapple_fail_as_gimp_did (error);

  gimp_image_delete (image);

  return is_done;
}

/* It clears the @survey. */
static gboolean
choose (DapplePalette              *palette,
        Survey                     *survey,
        const DapplePaletteRequest *request,
        gboolean                    selection,
        GError                    **error)
{
  g_autoptr (GArray) sample = survey->sample;
  DapplePalette      own = survey->own.palette;

  dapple_color_set_clear (&survey->own);

  if (! dapple_palette_request_check (request, error))
    return FALSE;

  if (sample->len == 0 && selection)
    return dapple_fail_at (error, "selection", DAPPLE_ERROR_INVALID,
                           _("There are no visible pixels in the selection to "
                             "take colours from. Select some."));
  if (sample->len == 0)
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("There are no visible pixels to take colours from. "
                          "Choose a layer that has some."));

  if (! survey->has_too_many &&
      dapple_palette_request_accepts (request, &own, palette))
    return TRUE;

  /* GIMP's quantizer can neither keep colours nor choose among given ones. */
  if (request->method != DAPPLE_METHOD_AVERAGE || request->keep.n_colors > 0 ||
      request->from.n_colors > 0)
    dapple_palette_choose (request, (DappleColor *) sample->data, sample->len,
                           palette);
  else if (! quantize (sample, request->count, palette, error))
    return FALSE;

  dapple_palette_tidy (palette);

  return TRUE;
}

gboolean
dapple_palette_extract (DapplePalette              *palette,
                        GimpDrawable              **drawables,
                        const DapplePaletteRequest *request,
                        gboolean                    selection,
                        GError                    **error)
{
  Survey survey = { .sample = g_array_new (FALSE, FALSE,
                                           sizeof (DappleColor)) };

  for (gint i = 0; drawables && drawables[i]; i++)
    survey_drawable (&survey, drawables[i], selection);

  return choose (palette, &survey, request, selection, error);
}

gboolean
dapple_palette_extract_from_buffer (DapplePalette              *palette,
                                    GeglBuffer                 *pixels,
                                    const DapplePaletteRequest *request,
                                    GError                    **error)
{
  Survey survey = { .sample = g_array_new (FALSE, FALSE,
                                           sizeof (DappleColor)) };

  survey_buffer (&survey, pixels, NULL);

  return choose (palette, &survey, request, FALSE, error);
}
