/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/guide.h"

/* The first stands for no part. */
static const gchar letters[] = "_abcdefghijklmnopqrstuvwx";
G_STATIC_ASSERT (sizeof letters == DAPPLE_MAX_GUIDE_COLORS + 2);

#define MAX_PIXELS (1 << 28)

gchar *
dapple_guide_to_text (const DappleView *guide)
{
  const DappleWord   *words = guide->data;
  gsize               area = dapple_rect_get_area (guide->rect);
  g_autoptr (GString) runs = g_string_new (NULL);
  g_autofree gchar   *colors = NULL;
  DapplePalette       parts = { 0 };

  for (gsize start = 0, end; start < area; start = end)
    {
      const guint8 *bytes = (const guint8 *) &words[start];
      DappleColor   color = { bytes[0], bytes[1], bytes[2] };

      for (end = start; end < area && words[end] == words[start];)
        end++;

      if (bytes[3] && dapple_palette_find (&parts, color) < 0 &&
          parts.n_colors < DAPPLE_MAX_GUIDE_COLORS)
        parts.colors[parts.n_colors++] = color;

      g_string_append_printf (
          runs, "%" G_GSIZE_FORMAT "%c", end - start,
          letters[bytes[3] ? 1 + dapple_palette_find (&parts, color) : 0]);
    }

  colors = dapple_palette_to_hex (&parts);

  return g_strdup_printf ("%d %d %s: %s", guide->rect.width, guide->rect.height,
                          colors, runs->str);
}

static gboolean
read_runs (const DappleView    *guide,
           const DapplePalette *parts,
           const gchar         *text)
{
  DappleWord *word = guide->data;
  guint64     n_left = dapple_rect_get_area (guide->rect);

  while (*text)
    {
      gchar       *end;
      guint64      length = g_ascii_strtoull (text, &end, 10);
      const gchar *letter = *end ? strchr (letters, *end) : NULL;
      gint         part = letter ? (gint) (letter - letters) : -1;

      if (length > n_left || part < 0 || part > parts->n_colors)
        return FALSE;

      for (n_left -= length; length > 0; length--)
        *word++ =
            part == 0 ?
                0 :
                GUINT32_TO_LE (dapple_color_to_word (parts->colors[part - 1]) |
                               DAPPLE_WORD_ALPHA);
      text = end + 1;
    }

  return n_left == 0;
}

gboolean
dapple_guide_parse (DappleOwnedView *guide, const gchar *text, GError **error)
{
  g_auto (GStrv) halves = g_strsplit (text, ":", 2);
  gchar         *rest = halves[0];
  gint64         width = rest ? g_ascii_strtoll (rest, &rest, 10) : 0;
  gint64         height = rest ? g_ascii_strtoll (rest, &rest, 10) : 0;
  DapplePalette  parts = { 0 };

  *guide = (DappleView) { 0 };

  if (width > 0 && height > 0 && height <= MAX_PIXELS / width && halves[1] &&
      (dapple_text_is_blank (rest) ||
       dapple_palette_parse_hex (&parts, rest, NULL)) &&
      dapple_view_try_new (guide,
                           (DappleRect) { 0, 0, (gint) width, (gint) height },
                           DAPPLE_FORMAT_RGBA8, NULL) &&
      read_runs (guide, &parts, g_strstrip (halves[1])))
    return TRUE;

  dapple_view_clear (guide);

  return dapple_fail_at (
      error, "guide", DAPPLE_ERROR_INVALID,
      _("The stored guide is damaged. Open Dapple on the layer, and choose the guide again."));
}
