/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/mix/line.h"

/* A tenth of the step from black to the next level, squared. */
#define TOLERANCE 1e-9f

/* Less than the lowest threshold of any pattern. */
#define NEAR_END 1e-5f

/* The bounds bite within a quarter of the way from black or white to an end. */
#define BOUND_STEEPNESS 4

static DappleVector
find_farthest (const DapplePalette *palette, DappleVector from)
{
  DappleVector farthest = from;

  for (gint i = 0; i < palette->n_colors; i++)
    {
      DappleVector color = dapple_color_to_linear (palette->colors[i]);

      if (dapple_vector_distance2 (color, from) >
          dapple_vector_distance2 (farthest, from))
        farthest = color;
    }

  return farthest;
}

gboolean
dapple_line_fit (DappleLine *line, const DapplePalette *palette)
{
  const DapplePixel black = { 0 };
  const DapplePixel white = { DAPPLE_FULL, DAPPLE_FULL, DAPPLE_FULL, 0 };
  DappleVector      one_end =
      find_farthest (palette, dapple_color_to_linear (palette->colors[0]));
  DappleVector other_end = find_farthest (palette, one_end);
  gboolean rises = dapple_vector_dot (other_end - one_end, DAPPLE_LUMINANCE) >
                   0;
  DappleVector span = rises ? other_end - one_end : one_end - other_end;
  gfloat       length = dapple_vector_dot (span * DAPPLE_LUMINANCE, span);

  *line = (DappleLine) { .start = rises ? one_end : other_end,
                         .end = rises ? other_end : one_end };
  line->gauge = span * DAPPLE_LUMINANCE / MAX (length, G_MINFLOAT);

  for (gint i = 0; i < palette->n_colors; i++)
    {
      DappleColor  color = palette->colors[i];
      DappleVector on_line =
          line->start +
          span * dapple_line_project (line, dapple_color_to_pixel (color));

      if (dapple_vector_distance2 (on_line, dapple_color_to_linear (color)) >
          TOLERANCE)
        return FALSE;
    }

  /* Black and white must come to the ends. */
  line->is_bounded = dapple_line_project (line, black) > NEAR_END ||
                     dapple_line_project (line, white) < 1 - NEAR_END;
  line->black_bound = BOUND_STEEPNESS /
                      MAX (dapple_vector_dot (line->start, DAPPLE_LUMINANCE),
                           NEAR_END);
  line->white_bound = BOUND_STEEPNESS /
                      MAX (dapple_vector_dot (1 - line->end, DAPPLE_LUMINANCE),
                           NEAR_END);

  return TRUE;
}

gdouble
dapple_line_get_cut (const DappleSettings *settings,
                     DappleColor           dark,
                     DappleColor           light)
{
  DappleVector from = dapple_color_to_linear (dark);
  DappleVector to = dapple_color_to_linear (light);
  DappleVector start = dapple_linear_to_lab (from, NULL);
  DappleVector span = dapple_linear_to_lab (to, NULL) - start;
  gdouble      cut = dapple_mapper_get_cut (settings);
  gfloat       share = 0.5f;

  for (gint halving = 2; halving < 12; halving++)
    {
      DappleVector lab = dapple_linear_to_lab (from + (to - from) * share,
                                               NULL);

      share += (dapple_vector_dot (lab - start, span) <
                        cut * dapple_vector_dot (span, span) ?
                    1.0f :
                    -1.0f) /
               (gfloat) (1 << halving);
    }

  return cut + (share - cut) * (1 - settings->strength);
}
