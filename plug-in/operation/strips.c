/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "operation/strips.h"

#include "render/buffer.h"

/* Low enough that a dab redoes little. The saved errors then take about a byte
 * for each pixel.
 */
#define STRIP_HEIGHT 64

/* Error goes down two rows of blocks, and a gap may start inside another. */
#define GAP_BLOCKS 3

/* With fewer strips to do above an area, no gap is worth looking for. */
#define FEW_STRIPS 16

/* The bytes in a row of the buffer of saved passes. */
#define SAVED_WIDTH 128

typedef struct
{
  GeglRectangle saved;      /* the pass as it left the strip */
  gint          empty_rows; /* without a break, down to the strip's end */
  gboolean      is_skipped; /* so that it has no result and no pass */
  gboolean      is_unseen;  /* only leapt over, to a gap below it */
} Strip;

struct _DappleStrips
{
  const DappleSheet *sheet;
  DappleRect         bounds;
  GeglBuffer        *result;
  GeglBuffer        *saved;
  GArray            *done; /* of Strip, from the top */
};

DappleStrips *
dapple_strips_new (const DappleSheet *sheet,
                   DappleRect         bounds,
                   const Babl        *format)
{
  DappleStrips *strips = g_new0 (DappleStrips, 1);
  GeglRectangle extent = dapple_rect_to_gegl (bounds);

  strips->sheet = sheet;
  strips->bounds = bounds;
  strips->result = gegl_buffer_new (&extent, format);
  strips->saved = gegl_buffer_new (GEGL_RECTANGLE (0, 0, SAVED_WIDTH, G_MAXINT),
                                   babl_format ("Y u8"));
  strips->done = g_array_new (FALSE, FALSE, sizeof (Strip));

  return strips;
}

void
dapple_strips_free (DappleStrips *strips)
{
  g_object_unref (strips->result);
  g_object_unref (strips->saved);
  g_array_unref (strips->done);
  g_free (strips);
}

static gint
find_strip (const DappleStrips *strips, gint y)
{
  return (y - strips->bounds.y) / STRIP_HEIGHT;
}

static const Babl *
get_working_format (const DappleStrips *strips)
{
  return dapple_working_format (gegl_buffer_get_format (strips->result));
}

static gint
get_gap_rows (const DappleStrips *strips)
{
  return GAP_BLOCKS *
         dapple_plan_get_settings (dapple_sheet_get_plan (strips->sheet))
             ->pixel_size;
}

/* The lowest strip that is done, or one of zeros. */
static Strip
get_last (const DappleStrips *strips)
{
  return strips->done->len > 0 ?
             g_array_index (strips->done, Strip, strips->done->len - 1) :
             (Strip) { 0 };
}

void
dapple_strips_forget (DappleStrips *strips, gint y)
{
  if (y < strips->bounds.y + strips->bounds.height)
    g_array_set_size (strips->done,
                      MIN (find_strip (strips, MAX (y, strips->bounds.y)),
                           (gint) strips->done->len));

  /* No work can go on from these. */
  while (get_last (strips).is_unseen)
    g_array_set_size (strips->done, strips->done->len - 1);
}

static DappleRect
get_rect (const DappleStrips *strips, gint number)
{
  DappleRect rect = strips->bounds;
  gint       top = number * STRIP_HEIGHT;

  return (DappleRect) { rect.x, rect.y + top, rect.width,
                        MIN (STRIP_HEIGHT, rect.height - top) };
}

static gboolean
is_all_zeros (const DappleView *view)
{
  const guint8 *bytes = view->data;
  gsize         size = dapple_format_get_size (view->format) *
               dapple_rect_get_area (view->rect);

  return bytes[0] == 0 && memcmp (bytes, bytes + 1, size - 1) == 0;
}

static gboolean
is_transparent (const DappleView *view)
{
  DappleRect              rect = view->rect;
  g_autofree DapplePixel *row = g_new (DapplePixel, rect.width);

  for (gint y = rect.y; y < rect.y + rect.height; y++)
    {
      dapple_view_read (view, rect.x, y, rect.width, row);
      for (gint x = 0; x < rect.width; x++)
        if (row[x].a > 0)
          return FALSE;
    }

  return TRUE;
}

static void
write_view (GeglBuffer *buffer, const DappleView *view)
{
  GeglRectangle area = dapple_rect_to_gegl (view->rect);

  gegl_buffer_set (buffer, &area, 0,
                   dapple_working_format (gegl_buffer_get_format (buffer)),
                   view->data, GEGL_AUTO_ROWSTRIDE);
}

/* Goes on from the strip @above, or starts afresh if that has no pass. */
static DapplePass *
resume (DappleStrips *strips, const Strip *above)
{
  DapplePass        *pass = dapple_pass_new (strips->sheet, strips->bounds.x,
                                             strips->bounds.width);
  g_autofree guint8 *saved = g_malloc_n (above->saved.height, SAVED_WIDTH);

  if (saved)
    {
      gegl_buffer_get (strips->saved, &above->saved, 1, NULL, saved,
                       SAVED_WIDTH, GEGL_ABYSS_NONE);
      dapple_pass_restore (pass, saved);
    }

  return pass;
}

static void
save (DappleStrips *strips, Strip *strip, const DapplePass *pass)
{
  g_autoptr (GByteArray) saved = dapple_pass_save (pass);

  strip->saved.width = SAVED_WIDTH;
  strip->saved.height = (gint) saved->len / SAVED_WIDTH + 1;
  g_byte_array_set_size (saved, strip->saved.height * SAVED_WIDTH);
  gegl_buffer_set (strips->saved, &strip->saved, 0, NULL, saved->data,
                   SAVED_WIDTH);
}

static void
add_strip (DappleStrips *strips, GeglBuffer *source)
{
  Strip      above = get_last (strips);
  Strip      strip = { .saved.y = above.saved.y + above.saved.height };
  DappleRect rect = get_rect (strips, (gint) strips->done->len);
  g_auto (DappleOwnedView) pixels = dapple_view_new_from_buffer (
      source, dapple_sheet_grow_for_blocks (strips->sheet, rect));

  if (is_all_zeros (&pixels))
    strip.empty_rows = above.empty_rows + rect.height;
  strip.is_skipped = strip.empty_rows > 0 &&
                     above.empty_rows >= get_gap_rows (strips);

  if (! strip.is_skipped)
    {
      g_autoptr (DapplePass)   pass = resume (strips, &above);
      g_auto (DappleOwnedView) result = dapple_view_new (rect, pixels.format);

      dapple_pass_run (pass,
                       &(DappleViews) { .source = pixels, .result = result });
      write_view (strips->result, &result);
      save (strips, &strip, pass);

      /* A background, for one, fills the gap. */
      if (strip.empty_rows > 0 && ! is_transparent (&result))
        strip.empty_rows = 0;
    }

  g_array_append_val (strips->done, strip);
}

/* Transparent pixels have palette colours too. */
static DappleOwnedView
dither_gap (const DappleStrips *strips, DappleRect rect)
{
  DappleRect   around = dapple_sheet_grow_for_blocks (strips->sheet, rect);
  DappleFormat format = dapple_format_from_babl (get_working_format (strips));
  g_autofree gpointer zeros = g_malloc0_n ((gsize) around.width * around.height,
                                           dapple_format_get_size (format));
  DappleOwnedView     result = dapple_view_new (rect, format);

  dapple_sheet_dither (
      strips->sheet,
      &(DappleViews) { .source = { zeros, around, format }, .result = result });

  return result;
}

static gboolean
is_empty (const DappleStrips *strips, GeglNode *source, gint number)
{
  const Babl              *format = get_working_format (strips);
  g_auto (DappleOwnedView) pixels = dapple_view_new (
      dapple_sheet_grow_for_blocks (strips->sheet, get_rect (strips, number)),
      dapple_format_from_babl (format));
  GeglRectangle area = dapple_rect_to_gegl (pixels.rect);

  gegl_node_blit (source, 1, &area, format, pixels.data, GEGL_AUTO_ROWSTRIDE,
                  GEGL_BLIT_DEFAULT);

  return is_all_zeros (&pixels);
}

/* GEGL makes all the input that is asked for at once, for a group in floats. So
 * look upwards from strip @first, a strip at a time, and start at a gap.
 */
static void
leap_to_gap (DappleStrips *strips, GeglNode *source, gint first)
{
  g_auto (DappleOwnedView) sample = dither_gap (
      strips, (DappleRect) { strips->bounds.x, strips->bounds.y, 1, 1 });
  Strip above = get_last (strips);
  Strip strip = { .saved.y = above.saved.y + above.saved.height,
                  .is_skipped = TRUE };
  gint  n_empty = 0, n_wanted = 2 + (get_gap_rows (strips) - 1) / STRIP_HEIGHT;

  if (! is_transparent (&sample))
    return;

  while (n_empty < n_wanted && --first >= (gint) strips->done->len)
    n_empty = is_empty (strips, source, first) ? n_empty + 1 : 0;

  while (n_empty == n_wanted && (gint) strips->done->len < first + n_wanted)
    {
      /* The last of the empty strips is the first that is sure. */
      strip.is_unseen = (gint) strips->done->len < first + n_wanted - 1;
      strip.empty_rows = strip.is_unseen ? 0 : n_wanted * STRIP_HEIGHT;
      g_array_append_val (strips->done, strip);
    }
}

DappleRect
dapple_strips_prepare (DappleStrips *strips, GeglNode *source, DappleRect area)
{
  gint first = find_strip (strips, area.y);
  gint last = find_strip (strips, area.y + area.height - 1);

  for (gint number = first; number <= last && number < (gint) strips->done->len;
       number++)
    if (g_array_index (strips->done, Strip, number).is_unseen)
      dapple_strips_forget (strips, get_rect (strips, number).y);

  if (first - (gint) strips->done->len > FEW_STRIPS)
    leap_to_gap (strips, source, first);

  if ((gint) strips->done->len > last)
    return (DappleRect) { 0 };

  return dapple_sheet_grow_for_blocks (
      strips->sheet,
      dapple_rect_union (get_rect (strips, (gint) strips->done->len),
                         get_rect (strips, last)));
}

void
dapple_strips_render (DappleStrips        *strips,
                      GeglBuffer          *source,
                      GeglBuffer          *result,
                      const GeglRectangle *area)
{
  gint first = find_strip (strips, area->y);
  gint last = find_strip (strips, area->y + area->height - 1);

  while ((gint) strips->done->len <= last)
    add_strip (strips, source);

  gegl_buffer_copy (strips->result, area, GEGL_ABYSS_NONE, result, area);

  for (gint number = first; number <= last; number++)
    if (g_array_index (strips->done, Strip, number).is_skipped)
      {
        g_auto (DappleOwnedView) gap = dither_gap (
            strips, dapple_rect_intersect (get_rect (strips, number),
                                           dapple_rect_from_gegl (area)));

        write_view (result, &gap);
      }
}
