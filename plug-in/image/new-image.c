/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/new-image.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/drawable.h"
#include "image/frames.h"
#include "render/buffer.h"

static GeglBuffer *
convert_to_srgb (GeglBuffer *pixels)
{
  const Babl *working = dapple_working_format (gegl_buffer_get_format (pixels));
  GeglBuffer *converted;

  if (babl_format_get_space (working) != babl_space ("sRGB"))
    working = babl_format (dapple_format_from_babl (working) ==
                                   DAPPLE_FORMAT_RGBA8 ?
                               "R'G'B'A u8" :
                               "R'G'B'A float");

  converted = gegl_buffer_new (gegl_buffer_get_extent (pixels), working);
  gegl_buffer_copy (pixels, NULL, GEGL_ABYSS_NONE, converted, NULL);

  return converted;
}

/* @pixels are in a working format. */
static void
apply_mask (GeglBuffer *pixels, GimpLayerMask *mask)
{
  g_autoptr (GeglBuffer) coverage =
      gimp_drawable_get_buffer (GIMP_DRAWABLE (mask));
  gboolean is_8_bit = dapple_format_from_babl (gegl_buffer_get_format (
                          pixels)) == DAPPLE_FORMAT_RGBA8;
  GeglBufferIterator *tiles = gegl_buffer_iterator_new (
      pixels, NULL, 0, NULL, GEGL_ACCESS_READWRITE, GEGL_ABYSS_NONE, 2);

  gegl_buffer_iterator_add (tiles, coverage, NULL, 0, babl_format ("Y float"),
                            GEGL_ACCESS_READ, GEGL_ABYSS_NONE);

  while (gegl_buffer_iterator_next (tiles))
    for (gsize i = 0; i < (gsize) tiles->length; i++)
      {
        gfloat  share = ((gfloat *) tiles->items[1].data)[i];
        guint8 *bytes = tiles->items[0].data;
        gfloat *floats = tiles->items[0].data;

        if (is_8_bit)
          bytes[4 * i + 3] = (guint8) RINT (bytes[4 * i + 3] * (gdouble) share);
        else
          floats[4 * i + 3] *= share;
      }
}

void
dapple_source_init_for_new_image (DappleSource *source,
                                  GimpDrawable *drawable,
                                  DappleAnchor  anchor)
{
  GimpLayer *layer = GIMP_IS_LAYER (drawable) ? GIMP_LAYER (drawable) : NULL;
  GimpLayerMask         *mask = layer ? gimp_layer_get_mask (layer) : NULL;
  g_autoptr (GeglBuffer) own = NULL;

  dapple_source_init_from_drawable (source, drawable, anchor);
  g_clear_object (&source->selection);
  own = source->pixels;
  source->pixels = convert_to_srgb (own);

  if (mask && gimp_layer_get_apply_mask (layer))
    apply_mask (source->pixels, mask);
}

static gboolean
read_layer (GimpDrawable *drawable, GArray *views, GError **error)
{
  g_auto (DappleSource) source = { 0 };
  const Babl           *format;
  DappleView            view;

  dapple_source_init_for_new_image (&source, drawable, DAPPLE_ANCHOR_CANVAS);
  format = gegl_buffer_get_format (source.pixels);

  if (! dapple_view_try_new (&view,
                             (DappleRect) { -source.corner_x, -source.corner_y,
                                            source.bounds.width,
                                            source.bounds.height },
                             dapple_format_from_babl (format), error))
    return FALSE;

  gegl_buffer_get (source.pixels, NULL, 1, format, view.data,
                   GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  g_array_append_val (views, view);

  return TRUE;
}

/* Adds those of the @items, which it frees, that are among the @given ones. */
static void
list_from_bottom (GPtrArray *found, GimpItem **items, GPtrArray *given)
{
  for (gsize i = gimp_core_object_array_get_length ((GObject **) items);
       i-- > 0;)
    {
      if (gimp_item_is_group (items[i]))
        list_from_bottom (found, gimp_item_get_children (items[i]), given);
      if (g_ptr_array_remove (given, items[i]))
        g_ptr_array_add (found, items[i]);
    }

  g_free (items);
}

/* Masks and channels have no place in the stack, and go on top. */
static GPtrArray *
sort_drawables (GimpImage *image, GimpDrawable **drawables)
{
  GPtrArray *given = g_ptr_array_new ();
  GPtrArray *found = g_ptr_array_new ();

  for (; drawables && *drawables; drawables++)
    g_ptr_array_add (given, *drawables);

  list_from_bottom (found, (GimpItem **) gimp_image_get_layers (image), given);
  g_ptr_array_extend_and_steal (found, given);

  return found;
}

/* The name holds a frame's timing. */
static void
add_layer (GimpImage *image, const DappleView *view, GimpItem *original)
{
  g_autofree gchar      *name = gimp_item_get_name (original);
  GimpLayer             *layer = gimp_layer_new (image, name, view->rect.width,
                                                 view->rect.height, GIMP_RGBA_IMAGE, 100,
                                                 GIMP_LAYER_MODE_NORMAL);
  g_autoptr (GeglBuffer) pixels = NULL;

  gimp_image_insert_layer (image, layer, NULL, 0);
  gimp_layer_set_offsets (layer, view->rect.x, view->rect.y);
  pixels = gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));
  gegl_buffer_set (pixels, NULL, 0, NULL, view->data, GEGL_AUTO_ROWSTRIDE);
}

static GimpImage *
write_image (const DappleOutcome *outcome, const GPtrArray *originals)
{
  GimpImage *image = gimp_image_new (outcome->prepared.width,
                                     outcome->prepared.height, GIMP_RGB);

  gimp_image_undo_disable (image);

  for (gint i = 0; i < outcome->prepared.n_layers; i++)
    {
      g_auto (DappleOwnedView) view = dapple_outcome_to_rgba8 (outcome, i);

      add_layer (image, &view, originals->pdata[i]);
    }

  gimp_image_undo_enable (image);

  return image;
}

GimpImage *
dapple_image_new_dithered (DappleJob          *job,
                           GimpImage          *image,
                           GimpDrawable      **drawables,
                           const DappleAnchor *cell_anchor,
                           GError            **error)
{
  g_autoptr (GPtrArray) originals = sort_drawables (image, drawables);
  g_autoptr (GArray)    views = g_array_new (FALSE, FALSE, sizeof (DappleView));
  g_autoptr (DappleOutcome) outcome = NULL;
  DappleLayerSet            picture = { .width = gimp_image_get_width (image),
                                        .height = gimp_image_get_height (image) };

  g_array_set_clear_func (views, (GDestroyNotify) dapple_view_clear);

  if (originals->len == 0)
    {
      g_set_error (
          error, DAPPLE_ERROR, DAPPLE_ERROR_REFUSED,
          _("There is nothing to dither. Select at least one layer."));
      return NULL;
    }

  if ((cell_anchor &&
       ! dapple_check_cell_frames ((gint) originals->len, error)) ||
      ! dapple_job_check_canvas (job, picture.width, picture.height, error))
    return NULL;

  for (guint i = 0; i < originals->len; i++)
    if (! read_layer (originals->pdata[i], views, error))
      return NULL;

  picture.layers = (DappleView *) views->data;
  picture.n_layers = (gint) views->len;
  outcome = dapple_job_run (job, &picture, NULL, error);
  if (! outcome)
    return NULL;

  return cell_anchor ?
             dapple_image_new_from_cells (outcome, *cell_anchor, error) :
             write_image (outcome, originals);
}
