/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/names.h"

#include "core/sprite/shade.h"

#define N_NAMES    15
#define N_EXAMPLES 16

/* Lightness has less to do with a name than the tint has. */
#define SCALE ((DappleVector) { 0.3f, 1, 1, 0 })

/* Model-labelled. A name's costs are those of drawing it with each name in
 * turn, from 0 to 9. Zeros are no examples.
 */
static const struct
{
  const gchar *costs;
  guint32      examples[N_EXAMPLES];
} names[N_NAMES] = {
  /* grey */
  { "007774446534664",
    { 0x010101, 0x202020, 0x404040, 0x606060, 0x888888, 0xb0b0b0, 0xd8d8d8,
      0xffffff, 0x5a5650, 0x8c857a, 0xb8b0a2, 0xf0e8dc, 0x748070, 0xa0ac9c,
      0x847860, 0xa89c84 } },
  /* slate */
  { "108997876213787",
    { 0x1c2030, 0x2c3448, 0x404c64, 0x586880, 0x7080a0, 0x909cb4, 0xa8b4c4,
      0xc4ccdc, 0x485460, 0x788894, 0xe0e6f0, 0x848098 } },
  /* red */
  { "890587599994398",
    { 0x500c10, 0x801418, 0xa82030, 0xc01810, 0xff0000, 0xff0848, 0xe03c40,
      0xe8503c, 0xc84850, 0xa03840, 0xff5858, 0x782830, 0xfc4c1c } },
  /* orange */
  { "897027589999686",
    { 0xff5c10, 0xf87820, 0xff9000, 0xffa420, 0xe06c18, 0xd88028, 0xf08050,
      0xff9840, 0xe89820, 0xf06428, 0xd87440, 0xffb040, 0xf0a050 } },
  /* yellow */
  { "799208589999854",
    { 0xffff00, 0xffe020, 0xffc820, 0xe8c020, 0xd8c800, 0xffe860, 0xffd468,
      0xfff8a0, 0xdcd460, 0xc8a820, 0xf0f040, 0xb89428, 0xc8b454, 0xdcdc00,
      0xb8b800 } },
  /* tan */
  { "577450469998483",
    { 0xffd0a8, 0xe8b894, 0xe0a470, 0xc89068, 0xe8d4a8, 0xc0a078, 0xd0a898,
      0xffe4c0, 0xac9070, 0xc08468, 0xf8c088, 0xc8b088 } },
  /* brown */
  { "464674079994693",
    { 0x281a10, 0x3c2c20, 0x543c2c, 0x683830, 0x6c5440, 0x804c20, 0x8c5840,
      0xa85434, 0xa06c38, 0x886848, 0xb06c50, 0x482820 } },
  /* olive */
  { "489854600189935",
    { 0x282810, 0x3c3c20, 0x504c24, 0x606830, 0x788038, 0x788400, 0x90944c,
      0x585c40, 0x787858, 0xa0ac68, 0x383c28, 0x888c28 } },
  /* green */
  { "789968920389916",
    { 0x102c14, 0x245838, 0x48682c, 0x008848, 0x408c40, 0x00e030, 0x68c048,
      0xa0e860, 0x90d038, 0x70a020, 0xa8d8a0, 0x609060 } },
  /* cyan */
  { "729999984018979",
    { 0x14383c, 0x207078, 0x10a0a0, 0x30e8f0, 0x70c4cc, 0xa0f0f0, 0x6ca0a8,
      0xa4ccd4, 0xc8ecf0, 0x30e0b8, 0x406868, 0x88b4c0 } },
  /* blue */
  { "739999999205999",
    { 0x141c58, 0x184c88, 0x0000ff, 0x3858c8, 0x1098e0, 0x38acff, 0x6890e8,
      0x90c8ff, 0xb8d8f8, 0x5880b0, 0x383c90, 0x88acd0, 0x1c2854 } },
  /* purple */
  { "768999899950499",
    { 0x301038, 0x5c0890, 0x602860, 0x7c2858, 0x784090, 0x6040b0, 0x9830e0,
      0xa060b0, 0xb088f0, 0xc010d0, 0x8870a0, 0xd8b0f0 } },
  /* pink */
  { "563683799993098",
    { 0xff78a8, 0xf87880, 0xffb0c0, 0xd878b8, 0xb85088, 0xff40a0, 0xf05080,
      0xffd0dc, 0xe09898, 0xc07888, 0xff80e0, 0xffa8a0, 0xff40f0 } },
  /* lime */
  { "799768800899904",
    { 0xc8d820, 0xb0c010, 0xd0e040, 0x98ac18, 0xc8e070, 0xd0f020, 0xb4cc50 } },
  /* ochre */
  { "688621239999860",
    { 0x6c6038, 0x8c804c, 0xa49c60, 0xbcb478, 0x8c7030, 0x988010, 0xa8a400,
      0x787018, 0xa48c38 } },
};

/* In arrays by name, of which the compiler makes vector code. */
typedef struct
{
  gfloat      places[N_EXAMPLES][3][DAPPLE_N_NAMES];
  DappleNames costs[N_NAMES];
} Table;

static const Table *
get_table (void)
{
  static Table table;
  static gsize is_made;

  if (! g_once_init_enter (&is_made))
    return &table;

  for (gint name = 0; name < DAPPLE_N_NAMES; name++)
    for (gint i = 0; i < N_EXAMPLES; i++)
      {
        DappleVector place = name < N_NAMES && names[name].examples[i] ?
                                 dapple_color_to_shade (dapple_color_unpack (
                                     names[name].examples[i])) :
                                 (DappleVector) { 1e4f };

        for (gint lane = 0; lane < 3; lane++)
          table.places[i][lane][name] = (place * SCALE)[lane];
      }

  for (gint name = 0; name < N_NAMES; name++)
    for (gint paint = 0; paint < N_NAMES; paint++)
      table.costs[name].of[paint] =
          (gfloat) g_ascii_digit_value (names[name].costs[paint]) / 9;

  g_once_init_leave (&is_made, TRUE);

  return &table;
}

/* Inverse distance weighting, by each name's nearest example. */
DappleNames
dapple_names_from_lab (DappleVector lab)
{
  const Table *table = get_table ();
  DappleVector place = dapple_lab_to_shade (lab) * SCALE;
  DappleNames  shares;
  gfloat       total = 0;

  for (gint name = 0; name < DAPPLE_N_NAMES; name++)
    {
      gfloat least = G_MAXFLOAT;

      for (gint i = 0; i < N_EXAMPLES; i++)
        {
          gfloat l = table->places[i][0][name] - place[0],
                 a = table->places[i][1][name] - place[1],
                 b = table->places[i][2][name] - place[2];

          least = MIN (least, l * l + a * a + b * b);
        }

      least += 3;
      shares.of[name] = 1 / (least * least * least);
    }

  for (gint name = 0; name < N_NAMES; name++)
    total += shares.of[name];
  for (gint name = 0; name < DAPPLE_N_NAMES; name++)
    shares.of[name] /= total;

  return shares;
}

DappleNames
dapple_names_get_costs (const DappleNames *shares)
{
  const Table *table = get_table ();
  DappleNames  costs = { 0 };

  for (gint name = 0; name < N_NAMES; name++)
    for (gint paint = 0; paint < DAPPLE_N_NAMES; paint++)
      costs.of[paint] += shares->of[name] * table->costs[name].of[paint];

  return costs;
}
