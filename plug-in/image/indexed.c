/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/indexed.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/drawable.h"
#include "image/rasterize.h"

static gboolean
check_layer (GimpDrawable *layer, DappleAlpha alpha, GError **error)
{
  g_autofree gchar               *name = gimp_item_get_name (GIMP_ITEM (layer));
  g_autofree GimpDrawableFilter **effects = gimp_drawable_get_filters (layer);

  if (gimp_item_is_group (GIMP_ITEM (layer)))
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("An indexed image cannot hold the layer group “%s”. "
                          "Merge the group, or choose another output."),
                        name);

  if (effects && effects[0])
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("The effects on “%s” would leave the palette. Merge "
                          "or delete them, or choose another output."),
                        name);

  return dapple_drawable_check_unlocked (layer, alpha, error);
}

gboolean
dapple_indexed_check (const DapplePalette *palette,
                      DappleAlpha          alpha,
                      GimpImage           *image,
                      GError             **error)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);

  if (palette->n_colors > 256)
    return dapple_fail (error, DAPPLE_ERROR_LIMIT,
                        _("Indexed output holds at most 256 entries, but the "
                          "palette has %d. Use a smaller one, or choose "
                          "another output."),
                        palette->n_colors);

  if (! layers[0])
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("There is nothing to dither. Select at least one "
                          "layer."));

  if (gimp_image_get_floating_sel (image))
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("The image cannot become indexed while a selection "
                          "floats. Anchor it, or turn it into a layer."));

  for (gsize i = 0; layers[i]; i++)
    if (! check_layer (GIMP_DRAWABLE (layers[i]), alpha, error))
      return FALSE;

  return TRUE;
}

void
dapple_source_init_from_whole_drawable (DappleSource *source,
                                        GimpDrawable *drawable,
                                        DappleAnchor  anchor)
{
  dapple_source_init_from_drawable (source, drawable, anchor);
  g_clear_object (&source->selection);
}

/* The format only gives the bytes a size: they are never converted. */
static GeglBuffer *
dither_layer (const DapplePlan *plan, GimpDrawable *layer)
{
  g_auto (DappleSource) source = { 0 };
  GeglBuffer           *indices;

  dapple_source_init_from_whole_drawable (
      &source, layer, dapple_plan_get_settings (plan)->anchor);

  indices = gegl_buffer_new (
      &source.bounds,
      babl_format (gimp_drawable_has_alpha (layer) ? "Y'A u8" : "Y' u8"));
  dapple_render_indices (plan, &source, indices, &source.bounds, NULL);

  return indices;
}

/* A text layer would draw its text again over the indices. Giving it new
 * pixels, as these two calls do, makes GIMP count it as painted on.
 */
static gboolean
freeze_text (GimpLayer *layer)
{
  return ! GIMP_IS_TEXT_LAYER (layer) ||
         (gimp_layer_flatten (layer) && gimp_layer_add_alpha (layer));
}

/* Each layer gets new pixels here, and Undo gets the old ones. That is why an
 * image that is indexed already goes through RGB.
 */
static gboolean
convert_image (GimpImage *image, const DapplePalette *palette)
{
  g_autoptr (GimpColorProfile) profile = NULL;
  const Babl                  *space;

  if ((gimp_image_get_base_type (image) != GIMP_RGB &&
       ! gimp_image_convert_rgb (image)) ||
      (gimp_image_get_precision (image) != GIMP_PRECISION_U8_NON_LINEAR &&
       ! gimp_image_convert_precision (image, GIMP_PRECISION_U8_NON_LINEAR)) ||
      ! gimp_image_convert_indexed (image, GIMP_CONVERT_DITHER_NONE,
                                    GIMP_CONVERT_PALETTE_MONO, 0, FALSE, FALSE,
                                    ""))
    return FALSE;

  profile = gimp_image_get_effective_color_profile (image);
  space = gimp_color_profile_get_space (
      profile, GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC, NULL);

  return gimp_palette_set_colormap (gimp_image_get_palette (image),
                                    babl_format_with_space ("R'G'B' u8", space),
                                    (guint8 *) palette->colors,
                                    palette->n_colors * sizeof (DappleColor));
}

/* Straight into the layer, because a shadow merge goes by colour, and so would
 * lose the second of two equal entries.
 */
static gboolean
write_indices (GimpDrawable *layer, GeglBuffer *indices)
{
  g_autoptr (GeglBuffer) pixels = gimp_drawable_get_buffer (layer);
  const GeglRectangle   *bounds = gegl_buffer_get_extent (indices);
  GeglBufferIterator    *tiles = gegl_buffer_iterator_new (
      indices, bounds, 0, NULL, GEGL_ACCESS_READ, GEGL_ABYSS_NONE, 1);

  while (gegl_buffer_iterator_next (tiles))
    gegl_buffer_set (pixels, &tiles->items[0].roi, 0, NULL,
                     tiles->items[0].data, GEGL_AUTO_ROWSTRIDE);
  gegl_buffer_flush (pixels);

  return gimp_drawable_update (layer, 0, 0, bounds->width, bounds->height);
}

static gboolean
write_all (const DapplePlan *plan, GimpImage *image)
{
  const DapplePalette   *palette = dapple_plan_get_palette (plan);
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  gsize count = gimp_core_object_array_get_length ((GObject **) layers);
  g_autoptr (GPtrArray) results =
      g_ptr_array_new_with_free_func (g_object_unref);

  for (gsize i = 0; i < count; i++)
    if (! dapple_layer_rasterize_for_conversion (&layers[i]))
      return FALSE;

  if (dapple_image_needs_rgb (image, palette) &&
      ! gimp_image_convert_rgb (image))
    return FALSE;

  /* Before the conversion, while the layers have their full precision. */
  for (gsize i = 0; i < count; i++)
    {
      g_ptr_array_add (results, dither_layer (plan, GIMP_DRAWABLE (layers[i])));
      if (! freeze_text (layers[i]))
        return FALSE;

      gimp_progress_update ((gdouble) (i + 1) / (gdouble) (count + 1));
    }

  if (! convert_image (image, palette))
    return FALSE;

  for (gsize i = 0; i < count; i++)
    if (! write_indices (GIMP_DRAWABLE (layers[i]), results->pdata[i]))
      return FALSE;

  return TRUE;
}

gboolean
dapple_indexed_apply (const DappleSettings  *settings,
                      const DappleResources *resources,
                      GimpImage             *image,
                      GError               **error)
{
  g_autoptr (DapplePlan) plan = NULL;
  gboolean               done;

  if (! dapple_indexed_check (&resources->palette, settings->alpha, image,
                              error) ||
      ! (plan = dapple_plan_new (settings, resources, error)))
    return FALSE;

  gimp_progress_init (_("Dithering"));
  gimp_image_undo_group_start (image);
  done = write_all (plan, image) || dapple_fail_as_gimp_did (error);
  gimp_image_undo_group_end (image);
  gimp_progress_end ();

  return done;
}
