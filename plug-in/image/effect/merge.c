/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/effect/merge.h"

#include "image/drawable.h"
#include "image/effect/stack.h"
#include "image/effect/stored.h"
#include "image/selection.h"
#include "operation/names.h"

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
      gimp_layer_get_lock_alpha (GIMP_LAYER (drawable)) ||
      dapple_image_has_inactive_channel (image))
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

/* The tiles that GIMP would get wrong, which are dithered again afterwards. */
typedef struct
{
  GArray *soft;    /* through the selection, as it blends off the palette */
  GArray *partial; /* past it, as they are not wholly selected */
  guint   n_in_area;
} Tiles;

static void
tiles_clear (Tiles *tiles)
{
  g_clear_pointer (&tiles->soft, g_array_unref);
  g_clear_pointer (&tiles->partial, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Tiles, tiles_clear)

static void
sort_tile (Tiles *tiles, GeglBuffer *selection, GeglRectangle tile)
{
  guint8 coverage[DAPPLE_TILE_SIZE * DAPPLE_TILE_SIZE];
  guint8 between = 0, least = 255;

  gegl_buffer_get (selection, &tile, 1.0, babl_format ("Y u8"), coverage,
                   GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  for (gint i = 0; i < tile.width * tile.height; i++)
    {
      between |= coverage[i] > 0 && coverage[i] < 255;
      least = MIN (least, coverage[i]);
    }

  tiles->n_in_area++;
  if (between)
    g_array_append_val (tiles->soft, tile);
  if (least < 255)
    g_array_append_val (tiles->partial, tile);
}

static Tiles
sort_tiles (const DappleSource *source, const GeglRectangle *area)
{
  Tiles tiles = { .soft = g_array_new (FALSE, FALSE, sizeof (GeglRectangle)),
                  .partial = g_array_new (FALSE, FALSE,
                                          sizeof (GeglRectangle)) };
  gint  side = DAPPLE_TILE_SIZE;

  for (gint y = 0; source->selection && y < source->bounds.height; y += side)
    for (gint x = 0; x < source->bounds.width; x += side)
      {
        GeglRectangle tile = { x, y, side, side };

        gegl_rectangle_intersect (&tile, &tile, &source->bounds);
        if (gegl_rectangle_intersect (NULL, &tile, area))
          sort_tile (&tiles, source->selection, tile);
        else
          g_array_append_val (tiles.partial, tile);
      }

  return tiles;
}

/* GIMP merges ten times as fast with no selection. Putting it aside takes a
 * layer, after which Undo brings back a choice of layers, but not of channels.
 */
static gboolean
should_pass_selection (GimpImage *image, const Tiles *tiles)
{
  g_autofree GimpLayer **chosen = gimp_image_get_selected_layers (image);

  return tiles->partial->len < tiles->n_in_area && chosen[0];
}

/* Dithers @tiles of @source anew, from the pixels of @original. */
static void
mend (const DapplePlan   *plan,
      const DappleSource *source,
      GimpDrawable       *original,
      const GArray       *tiles)
{
  g_autoptr (GeglBuffer) pixels = gimp_drawable_get_buffer (original);
  DappleSource           before = *source;

  before.pixels = pixels;
  for (guint i = 0; i < tiles->len; i++)
    dapple_render (plan, &before, source->pixels,
                   &g_array_index (tiles, GeglRectangle, i), NULL);

  gegl_buffer_flush (source->pixels);
}

/* NULL if GIMP has no module, or that of another version. */
static GimpDrawableFilter *
filter_new (GimpDrawable *drawable)
{
  GimpDrawableFilter *filter = dapple_filter_try_new (drawable);
  GParamSpec         *marked;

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
  GimpImage           *image = gimp_item_get_image (GIMP_ITEM (drawable));
  g_auto (Tiles)       tiles = { 0 };
  GimpDrawableFilter  *filter;
  GimpLayer           *original;
  DappleSource         merged = { .corner_x = source->corner_x,
                                  .corner_y = source->corner_y };
  DappleSelectionAside aside = { 0 };
  gboolean             passes;

  /* A choice of kernels would not reach GIMP's process. */
  if ((gint64) area->width * area->height < MIN_AREA ||
      g_getenv ("DAPPLE_KERNELS") || ! suits_plan (plan, source) ||
      ! suits_drawable (drawable, source))
    return FALSE;

  tiles = sort_tiles (source, area);
  passes = should_pass_selection (image, &tiles);
  if ((! passes && tiles.soft->len > tiles.n_in_area / MAX_SOFT_PART) ||
      ! (filter = filter_new (drawable)))
    return FALSE;

  /* The operation counts from the corner of what is merged. */
  merged.bounds = passes ? source->bounds : *area;
  dapple_filter_store (
      filter, &merged, dapple_plan_get_settings (plan),
      &(DappleResources) { .palette = *dapple_plan_get_palette (plan) });

  /* A copy shares the layer's tiles, and so costs nothing. */
  original = gimp_layer_copy (GIMP_LAYER (drawable));
  if (passes)
    aside = dapple_selection_put_aside (image);
  gimp_drawable_merge_filter (drawable, filter);
  dapple_selection_bring_back (&aside);

  mend (plan, source, GIMP_DRAWABLE (original),
        passes ? tiles.partial : tiles.soft);
  gimp_item_delete (GIMP_ITEM (original));
  g_debug ("Merged the operation %s any selection",
           passes ? "past" : "through");

  return TRUE;
}
