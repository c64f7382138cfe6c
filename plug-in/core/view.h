/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A window on pixels that someone else owns, and the formats it can have. */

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
  gsize place = (gsize) (y - view->rect.y) * view->rect.width +
                (x - view->rect.x);

  return (guint8 *) view->data + place * dapple_format_get_size (view->format);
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
