/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/gif.h"

#include "formats/bytes.h"

#define SCREEN_SIZE     13
#define DESCRIPTOR_SIZE 9
#define GRAPHIC_CONTROL 0xf9

static gboolean
skip_color_table (DappleBytes *bytes, guint8 flags)
{
  return ! (flags & 0x80) ||
         dapple_bytes_take (bytes, 6U << (flags & 7), NULL) != NULL;
}

/* Each block starts with its length, and an empty one is the last. */
static gboolean
skip_blocks (DappleBytes *bytes)
{
  const guint8 *length;

  while ((length = dapple_bytes_take (bytes, 1, NULL)) && *length > 0)
    if (! dapple_bytes_take (bytes, *length, NULL))
      return FALSE;

  return length != NULL;
}

static gboolean
skip_frame (DappleBytes *bytes)
{
  const guint8 *descriptor = dapple_bytes_take (bytes, DESCRIPTOR_SIZE, NULL);

  return descriptor && skip_color_table (bytes, descriptor[8]) &&
         dapple_bytes_take (bytes, 1, NULL) && skip_blocks (bytes);
}

/* Browsers take 4 for 3, which an early edition of the standard had wrong. */
static DappleDisposal
get_disposal (guint8 flags)
{
  gint method = flags >> 2 & 7;

  if (method == 3 || method == 4)
    return DAPPLE_DISPOSAL_RESTORE;

  return method == 2 ? DAPPLE_DISPOSAL_ERASE : DAPPLE_DISPOSAL_KEEP;
}

GArray *
dapple_gif_list_disposals (const guint8 *data, gsize size, gboolean *is_whole)
{
  GArray     *disposals = g_array_new (FALSE, FALSE, sizeof (DappleDisposal));
  DappleBytes bytes = { data, 0, size };
  DappleDisposal next = DAPPLE_DISPOSAL_KEEP;
  const guint8  *start = dapple_bytes_take (&bytes, SCREEN_SIZE, NULL);

  *is_whole = start && skip_color_table (&bytes, start[10]);

  while (*is_whole && (start = dapple_bytes_take (&bytes, 1, NULL)) &&
         *start != ';')
    if (*start == ',')
      {
        g_array_append_val (disposals, next);
        next = DAPPLE_DISPOSAL_KEEP;
        *is_whole = skip_frame (&bytes);
      }
    else if (*start == '!')
      {
        *is_whole = dapple_bytes_take (&bytes, 1, NULL) && skip_blocks (&bytes);
        if (*is_whole && start[1] == GRAPHIC_CONTROL && start[2] > 0)
          next = get_disposal (start[3]);
      }

  return disposals;
}
