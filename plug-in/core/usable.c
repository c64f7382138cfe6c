/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/usable.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

static void
add_entries (DappleUsable        *usable,
             const DapplePalette *whole,
             const DapplePalette *skipped,
             gboolean             are_skipped)
{
  for (gint i = 0; i < whole->n_colors; i++)
    if ((dapple_palette_find (skipped, whole->colors[i]) >= 0) == are_skipped)
      {
        usable->palette.colors[usable->n_entries] = whole->colors[i];
        usable->entries[usable->n_entries++] = (guint16) i;
      }
}

gboolean
dapple_usable_init (DappleUsable        *usable,
                    const DapplePalette *whole,
                    const gchar         *skip_colors,
                    GError             **error)
{
  DapplePalette skipped = { 0 };

  if (skip_colors[strspn (skip_colors, ", \t\r\n")] &&
      ! dapple_palette_parse_hex (&skipped, skip_colors, error))
    return dapple_blame (error, "skip-colors");

  *usable = (DappleUsable) { 0 };
  add_entries (usable, whole, &skipped, FALSE);
  usable->palette.n_colors = usable->n_entries;
  add_entries (usable, whole, &skipped, TRUE);

  return usable->palette.n_colors > 0 ||
         dapple_fail_at (error, "skip-colors", DAPPLE_ERROR_INVALID,
                         _("Every colour of the palette is skipped. Take at "
                           "least one out of “skip-colors”."));
}

gint
dapple_usable_find (const DappleUsable *usable, DappleColor color)
{
  for (gint i = 0; i < usable->n_entries; i++)
    if (dapple_color_equal (usable->palette.colors[i], color))
      return i;

  return -1;
}

void
dapple_usable_to_entries (const DappleUsable *usable,
                          guint16            *numbers,
                          gint                count)
{
  if (usable->n_entries > usable->palette.n_colors)
    for (gint i = 0; i < count; i++)
      numbers[i] = usable->entries[numbers[i]];
}
