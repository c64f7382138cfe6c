/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/samples.h"

#include "core/sprite/matcher.h"

gint
dapple_ramps_find_guided (const DappleRamps *ramps, guint32 guide)
{
  for (gint i = 0; guide && i < ramps->count; i++)
    if (ramps->materials[i].has_guide &&
        (dapple_color_to_word (ramps->materials[i].guide) |
         DAPPLE_WORD_ALPHA) == guide)
      return i;

  return -1;
}

void
dapple_samples_match (DappleSamples *samples, const DappleRamps *ramps)
{
  g_autofree DappleMatcher *matcher = samples->n_bins > 0 ?
                                          dapple_matcher_new (ramps) :
                                          NULL;

  for (gint i = 1; i < samples->n_bins; i++)
    {
      DappleBin *bin = &samples->bins[i];
      gint       guided = dapple_ramps_find_guided (ramps, bin->guide);

      bin->material = (guint8) MAX (guided, 0);
      bin->misfit = guided < 0 ? G_MAXFLOAT : 0;
      if (guided >= 0 || ramps->count == 0)
        continue;

      bin->material = (guint8) dapple_matcher_find (matcher, bin->shade);
      if (! ramps->materials[bin->material].has_guide)
        bin->misfit = dapple_matcher_measure (matcher, bin->shade,
                                              bin->material);
    }
}

void
dapple_samples_clear (DappleSamples *samples)
{
  g_clear_pointer (&samples->bins, g_free);
}

gint
dapple_find_least (const gfloat *values, gint count)
{
  DappleVector least = (DappleVector) { 0 } + G_MAXFLOAT;
  DappleLanes  places = { 0 };
  gint         done = 0, best = 0;

  for (DappleLanes here = { 0, 1, 2, 3 }; done + 4 <= count;
       done += 4, here += 4)
    {
      DappleVector next = *(const DappleVector *) (values + done);
      DappleLanes  is_less = next < least;

      places = (here & is_less) | (places & ~is_less);
      for (gint i = 0; i < 4; i++)
        least[i] = MIN (next[i], least[i]);
    }

  for (gint i = 0; i < 4; i++)
    best = values[places[i]] < values[best] ? places[i] : best;
  for (; done < count; done++)
    best = values[done] < values[best] ? done : best;

  return best;
}
