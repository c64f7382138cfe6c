/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/legal.h"

/* Up to this depth, the colours are few enough to list. */
#define MAX_LISTED_DEPTH 3

/* Each of three channels goes down, stays or goes up. */
#define N_WAYS 27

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

static Code
move (Code code, gint way, gint step)
{
  gint moves[3] = { way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1 };

  for (gint i = 0; i < 3; i++)
    code.channels[i] = CLAMP (code.channels[i] + moves[i] * step, 0, code.top);

  return code;
}

/* Steps in any direction for as long as that comes nearer. */
static DappleColor
climb (Code code, gint first_step, DappleVector lab)
{
  gfloat least = dapple_vector_distance2 (
      dapple_color_to_lab (code_to_color (&code)), lab);

  for (gint step = first_step; step > 0;)
    {
      const Code from = code;
      gfloat     before = least;

      for (gint way = 0; way < N_WAYS; way++)
        {
          Code   next = move (from, way, step);
          gfloat distance = dapple_vector_distance2 (
              dapple_color_to_lab (code_to_color (&next)), lab);

          if (distance < least)
            {
              least = distance;
              code = next;
            }
        }

      if (least == before)
        step /= 4;
    }

  return code_to_color (&code);
}

void
dapple_legal_init (DappleLegalColors   *legal,
                   const DappleMachine *machine,
                   const DapplePalette *palette)
{
  DapplePalette all = { 0 };
  guint16       entries[DAPPLE_MAX_COLORS];
  gint          depth = machine->depth;
  gint          top = (1 << depth) - 1;

  if (machine->colors == DAPPLE_COLORS_NES)
    dapple_nes_get_palette (&all);
  else if (machine->colors == DAPPLE_COLORS_SPECTRUM)
    for (gint i = 0; i < 16; i++)
      all.colors[all.n_colors++] = dapple_spectrum_get_color (i);
  else if (depth == 0)
    all = *palette;
  else if (depth <= MAX_LISTED_DEPTH)
    for (gint i = 0; i < 1 << 3 * depth; i++)
      all.colors[all.n_colors++] = code_to_color (&(Code) {
          { i >> 2 * depth, i >> depth & top, i & top }, top, FALSE });

  legal->source = machine->colors;
  legal->depth = depth;
  legal->list.n_colors = dapple_palette_list_distinct (&all, entries);

  for (gint i = 0; i < legal->list.n_colors; i++)
    {
      legal->list.colors[i] = all.colors[entries[i]];
      legal->lab[i] = dapple_color_to_lab (legal->list.colors[i]);
    }
}

static gboolean
holds_level (guint8 value, gint depth)
{
  /* What emulators and paint programs make of a Mega Drive's three bits. */
  static const guint8 ladders[][8] = {
    { 0, 34, 68, 102, 136, 170, 204, 238 },
    { 0, 36, 72, 108, 144, 180, 216, 252 },
    { 0, 52, 87, 116, 144, 172, 206, 255 },
  };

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

      return dapple_color_pack (code_to_color (&code)) ==
             dapple_color_pack (color);
    }

  if (legal->depth == 0)
    return dapple_palette_find (&legal->list, color) >= 0;

  return holds_level (color.r, legal->depth) &&
         holds_level (color.g, legal->depth) &&
         holds_level (color.b, legal->depth);
}

DappleColor
dapple_legal_snap (const DappleLegalColors *legal, DappleColor color)
{
  return dapple_legal_holds (legal, color) ?
             color :
             dapple_legal_find (legal, color, dapple_color_to_lab (color));
}

/* Passes over the entries that are @taken, unless that is NULL. */
static gint
find_in_list (const DappleLegalColors *legal,
              DappleVector             lab,
              const guint8            *taken)
{
  gfloat least = G_MAXFLOAT;
  gint   best = 0;

  for (gint i = 0; i < legal->list.n_colors; i++)
    {
      gfloat distance = dapple_vector_distance2 (legal->lab[i], lab);

      if (distance < least && ! (taken && taken[i]))
        {
          least = distance;
          best = i;
        }
    }

  return best;
}

DappleColor
dapple_legal_find (const DappleLegalColors *legal,
                   DappleColor              start,
                   DappleVector             lab)
{
  if (legal->list.n_colors > 0)
    return legal->list.colors[find_in_list (legal, lab, NULL)];

  return climb (color_to_code (legal, start, legal->depth), 1, lab);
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
  Code         from = color_to_code (legal, color, legal->depth);
  DappleVector lab = dapple_color_to_lab (color);
  gfloat       least = G_MAXFLOAT;

  for (gint way = 0; way < N_WAYS; way++)
    {
      Code        code = move (from, way, 1);
      DappleColor next = code_to_color (&code);
      gfloat distance = dapple_vector_distance2 (dapple_color_to_lab (next),
                                                 lab);

      if (distance < least && dapple_palette_find (taken, next) < 0)
        {
          least = distance;
          color = next;
        }
    }

  return color;
}

gint
dapple_legal_list_near (const DappleLegalColors *legal,
                        DappleColor              color,
                        gint                     count,
                        DappleColor             *near)
{
  DappleVector lab = dapple_color_to_lab (color);
  guint8       taken[DAPPLE_MAX_COLORS] = { 0 };

  count = MIN (count, legal->list.n_colors);

  for (gint i = 0; i < count; i++)
    {
      gint entry = find_in_list (legal, lab, taken);

      taken[entry] = TRUE;
      near[i] = legal->list.colors[entry];
    }

  return count;
}
