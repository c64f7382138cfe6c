/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "render/buffer.h"

/* The many profiles that are meant as sRGB differ from it by less. */
#define MAX_DRIFT (2.5f / 255)

static const Babl *
get_own_rgba (const Babl *storage)
{
  gboolean     is_8_bit = babl_format_get_type (storage, 0) == babl_type ("u8");
  const gchar *name;

  if (babl_format_is_palette (storage))
    name = "R'G'B'A u8";
  else if (babl_get_model_flags (storage) & BABL_MODEL_FLAG_LINEAR)
    name = "RGBA float";
  else if (babl_get_model_flags (storage) & BABL_MODEL_FLAG_PERCEPTUAL)
    name = is_8_bit ? "R~G~B~A u8" : "R~G~B~A float";
  else
    name = is_8_bit ? "R'G'B'A u8" : "R'G'B'A float";

  return babl_format_with_space (name, babl_format_get_space (storage));
}

gboolean
dapple_format_is_foreign (const Babl *storage)
{
  static const gfloat probes[] = { 0.8f, 0.3f, 0.3f, 0.3f, 0.8f, 0.3f,
                                   0.3f, 0.3f, 0.8f, 0.1f, 0.1f, 0.1f };
  const Babl         *space = babl_format_get_space (storage);
  gfloat              seen[G_N_ELEMENTS (probes)];
  gboolean            has_own_curve;

  if (space == babl_space ("sRGB"))
    return FALSE;

  has_own_curve = (babl_get_model_flags (get_own_rgba (storage)) &
                   BABL_MODEL_FLAG_NONLINEAR) != 0;
  babl_process (
      babl_fish (babl_format_with_space (
                     has_own_curve ? "R'G'B' float" : "R~G~B~ float", space),
                 babl_format ("R'G'B' float")),
      probes, seen, G_N_ELEMENTS (probes) / 3);

  for (gsize i = 0; i < G_N_ELEMENTS (probes); i++)
    if (ABS (seen[i] - probes[i]) > MAX_DRIFT)
      return TRUE;

  return FALSE;
}

/* Floats hold the colours that lie outside sRGB and are not selected. */
const Babl *
dapple_working_format (const Babl *storage)
{
  return dapple_format_is_foreign (storage) ? babl_format ("R'G'B'A float") :
                                              get_own_rgba (storage);
}

const Babl *
dapple_tile_format (const Babl *storage)
{
  if (! dapple_format_is_foreign (storage) &&
      babl_format_get_type (storage, 0) == babl_type ("u16") &&
      babl_get_model_flags (storage) & BABL_MODEL_FLAG_NONLINEAR &&
      babl_get_model_flags (storage) & BABL_MODEL_FLAG_RGB &&
      ! (babl_get_model_flags (storage) & BABL_MODEL_FLAG_ASSOCIATED))
    return babl_format_with_space ("R'G'B'A u16",
                                   babl_format_get_space (storage));

  return dapple_working_format (storage);
}

const Babl *
dapple_encoded_format (const Babl *storage)
{
  const Babl *working = dapple_working_format (storage);
  gboolean    has_own_curve = (babl_get_model_flags (working) &
                            BABL_MODEL_FLAG_NONLINEAR) != 0;

  return babl_format_with_space (has_own_curve ? "R'G'B'A u8" : "R~G~B~A u8",
                                 working);
}

DappleFormat
dapple_format_from_babl (const Babl *working)
{
  if (babl_format_get_bytes_per_pixel (working) == 4)
    return DAPPLE_FORMAT_RGBA8;
  if (babl_format_get_bytes_per_pixel (working) == 8)
    return DAPPLE_FORMAT_RGBA16;

  return babl_get_model_flags (working) & BABL_MODEL_FLAG_LINEAR ?
             DAPPLE_FORMAT_RGBA_LINEAR :
             DAPPLE_FORMAT_RGBA_FLOAT;
}

static DappleView
read_view (GeglBuffer  *buffer,
           DappleRect   rect,
           const Babl  *babl,
           DappleFormat format)
{
  DappleView    view = dapple_view_new (rect, format);
  GeglRectangle area = dapple_rect_to_gegl (rect);

  gegl_buffer_get (buffer, &area, 1.0, babl, view.data, GEGL_AUTO_ROWSTRIDE,
                   GEGL_ABYSS_NONE);

  return view;
}

DappleView
dapple_view_new_from_buffer (GeglBuffer *buffer, DappleRect rect)
{
  const Babl *working = dapple_working_format (gegl_buffer_get_format (buffer));

  return read_view (buffer, rect, working, dapple_format_from_babl (working));
}

gboolean
dapple_view_init_from_buffer (DappleOwnedView     *view,
                              GeglBuffer          *buffer,
                              const GeglRectangle *area,
                              gint                 x,
                              gint                 y,
                              GError             **error)
{
  const Babl *working = dapple_working_format (gegl_buffer_get_format (buffer));

  if (! dapple_view_try_new (
          view,
          (DappleRect) { area->x + x, area->y + y, area->width, area->height },
          dapple_format_from_babl (working), error))
    return FALSE;

  gegl_buffer_get (buffer, area, 1.0, working, view->data, GEGL_AUTO_ROWSTRIDE,
                   GEGL_ABYSS_NONE);

  return TRUE;
}

gboolean
dapple_buffer_is_clear (GeglBuffer *buffer, const GeglRectangle *area)
{
  GeglRectangle       inside;
  GeglBufferIterator *tiles;
  guint8              seen = 0;

  if (! gegl_rectangle_intersect (&inside, area,
                                  gegl_buffer_get_extent (buffer)))
    return TRUE;

  tiles = gegl_buffer_iterator_new (
      buffer, &inside, 0,
      babl_format_with_space ("R'G'B'A u8", gegl_buffer_get_format (buffer)),
      GEGL_ACCESS_READ, GEGL_ABYSS_NONE, 1);
  while (gegl_buffer_iterator_next (tiles))
    for (gsize i = 0; i < (gsize) tiles->length; i++)
      seen |= ((const guint8 *) tiles->items[0].data)[4 * i + 3];

  return seen == 0;
}

static gboolean
is_soft (guint8 coverage)
{
  return coverage > 0 && coverage < 255;
}

/* A soft pixel with a hard neighbour is on a rim, and not inside a feather. */
static void
cut_rim (const DappleView *view, GeglBuffer *selection)
{
  DappleRect               rect = view->rect;
  GeglRectangle            area = { rect.x - 1, rect.y - 1, rect.width + 2,
                                    rect.height + 2 };
  g_auto (DappleOwnedView) around =
      dapple_view_new (dapple_rect_from_gegl (&area), DAPPLE_FORMAT_COVERAGE);
  guint8 *coverage = view->data;

  gegl_buffer_get (selection, &area, 1.0, babl_format ("Y u8"), around.data,
                   GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_CLAMP);

  for (gint y = rect.y; y < rect.y + rect.height; y++)
    for (gint x = rect.x; x < rect.x + rect.width; x++, coverage++)
      for (gint i = 0; i < 9 && is_soft (*coverage); i++)
        if (! is_soft (*(guint8 *) dapple_view_at (&around, x + i % 3 - 1,
                                                   y + i / 3 - 1)))
          *coverage = *coverage < 128 ? 0 : 255;
}

DappleView
dapple_view_new_from_selection (GeglBuffer *selection, DappleRect rect)
{
  DappleView view = { 0 };
  gboolean   has_soft = FALSE;

  if (! selection)
    return view;

  view = read_view (selection, rect, babl_format ("Y u8"),
                    DAPPLE_FORMAT_COVERAGE);
  for (gsize i = 0, count = dapple_rect_get_area (rect); i < count; i++)
    has_soft |= is_soft (((const guint8 *) view.data)[i]);
  if (has_soft)
    cut_rim (&view, selection);

  return view;
}

DappleView
dapple_view_new_from_guide (GeglBuffer *guide, DappleRect rect)
{
  return guide ? dapple_view_new_from_buffer (guide, rect) : (DappleView) { 0 };
}

GeglBuffer *
dapple_buffer_new_from_guide (const DappleView *guide)
{
  GeglRectangle bounds = dapple_rect_to_gegl (guide->rect);
  GeglBuffer   *buffer;

  if (! guide->data)
    return NULL;

  buffer = gegl_buffer_new (&bounds, babl_format ("R'G'B'A u8"));
  gegl_buffer_set (buffer, NULL, 0, NULL, guide->data, GEGL_AUTO_ROWSTRIDE);

  return buffer;
}

GeglBuffer *
dapple_buffer_new_moved (GeglBuffer *buffer, gint x, gint y)
{
  const GeglRectangle *extent = gegl_buffer_get_extent (buffer);

  return g_object_new (GEGL_TYPE_BUFFER, "source", buffer, "shift-x", -x,
                       "shift-y", -y, "x", extent->x + x, "y", extent->y + y,
                       "width", extent->width, "height", extent->height, NULL);
}
