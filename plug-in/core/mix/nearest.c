/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* `color` mapping with no dither: a fast search for the nearest colour in
 * CIELAB, with the result of a full one.
 *
 * The RGB cube is cut into small ones, each filled when first needed. A cube
 * lists the colours whose Voronoi region may reach into it, and remembers the
 * answer for each 8-bit colour that it has been asked. All of it is safe from
 * any thread.
 */

#include <math.h>

#include "core/mapper.h"
#include "core/mix/gamut.h"

/* Pixels that are worked on at a time, on the stack. */
#define BATCH 256

/* Of the CPU's cache. */
#define WORDS_IN_A_LINE 16

#define N_CORNERS 8

#define NOT_ASKED G_MAXUINT16

/* Four colours that may be nearest. The last one fills up the last of these. */
typedef struct
{
  DappleVector lightness, a, b;
  guint16      colors[4]; /* numbers in the gamut, lowest first */
} Rivals;

typedef struct
{
  guint16 answers[DAPPLE_CUBE_SIDE * DAPPLE_CUBE_SIDE * DAPPLE_CUBE_SIDE];
  gint    n_colors;
  Rivals  rivals[];
} Cube;

typedef struct
{
  DappleMapper mapper;
  gfloat       cut;
  guint32      words[DAPPLE_MAX_COLORS]; /* by entry */
  DappleGamut  gamut;

  /* If so, the cubes with just one colour are one cube for each such colour,
   * with its palette entry as every answer. That keeps them in the cache.
   */
  gboolean shares;

  /* Stands in for each cube that is still to fill. It has no colours and no
   * answers. */
  Cube *blank;

  Cube *cubes[DAPPLE_N_CUBES];
  Cube *shared[DAPPLE_MAX_COLORS];
} Nearest;

/* As dapple_gamut_find_nearest(), for a colour in @cube. */
static inline gint
find_in_cube (const Cube *cube, DappleVector lab)
{
  DappleSearch search = DAPPLE_SEARCH_INIT;
  gfloat       least;
  gint         best;

  for (gint i = 0; 4 * i < cube->n_colors; i++)
    {
      DappleVector lightness = cube->rivals[i].lightness - lab[0];
      DappleVector a = cube->rivals[i].a - lab[1];
      DappleVector b = cube->rivals[i].b - lab[2];

      dapple_search_add (&search, i, lightness * lightness + a * a + b * b);
    }

  best = dapple_search_finish (&search, &least);

  return cube->rivals[best >> 2].colors[best & 3];
}

/* Puts the low @bits of the three bytes of @word side by side. */
static inline guint32
squeeze (guint32 word, gint bits)
{
  guint32 mask = (1u << bits) - 1;

  return (word & mask) | (word >> (8 - bits) & mask << bits) |
         (word >> 2 * (8 - bits) & mask << 2 * bits);
}

/* The cube of the colour @word, and of anything less than a level above it. */
static inline guint32
get_number (guint32 word)
{
  return squeeze (word >> DAPPLE_CUBE_BITS, 8 - DAPPLE_CUBE_BITS);
}

/* Where in its cube the colour's answer is. Read and write that atomically. */
static inline guint32
get_place (guint32 word)
{
  return squeeze (word, DAPPLE_CUBE_BITS);
}

/* It may be the blank one. */
static inline Cube *
peek_cube (Nearest *nearest, guint32 number)
{
  return __atomic_load_n (&nearest->cubes[number], __ATOMIC_ACQUIRE);
}

static Cube *
cube_new (const DappleGamut *gamut,
          const guint16     *colors,
          gint               n_colors,
          guint16            answer)
{
  gint  n_quads = (n_colors + 3) / 4;
  Cube *cube = g_malloc (sizeof (Cube) + n_quads * sizeof (Rivals));

  for (gsize i = 0; i < G_N_ELEMENTS (cube->answers); i++)
    cube->answers[i] = answer;
  cube->n_colors = n_colors;

  for (gint i = 0; i < 4 * n_quads; i++)
    {
      Rivals *rivals = &cube->rivals[i / 4];
      guint16 color = colors[MIN (i, n_colors - 1)];

      rivals->lightness[i % 4] = gamut->lab[color][0];
      rivals->a[i % 4] = gamut->lab[color][1];
      rivals->b[i % 4] = gamut->lab[color][2];
      rivals->colors[i % 4] = color;
    }

  return cube;
}

static gfloat
get_side (guint32 level, gint is_upper)
{
  gsize side = level % 256 / DAPPLE_CUBE_SIDE + is_upper;

  return dapple_srgb_levels[side * DAPPLE_CUBE_SIDE];
}

/* Whether the plane half way between two colours leaves the whole cube on
 * @best's side. */
static gboolean
beats (DappleVector best, DappleVector other, const DappleVector *corners)
{
  DappleVector way = best - other;
  DappleVector middle = (best + other) / 2;
  gfloat       least = G_MAXFLOAT;

  for (gint i = 0; i < N_CORNERS; i++)
    least = MIN (least, dapple_vector_dot (corners[i] - middle, way));

  return least > DAPPLE_CUBE_BULGE * sqrtf (dapple_vector_dot (way, way));
}

/* Returns how many @colors may be nearest somewhere in the cube of @word. */
static gint
list_colors (const DappleGamut *gamut, guint32 word, guint16 *colors)
{
  DappleVector corners[N_CORNERS], centre = { 0 }, best;
  gfloat       radius2 = 0, reach;
  gint         n_colors = 0;

  for (gint i = 0; i < N_CORNERS; i++)
    {
      corners[i] = dapple_linear_to_lab (
          (DappleVector) { get_side (word, i & 1),
                           get_side (word >> 8, i >> 1 & 1),
                           get_side (word >> 16, i >> 2) },
          NULL);
      centre += corners[i] / N_CORNERS;
    }

  for (gint i = 0; i < N_CORNERS; i++)
    radius2 = MAX (radius2, dapple_vector_distance2 (corners[i], centre));

  /* The triangle inequality rules most colours out, four at a time. */
  best = gamut->lab[dapple_gamut_find_nearest (gamut, centre)];
  reach = sqrtf (dapple_vector_distance2 (best, centre)) +
          2 * (sqrtf (radius2) + DAPPLE_CUBE_BULGE);

  for (gint quad = 0; quad < gamut->n_quads; quad++)
    {
      DappleLanes is_near = dapple_quad_distance2 (&gamut->quads[quad],
                                                   centre) <= reach * reach;

      if (is_near[0] | is_near[1] | is_near[2] | is_near[3])
        for (gint i = 4 * quad; i < MIN (4 * quad + 4, gamut->n_colors); i++)
          if (is_near[i % 4] && ! beats (best, gamut->lab[i], corners))
            colors[n_colors++] = (guint16) i;
    }

  return n_colors;
}

/* Returns the cube at @slot, which another thread may have put there meanwhile.
 */
static Cube *
publish (const Nearest *nearest, Cube **slot, Cube *cube)
{
  if (! g_atomic_pointer_compare_and_exchange (slot, nearest->blank, cube))
    g_free (cube);

  return g_atomic_pointer_get (slot);
}

static G_NO_INLINE Cube *
fill_cube (Nearest *nearest, guint32 word)
{
  const DappleGamut *gamut = &nearest->gamut;
  Cube             **slot = &nearest->cubes[get_number (word)];
  guint16            colors[DAPPLE_MAX_COLORS];
  gint               n_colors = list_colors (gamut, word, colors);
  Cube              *cube;

  if (n_colors != 1 || ! nearest->shares)
    return publish (nearest, slot,
                    cube_new (gamut, colors, n_colors, NOT_ASKED));

  cube = g_atomic_pointer_get (&nearest->shared[colors[0]]);
  if (cube == nearest->blank)
    cube = publish (nearest, &nearest->shared[colors[0]],
                    cube_new (gamut, colors, 1, gamut->entries[colors[0]]));

  g_atomic_pointer_set (slot, cube);

  return cube;
}

static inline Cube *
get_cube (Nearest *nearest, guint32 word)
{
  Cube *cube = peek_cube (nearest, get_number (word));

  return G_LIKELY (cube != nearest->blank) ? cube : fill_cube (nearest, word);
}

/* A low threshold lets a lighter colour take the pixel before it is half way
 * there, and a high one a darker colour. The one it has gone farthest to wins.
 */
static gint
move_cut (const Nearest *nearest, DappleVector lab, gint from)
{
  const DappleVector *labs = nearest->gamut.lab;
  gfloat              lightening = 0.5f - nearest->cut;
  gfloat              farthest = MIN (nearest->cut, 1 - nearest->cut);
  gint                best = from;

  for (gint i = 0; i < nearest->gamut.n_colors; i++)
    {
      DappleVector way = labs[i] - labs[from];
      gfloat       gone = dapple_vector_dot (lab - labs[from], way);
      gfloat       length = dapple_vector_dot (way, way);

      /* Only neighbours count: those that the pixel could be a mix with. */
      if (way[0] * lightening > 0 && gone > farthest * length &&
          2 * gone * gone > length * dapple_vector_distance2 (lab, labs[from]))
        {
          farthest = gone / length;
          best = i;
        }
    }

  return best;
}

/* The pixels of a batch that have no answer ready. */
typedef struct
{
  gint         count;
  guint8       places[BATCH];
  Cube        *cubes[BATCH];
  DappleVector colors[BATCH]; /* in linear light */
} Open;

/* In stages, so that the CPU can work on several at once. */
static void
search (const Nearest *nearest, Open *open, guint16 *indices)
{
  for (gint i = 0; i < open->count; i++)
    {
      __builtin_prefetch (&open->cubes[i]->n_colors);
      __builtin_prefetch (open->cubes[i]->rivals[0].colors);
      open->colors[i] = dapple_linear_to_lab (open->colors[i], NULL);
    }

  for (gint i = 0; i < open->count; i++)
    {
      gint color = find_in_cube (open->cubes[i], open->colors[i]);

      if (nearest->cut != 0.5f)
        color = move_cut (nearest, open->colors[i], color);

      indices[open->places[i]] = nearest->gamut.entries[color];
    }
}

/* Fills the @indices of 8-bit colours from the cubes' answers. Many of those
 * are far off in memory, so no branch waits for one.
 */
static void
recall (Nearest *nearest, const DappleWord *words, gint count, guint16 *indices)
{
  const gfloat  *levels = dapple_srgb_levels;
  guint32        numbers[BATCH], places[BATCH];
  const guint16 *answers[BATCH];
  Open           open;
  gsize          n_open = 0;

  for (gint i = 0; i < count; i++)
    {
      numbers[i] = get_number (GUINT32_FROM_LE (words[i]));
      places[i] = get_place (GUINT32_FROM_LE (words[i]));
    }

#pragma GCC unroll 8
  for (gint i = 0; i < count; i++)
    {
      answers[i] = &peek_cube (nearest, numbers[i])->answers[places[i]];
      __builtin_prefetch (answers[i]);
    }

#pragma GCC unroll 8
  for (gint i = 0; i < count; i++)
    {
      guint32 index = __atomic_load_n (answers[i], __ATOMIC_RELAXED);

      indices[i] = (guint16) index;
      open.places[n_open] = (guint8) i;
      n_open += (index + 1) / (NOT_ASKED + 1);
    }

  for (gsize i = 0; i < n_open; i++)
    {
      /* NOLINTNEXTLINE(*.ArraySubscript): a pixel adds at most 1 to n_open. */
      guint32 word = GUINT32_FROM_LE (words[open.places[i]]);

      open.cubes[i] = get_cube (nearest, word);
      open.colors[i] = (DappleVector) { levels[word & 255],
                                        levels[word >> 8 & 255],
                                        levels[word >> 16 & 255] };
    }

  open.count = (gint) n_open;
  search (nearest, &open, indices);

  for (gsize i = 0; i < n_open; i++)
    __atomic_store_n (&open.cubes[i]->answers[places[open.places[i]]],
                      indices[open.places[i]], __ATOMIC_RELAXED);
}

static void
map_batch (Nearest           *nearest,
           const DapplePixel *pixels,
           gint               count,
           guint16           *indices)
{
  guint32 words[BATCH];
  guint16 rest = 0;
  Open    open;
  gint    n_open = 0;

  for (gint i = 0; i < count; i++)
    {
      guint16 r = pixels[i].r / DAPPLE_LEVEL;
      guint16 g = pixels[i].g / DAPPLE_LEVEL;
      guint16 b = pixels[i].b / DAPPLE_LEVEL;

      words[i] = GUINT32_TO_LE (r | (guint32) g << 8 | (guint32) b << 16);
      rest |= pixels[i].r + pixels[i].g + pixels[i].b -
              (r + g + b) * DAPPLE_LEVEL;
    }

  if (rest == 0)
    {
      recall (nearest, words, count, indices);
      return;
    }

  /* Between the 8-bit levels, only a shared cube has the answer ready. */
  for (gint i = 0; i < count; i++)
    {
      Cube *cube = get_cube (nearest, GUINT32_FROM_LE (words[i]));

      indices[i] = nearest->gamut.entries[cube->rivals[0].colors[0]];
      open.places[n_open] = (guint8) i;
      open.cubes[n_open] = cube;
      n_open += cube->n_colors > 1 || ! nearest->shares;
    }

  for (gint i = 0; i < n_open; i++)
    open.colors[i] = dapple_pixel_to_linear (pixels[open.places[i]]);

  open.count = n_open;
  search (nearest, &open, indices);
}

static void
nearest_map (DappleMapper             *mapper,
             const DapplePixel        *pixels,
             const guint16 *thresholds G_GNUC_UNUSED,
             gint                      count,
             guint16                  *indices)
{
  for (gint done = 0; done < count; done += BATCH)
    map_batch ((Nearest *) mapper, pixels + done, MIN (BATCH, count - done),
               indices + done);
}

static void
nearest_map_rgba8 (DappleMapper *mapper,
                   gint x        G_GNUC_UNUSED,
                   gint y        G_GNUC_UNUSED,
                   const guint8 *source,
                   gint          count,
                   guint8       *dest)
{
  Nearest *nearest = (Nearest *) mapper;
  guint16  indices[BATCH];

  for (gint done = 0; done < count; done += BATCH)
    {
      const DappleWord *from = (const DappleWord *) source + done;
      DappleWord       *to = (DappleWord *) dest + done;
      gint              length = MIN (BATCH, count - done);

      /* The next batch comes from memory while this one is worked on. */
      for (gint i = length; i < 2 * length; i += WORDS_IN_A_LINE)
        __builtin_prefetch (from + i);

      recall (nearest, from, length, indices);

#pragma GCC unroll 8
      for (gint i = 0; i < length; i++)
        to[i] = GUINT32_TO_LE (nearest->words[indices[i]]) |
                (from[i] & GUINT32_TO_LE (DAPPLE_WORD_ALPHA));
    }
}

static void
nearest_free (DappleMapper *mapper)
{
  Nearest *nearest = (Nearest *) mapper;

  for (gint i = 0; i < DAPPLE_N_CUBES; i++)
    if (nearest->cubes[i] != nearest->blank &&
        (nearest->cubes[i]->n_colors > 1 || ! nearest->shares))
      g_free (nearest->cubes[i]);
  for (gint i = 0; i < nearest->gamut.n_colors; i++)
    if (nearest->shared[i] != nearest->blank)
      g_free (nearest->shared[i]);

  g_free (nearest->blank);
  g_free (nearest);
}

DappleMapper *
dapple_nearest_new (const DappleMapperInput *input)
{
  Nearest *nearest = g_new0 (Nearest, 1);

  nearest->mapper = (DappleMapper) { .map = nearest_map, .free = nearest_free };
  nearest->cut = (gfloat) dapple_mapper_get_cut (input->settings);
  nearest->shares = nearest->cut == 0.5f;
  dapple_gamut_init (&nearest->gamut, input->palette);
  nearest->blank = cube_new (&nearest->gamut, NULL, 0, NOT_ASKED);

  for (gint i = 0; i < DAPPLE_N_CUBES; i++)
    nearest->cubes[i] = nearest->blank;
  for (gint i = 0; i < nearest->gamut.n_colors; i++)
    nearest->shared[i] = nearest->blank;

  for (gint i = 0; i < input->palette->n_colors; i++)
    nearest->words[i] = dapple_color_to_word (input->palette->colors[i]);

  /* A palette colour is its own nearest, so only a swap needs looking for. */
  if (! dapple_exact_has_swaps (input->exact, input->palette))
    nearest->mapper.map_rgba8 = nearest_map_rgba8;

  return &nearest->mapper;
}
