/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "checker.h"

const Rules all_rules[] = {
  { "gameboy", 8, 1, 4, FALSE, 0, 256, FALSE },
  { "gameboy-color", 8, 8, 4, FALSE, 5, 512, TRUE },
  { "gb-studio", 8, 1, 4, FALSE, 0, 192, FALSE },
  { "gb-studio-color", 8, 7, 4, FALSE, 0, 192, FALSE },
  { "nes", 16, 4, 4, TRUE, 0, 256, FALSE },
  { "snes", 8, 8, 16, TRUE, 5, 1024, TRUE },
  { "mega-drive", 8, 4, 16, TRUE, 3, 1004, TRUE },
  { "zx-spectrum", 8, 56, 2, FALSE, 0, 0, FALSE },
  { 0 },
};

static const guint32 nes[] = {
  0x7c7c7c, 0x0000fc, 0x0000bc, 0x4428bc, 0x940084, 0xa80020, 0xa81000,
  0x881400, 0x503000, 0x007800, 0x006800, 0x005800, 0x004058, 0x000000,
  0xbcbcbc, 0x0078f8, 0x0058f8, 0x6844fc, 0xd800cc, 0xe40058, 0xf83800,
  0xe45c10, 0xac7c00, 0x00b800, 0x00a800, 0x00a844, 0x008888, 0xf8f8f8,
  0x3cbcfc, 0x6888fc, 0x9878f8, 0xf878f8, 0xf85898, 0xf87858, 0xfca044,
  0xf8b800, 0xb8f818, 0x58d854, 0x58f898, 0x00e8d8, 0x787878, 0xfcfcfc,
  0xa4e4fc, 0xb8b8f8, 0xd8b8f8, 0xf8b8f8, 0xf8a4c0, 0xf0d0b0, 0xfce0a8,
  0xf8d878, 0xd8f878, 0xb8f8b8, 0xb8f8d8, 0x9cfcf0, 0xc4c4c4,
};

const Rules *
rules_find (const gchar *name)
{
  const Rules *rules = all_rules;

  while (! g_str_equal (rules->name, name))
    rules++;

  return rules;
}

static guint32
get_screen_color (guint32 code)
{
  guint32 r = code & 31, g = code >> 5 & 31, b = code >> 10;

  return (13 * r + 2 * g + b) >> 1 << 16 | 2 * (3 * g + b) << 8 |
         (3 * r + 2 * g + 11 * b) >> 1;
}

guint32
rules_pick_color (const Rules *rules, GRand *rand)
{
  guint32 top = (1 << rules->bits) - 1;
  guint32 rgb = 0;

  if (g_str_equal (rules->name, "nes"))
    return nes[g_rand_int_range (rand, 0, G_N_ELEMENTS (nes))];

  if (g_str_equal (rules->name, "gb-studio-color"))
    return get_screen_color (g_rand_int_range (rand, 0, 1 << 15));

  g_assert_cmpint (rules->bits, >, 0);
  for (gint i = 0; i < 3; i++)
    rgb = rgb << 8 | (2 * 255 * (g_rand_int (rand) & top) + top) / (2 * top);

  return rgb;
}

static gboolean
has_color (const Rules *rules, guint32 rgb)
{
  static const guint32 shown[] = { 0, 52, 87, 116, 144, 172, 206, 255 };

  gboolean found = FALSE;
  guint32  top = (1 << rules->bits) - 1;

  if (g_str_equal (rules->name, "nes"))
    for (gsize i = 0; i < G_N_ELEMENTS (nes); i++)
      found |= nes[i] == rgb;
  else if (g_str_equal (rules->name, "gb-studio-color"))
    for (guint32 code = 0; ! found && code < 1 << 15; code++)
      found = get_screen_color (code) == rgb;
  else
    found = TRUE;

  /* A level is its top bits, spread over the range or left as they are,
   * or what a Mega Drive shows for them. */
  for (gint shift = 0; rules->bits > 0 && shift < 24; shift += 8)
    {
      guint32 value = rgb >> shift & 255;
      guint32 level = value >> (8 - rules->bits);

      found &= value <= (255 * level + top - 1) / top ||
               (g_str_equal (rules->name, "mega-drive") &&
                value == shown[level]);
    }

  return found;
}

static gboolean
is_spectrum_pair (guint32 a, guint32 b)
{
  guint32 level = (a | b) & 0x080808 ? 0xff : 0xd7;

  return a == (a & 0x010101) * level && b == (b & 0x010101) * level;
}

static gint
get_index (const Screen *screen, gint x, gint y)
{
  return screen->indices[y * screen->width + x];
}

gint
screen_count_tiles (const Screen *screen, const Rules *rules)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal,
                                                       g_free, NULL);

  for (gint top = 0; top < screen->height; top += 8)
    for (gint left = 0; left < screen->width; left += 8)
      {
        gchar    text[65] = "";
        gboolean is_new = TRUE;

        for (gint turn = rules->flips ? 3 : 0; turn >= 0; turn--)
          {
            for (gint i = 0; i < 64; i++)
              text[i] =
                  (gchar) ('a' +
                           get_index (screen,
                                      left + (turn % 2 ? 7 - i % 8 : i % 8),
                                      top + (turn / 2 ? 7 - i / 8 : i / 8)) %
                               rules->size);

            is_new &= ! g_hash_table_contains (seen, text);
          }

        if (is_new)
          g_hash_table_add (seen, g_strdup (text));
      }

  return (gint) g_hash_table_size (seen);
}

const gchar *
screen_find_fault (const Screen *screen, const Rules *rules)
{
  const guint32 *entries = screen->entries;

  if (screen->n_entries != rules->n_palettes * rules->size)
    return "the number of entries";

  for (gint i = 0; i < screen->n_entries; i++)
    {
      if (! has_color (rules, entries[i]))
        return "a colour";

      if (rules->shared && i % rules->size == 0 && entries[i] != entries[0])
        return "the shared colour";

      if (g_str_equal (rules->name, "zx-spectrum") &&
          ! is_spectrum_pair (entries[i], entries[i ^ 1]))
        return "a pair";
    }

  for (gint y = 0; y < screen->height; y++)
    for (gint x = 0; x < screen->width; x++)
      if (get_index (screen, x, y) >= screen->n_entries ||
          get_index (screen, x, y) / rules->size !=
              get_index (screen, x - x % rules->area, y - y % rules->area) /
                  rules->size)
        return "an area's sub-palette";

  if (rules->tiles > 0 && screen_count_tiles (screen, rules) > rules->tiles)
    return "the number of tiles";

  return NULL;
}
