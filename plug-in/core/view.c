/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/view.h"

#include <math.h>

#include <glib/gi18n-lib.h>

#include "core/error.h"

DappleView
dapple_view_new (DappleRect rect, DappleFormat format)
{
  return (DappleView) { g_malloc_n ((gsize) rect.width * rect.height,
                                    dapple_format_get_size (format)),
                        rect, format };
}

void
dapple_view_clear (DappleOwnedView *view)
{
  g_clear_pointer (&view->data, g_free);
}

gboolean
dapple_view_try_new (DappleOwnedView *view,
                     DappleRect       rect,
                     DappleFormat     format,
                     GError         **error)
{
  *view = (DappleView) { g_try_malloc0_n ((gsize) rect.width * rect.height,
                                          dapple_format_get_size (format)),
                         rect, format };

  return view->data ||
         dapple_fail (error, DAPPLE_ERROR_LIMIT,
                      _("There is not enough memory for %d × %d pixels."),
                      rect.width, rect.height);
}

void
dapple_view_paste (const DappleView *view, const DappleView *part)
{
  DappleRect rect = dapple_rect_intersect (part->rect, view->rect);

  for (gint y = rect.y; rect.width > 0 && y < rect.y + rect.height; y++)
    memcpy (dapple_view_at (view, rect.x, y), dapple_view_at (part, rect.x, y),
            rect.width * dapple_format_get_size (part->format));
}

DappleView
dapple_view_copy (const DappleView *view, DappleRect rect)
{
  DappleView copy = { NULL, rect, view->format };

  if (view->data)
    {
      copy.data = g_malloc0_n (dapple_rect_get_area (rect),
                               dapple_format_get_size (view->format));
      dapple_view_paste (&copy, view);
    }

  return copy;
}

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

static void
read_rgba16 (const DapplePixel *restrict source,
             gint count,
             DapplePixel *restrict pixels)
{
  const guint16 *values = (const guint16 *) source;
  guint16        lost = 0;

  for (gint i = 0; i < count * 4; i++)
    {
      guint16 value = dapple_snap_to_level (values[i]);

      ((guint16 *) pixels)[i] = value;
      lost |= value == 0 ? values[i] : 0;
    }

  /* The faintest alpha still shows, so it must not snap to nothing. */
  for (gint i = 0; lost && i < count; i++)
    pixels[i].a = MAX (pixels[i].a, source[i].a > 0);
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
      guint16      *values = (guint16 *) pixels;

      for (gint i = 0; i < count * 4; i++)
        values[i] = bytes[i] * DAPPLE_LEVEL;
    }
  else if (format == DAPPLE_FORMAT_RGBA16)
    {
      read_rgba16 (dapple_view_at (view, x, y), count, pixels);
    }
  else
    {
      const gfloat *floats = dapple_view_at (view, x, y);

      for (gint i = 0; i < count; i++, floats += 4)
        {
          guint16 alpha = read_channel (floats[3], DAPPLE_FORMAT_RGBA_FLOAT);

          pixels[i] = (DapplePixel) { read_channel (floats[0], format),
                                      read_channel (floats[1], format),
                                      read_channel (floats[2], format),
                                      MAX (alpha, floats[3] > 0) };
        }
    }
}

void
dapple_view_read_rgba8 (const DappleView *view,
                        gint              x,
                        gint              y,
                        gint              count,
                        guint8           *bytes)
{
  if (view->format == DAPPLE_FORMAT_RGBA8)
    {
      memcpy (bytes, dapple_view_at (view, x, y), (gsize) count * 4);
      return;
    }

  for (gint i = 0; i < count; i++)
    {
      DapplePixel pixel;

      dapple_view_read (view, x + i, y, 1, &pixel);
      *bytes++ = dapple_round_to_byte (pixel.r);
      *bytes++ = dapple_round_to_byte (pixel.g);
      *bytes++ = dapple_round_to_byte (pixel.b);
      *bytes++ = dapple_round_to_byte (pixel.a);
    }
}

void
dapple_color_table_init (DappleColorTable *table, const DapplePalette *palette)
{
  for (gint i = 0; i < palette->n_colors; i++)
    {
      table->words[i] = dapple_color_to_word (palette->colors[i]);
      table->pixels[i] = dapple_color_to_pixel (palette->colors[i]);
    }
}

/* @dest may be @source. */
static void
write_rgba8 (DappleWord       *dest,
             gint              count,
             const guint32    *words,
             const guint16    *indices,
             const guint8     *alphas,
             const DappleWord *source)
{
  if (alphas)
#pragma GCC unroll 8
    for (gint i = 0; i < count; i++)
      dest[i] = GUINT32_TO_LE (words[indices[i]] | (guint32) alphas[i] << 24);
  else
#pragma GCC unroll 8
    for (gint i = 0; i < count; i++)
      dest[i] = GUINT32_TO_LE (words[indices[i]]) |
                (source[i] & GUINT32_TO_LE (DAPPLE_WORD_ALPHA));
}

static void
write_rgba16 (DapplePixel       *dest,
              gint               count,
              const DapplePixel *colors,
              const guint16     *indices,
              const guint8      *alphas,
              const DapplePixel *source)
{
#pragma GCC unroll 8
  for (gint i = 0; i < count; i++)
    {
      guint16 alpha = alphas ? alphas[i] * DAPPLE_LEVEL : source[i].a;

      dest[i] = colors[indices[i]];
      dest[i].a = alpha;
    }
}

static void
write_floats (gfloat        *dest,
              DappleFormat   format,
              gint           count,
              const guint32 *words,
              const guint16 *indices,
              const guint8  *alphas,
              const gfloat  *source)
{
  for (gint i = 0; i < count; i++, dest += 4, source += 4)
    {
      for (gint channel = 0; channel < 3; channel++)
        {
          guint8 level = (guint8) (words[indices[i]] >> 8 * channel);

          dest[channel] = format == DAPPLE_FORMAT_RGBA_LINEAR ?
                              dapple_srgb_levels[level] :
                              (gfloat) level / 255;
        }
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
        dest[i].alpha = dapple_round_to_byte (
            from_float (((const gfloat *) source)[4 * i + 3]));
    }
}

void
dapple_view_write (const DappleView       *view,
                   gint                    x,
                   gint                    y,
                   gint                    count,
                   const DappleColorTable *table,
                   const guint16          *indices,
                   const guint8           *alphas,
                   const DappleView       *source)
{
  gpointer dest = dapple_view_at (view, x, y);

  if (view->format == DAPPLE_FORMAT_RGBA8)
    write_rgba8 (dest, count, table->words, indices, alphas,
                 dapple_view_at (source, x, y));
  else if (view->format == DAPPLE_FORMAT_RGBA16)
    write_rgba16 (dest, count, table->pixels, indices, alphas,
                  dapple_view_at (source, x, y));
  else if (view->format == DAPPLE_FORMAT_INDEX ||
           view->format == DAPPLE_FORMAT_INDEX_ALPHA)
    write_indices (dest, view->format, count, indices, alphas);
  else if (view->format == DAPPLE_FORMAT_ENTRY)
    write_entries (dest, count, indices, alphas, source->format,
                   dapple_view_at (source, x, y));
  else
    write_floats (dest, view->format, count, table->words, indices, alphas,
                  dapple_view_at (source, x, y));
}
