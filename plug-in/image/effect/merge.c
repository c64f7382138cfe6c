/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/effect/merge.h"

#include "image/effect/stack.h"
#include "image/effect/stored.h"
#include "operation/names.h"
#include "render/buffer.h"

/* Below this, setting a filter up costs more than it saves. */
#define MIN_AREA (1 << 19)

/* If more of the area than one part in this is soft, tiles are as fast. */
#define MAX_SOFT_PART 3

/* Error diffusion is no faster in GIMP, and could not be cancelled there. */
static gboolean
suits_plan (const DapplePlan *plan, const DappleSource *source)
{
  const DappleSettings *settings = dapple_plan_get_settings (plan);
  DappleReach           reach = dapple_plan_get_reach (plan);

  /* GIMP hides from an operation whatever lies round the selection. */
  if (reach.rows_above || (source->selection && reach.pixels > 0))
    return FALSE;

  return settings->mapping != DAPPLE_MAPPING_SPRITE &&
         settings->anchor != DAPPLE_ANCHOR_CONTENT &&
         settings->pattern != DAPPLE_PATTERN_CUSTOM &&
         ! *settings->source_palette;
}

static gboolean
suits_drawable (GimpDrawable *drawable, const DappleSource *source)
{
  GimpImage    *image = gimp_item_get_image (GIMP_ITEM (drawable));
  GimpPrecision precision = gimp_image_get_precision (image);
  g_autofree GimpDrawableFilter **filters = NULL;

  if (G_OBJECT_TYPE (drawable) != GIMP_TYPE_LAYER ||
      ! gimp_drawable_is_rgb (drawable) ||
      gimp_image_get_floating_sel (image) ||
      gimp_layer_get_lock_alpha (GIMP_LAYER (drawable)))
    return FALSE;

  for (GimpChannelType channel = GIMP_CHANNEL_RED; channel <= GIMP_CHANNEL_BLUE;
       channel++)
    if (! gimp_image_get_component_active (image, channel))
      return FALSE;

  filters = dapple_stack_list (drawable);

  /* With a selection, pixels go through floats, and only 8 bits are sure to
   * come back as they were.
   */
  return ! filters[0] &&
         gimp_image_get_component_active (image, GIMP_CHANNEL_ALPHA) &&
         (precision == GIMP_PRECISION_U8_NON_LINEAR ||
          (precision == GIMP_PRECISION_U16_NON_LINEAR && ! source->selection));
}

static gboolean
is_soft (GeglBuffer *selection, DappleRect rect)
{
  g_auto (DappleOwnedView) view = dapple_view_new_from_selection (selection,
                                                                  rect);
  const guint8            *coverage = view.data;
  guint8                   between = 0;

  for (gint i = 0; i < rect.width * rect.height; i++)
    between |= coverage[i] > 0 && coverage[i] < 255;

  return between;
}

/* Where GIMP would blend the result off the palette. NULL if that is too much.
 */
static GArray *
list_soft_tiles (GeglBuffer *selection, DappleRect area)
{
  g_autoptr (GArray) tiles = g_array_new (FALSE, FALSE, sizeof (GeglRectangle));
  gint               side = DAPPLE_TILE_SIZE;
  gint64 most = (gint64) area.width * area.height / side / side / MAX_SOFT_PART;

  for (gint y = area.y / side * side; selection && y < area.y + area.height;
       y += side)
    for (gint x = area.x / side * side; x < area.x + area.width; x += side)
      {
        DappleRect rect =
            dapple_rect_intersect ((DappleRect) { x, y, side, side }, area);
        GeglRectangle tile = dapple_rect_to_gegl (rect);

        if (is_soft (selection, rect) &&
            g_array_append_val (tiles, tile)->len > most)
          return NULL;
      }

  return g_steal_pointer (&tiles);
}

/* NULL if GIMP has no module, or that of another version. */
static GimpDrawableFilter *
filter_new (GimpDrawable *drawable)
{
  GimpPlugIn         *plug_in = gimp_get_plug_in ();
  GimpPDBErrorHandler handler = gimp_plug_in_get_pdb_error_handler (plug_in);
  GimpDrawableFilter *filter;
  GParamSpec         *marked;

  gimp_plug_in_set_pdb_error_handler (plug_in, GIMP_PDB_ERROR_HANDLER_PLUGIN);
  filter = gimp_drawable_filter_new (drawable, DAPPLE_OPERATION_NAME, NULL);
  gimp_plug_in_set_pdb_error_handler (plug_in, handler);
  if (! filter)
    return NULL;

  marked = g_object_class_find_property (
      G_OBJECT_GET_CLASS (gimp_drawable_filter_get_config (filter)),
      DAPPLE_PROPERTY_ORIGIN_X);
  if (marked &&
      g_str_equal (g_param_spec_get_nick (marked), DAPPLE_MODULE_MARK))
    return filter;

  gimp_drawable_filter_delete (filter);

  return NULL;
}

gboolean
dapple_merge_try (const DapplePlan    *plan,
                  GimpDrawable        *drawable,
                  const DappleSource  *source,
                  const GeglRectangle *area)
{
  g_autoptr (GArray)     soft = NULL;
  g_autoptr (GeglBuffer) exact = NULL;
  GimpDrawableFilter    *filter;
  const GeglRectangle   *tiles;

  /* A choice of kernels would not reach GIMP's process. */
  if ((gint64) area->width * area->height < MIN_AREA ||
      g_getenv ("DAPPLE_KERNELS") || ! suits_plan (plan, source) ||
      ! suits_drawable (drawable, source))
    return FALSE;

  soft = list_soft_tiles (source->selection, dapple_rect_from_gegl (area));
  if (! soft || ! (filter = filter_new (drawable)))
    return FALSE;

  tiles = (const GeglRectangle *) soft->data;
  exact = gegl_buffer_new (area, gegl_buffer_get_format (source->pixels));
  for (guint i = 0; i < soft->len; i++)
    dapple_render (plan, source, exact, &tiles[i], NULL);

  /* The operation counts from the corner of the area. */
  dapple_filter_store (
      filter, drawable, dapple_plan_get_settings (plan),
      &(DappleResources) { .palette = *dapple_plan_get_palette (plan) });
  g_object_set (gimp_drawable_filter_get_config (filter),
                DAPPLE_PROPERTY_ORIGIN_X, source->corner_x - area->x,
                DAPPLE_PROPERTY_ORIGIN_Y, source->corner_y - area->y, NULL);
  gimp_drawable_merge_filter (drawable, filter);

  for (guint i = 0; i < soft->len; i++)
    gegl_buffer_copy (exact, &tiles[i], GEGL_ABYSS_NONE, source->pixels,
                      &tiles[i]);
  gegl_buffer_flush (source->pixels);
  g_debug ("Merged the operation, with %u soft tiles", soft->len);

  return TRUE;
}
