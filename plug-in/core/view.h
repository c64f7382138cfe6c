/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A rectangle of pixels in memory, and the formats it can have. */

#pragma once

#include "core/palette.h"
#include "core/rect.h"

typedef enum
{
  DAPPLE_FORMAT_RGBA8,
  DAPPLE_FORMAT_RGBA_FLOAT,
  DAPPLE_FORMAT_RGBA_LINEAR, /* floats in linear light */
  DAPPLE_FORMAT_RGBA16,
  DAPPLE_FORMAT_INDEX,       /* a byte; results only */
  DAPPLE_FORMAT_INDEX_ALPHA, /* two bytes; results only */
  DAPPLE_FORMAT_COVERAGE,    /* a byte of a selection */
  DAPPLE_FORMAT_THRESHOLD,   /* a guint16 */
  DAPPLE_FORMAT_ENTRY,       /* a DappleEntry; results only */
} DappleFormat;

/* A result for a palette of any length, with soft alpha. */
typedef struct
{
  guint16 index;
  guint16 alpha; /* to 255 */
} DappleEntry;

/* Rows follow one another with no gap. */
typedef struct
{
  gpointer     data;
  DappleRect   rect;
  DappleFormat format;
} DappleView;

/* A palette's colours in the forms that are written. */
typedef struct
{
  guint32     words[DAPPLE_MAX_COLORS];
  DapplePixel pixels[DAPPLE_MAX_COLORS];
} DappleColorTable;

static inline gsize
dapple_format_get_size (DappleFormat format)
{
  static const guint8 sizes[] = { 4, 16, 16, 8, 1, 2, 1, 2, 4 };

  return sizes[format];
}

static inline gpointer
dapple_view_at (const DappleView *view, gint x, gint y)
{
  return (guint8 *) view->data + dapple_rect_get_place (view->rect, x, y) *
                                     dapple_format_get_size (view->format);
}

/* A view that owns its pixels. Declare it with g_auto(). */
typedef DappleView DappleOwnedView;

DappleView dapple_view_new (DappleRect rect, DappleFormat format);
void       dapple_view_clear (DappleOwnedView *view);

/* Like dapple_view_new(), but it is clear, and a lack of memory is an error. */
gboolean dapple_view_try_new (DappleOwnedView *view,
                              DappleRect       rect,
                              DappleFormat     format,
                              GError         **error);

/* Copies @part, as far as it fits, to its place in @view, which has the same
 * format. */
void dapple_view_paste (const DappleView *view, const DappleView *part);

/* A new view of @rect, clear where @view has nothing. An empty one stays so. */
DappleView dapple_view_copy (const DappleView *view, DappleRect rect);

/* Reads part of a row of an RGBA view, rounded to 8 bits. */
void dapple_view_read_rgba8 (const DappleView *view,
                             gint              x,
                             gint              y,
                             gint              count,
                             guint8           *bytes);

/* One such pixel as a word. Beyond the view, that is 0. */
static inline guint32
dapple_view_get_word (const DappleView *view, gint x, gint y)
{
  guint32 word;

  if (! dapple_rect_contains (view->rect, x, y))
    return 0;
  if (view->format == DAPPLE_FORMAT_RGBA8)
    return GUINT32_FROM_LE (*(DappleWord *) dapple_view_at (view, x, y));

  dapple_view_read_rgba8 (view, x, y, 1, (guint8 *) &word);

  return GUINT32_FROM_LE (word);
}

/* Reads part of a row of an RGBA view. Floats are clamped, and NaN is 0. */
void dapple_view_read (const DappleView *view,
                       gint              x,
                       gint              y,
                       gint              count,
                       DapplePixel      *pixels);

void dapple_color_table_init (DappleColorTable    *table,
                              const DapplePalette *palette);

/* Writes palette entries to part of a row. With no @alphas, alpha is copied
 * from @source, whose pixels must be as large as those of a @view
 * that has colours.
 */
void dapple_view_write (const DappleView       *view,
                        gint                    x,
                        gint                    y,
                        gint                    count,
                        const DappleColorTable *table,
                        const guint16          *indices,
                        const guint8           *alphas,
                        const DappleView       *source);

/* Moves a value that is within an eighth of an 8-bit level onto it. Art keeps
 * its exact colours that way, whatever precision it has been through.
 */
static inline guint16
dapple_snap_to_level (guint16 value)
{
  const guint16 reach = DAPPLE_LEVEL / 8;
  guint16       top = MIN (value, DAPPLE_FULL - reach) + reach;
  guint16       level = top / DAPPLE_LEVEL * DAPPLE_LEVEL;

  return (guint16) (top - level) <= 2 * reach ? level : value;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleOwnedView, dapple_view_clear)
