/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A layer's tiles come without its effects, and hiding one would mark the image
 * as changed. But a group's tiles show the effects of what is inside it, so the
 * layer goes into a new group, in a copy of the image.
 */

#include "image/shown.h"

#include "image/effect/stack.h"
#include "image/effect/stored.h"
#include "image/guide.h"
#include "render/buffer.h"

static gboolean
has_effects (GimpDrawable *drawable, gboolean but_ours)
{
  g_autofree GimpDrawableFilter **filters = dapple_stack_list (drawable);

  for (gsize i = but_ours && dapple_filter_is_ours (filters[0]); filters[i];
       i++)
    if (gimp_drawable_filter_get_visible (filters[i]))
      return TRUE;

  return FALSE;
}

/* Undoes all that comes after the effects. */
static void
show_plainly (GimpLayer *layer)
{
  gimp_item_set_lock_visibility (GIMP_ITEM (layer), FALSE);
  gimp_item_set_visible (GIMP_ITEM (layer), TRUE);
  gimp_layer_set_opacity (layer, 100);
  gimp_layer_set_mode (layer, GIMP_LAYER_MODE_NORMAL);

  if (gimp_layer_get_mask (layer))
    {
      gimp_layer_set_show_mask (layer, FALSE);
      gimp_layer_set_apply_mask (layer, FALSE);
    }
}

/* Leaves the image with one group, which holds @layer and a clear one that
 * gives its effects the canvas to spread on.
 */
static GimpLayer *
isolate (GimpImage *image, GimpLayer *layer)
{
  GimpLayer *group = GIMP_LAYER (gimp_group_layer_new (image, NULL));
  g_autofree GimpLayer **layers = NULL;

  gimp_image_insert_layer (image, group, NULL, 0);
  gimp_layer_set_mode (group, GIMP_LAYER_MODE_NORMAL);
  gimp_image_reorder_item (image, GIMP_ITEM (layer), GIMP_ITEM (group), 0);

  gimp_image_insert_layer (image,
                           gimp_layer_new (image, NULL,
                                           gimp_image_get_width (image),
                                           gimp_image_get_height (image),
                                           dapple_image_get_layer_type (image),
                                           100, GIMP_LAYER_MODE_NORMAL),
                           group, 1);

  layers = gimp_image_get_layers (image);
  for (gsize i = 0; layers[i]; i++)
    if (layers[i] != group)
      gimp_image_remove_layer (image, layers[i]);

  return group;
}

/* One effect hands floats to the next, whatever the image's precision. */
static void
convert_to_float (GimpImage *image, GimpDrawable *drawable)
{
  BablModelFlag flags =
      babl_get_model_flags (gimp_drawable_get_format (drawable));
  GimpPrecision precision = flags & BABL_MODEL_FLAG_LINEAR ?
                                GIMP_PRECISION_FLOAT_LINEAR :
                                GIMP_PRECISION_FLOAT_NON_LINEAR;

  if (gimp_image_get_precision (image) != precision)
    gimp_image_convert_precision (image, precision);
}

/* The result covers the canvas too, in the drawable's coordinates. */
static GeglBuffer *
render_effects (GimpDrawable *drawable, gboolean but_ours)
{
  GimpImage *copy =
      gimp_image_duplicate (gimp_item_get_image (GIMP_ITEM (drawable)));
  GimpLayer *layer = dapple_layer_find_counterpart (copy, GIMP_ITEM (drawable));
  GimpDrawableFilter *ours = dapple_stack_get_ours (GIMP_DRAWABLE (layer));
  GeglRectangle       own = dapple_drawable_get_place (drawable);
  GeglRectangle       all;
  GimpDrawable       *group;
  GeglBuffer         *tiles, *pixels;

  gimp_image_undo_disable (copy);
  if (ours && but_ours)
    gimp_drawable_filter_delete (ours);
  if (gimp_image_get_base_type (copy) == GIMP_INDEXED)
    gimp_image_convert_rgb (copy);

  show_plainly (layer);
  group = GIMP_DRAWABLE (isolate (copy, layer));
  if (but_ours)
    convert_to_float (copy, group);

  all = dapple_drawable_get_place (group);
  all.x -= own.x;
  all.y -= own.y;
  tiles = gimp_drawable_get_buffer (group);
  pixels = gegl_buffer_new (&all, gegl_buffer_get_format (tiles));
  gegl_buffer_copy (tiles, NULL, GEGL_ABYSS_NONE, pixels, &all);
  g_object_unref (tiles);
  gimp_image_delete (copy);

  return pixels;
}

static void
take_pixels (DappleSource *source, GeglBuffer *pixels)
{
  g_object_unref (source->pixels);
  source->pixels = pixels;
}

static void
take_in_spread (DappleSource *source)
{
  GeglRectangle all = *gegl_buffer_get_extent (source->pixels);
  GeglRectangle around[4];
  gint          count = gegl_rectangle_subtract (around, &all, &source->bounds);

  for (gint i = 0; i < count; i++)
    if (! dapple_buffer_is_clear (source->pixels, &around[i]))
      source->bounds = all;
}

/* Art that was converted from sRGB in 8 bits gets its own colours back by being
 * rounded to them.
 */
static void
copy_as_srgb (DappleSource *source)
{
  const Babl *storage = gegl_buffer_get_format (source->pixels);
  const Babl *format = dapple_working_format (storage);
  GeglBuffer *copy;

  if (dapple_format_is_foreign (storage) &&
      babl_format_get_type (storage, 0) == babl_type ("u8"))
    format = dapple_encoded_format (storage);

  copy = gegl_buffer_new (&source->bounds, format);
  gegl_buffer_copy (source->pixels, &source->bounds, GEGL_ABYSS_NONE, copy,
                    &source->bounds);
  take_pixels (source, copy);
}

static void
apply_mask (DappleSource *source, GimpDrawable *drawable)
{
  GimpDrawable          *mask = dapple_drawable_get_applied_mask (drawable);
  g_autoptr (GeglBuffer) coverage = mask ? gimp_drawable_get_buffer (mask) :
                                           NULL;
  GeglBufferIterator    *tiles;
  gboolean               is_8_bit;

  if (mask ||
      dapple_format_is_foreign (gegl_buffer_get_format (source->pixels)))
    copy_as_srgb (source);
  if (! mask)
    return;

  is_8_bit = babl_format_get_bytes_per_pixel (
                 gegl_buffer_get_format (source->pixels)) == 4;
  tiles = gegl_buffer_iterator_new (source->pixels, &source->bounds, 0, NULL,
                                    GEGL_ACCESS_READWRITE, GEGL_ABYSS_NONE, 2);
  gegl_buffer_iterator_add (tiles, coverage, &source->bounds, 0,
                            babl_format ("Y float"), GEGL_ACCESS_READ,
                            GEGL_ABYSS_NONE);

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
dapple_source_init (DappleSource   *source,
                    GimpDrawable   *drawable,
                    DappleAnchor    anchor,
                    DappleReadFlags reading)
{
  gboolean            is_masked = (reading & DAPPLE_READ_MASK) != 0;
  GimpDrawableFilter *ours;
  gboolean            is_beneath;

  dapple_source_init_from_drawable (source, drawable, anchor);
  if (! (reading & DAPPLE_READ_EFFECTS))
    {
      if (is_masked && dapple_drawable_get_applied_mask (drawable))
        apply_mask (source, drawable);
      return;
    }

  /* No effect can lie above a mask, so there only a real one is left out. */
  ours = dapple_stack_get_ours (drawable);
  is_beneath = ! (reading & DAPPLE_READ_OUR_EFFECT) && (ours || ! is_masked);

  g_clear_object (&source->selection);
  if (has_effects (drawable, is_beneath))
    take_pixels (source, render_effects (drawable, is_beneath));

  if (is_beneath)
    gegl_buffer_set_extent (source->pixels, &source->bounds);
  else if (is_masked)
    take_in_spread (source);

  /* The layer may have grown since, and the guide's layer may be gone. */
  if (is_beneath && ours && anchor == DAPPLE_ANCHOR_LAYER)
    dapple_filter_read_corner (ours, source);
  if (is_beneath && ours && ! dapple_drawable_find_guide (drawable))
    source->guide = dapple_filter_read_guide (ours);

  if (is_masked)
    apply_mask (source, drawable);
}
