/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/batch/open.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/drawable.h"
#include "render/buffer.h"

gboolean
dapple_view_init_from_drawable (DappleOwnedView *view,
                                GimpDrawable    *drawable,
                                GError         **error)
{
  g_autoptr (GeglBuffer) pixels = dapple_drawable_take_buffer (
      drawable, gimp_drawable_get_buffer (drawable));
  const Babl *working = dapple_working_format (gegl_buffer_get_format (pixels));
  DappleRect  rect = dapple_rect_from_gegl (gegl_buffer_get_extent (pixels));

  gimp_drawable_get_offsets (drawable, &rect.x, &rect.y);
  if (! dapple_view_try_new (view, rect, dapple_format_from_babl (working),
                             error))
    return FALSE;

  gegl_buffer_get (pixels, NULL, 1.0, working, view->data, GEGL_AUTO_ROWSTRIDE,
                   GEGL_ABYSS_NONE);

  return TRUE;
}

/* Merging applies masks, opacity and effects, and flattens groups. */
static GimpLayer *
write_visible (DappleBatchItem *item,
               GimpImage       *image,
               GimpMergeType    extent,
               GError         **error)
{
  GimpLayer *merged = gimp_image_merge_visible_layers (image, extent);
  g_auto (DappleOwnedView) view = { 0 };

  if (! merged)
    g_set_error (error, DAPPLE_ERROR, DAPPLE_ERROR_REFUSED,
                 _("No layer is visible. Show one, or set “layers” to "
                   "“each”."));
  else if (dapple_view_init_from_drawable (&view, GIMP_DRAWABLE (merged),
                                           error) &&
           dapple_batch_item_write (item, &view, gimp_image_get_width (image),
                                    gimp_image_get_height (image), error))
    return merged;

  return NULL;
}

static GeglRectangle
get_bounds (GimpItem *layer)
{
  GimpDrawable *drawable = GIMP_DRAWABLE (layer);
  GeglRectangle bounds = { 0, 0, gimp_drawable_get_width (drawable),
                           gimp_drawable_get_height (drawable) };

  gimp_drawable_get_offsets (drawable, &bounds.x, &bounds.y);

  return bounds;
}

/* An optimised animation stores only what changes, and GIMP says in the @next
 * layer's name what stays of the @frame before it. In a GIF everything stays
 * by default, and "replace" erases only the area that was @drawn last.
 */
static void
dispose_of_frame (GimpLayer    *frame,
                  GeglRectangle drawn,
                  GimpItem     *next,
                  gboolean      is_gif)
{
  g_autofree gchar *name = gimp_item_get_name (next);

  if (is_gif && strstr (name, "(replace)"))
    {
      GeglRectangle          bounds = get_bounds (GIMP_ITEM (frame));
      g_autoptr (GeglBuffer) pixels = NULL;

      gimp_layer_add_alpha (frame);
      pixels = gimp_drawable_get_buffer (GIMP_DRAWABLE (frame));
      drawn.x -= bounds.x;
      drawn.y -= bounds.y;
      gegl_buffer_clear (pixels, &drawn);
    }
  else if (! is_gif && ! strstr (name, "(combine)"))
    {
      gimp_image_remove_layer (gimp_item_get_image (next), frame);
    }
}

static gboolean
write_each_layer (DappleBatchItem *item,
                  GimpImage       *image,
                  gboolean         is_gif,
                  GError         **error)
{
  g_autofree GimpItem **layers = (GimpItem **) gimp_image_get_layers (image);
  gsize         count = gimp_core_object_array_get_length ((GObject **) layers);
  GimpLayer    *frame = NULL;
  GeglRectangle drawn = { 0 };

  for (gsize i = 0; i < count; i++)
    {
      gimp_item_set_lock_visibility (layers[i], FALSE);
      gimp_item_set_visible (layers[i], FALSE);
    }

  for (gsize i = count; i-- > 0;)
    {
      if (frame)
        dispose_of_frame (frame, drawn, layers[i], is_gif);
      drawn = get_bounds (layers[i]);

      gimp_item_set_visible (layers[i], TRUE);
      frame = write_visible (item, image, GIMP_EXPAND_AS_NECESSARY, error);
      if (! frame)
        return FALSE;
    }

  return TRUE;
}

static gboolean
write_image (DappleBatchItem    *item,
             GimpImage          *image,
             const gchar        *path,
             gboolean            is_png,
             const DappleOpener *opener,
             GError            **error)
{
  g_autofree gchar      *lower = g_ascii_strdown (path, -1);
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  GimpLayer             *floating = gimp_image_get_floating_sel (image);
  g_autoptr (GFile)      xcf = gimp_image_get_xcf_file (image);

  if (! layers[0])
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("There is nothing to dither. Select at least one "
                          "layer."));

  gimp_image_undo_disable (image);
  if (floating)
    gimp_floating_sel_anchor (floating);

  /* A PNG's offset is a trace of cropping, and would push it off the canvas. */
  if (is_png)
    gimp_layer_set_offsets (layers[0], 0, 0);

  /* What File > Open does to a file that it imports. */
  if (! xcf)
    {
      gimp_image_policy_color_profile (image, FALSE);
      gimp_image_policy_rotate (image, FALSE);
    }

  if (gimp_image_get_base_type (image) == GIMP_INDEXED ||
      dapple_image_needs_rgb (image, opener->palette))
    gimp_image_convert_rgb (image);

  if (opener->layers == DAPPLE_LAYERS_EACH)
    return write_each_layer (item, image, g_str_has_suffix (lower, ".gif"),
                             error);

  return write_visible (item, image, GIMP_CLIP_TO_IMAGE, error) != NULL;
}

gboolean
dapple_open_with_gimp (DappleBatchItem *item,
                       const gchar     *path,
                       gboolean         is_png,
                       gpointer         data,
                       GError         **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GimpImage        *image = gimp_file_load (GIMP_RUN_NONINTERACTIVE, file);
  gboolean          done;

  if (! image)
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("GIMP cannot open it (%s). It may be damaged, or "
                          "not a picture."),
                        gimp_pdb_get_last_error (gimp_get_pdb ()));

  done = write_image (item, image, path, is_png, data, error);
  gimp_image_delete (image);

  return done;
}
