/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "scene/map.h"

static BablModelFlag
get_flags (GeglBuffer *map)
{
  const Babl *format = gegl_buffer_get_format (map);

  return babl_format_is_palette (format) ? BABL_MODEL_FLAG_NONLINEAR :
                                           babl_get_model_flags (format);
}

/* Floats with the buffer's own channels, curve and space, so that babl has
 * nothing to convert.
 */
static const Babl *
get_raw_format (GeglBuffer *map)
{
  static const gchar *const names[2][3] = {
    { "R'G'B'A float", "RGBA float", "R~G~B~A float" },
    { "Y'A float", "YA float", "Y~A float" }
  };
  BablModelFlag flags = get_flags (map);
  gint          curve = flags & BABL_MODEL_FLAG_LINEAR     ? 1 :
                        flags & BABL_MODEL_FLAG_PERCEPTUAL ? 2 :
                                                             0;

  return babl_format_with_space (
      names[(flags & BABL_MODEL_FLAG_GRAY) != 0][curve],
      babl_format_get_space (gegl_buffer_get_format (map)));
}

void
dapple_map_read (GeglBuffer *map, gint x, gint y, gint count, gfloat *rgba)
{
  gegl_buffer_get (map, GEGL_RECTANGLE (x, y, count, 1), 1.0,
                   get_raw_format (map), rgba, GEGL_AUTO_ROWSTRIDE,
                   GEGL_ABYSS_NONE);

  if (get_flags (map) & BABL_MODEL_FLAG_GRAY)
    for (gsize i = count; i-- > 0;)
      {
        gfloat grey = rgba[2 * i];

        rgba[4 * i + 3] = rgba[2 * i + 1];
        rgba[4 * i] = rgba[4 * i + 1] = rgba[4 * i + 2] = grey;
      }
}

DappleIdCoding
dapple_map_get_id_coding (GeglBuffer *map)
{
  const Babl *type = babl_format_get_type (gegl_buffer_get_format (map), 0);

  return (DappleIdCoding) { (get_flags (map) & BABL_MODEL_FLAG_LINEAR) != 0,
                            type == babl_type ("u8")  ? G_MAXUINT8 :
                            type == babl_type ("u16") ? G_MAXUINT16 :
                            type == babl_type ("u32") ? (gfloat) G_MAXUINT32 :
                                                        1 };
}
