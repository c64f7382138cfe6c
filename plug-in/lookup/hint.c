/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "lookup/hint.h"

#include <glib/gi18n-lib.h>

#define MAX_HINTS   3
#define MAX_LETTERS 64
#define FAR         G_MAXINT

/* A name's letters and digits, without case or accents. */
typedef struct
{
  gint     length;
  gunichar letters[MAX_LETTERS];
} Spelling;

static Spelling
spell (const gchar *name)
{
  g_autofree gchar *plain = g_utf8_normalize (name, -1, G_NORMALIZE_ALL);
  Spelling          spelling = { 0 };

  for (const gchar *c = plain; c && *c && spelling.length < MAX_LETTERS;
       c = g_utf8_next_char (c))
    if (g_unichar_isalnum (g_utf8_get_char (c)))
      spelling.letters[spelling.length++] =
          g_unichar_tolower (g_utf8_get_char (c));

  return spelling;
}

/* Letters to add, drop, change or swap with a neighbour. */
static gint
count_edits (const Spelling *a, const Spelling *b)
{
  gint edits[MAX_LETTERS + 1][MAX_LETTERS + 1] = { 0 };

  for (gint i = 0; i <= a->length; i++)
    for (gint j = 0; j <= b->length; j++)
      {
        gint least = MAX (i, j);

        if (i > 0 && j > 0)
          least = MIN (MIN (edits[i - 1][j], edits[i][j - 1]) + 1,
                       edits[i - 1][j - 1] +
                           (a->letters[i - 1] != b->letters[j - 1]));

        if (i > 1 && j > 1 && a->letters[i - 1] == b->letters[j - 2] &&
            a->letters[i - 2] == b->letters[j - 1])
          least = MIN (least, edits[i - 2][j - 2] + 1);

        edits[i][j] = least;
      }

  return edits[a->length][b->length];
}

/* As "pocket" and "c64" are of "gameboy-pocket" and "commodore-64". */
static gboolean
is_short_for (const Spelling *typed, const Spelling *known)
{
  gint n_found = 0;

  if (typed->length < 3)
    return FALSE;

  for (gint i = 0; i + typed->length <= known->length; i++)
    if (memcmp (known->letters + i, typed->letters,
                typed->length * sizeof (gunichar)) == 0)
      return TRUE;

  for (gint i = 0; i < known->length && n_found < typed->length; i++)
    n_found += known->letters[i] == typed->letters[n_found];

  return n_found == typed->length && known->letters[0] == typed->letters[0];
}

static gint
measure (const Spelling *typed, const gchar *name)
{
  Spelling known = spell (name);
  gint     edits = count_edits (typed, &known);

  return edits * 3 <= MAX (typed->length, known.length) ||
                 is_short_for (typed, &known) ?
             edits :
             FAR;
}

static const gchar *
get_name_to_type (const DappleCatalogEntry *entry)
{
  return entry->kind == DAPPLE_PALETTE_BUNDLED ? entry->value : entry->name;
}

gchar *
dapple_catalog_hint (const GPtrArray *catalog, const gchar *text)
{
  Spelling         typed = spell (text);
  g_autofree gint *distances = g_new (gint, catalog->len);
  GString         *hint = g_string_new (NULL);

  for (guint i = 0; i < catalog->len; i++)
    {
      const DappleCatalogEntry *entry = catalog->pdata[i];
      gint                      to_name = measure (&typed, entry->name);
      gint to_id = measure (&typed, get_name_to_type (entry));

      distances[i] = MIN (to_name, to_id);
    }

  for (gint n_hints = 0; n_hints < MAX_HINTS && catalog->len > 0; n_hints++)
    {
      guint best = 0;

      for (guint i = 1; i < catalog->len; i++)
        if (distances[i] < distances[best])
          best = i;

      if (distances[best] == FAR)
        break;

      g_string_append (hint, n_hints > 0 ? ", " : "");
      /* Translators: the quotation marks round each name in a list. */
      g_string_append_printf (hint, _("“%s”"),
                              get_name_to_type (catalog->pdata[best]));
      distances[best] = FAR;
    }

  return g_string_free (hint, hint->len == 0);
}
