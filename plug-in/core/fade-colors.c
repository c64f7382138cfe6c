/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/fade-colors.h"

static gfloat
get_luminance (DappleColor color)
{
  return dapple_vector_dot (dapple_color_to_linear (color), DAPPLE_LUMINANCE);
}

/* By both measures, so that no one sees a step as going back. */
static gboolean
is_step (DappleFadeGoal goal, DappleColor from, DappleColor to)
{
  DappleColor darker = goal == DAPPLE_FADE_DARK ? to : from;
  DappleColor lighter = goal == DAPPLE_FADE_DARK ? from : to;

  return dapple_color_get_luma (darker) < dapple_color_get_luma (lighter) &&
         get_luminance (darker) <= get_luminance (lighter);
}

gboolean
dapple_fade_may_move (DappleFadeGoal goal,
                      DappleColor    from,
                      DappleColor    to,
                      DappleColor    last)
{
  return is_step (goal, from, to) &&
         (dapple_color_equal (to, last) || is_step (goal, to, last));
}

/* The Spectrum's codes rise with their tones, so a fade counts through them.
 * The two colours of a cell must be bright together or not at all.
 */
static DappleColor
move_code (DappleColor start, DappleFadeGoal goal, gfloat progress)
{
  gint code = (start.b > 0) | (start.r > 0) << 1 | (start.g > 0) << 2;

  return dapple_spectrum_get_color (
      goal == DAPPLE_FADE_DARK ?
          dapple_fade_move_value (code, 0, progress) :
          dapple_fade_move_value (8 + code, 15, progress));
}

static DappleColor
move_color (const DappleLegalColors *legal,
            DappleColor              start,
            DappleFadeGoal           goal,
            gfloat                   progress)
{
  DappleColor end = dapple_fade_get_extreme (goal);
  DappleColor moved = { dapple_fade_move_value (start.r, end.r, progress),
                        dapple_fade_move_value (start.g, end.g, progress),
                        dapple_fade_move_value (start.b, end.b, progress) };

  return legal->source == DAPPLE_COLORS_SPECTRUM ?
             move_code (start, goal, progress) :
             dapple_legal_find (legal, moved);
}

void
dapple_fade_sub_palettes (DapplePalette       *colors,
                          const DappleOutcome *first,
                          DappleFadeGoal       goal,
                          gfloat               progress,
                          const DappleView    *frame)
{
  const DappleEntry       *entries = first->entries->data;
  const DappleLegalColors *legal = &dapple_job_get_setup (first->job)->legal;
  DappleColor last = move_color (legal, colors->colors[0], goal, 1);

  for (gint i = 0; i < colors->n_colors; i++)
    {
      DappleColor offer = move_color (legal, first->palette.colors[i], goal,
                                      progress);

      if (progress >= 1 ||
          dapple_fade_may_move (goal, colors->colors[i], offer, last))
        colors->colors[i] = offer;
    }

  for (gsize i = 0; i < dapple_rect_get_area (frame->rect); i++)
    ((DappleRgba *) frame->data)[i].color = colors->colors[entries[i].index];
}

void
dapple_fade_prepare_shades (const DappleOutcome *first,
                            DappleSettings      *settings,
                            DapplePalette       *shades)
{
  const DappleTiled *tiled = first->tiled->pdata[0];

  shades->n_colors = 0;
  for (gint i = tiled->is_transparent; i < first->palette.n_colors; i++)
    dapple_palette_append (shades, first->palette.colors[i], NULL);

  settings->mapping = DAPPLE_MAPPING_RAMP;
  settings->pattern = DAPPLE_PATTERN_BAYER;
  settings->bayer_size = MIN (settings->bayer_size, DAPPLE_BAYER_8X8);
  settings->anchor = DAPPLE_ANCHOR_CANVAS;
  settings->cell_width = settings->cell_height = 0;
  g_set_str (&settings->skip_colors, "");
}

void
dapple_fade_restore_key (const DappleOutcome *first, const DappleView *frame)
{
  const DappleTiled *tiled = first->tiled->pdata[0];
  const DappleEntry *entries = first->entries->data;
  DappleRgba        *pixels = frame->data;

  for (gsize i = 0; i < dapple_rect_get_area (frame->rect); i++)
    if (pixels[i].alpha == 0 || entries[i].index % tiled->machine.n_slots == 0)
      pixels[i] = (DappleRgba) { first->palette.colors[0], 255 };
}
