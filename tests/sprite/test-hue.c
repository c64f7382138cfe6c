/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A colour keeps its name where the palette has one of that name. */

#include "figures.h"

#define DAWNBRINGER_32                                                         \
  "000000 222034 45283c 663931 8f563b df7126 d9a066 eec39a fbf236 99e550 6abe30 37946e 4b692f 524b24 323c39 3f3f74 306082 5b6ee1 639bff 5fcde4 cbdbfc ffffff 9badb7 847e87 696a6a 595652 76428a ac3232 d95763 d77bba 8f974a 8a6f30"
#define SWEETIE_16                                                             \
  "1a1c2c 5d275d b13e53 ef7d57 ffcd75 a7f070 38b764 257179 29366f 3b5dc9 41a6f6 73eff7 f4f4f4 94b0c2 566c86 333c57"

static const struct
{
  const gchar *name, *palette;
  guint32      color;
  const gchar *right, *wrong;
} cases[] = {
  { "orange-fox", PICO_8, 0xff6011, "ffa300", "ff004d" },
  { "red-cap", PICO_8, 0xd84038, "ff004d", "5f574f" },
  { "purple-penguin", PICO_8, 0x6a0799, "7e2553 83769c", "ff004d ff77a8" },
  { "purple-grapes", SWEETIE_16, 0x8040a8, "5d275d", "b13e53 ef7d57" },
  { "yellow-beak", SWEETIE_16, 0xf6d820, "ffcd75", "a7f070 38b764" },
  { "yellow-ball", ENDESGA_32, 0xe8e800, "fee761 feae34", "63c74d 3e8948" },
  { "ochre-horn", ENDESGA_32, 0xa39a5f, "b86f50 c28569 e4a672 ead4aa",
    "63c74d 3e8948 265c42" },
  { "pale-snow", ENDESGA_32, 0xbad6e3, "c0cbdc 8b9bb4", "2ce8f5" },
  { "lettuce", ENDESGA_32, 0xb8d820, "63c74d 3e8948", "fee761 feae34" },
  { "pale-blue-owl", PICO_8, 0xaed4e3, "29adff", "ffccaa" },
  { "brown-earth", ENDESGA_32, 0x554030, "3e2731 733e39 b86f50",
    "262b44 3a4466 193c3e" },
  { "brown-molehill", DAWNBRINGER_32, 0x554030, "45283c 663931 8f563b",
    "524b24 8a6f30 4b692f" },
};

static gint
count_colors (const Picture *picture, const gchar *colors)
{
  DapplePalette list;
  gint          count = 0;

  g_assert_true (dapple_palette_parse_hex (&list, colors, NULL));

  for (gint y = 0; y < picture->rect.height; y++)
    for (gint x = 0; x < picture->rect.width; x++)
      count += dapple_palette_find (&list, dapple_color_unpack (picture_get (
                                               picture, x, y))) >= 0;

  return count;
}

static void
test_name_is_kept (gconstpointer data)
{
  gsize                  i = GPOINTER_TO_SIZE (data);
  g_autoptr (DapplePlan) plan = plan_new (cases[i].palette, "mapping=sprite");
  g_auto (Picture)       slope = picture_new_flat (0, 40, 40);
  g_auto (Picture)       result = { 0 };

  /* From three quarters of its levels up to all of them. */
  for (gint y = 0; y < 40; y++)
    for (gint x = 0; x < 40; x++)
      {
        DappleColor color = dapple_color_unpack (cases[i].color);
        gint        light = 240 + x + y;

        picture_set (&slope, x, y,
                     dapple_color_pack ((DappleColor) {
                         color.r * light / 320, color.g * light / 320,
                         color.b * light / 320 }));
      }

  result = dither_sprite (plan, &slope);

  g_assert_cmpint (count_colors (&result, cases[i].right), >, 40 * 40 / 3);
  g_assert_cmpint (count_colors (&result, cases[i].wrong), <, 40 * 40 / 10);
}

static void
test_a_berry_differs_from_its_cake (void)
{
  g_autoptr (DapplePlan) plan = plan_new (PICO_8, "mapping=sprite");
  g_auto (Picture)       plate = picture_new_flat (0, 72, 48);
  g_auto (Picture)       result = { 0 };

  memset (plate.data, 0, (gsize) 72 * 48 * 4);
  for (gint y = 0; y < 48; y++)
    for (gint x = 0; x < 72; x++)
      if (x < 48 || (x >= 52 && y < 20))
        picture_set (&plate, x, y,
                     (x < 48 ? 0xee9628 : 0xea541e) +
                         0x010101 * ((x % 52 + y) / 8));
  result = dither_sprite (plan, &plate);

  g_assert_cmpint (count_colors (&result, "ffa300"), ==, (gint64) 48 * 48);
  g_assert_cmpint (count_colors (&result, "ff004d"), ==, (gint64) 20 * 20);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree gchar *path = g_strconcat ("/hue/", cases[i].name, NULL);

      g_test_add_data_func (path, GSIZE_TO_POINTER (i), test_name_is_kept);
    }

  g_test_add_func ("/hue/a-berry-differs-from-its-cake",
                   test_a_berry_differs_from_its_cake);

  return g_test_run ();
}
