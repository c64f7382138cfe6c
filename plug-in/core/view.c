/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/view.h"

#include <math.h>

static inline guint16
from_float (gfloat value)
{
  return value > 0 ? (guint16) lrintf (MIN (value, 1) * DAPPLE_FULL) : 0;
}

static inline guint16
read_channel (gfloat value, DappleFormat format)
{
  return dapple_snap_to_level (format == DAPPLE_FORMAT_RGBA_LINEAR ?
                                   dapple_srgb_encode (value) :
                                   from_float (value));
}

static inline gfloat
write_channel (guint8 level, DappleFormat format)
{
  return format == DAPPLE_FORMAT_RGBA_LINEAR ? dapple_srgb_levels[level] :
                                               (gfloat) level / 255;
}

void
dapple_view_read (const DappleView *view,
                  gint              x,
                  gint              y,
                  gint              count,
                  DapplePixel      *pixels)
{
  DappleFormat format = view->format;

  if (format == DAPPLE_FORMAT_RGBA8)
    {
      const guint8 *bytes = dapple_view_at (view, x, y);

      for (gint i = 0; i < count; i++, bytes += 4)
        pixels[i] =
            (DapplePixel) { bytes[0] * DAPPLE_LEVEL, bytes[1] * DAPPLE_LEVEL,
                            bytes[2] * DAPPLE_LEVEL, bytes[3] * DAPPLE_LEVEL };
    }
  else if (format == DAPPLE_FORMAT_RGBA16)
    {
      const guint16 *words = dapple_view_at (view, x, y);
      guint16       *values = (guint16 *) pixels;

      for (gint i = 0; i < count * 4; i++)
        values[i] = dapple_snap_to_level (words[i]);
      for (gint i = 0; i < count; i++, words += 4)
        pixels[i].a = MAX (pixels[i].a, words[3] > 0);
    }
  else
    {
      const gfloat *floats = dapple_view_at (view, x, y);

      for (gint i = 0; i < count; i++, floats += 4)
        {
          /* The faintest alpha still shows, so it must not snap to nothing. */
          guint16 alpha = read_channel (floats[3], DAPPLE_FORMAT_RGBA_FLOAT);

          pixels[i] = (DapplePixel) { read_channel (floats[0], format),
                                      read_channel (floats[1], format),
                                      read_channel (floats[2], format),
                                      MAX (alpha, floats[3] > 0) };
        }
    }
}

static void
write_rgba8 (guint8            *dest,
             gint               count,
             const DappleColor *colors,
             const guint16     *indices,
             const guint8      *alphas,
             const guint8      *source)
{
  for (gint i = 0; i < count; i++, dest += 4, source += 4)
    {
      memcpy (dest, &colors[indices[i]], sizeof (DappleColor));
      dest[3] = alphas ? alphas[i] : source[3];
    }
}

static void
write_rgba16 (DapplePixel       *dest,
              gint               count,
              const DappleColor *colors,
              const guint16     *indices,
              const guint8      *alphas,
              const DapplePixel *source)
{
  for (gint i = 0; i < count; i++)
    {
      DappleColor color = colors[indices[i]];

      dest[i] = (DapplePixel) { color.r * DAPPLE_LEVEL, color.g * DAPPLE_LEVEL,
                                color.b * DAPPLE_LEVEL,
                                alphas ? alphas[i] * DAPPLE_LEVEL :
                                         source[i].a };
    }
}

static void
write_floats (gfloat            *dest,
              DappleFormat       format,
              gint               count,
              const DappleColor *colors,
              const guint16     *indices,
              const guint8      *alphas,
              const gfloat      *source)
{
  for (gint i = 0; i < count; i++, dest += 4, source += 4)
    {
      dest[0] = write_channel (colors[indices[i]].r, format);
      dest[1] = write_channel (colors[indices[i]].g, format);
      dest[2] = write_channel (colors[indices[i]].b, format);
      dest[3] = alphas ? (gfloat) alphas[i] / 255 : source[3];
    }
}

static void
write_indices (guint8        *dest,
               DappleFormat   format,
               gint           count,
               const guint16 *indices,
               const guint8  *alphas)
{
  for (gint i = 0; i < count; i++)
    {
      *dest++ = (guint8) indices[i];
      if (format == DAPPLE_FORMAT_INDEX_ALPHA)
        *dest++ = alphas ? alphas[i] : 255;
    }
}

static void
write_entries (DappleEntry   *dest,
               gint           count,
               const guint16 *indices,
               const guint8  *alphas,
               DappleFormat   format,
               gconstpointer  source)
{
  for (gint i = 0; i < count; i++)
    {
      dest[i].index = indices[i];

      if (alphas)
        dest[i].alpha = alphas[i];
      else if (format == DAPPLE_FORMAT_RGBA8)
        dest[i].alpha = ((const guint8 *) source)[4 * i + 3];
      else
        dest[i].alpha = (from_float (((const gfloat *) source)[4 * i + 3]) +
                         DAPPLE_LEVEL / 2) /
                        DAPPLE_LEVEL;
    }
}

void
dapple_view_write (const DappleView    *view,
                   gint                 x,
                   gint                 y,
                   gint                 count,
                   const DapplePalette *palette,
                   const guint16       *indices,
                   const guint8        *alphas,
                   const DappleView    *source)
{
  gpointer dest = dapple_view_at (view, x, y);

  if (view->format == DAPPLE_FORMAT_RGBA8)
    write_rgba8 (dest, count, palette->colors, indices, alphas,
                 dapple_view_at (source, x, y));
  else if (view->format == DAPPLE_FORMAT_RGBA16)
    write_rgba16 (dest, count, palette->colors, indices, alphas,
                  dapple_view_at (source, x, y));
  else if (view->format == DAPPLE_FORMAT_INDEX ||
           view->format == DAPPLE_FORMAT_INDEX_ALPHA)
    write_indices (dest, view->format, count, indices, alphas);
  else if (view->format == DAPPLE_FORMAT_ENTRY)
    write_entries (dest, count, indices, alphas, source->format,
                   dapple_view_at (source, x, y));
  else
    write_floats (dest, view->format, count, palette->colors, indices, alphas,
                  dapple_view_at (source, x, y));
}
