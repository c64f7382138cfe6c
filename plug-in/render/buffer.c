/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "render/buffer.h"

const Babl *
dapple_working_format (const Babl *storage)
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

const Babl *
dapple_tile_format (const Babl *storage)
{
  if (babl_format_get_type (storage, 0) == babl_type ("u16") &&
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

DappleView
dapple_view_new_from_selection (GeglBuffer *selection, DappleRect rect)
{
  return selection ? read_view (selection, rect, babl_format ("Y u8"),
                                DAPPLE_FORMAT_COVERAGE) :
                     (DappleView) { 0 };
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
