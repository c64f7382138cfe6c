/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/indexed.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/veil.h"
#include "image/effect/stack.h"
#include "image/rasterize.h"
#include "image/room.h"
#include "render/buffer.h"

static gboolean
check_layer (GimpDrawable         *layer,
             const DappleSettings *settings,
             GError              **error)
{
  g_autofree gchar               *name = gimp_item_get_name (GIMP_ITEM (layer));
  g_autofree GimpDrawableFilter **effects = dapple_stack_list (layer);

  if (gimp_item_is_group (GIMP_ITEM (layer)))
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("An indexed image cannot hold the layer group “%s”. "
                          "Merge the group, or choose another output."),
                        name);

  if (effects[dapple_filter_is_ours (effects[0])])
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("The effects on “%s” would leave the palette. Merge "
                          "or delete them, or choose another output."),
                        name);

  return dapple_drawable_check_unlocked (layer, settings, error);
}

gboolean
dapple_indexed_check (const DapplePlan *plan, GimpImage *image, GError **error)
{
  const DapplePalette   *palette = dapple_plan_get_palette (plan);
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);

  if (palette->n_colors > 256)
    return dapple_fail (error, DAPPLE_ERROR_LIMIT,
                        _("Indexed output holds at most 256 entries, but the "
                          "palette has %d. Use a smaller one, or choose "
                          "another output."),
                        palette->n_colors);

  if (gimp_image_get_floating_sel (image))
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("The image cannot become indexed while a selection "
                          "floats. Anchor it, or turn it into a layer."));

  for (gsize i = 0; layers[i]; i++)
    if (! check_layer (GIMP_DRAWABLE (layers[i]),
                       dapple_plan_get_settings (plan), error))
      return FALSE;

  return TRUE;
}

static gboolean
has_soft_alpha (const DappleSource *source)
{
  GeglRectangle all = source->bounds;

  for (gint y = 0; y < all.height; y += DAPPLE_TILE_SIZE)
    {
      g_auto (DappleOwnedView) strip = dapple_view_new_from_buffer (
          source->pixels,
          (DappleRect) { all.x, all.y + y, all.width,
                         MIN (DAPPLE_TILE_SIZE, all.height - y) });

      if (dapple_view_may_have_veil (&strip))
        return TRUE;
    }

  return FALSE;
}

/* Telling a veil from a figure's rim takes the whole layer. */
static gboolean
dither_whole (DappleJob               *job,
              const DappleLayerReader *reader,
              GimpDrawable            *layer,
              GeglBuffer              *indices,
              GError                 **error)
{
  GeglRectangle         place = dapple_drawable_get_place (layer);
  g_autoptr (DappleRun) run = dapple_layer_reader_new_run (
      reader, (GimpDrawable *[]) { layer, NULL }, job, error);
  GeglBufferIterator *tiles;

  if (! run || ! dapple_run_finish (run, NULL, error))
    return FALSE;

  tiles = gegl_buffer_iterator_new (indices, NULL, 0, NULL, GEGL_ACCESS_WRITE,
                                    GEGL_ABYSS_NONE, 1);
  while (gegl_buffer_iterator_next (tiles))
    {
      GeglRectangle roi = tiles->items[0].roi;
      guint8       *bytes = tiles->items[0].data;

      for (gint i = 0; i < tiles->length; i++)
        {
          const DappleEntry *entry = dapple_view_at (
              run->outcome->entries, place.x + roi.x + i % roi.width,
              place.y + roi.y + i / roi.width);

          *bytes++ = (guint8) entry->index;
          *bytes++ = (guint8) entry->alpha;
        }
    }

  return TRUE;
}

/* The format only gives the bytes a size: they are never converted. */
static GeglBuffer *
dither_layer (DappleJob               *job,
              const DappleLayerReader *reader,
              GimpDrawable            *layer,
              GError                 **error)
{
  const DappleSettings  *settings = reader->settings;
  g_auto (DappleSource)  source = { 0 };
  g_autoptr (GeglBuffer) indices = NULL;

  dapple_layer_reader_read (reader, layer, &source, NULL);
  dapple_source_make_room (&source, layer, settings);
  indices = gegl_buffer_new (&source.bounds, babl_format ("Y'A u8"));

  if (settings->alpha != DAPPLE_ALPHA_KEEP || ! has_soft_alpha (&source))
    dapple_render_indices (dapple_job_get_plan (job), &source, indices,
                           &source.bounds, NULL);
  else if (! dither_whole (job, reader, layer, indices, error))
    return NULL;

  return g_steal_pointer (&indices);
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
  if ((gimp_image_get_base_type (image) != GIMP_RGB &&
       ! gimp_image_convert_rgb (image)) ||
      (gimp_image_get_precision (image) != GIMP_PRECISION_U8_NON_LINEAR &&
       ! gimp_image_convert_precision (image, GIMP_PRECISION_U8_NON_LINEAR)) ||
      ! gimp_image_convert_indexed (image, GIMP_CONVERT_DITHER_NONE,
                                    GIMP_CONVERT_PALETTE_MONO, 0, FALSE, FALSE,
                                    ""))
    return FALSE;

  return gimp_palette_set_colormap (
      gimp_image_get_palette (image), dapple_image_get_colormap_format (image),
      (guint8 *) palette->colors, palette->n_colors * sizeof (DappleColor));
}

/* Straight into the layer, because a shadow merge goes by colour, and so would
 * lose the second of two equal entries.
 */
static gboolean
write_indices (GimpDrawable *layer, GeglBuffer *indices)
{
  g_autoptr (GeglBuffer) pixels = gimp_drawable_get_buffer (layer);
  const GeglRectangle   *bounds = gegl_buffer_get_extent (indices);
  gboolean               has_alpha = gimp_drawable_has_alpha (layer);
  GeglBufferIterator    *tiles = gegl_buffer_iterator_new (
      pixels, NULL, 0, NULL, GEGL_ACCESS_WRITE, GEGL_ABYSS_NONE, 2);

  gegl_buffer_iterator_add (tiles, indices, bounds, 0, NULL, GEGL_ACCESS_READ,
                            GEGL_ABYSS_NONE);
  while (gegl_buffer_iterator_next (tiles))
    for (gsize i = 0; i < (gsize) tiles->length << has_alpha; i++)
      ((guint8 *) tiles->items[0].data)[i] =
          ((guint8 *) tiles->items[1].data)[has_alpha ? i : 2 * i];
  gegl_buffer_flush (pixels);

  return gimp_drawable_update (layer, 0, 0, bounds->width, bounds->height);
}

/* `color` leaves the palette's colours as they are. */
static DappleJob *
new_plain_job (const DappleJob *job)
{
  g_auto (DappleSettings) settings = { 0 };
  DappleResources         resources = { .palette =
                                            dapple_job_get_resources (job)->palette };

  dapple_settings_init (&settings);
  settings.mapping = DAPPLE_MAPPING_COLOR;

  return dapple_job_new (&settings, &resources, dapple_job_get_options (job),
                         NULL);
}

/* Before the conversion, while the layer has its full precision. */
static GeglBuffer *
take_layer (DappleJob               *job,
            const DappleLayerReader *reader,
            GimpLayer              **layer,
            GError                 **error)
{
  g_autoptr (GeglBuffer) indices = dither_layer (job, reader,
                                                 GIMP_DRAWABLE (*layer), error);
  GimpDrawableFilter    *ours;
  GimpDrawable          *drawable;

  if (! indices || ! dapple_layer_rasterize_for_conversion (layer))
    return NULL;

  drawable = GIMP_DRAWABLE (*layer);
  ours = dapple_stack_get_ours (drawable);
  if ((ours && ! gimp_drawable_filter_delete (ours)) ||
      ! dapple_drawable_unmask_outline (drawable, reader->settings) ||
      ! dapple_drawable_make_room (drawable, gegl_buffer_get_extent (indices),
                                   reader->settings) ||
      ! freeze_text (*layer))
    return NULL;

  dapple_result_mark (drawable, &dapple_job_get_resources (job)->palette);

  return g_steal_pointer (&indices);
}

gboolean
dapple_indexed_apply (DappleJob               *job,
                      const DappleLayerReader *reader,
                      GimpImage               *image,
                      GimpDrawable           **layers,
                      GError                 **error)
{
  g_autoptr (DappleJob) plain = new_plain_job (job);
  DappleLayerReader as_shown = { DAPPLE_READ_EFFECTS | DAPPLE_READ_OUR_EFFECT,
                                 NULL, dapple_job_get_settings (plain) };
  g_autofree GimpLayer **all = gimp_image_get_layers (image);
  gsize count = gimp_core_object_array_get_length ((GObject **) all);
  g_autoptr (GPtrArray) results =
      g_ptr_array_new_with_free_func (g_object_unref);

  for (gsize i = 0; i < count; i++)
    {
      GeglBuffer *indices = dapple_drawable_is_among (GIMP_DRAWABLE (all[i]),
                                                      layers) ?
                                take_layer (job, reader, &all[i], error) :
                                take_layer (plain, &as_shown, &all[i], error);

      if (! indices)
        return FALSE;

      g_ptr_array_add (results, indices);
      gimp_progress_update ((gdouble) (i + 1) / (gdouble) (count + 1));
    }

  if (! convert_image (image, &dapple_job_get_resources (job)->palette))
    return FALSE;

  for (gsize i = 0; i < count; i++)
    if (! write_indices (GIMP_DRAWABLE (all[i]), results->pdata[i]))
      return FALSE;

  return TRUE;
}
