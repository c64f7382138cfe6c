/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/legal.h"

#include <math.h>

#include "core/tiles/machine.h"

/* Up to this depth, the colours are few enough to list. */
#define MAX_LISTED_DEPTH 3

/* Each of three channels goes down, stays or goes up. */
#define N_WAYS 27

/* In CIELAB: how far a spelling may be from its colour, and from another
 * spelling of the same.
 */
#define MAX_MISSPELLING 25.0f
#define SAME_COLOR      6.0f

/* What a Mega Drive's three bits show, and what paint programs make of them. */
static const guint8 ladders[][8] = {
  { 0, 52, 87, 116, 144, 172, 206, 255 },
  { 0, 34, 68, 102, 136, 170, 204, 238 },
  { 0, 36, 72, 108, 144, 180, 216, 252 },
};

/* A colour as the machine stores it, with channels from 0 to @top. */
typedef struct
{
  gint     channels[3];
  gint     top;
  gboolean is_screen;
} Code;

static guint8
spell_level (gint level, gint top)
{
  return (guint8) ((level * 255 + top / 2) / top);
}

/* The screen's mixing is the one that GB Studio undoes when it imports. */
static DappleColor
code_to_color (const Code *code)
{
  gint r = code->channels[0], g = code->channels[1], b = code->channels[2];
  gint top = code->top;

  if (! code->is_screen)
    return (DappleColor) { spell_level (r, top), spell_level (g, top),
                           spell_level (b, top) };

  return (DappleColor) { (guint8) ((13 * r + 2 * g + b) * 31 / (2 * top)),
                         (guint8) ((3 * g + b) * 62 / top),
                         (guint8) ((3 * r + 2 * g + 11 * b) * 31 / (2 * top)) };
}

static Code
color_to_code (const DappleLegalColors *legal, DappleColor color, gint depth)
{
  Code   code = { .top = (1 << depth) - 1,
                  .is_screen = legal->source == DAPPLE_COLORS_SCREEN };
  gfloat r = color.r, g = color.g, b = color.b;
  gfloat shares[3] = { r / 255, g / 255, b / 255 };

  if (code.is_screen)
    {
      /* The inverse of the mixing, whose determinant is 400. */
      shares[0] = (62 * r - 10 * g - 2 * b) / (400 * 31);
      shares[1] = (6 * r + 70 * g - 26 * b) / (400 * 31);
      shares[2] = (-18 * r - 10 * g + 78 * b) / (400 * 31);
    }

  for (gint i = 0; i < 3; i++)
    code.channels[i] =
        (gint) (CLAMP (shares[i], 0, 1) * (gfloat) code.top + 0.5f);

  return code;
}

/* Moves @code to the best of those a @step round it that are not @taken, if
 * that is nearer to @lab than the @least so far.
 */
static void
step_towards (Code                *code,
              gint                 step,
              DappleVector         lab,
              const DapplePalette *taken,
              gfloat              *least)
{
  const Code from = *code;

  for (gint way = 0; way < N_WAYS; way++)
    {
      gint        moves[3] = { way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1 };
      Code        next = from;
      DappleColor color;
      gfloat      distance;

      for (gint i = 0; i < 3; i++)
        next.channels[i] = CLAMP (from.channels[i] + moves[i] * step, 0,
                                  from.top);
      color = code_to_color (&next);
      distance = dapple_vector_distance2 (dapple_color_to_lab (color), lab);

      if (distance < *least &&
          ! (taken && dapple_palette_find (taken, color) >= 0))
        {
          *least = distance;
          *code = next;
        }
    }
}

/* Steps in any direction for as long as that comes nearer. */
static DappleColor
climb (Code code, gint step, DappleVector lab)
{
  gfloat least = dapple_vector_distance2 (
      dapple_color_to_lab (code_to_color (&code)), lab);

  while (step > 0)
    {
      gfloat before = least;

      step_towards (&code, step, lab, NULL, &least);
      if (least == before)
        step /= 4;
    }

  return code_to_color (&code);
}

static DappleColor
spell_levels (const DappleLegalColors *legal, gint r, gint g, gint b)
{
  if (legal->is_uneven)
    return (DappleColor) { ladders[0][r], ladders[0][g], ladders[0][b] };

  return code_to_color (
      &(Code) { { r, g, b }, (1 << legal->depth) - 1, FALSE });
}

void
dapple_legal_set_list (DappleLegalColors *legal, const DapplePalette *colors)
{
  legal->list = *colors;
  dapple_palette_drop_repeats (&legal->list);
  for (gint i = 0; i < legal->list.n_colors; i++)
    legal->lab[i] = dapple_color_to_lab (legal->list.colors[i]);
}

void
dapple_legal_init (DappleLegalColors   *legal,
                   const DappleMachine *machine,
                   const DapplePalette *palette)
{
  DapplePalette all = { 0 };
  gint          depth = machine->depth;
  gint          top = (1 << depth) - 1;

  legal->source = machine->colors;
  legal->depth = depth;
  legal->is_uneven = machine->kind == DAPPLE_MACHINE_MEGA_DRIVE;

  if (machine->colors == DAPPLE_COLORS_NES)
    dapple_nes_get_palette (0, &all);
  else if (machine->colors == DAPPLE_COLORS_SPECTRUM)
    for (gint i = 0; i < 16; i++)
      all.colors[all.n_colors++] = dapple_spectrum_get_color (i);
  else if (depth == 0)
    all = *palette;
  else if (depth <= MAX_LISTED_DEPTH)
    for (gint i = 0; i < 1 << 3 * depth; i++)
      all.colors[all.n_colors++] = spell_levels (legal, i >> 2 * depth,
                                                 i >> depth & top, i & top);

  dapple_legal_set_list (legal, &all);
}

static gboolean
holds_level (guint8 value, gint depth)
{
  gint level = value >> (8 - depth);
  gint top = (1 << depth) - 1;
  gint shifted = level << (8 - depth);

  for (gsize i = 0; depth == 3 && i < G_N_ELEMENTS (ladders); i++)
    if (value == ladders[i][level])
      return TRUE;

  return value == spell_level (level, top) || value == level * 255 / top ||
         value == shifted ||
         value == (shifted | shifted >> depth | shifted >> 2 * depth);
}

gboolean
dapple_legal_holds (const DappleLegalColors *legal, DappleColor color)
{
  if (legal->source == DAPPLE_COLORS_SCREEN)
    {
      Code code = color_to_code (legal, color, legal->depth);

      return dapple_color_equal (code_to_color (&code), color);
    }

  if (legal->depth == 0)
    return dapple_palette_find (&legal->list, color) >= 0;

  return holds_level (color.r, legal->depth) &&
         holds_level (color.g, legal->depth) &&
         holds_level (color.b, legal->depth);
}

/* Gives each colour its nearest entry of @list, the surest first. Colours that
 * differ stay apart if another entry is near enough. Returns the sum of the
 * distances, and sets the @worst.
 */
static gfloat
match (const DapplePalette *colors,
       const DapplePalette *list,
       gint                *entries,
       gfloat              *worst)
{
  DappleVector labs[DAPPLE_MAX_COLORS], targets[DAPPLE_MAX_COLORS];
  gfloat       distances[DAPPLE_MAX_COLORS], sum = 0;
  gint         owners[DAPPLE_MAX_COLORS];

  for (gint n = 0; n < list->n_colors; n++)
    {
      targets[n] = dapple_color_to_lab (list->colors[n]);
      owners[n] = -1;
    }

  for (gint i = 0; i < colors->n_colors; i++)
    {
      labs[i] = dapple_color_to_lab (colors->colors[i]);
      distances[i] = G_MAXFLOAT;
      for (gint n = 0; n < list->n_colors; n++)
        distances[i] = MIN (distances[i],
                            dapple_vector_distance2 (labs[i], targets[n]));
    }

  for (gint done = 0; done < colors->n_colors; done++)
    {
      gint   i = 0;
      gfloat least = G_MAXFLOAT;

      for (gint other = 1; other < colors->n_colors; other++)
        i = distances[other] < distances[i] ? other : i;

      *worst = sqrtf (distances[i]);
      distances[i] = G_MAXFLOAT;

      for (gint n = 0; n < list->n_colors; n++)
        {
          gint   owner = owners[dapple_palette_find (list, list->colors[n])];
          gfloat cost = sqrtf (dapple_vector_distance2 (labs[i], targets[n]));

          if (owner >= 0 && dapple_vector_distance2 (labs[i], labs[owner]) >
                                SAME_COLOR * SAME_COLOR)
            cost += MAX_MISSPELLING;

          if (cost < least)
            {
              least = cost;
              entries[i] = n;
            }
        }

      owners[entries[i]] = i;
      sum += least;
    }

  return sum;
}

/* Another emulator's palette must fit clearly better than Dapple's own. */
static gboolean
respell_by_list (const DappleLegalColors *legal, DapplePalette *colors)
{
  gboolean      is_nes = legal->source == DAPPLE_COLORS_NES;
  DapplePalette list = legal->list;
  gint          best[DAPPLE_MAX_COLORS] = { 0 };
  gfloat        least = G_MAXFLOAT, worst = 0;

  for (gint i = is_nes ? DAPPLE_N_NES_SPELLINGS : 1; i-- > 0;)
    {
      gint   entries[DAPPLE_MAX_COLORS] = { 0 };
      gfloat furthest = 0, cost;

      if (is_nes)
        dapple_nes_get_palette (i, &list);

      cost = match (colors, &list, entries, &furthest) * (i > 0 ? 1.3f : 1);
      if (cost <= least)
        {
          least = cost;
          worst = furthest;
          memcpy (best, entries, sizeof best);
        }
    }

  for (gint i = 0; i < colors->n_colors; i++)
    colors->colors[i] = list.colors[best[i]];

  /* No list of the NES's colours is the true one. */
  return is_nes || worst <= MAX_MISSPELLING;
}

gboolean
dapple_legal_respell (const DappleLegalColors *legal, DapplePalette *colors)
{
  gint shift = 8 - legal->depth;

  if (legal->depth == 0)
    return respell_by_list (legal, colors);

  for (gint i = 0; i < colors->n_colors; i++)
    {
      DappleColor color = colors->colors[i];

      if (dapple_legal_holds (legal, color))
        continue;

      /* Converters take the top bits, and GB Studio the nearest colour. */
      colors->colors[i] = legal->source == DAPPLE_COLORS_SCREEN ?
                              dapple_legal_step_aside (legal, color, colors) :
                              spell_levels (legal, color.r >> shift,
                                            color.g >> shift, color.b >> shift);
    }

  return TRUE;
}

DappleColor
dapple_legal_find (const DappleLegalColors *legal, DappleColor color)
{
  DappleVector lab = dapple_color_to_lab (color);
  gfloat       least = G_MAXFLOAT;

  if (legal->list.n_colors == 0)
    return climb (color_to_code (legal, color, legal->depth), 1, lab);

  for (gint i = 0; i < legal->list.n_colors; i++)
    {
      gfloat distance = dapple_vector_distance2 (legal->lab[i], lab);

      if (distance < least)
        {
          least = distance;
          color = legal->list.colors[i];
        }
    }

  return color;
}

DappleColor
dapple_legal_approach (const DappleLegalColors *legal,
                       DappleColor              start,
                       DappleVector             lab)
{
  return climb (color_to_code (legal, start, 8), 4, lab);
}

DappleColor
dapple_legal_step_aside (const DappleLegalColors *legal,
                         DappleColor              color,
                         const DapplePalette     *taken)
{
  DappleVector lab = dapple_color_to_lab (color);
  gfloat       least = G_MAXFLOAT;
  Code         code;

  color = climb (color_to_code (legal, color, legal->depth), 1, lab);
  code = color_to_code (legal, color, legal->depth);
  step_towards (&code, 1, lab, taken, &least);

  return least < G_MAXFLOAT ? code_to_color (&code) : color;
}
