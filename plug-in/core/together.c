/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Several pictures for one machine. */

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/job.h"
#include "core/tiles/tiles.h"

typedef struct
{
  DappleJob        *asked; /* with nothing decided */
  gboolean          share_tiles;
  const DappleStop *stop;
  gint              count;
  DappleOutcome   **outcomes;
  GError          **errors;
} Run;

static void
give_up (const Run *run, GPtrArray *group, const GError *error)
{
  for (gint i = 0; i < run->count; i++)
    if (run->outcomes[i] && g_ptr_array_find (group, run->outcomes[i], NULL))
      {
        g_clear_pointer (&run->outcomes[i], dapple_outcome_free);
        run->errors[i] = error ? g_error_copy (error) : NULL;
      }
}

static void
finish (const Run *run, DappleJob *job, GPtrArray *group)
{
  g_autoptr (GError) error = NULL;

  if (group->len > 0 &&
      ! dapple_job_finish (job, group, run->share_tiles, run->stop, &error))
    give_up (run, group, error);
}

/* Whether a picture, @alone in its array, is finished art that would lose its
 * colours or its own indices to what was @decided for its group.
 */
static gboolean
is_better_alone (const Run       *run,
                 const DappleJob *decided,
                 const GPtrArray *alone,
                 gboolean         is_group_art)
{
  const DappleSetup *setup = dapple_job_get_setup (decided);
  DappleSettings     settings = *dapple_job_get_settings (run->asked);
  g_auto (DappleMachineOptions) options =
      dapple_job_get_options (run->asked)->machine;
  gboolean is_indexed;

  dapple_arguments_unshare (dapple_machine_table, &options);

  if ((is_group_art && ! ((DapplePrepared *) alone->pdata[0])->colormap) ||
      ! dapple_machine_decide_art (
          &(DappleDecision) { &settings, &options,
                              dapple_job_get_resources (run->asked), alone,
                              NULL, run->stop },
          &is_indexed))
    return FALSE;

  if (is_indexed)
    return ! g_str_equal (
        options.sub_palettes,
        dapple_job_get_options (decided)->machine.sub_palettes);

  return ! is_group_art && (setup->machine.colors == DAPPLE_COLORS_SHADES ||
                            ! dapple_tiled_keeps_colors (setup, alone));
}

static void
run_group (const Run *run, DappleJob *job, GPtrArray *group)
{
  g_autoptr (GError)    error = NULL;
  g_autoptr (DappleJob) decided = dapple_job_decide_for (job, group, run->stop,
                                                         &error);
  gboolean              may_part = ! run->share_tiles &&
                      (group->len > 1 || job != run->asked);
  gboolean is_art;

  if (! decided)
    {
      give_up (run, group, error);
      return;
    }

  is_art = may_part &&
           dapple_tiled_keeps_colors (dapple_job_get_setup (decided), group);

  for (guint i = group->len; may_part && i-- > 0;)
    {
      g_autoptr (GPtrArray) alone = g_ptr_array_new ();

      g_ptr_array_add (alone, group->pdata[i]);
      if (is_better_alone (run, decided, alone, is_art))
        {
          g_ptr_array_remove_index (group, i);
          finish (run, run->asked, alone);
        }
    }

  finish (run, decided, group);
}

static void
run_purpose (const Run *run, DappleJob *job, gboolean is_sprite)
{
  g_autoptr (GPtrArray) group = g_ptr_array_new ();
  g_autoptr (GError)    error = NULL;
  gsize                 area = 0;

  if (dapple_job_get_setup (job)->is_sprite != is_sprite)
    job = run->asked;

  for (gint i = 0; i < run->count; i++)
    if (run->outcomes[i] && run->outcomes[i]->prepared.is_sprite == is_sprite)
      {
        gsize own = dapple_prepared_get_area (&run->outcomes[i]->prepared);

        if (! run->share_tiles && area + own > DAPPLE_MAX_MACHINE_PIXELS)
          {
            run_group (run, job, group);
            g_ptr_array_set_size (group, 0);
            area = 0;
          }

        area += own;
        g_ptr_array_add (group, run->outcomes[i]);
      }

  if (area > DAPPLE_MAX_MACHINE_PIXELS)
    {
      g_set_error (
          &error, DAPPLE_ERROR, DAPPLE_ERROR_LIMIT,
          _("Pictures that share their tiles can have as many pixels in all as one of %d × %d. Put them in several folders, or set “together” to “auto”."),
          DAPPLE_MAX_MACHINE_SIDE, DAPPLE_MAX_MACHINE_SIDE);
      give_up (run, group, error);
    }
  else if (group->len > 0)
    {
      run_group (run, job, group);
    }
}

void
dapple_job_run_together (DappleJob            *job,
                         const DappleLayerSet *pictures,
                         gint                  n_pictures,
                         gboolean              share_tiles,
                         const DappleStop     *stop,
                         DappleOutcome       **outcomes,
                         GError              **errors)
{
  Run run = {
    dapple_job_get_origin (job), share_tiles, stop, n_pictures, outcomes, errors
  };

  g_return_if_fail (dapple_job_get_setup (job) != NULL);

  for (gint i = 0; i < n_pictures; i++)
    outcomes[i] = dapple_job_prepare (run.asked, &pictures[i], &errors[i]);

  run_purpose (&run, job, FALSE);
  run_purpose (&run, job, TRUE);
}
