/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/drawable.h"

#include <math.h>

#include <glib/gi18n-lib.h>

#include "core/error.h"

void
dapple_drawable_get_corner (GimpDrawable *drawable,
                            DappleAnchor  anchor,
                            gint         *x,
                            gint         *y)
{
  gint offset_x = 0;
  gint offset_y = 0;

  if (anchor == DAPPLE_ANCHOR_CANVAS)
    gimp_drawable_get_offsets (drawable, &offset_x, &offset_y);

  *x = -offset_x;
  *y = -offset_y;
}

GeglBuffer *
dapple_drawable_take_buffer (GimpDrawable *drawable, GeglBuffer *buffer)
{
  if (! GIMP_IS_LAYER (drawable))
    {
      g_autofree gchar *encoded = g_strconcat (
          "Y' ",
          babl_get_name (
              babl_format_get_type (gegl_buffer_get_format (buffer), 0)),
          NULL);

      gegl_buffer_set_format (buffer, babl_format (encoded));
    }

  return buffer;
}

GeglRectangle
dapple_drawable_get_place (GimpDrawable *drawable)
{
  GeglRectangle place = { .width = gimp_drawable_get_width (drawable),
                          .height = gimp_drawable_get_height (drawable) };

  gimp_drawable_get_offsets (drawable, &place.x, &place.y);

  return place;
}

void
dapple_source_init_from_drawable (DappleSource *source,
                                  GimpDrawable *drawable,
                                  DappleAnchor  anchor)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (drawable));

  *source =
      (DappleSource) { .pixels = dapple_drawable_take_buffer (
                           drawable, gimp_drawable_get_buffer (drawable)) };
  source->bounds = *gegl_buffer_get_extent (source->pixels);
  dapple_drawable_get_corner (drawable, anchor, &source->corner_x,
                              &source->corner_y);

  if (! gimp_selection_is_empty (image))
    {
      g_autoptr (GeglBuffer) mask = gimp_drawable_get_buffer (
          GIMP_DRAWABLE (gimp_image_get_selection (image)));
      gint x, y;

      gimp_drawable_get_offsets (drawable, &x, &y);
      source->selection = g_object_new (
          GEGL_TYPE_BUFFER, "source", mask, "shift-x", x, "shift-y", y, "x", -x,
          "y", -y, "width", gegl_buffer_get_width (mask), "height",
          gegl_buffer_get_height (mask), NULL);
    }
}

gboolean
dapple_drawable_check_in_image (GimpDrawable *drawable,
                                GimpImage    *image,
                                GError      **error)
{
  GimpItem         *item = GIMP_ITEM (drawable);
  g_autofree gchar *name = gimp_item_get_name (item);

  if (gimp_item_get_image (item) != image ||
      (GIMP_IS_LAYER (drawable) &&
       gimp_image_get_layer_by_tattoo (image, gimp_item_get_tattoo (item)) !=
           GIMP_LAYER (drawable)))
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("“%s” is not in this image. Insert it first, or "
                          "pass the image that holds it."),
                        name);

  return TRUE;
}

gboolean
dapple_drawable_check_unlocked (GimpDrawable *drawable,
                                DappleAlpha   alpha,
                                GError      **error)
{
  for (GimpItem *item = GIMP_ITEM (drawable); item;
       item = gimp_item_get_parent (item))
    {
      g_autofree gchar *name = gimp_item_get_name (item);

      if (gimp_item_get_lock_content (item))
        return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                            _("The pixels of “%s” are locked. Unlock them in "
                              "the Layers dialog."),
                            name);

      if (alpha != DAPPLE_ALPHA_KEEP && GIMP_IS_LAYER (item) &&
          gimp_layer_get_lock_alpha (GIMP_LAYER (item)))
        return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                            _("The alpha channel of “%s” is locked. Unlock it "
                              "in the Layers dialog, or set “alpha” to "
                              "“keep”."),
                            name);
    }

  return TRUE;
}

static gboolean
survives_linear_8_bit (guint8 level)
{
  gfloat stored = roundf (dapple_srgb_levels[level] * 255) / 255;

  return (dapple_srgb_encode (stored) + DAPPLE_LEVEL / 2) / DAPPLE_LEVEL ==
         level;
}

gboolean
dapple_image_check_precision (GimpImage           *image,
                              const DapplePalette *palette,
                              GError             **error)
{
  if (gimp_image_get_precision (image) != GIMP_PRECISION_U8_LINEAR)
    return TRUE;

  for (gint i = 0; i < palette->n_colors; i++)
    {
      DappleColor color = palette->colors[i];

      if (! survives_linear_8_bit (color.r) ||
          ! survives_linear_8_bit (color.g) ||
          ! survives_linear_8_bit (color.b))
        return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                            _("An 8-bit linear image cannot hold the colour "
                              "%06x. Under Image > Encoding, choose "
                              "Non-Linear or a higher precision."),
                            dapple_color_pack (color));
    }

  return TRUE;
}

static void
get_colormap (GimpImage *image, DapplePalette *colormap)
{
  g_autoptr (GimpColorProfile) profile =
      gimp_image_get_effective_color_profile (image);
  const Babl *space = gimp_color_profile_get_space (
      profile, GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC, NULL);
  g_autofree guint8 *bytes = gimp_palette_get_colormap (
      gimp_image_get_palette (image),
      babl_format_with_space ("R'G'B' u8", space), &colormap->n_colors, NULL);

  if (bytes)
    memcpy (colormap->colors, bytes, colormap->n_colors * sizeof (DappleColor));
}

gboolean
dapple_image_needs_rgb (GimpImage *image, const DapplePalette *palette)
{
  GimpImageBaseType type = gimp_image_get_base_type (image);
  DapplePalette     colormap = { 0 };

  if (type == GIMP_INDEXED)
    get_colormap (image, &colormap);

  for (gint i = 0; i < palette->n_colors; i++)
    if ((type == GIMP_GRAY && ! dapple_color_is_grey (palette->colors[i])) ||
        (type == GIMP_INDEXED &&
         dapple_palette_find (&colormap, palette->colors[i]) < 0))
      return TRUE;

  return FALSE;
}

void
dapple_copy_color_space (GimpImage *from, GimpImage *to)
{
  g_autoptr (GimpColorProfile) own = gimp_image_get_color_profile (from);
  g_autoptr (GimpColorProfile) encoded = NULL;

  if (! own || ! gimp_color_profile_is_rgb (own))
    return;

  /* A precision's hundreds are its depth, and the rest is its curve. */
  if (gimp_image_get_precision (from) % 100 !=
      GIMP_PRECISION_U8_NON_LINEAR % 100)
    encoded = gimp_color_profile_new_srgb_trc_from_color_profile (own);

  gimp_image_set_color_profile (to, encoded ? encoded : own);
}

gboolean
dapple_fail_as_gimp_did (GError **error)
{
  return dapple_fail (error, DAPPLE_ERROR_REFUSED, "%s",
                      gimp_pdb_get_last_error (gimp_get_pdb ()));
}
