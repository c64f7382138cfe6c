/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The pixels beneath the effect.
 *
 * A layer's tiles come without its effects, and hiding one would mark the image
 * as changed. But a group's tiles show the effects of what is inside it, so the
 * layer goes into a new group, in a copy of the image.
 */

#include "image/drawable.h"
#include "image/effect/effect.h"
#include "image/effect/stack.h"

static gboolean
has_lower_effects (GimpDrawable *drawable)
{
  g_autofree GimpDrawableFilter **filters = dapple_stack_list (drawable);

  for (gsize i = dapple_filter_is_ours (filters[0]); filters[i]; i++)
    if (gimp_drawable_filter_get_visible (filters[i]))
      return TRUE;

  return FALSE;
}

/* The layer of @copy that is where @layer is in the original. */
static GimpLayer *
find_counterpart (GimpImage *copy, GimpItem *layer)
{
  GimpItem              *parent = gimp_item_get_parent (layer);
  g_autofree GimpLayer **siblings =
      parent ? (GimpLayer **) gimp_item_get_children (
                   GIMP_ITEM (find_counterpart (copy, parent))) :
               gimp_image_get_layers (copy);

  return siblings[gimp_image_get_item_position (gimp_item_get_image (layer),
                                                layer)];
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

/* Leaves the image with one group, which holds @layer alone. */
static GimpLayer *
isolate (GimpImage *image, GimpLayer *layer)
{
  GimpLayer *group = GIMP_LAYER (gimp_group_layer_new (image, NULL));
  g_autofree GimpLayer **layers = NULL;

  gimp_image_insert_layer (image, group, NULL, 0);
  gimp_layer_set_mode (group, GIMP_LAYER_MODE_NORMAL);
  gimp_image_reorder_item (image, GIMP_ITEM (layer), GIMP_ITEM (group), 0);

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

static GeglBuffer *
render_lower_effects (GimpDrawable *drawable, const GeglRectangle *bounds)
{
  GimpImage *copy =
      gimp_image_duplicate (gimp_item_get_image (GIMP_ITEM (drawable)));
  GimpLayer          *layer = find_counterpart (copy, GIMP_ITEM (drawable));
  GimpDrawableFilter *ours = dapple_stack_get_ours (GIMP_DRAWABLE (layer));
  GimpDrawable       *group;
  GeglBuffer         *tiles, *pixels;

  gimp_image_undo_disable (copy);
  if (ours)
    gimp_drawable_filter_delete (ours);
  if (gimp_image_get_base_type (copy) == GIMP_INDEXED)
    gimp_image_convert_rgb (copy);

  show_plainly (layer);
  group = GIMP_DRAWABLE (isolate (copy, layer));
  convert_to_float (copy, group);

  tiles = gimp_drawable_get_buffer (group);
  pixels = gegl_buffer_new (bounds, gegl_buffer_get_format (tiles));
  gegl_buffer_copy (tiles, bounds, GEGL_ABYSS_NONE, pixels, bounds);
  g_object_unref (tiles);
  gimp_image_delete (copy);

  return pixels;
}

void
dapple_source_init_beneath_effect (DappleSource *source,
                                   GimpDrawable *drawable,
                                   DappleAnchor  anchor)
{
  dapple_source_init_from_drawable (source, drawable, anchor);
  g_clear_object (&source->selection);

  if (has_lower_effects (drawable))
    {
      g_object_unref (source->pixels);
      source->pixels = render_lower_effects (drawable, &source->bounds);
    }
}
