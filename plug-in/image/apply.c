/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/apply.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/drawable.h"
#include "image/effect/merge.h"
#include "image/rasterize.h"
#include "image/reader.h"
#include "image/room.h"
#include "render/buffer.h"

/* Tiles pass through once, so a larger cache would only grow with the layer. */
#define TILE_CACHE_SIZE ((guint64) 16 << 20)

/* Which of the drawables is being written. */
typedef struct
{
  gsize number;
  gsize count;
} Turn;

static gboolean
is_all_grey (const DapplePalette *palette)
{
  for (gint i = 0; i < palette->n_colors; i++)
    if (! dapple_color_is_grey (palette->colors[i]))
      return FALSE;

  return TRUE;
}

static gboolean
check_drawable (const DappleWriter *writer,
                GimpImage          *image,
                GimpDrawable       *drawable,
                DappleOutput        output,
                GError            **error)
{
  GimpItem         *item = GIMP_ITEM (drawable);
  g_autofree gchar *name = gimp_item_get_name (item);
  gboolean          is_layer = GIMP_IS_LAYER (drawable);

  if (! dapple_drawable_check_in_image (drawable, image, error))
    return FALSE;

  if (output != DAPPLE_OUTPUT_EFFECT && gimp_item_is_group (item))
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("“%s” is a layer group. Select the layers inside "
                          "it, merge it, or set “output” to “effect”."),
                        name);

  if (! is_layer &&
      (output == DAPPLE_OUTPUT_NEW_LAYER || ! is_all_grey (writer->palette)))
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("“%s” is a mask or a channel, which can only be "
                          "dithered in place and to greys. Select a layer, or "
                          "choose a grey palette."),
                        name);

  if (output == DAPPLE_OUTPUT_PIXELS)
    return dapple_drawable_check_unlocked (drawable, writer->settings, error);

  if (gimp_image_get_floating_sel (image))
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("No layer can be added while a selection floats. "
                          "Anchor it, or turn it into a layer."));

  return TRUE;
}

gboolean
dapple_apply_check (const DappleWriter *writer,
                    GimpImage          *image,
                    GimpDrawable      **drawables,
                    DappleOutput        output,
                    GError            **error)
{
  if (! dapple_check_any_drawables (drawables, error))
    return FALSE;

  for (gsize i = 0; drawables[i]; i++)
    if (! check_drawable (writer, image, drawables[i], output, error))
      return FALSE;

  return dapple_image_check_precision (image, writer->palette, error);
}

static gboolean
report_progress (gdouble fraction, gpointer data)
{
  const Turn *turn = data;

  gimp_progress_update (((gdouble) turn->number + fraction) /
                        (gdouble) turn->count);

  return TRUE;
}

/* A copy keeps the layer's offsets, mask, mode and opacity. Its name keeps its
 * end, where an animation's frame has its timing.
 */
static GimpDrawable *
insert_copy (GimpImage *image, GimpDrawable *drawable)
{
  GimpItem         *original = GIMP_ITEM (drawable);
  GimpLayer        *copy = gimp_layer_copy (GIMP_LAYER (drawable));
  g_autofree gchar *old_name = gimp_item_get_name (original);
  g_autofree gchar *name = g_strdup_printf (_("Dappled %s"), old_name);

  gimp_item_set_name (GIMP_ITEM (copy), name);
  gimp_item_set_lock_content (GIMP_ITEM (copy), FALSE);
  gimp_layer_set_lock_alpha (copy, FALSE);

  if (! gimp_image_insert_layer (
          image, copy, GIMP_LAYER (gimp_item_get_parent (original)),
          gimp_image_get_item_position (image, original)))
    return NULL;

  return GIMP_DRAWABLE (copy);
}

/* Reads it as it is once it can hold its result. The corner and the guide stay
 * with the pixels that they had.
 */
static gboolean
prepare_drawable (const DappleWriter *writer,
                  GimpDrawable       *drawable,
                  DappleSource       *source)
{
  const DappleSettings *settings = writer->settings;
  DappleLayerReader reader = { DAPPLE_READ_PLAINLY, writer->guide, settings };
  gboolean          is_plain = writer->render == dapple_render;
  g_auto (DappleSource) old = { 0 };

  if (! dapple_drawable_rasterize (drawable) ||
      (is_plain && ! dapple_drawable_unmask_outline (drawable, settings)))
    return FALSE;

  dapple_layer_reader_read (&reader, drawable, &old, NULL);
  if (is_plain)
    dapple_source_make_room (&old, drawable, settings);
  if (! dapple_drawable_make_room (drawable, &old.bounds, settings))
    return FALSE;

  dapple_source_init_from_drawable (source, drawable, settings->anchor);
  source->corner_x = old.corner_x - old.bounds.x;
  source->corner_y = old.corner_y - old.bounds.y;
  if (old.guide)
    source->guide = dapple_buffer_new_moved (old.guide, -old.bounds.x,
                                             -old.bounds.y);

  return TRUE;
}

static gboolean
write_drawable (const DappleWriter *writer, GimpDrawable *drawable, Turn *turn)
{
  g_auto (DappleSource)  source = { 0 };
  g_autoptr (GeglBuffer) shadow = NULL;
  GeglRectangle          area;

  if (! gimp_drawable_mask_intersect (drawable, &area.x, &area.y, &area.width,
                                      &area.height))
    return TRUE;

  if (! prepare_drawable (writer, drawable, &source))
    return FALSE;

  gimp_drawable_mask_intersect (drawable, &area.x, &area.y, &area.width,
                                &area.height);
  if (! source.selection)
    dapple_result_mark (drawable, writer->palette);

  if (writer->render == dapple_render &&
      dapple_merge_try (writer->renderer, drawable, &source, &area))
    return gimp_drawable_update (drawable, 0, 0, source.bounds.width,
                                 source.bounds.height);

  shadow = dapple_drawable_take_buffer (
      drawable, gimp_drawable_get_shadow_buffer (drawable));
  writer->render (writer->renderer, &source, shadow, &area,
                  &(DappleProgress) { report_progress, turn });
  gegl_buffer_flush (shadow);

  if (! gimp_drawable_merge_shadow (drawable, TRUE))
    return FALSE;

  /* The merge has saved the old pixels for Undo. But it blends along a soft
   * selection and skips channels that are switched off, and either leaves the
   * palette. So the exact result goes on top.
   */
  if (source.selection || dapple_image_has_inactive_channel (
                              gimp_item_get_image (GIMP_ITEM (drawable))))
    {
      gegl_buffer_copy (shadow, &area, GEGL_ABYSS_NONE, source.pixels, &area);
      gegl_buffer_flush (source.pixels);
    }

  gimp_drawable_free_shadow (drawable);

  return gimp_drawable_update (drawable, area.x, area.y, area.width,
                               area.height);
}

static gboolean
write_all (const DappleWriter *writer,
           GimpImage          *image,
           GimpDrawable      **drawables,
           DappleOutput        output)
{
  Turn turn = { 0, gimp_core_object_array_get_length ((GObject **) drawables) };
  g_autofree const GimpLayer **copies = g_new0 (const GimpLayer *,
                                                turn.count + 1);

  if (GIMP_IS_LAYER (drawables[0]) &&
      dapple_image_needs_rgb (image, writer->palette) &&
      ! gimp_image_convert_rgb (image))
    return FALSE;

  for (; turn.number < turn.count; turn.number++)
    {
      GimpDrawable *drawable = drawables[turn.number];

      if (output == DAPPLE_OUTPUT_NEW_LAYER)
        {
          drawable = insert_copy (image, drawable);
          copies[turn.number] = GIMP_LAYER (drawable);
        }

      if (! drawable || ! write_drawable (writer, drawable, &turn))
        return FALSE;
    }

  return ! copies[0] || gimp_image_set_selected_layers (image, copies);
}

gboolean
dapple_apply (const DappleWriter *writer,
              GimpImage          *image,
              GimpDrawable      **drawables,
              DappleOutput        output,
              GError            **error)
{
  guint64  usual_cache_size;
  gboolean done;

  if (! dapple_apply_check (writer, image, drawables, output, error))
    return FALSE;

  g_object_get (gegl_config (), "tile-cache-size", &usual_cache_size, NULL);
  g_object_set (gegl_config (), "tile-cache-size", TILE_CACHE_SIZE, NULL);
  gimp_progress_init (_("Dithering"));
  gimp_image_undo_group_start (image);
  done = write_all (writer, image, drawables, output) ||
         dapple_fail_as_gimp_did (error);
  gimp_image_undo_group_end (image);
  gimp_progress_end ();
  g_object_set (gegl_config (), "tile-cache-size", usual_cache_size, NULL);

  return done;
}
