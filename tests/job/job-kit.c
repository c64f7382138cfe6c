/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "job-kit.h"

void
request_init (Request *request, const gchar *palette)
{
  *request = (Request) { 0 };
  dapple_settings_init (&request->settings);
  dapple_arguments_init (dapple_size_table, &request->options.size);
  dapple_arguments_init (dapple_machine_table, &request->options.machine);
  g_set_str (&request->settings.palette, palette);
}

void
request_clear (Request *request)
{
  dapple_settings_clear (&request->settings);
  dapple_resources_clear (&request->resources);
  dapple_job_options_clear (&request->options);
}

gpointer
request_find (Request *request, const gchar *name, const DappleArgument **row)
{
  if ((*row = dapple_setting_find (name)))
    return &request->settings;
  if ((*row = dapple_arguments_find (dapple_size_table, name)))
    return &request->options.size;

  *row = dapple_arguments_find (dapple_machine_table, name);
  g_assert_nonnull (*row);

  return &request->options.machine;
}

void
request_set (Request *request, const gchar *words)
{
  g_auto (GStrv) list = g_strsplit (words, ";", -1);

  for (gchar **word = list; *word; word++)
    {
      g_auto (GStrv)        halves = g_strsplit (*word, "=", 2);
      const DappleArgument *row;
      gpointer              values;

      if (g_str_equal (*word, "hard"))
        request->options.has_hard_alpha = TRUE;
      if (! halves[0] || ! halves[1])
        continue;

      values = request_find (request, halves[0], &row);
      set_from_text (row, values, halves[1]);
    }
}

DappleJob *
request_make_job (Request *request, GError **error)
{
  if (! dapple_resources_update (&request->resources, &request->settings,
                                 &dapple_typed_finders, error))
    return NULL;

  return dapple_job_new (&request->settings, &request->resources,
                         &request->options, error);
}

DappleJob *
job_new (const gchar *palette, const gchar *words)
{
  g_auto (Request)   request = { 0 };
  g_autoptr (GError) error = NULL;
  DappleJob         *job;

  request_init (&request, palette);
  request_set (&request, words);
  job = request_make_job (&request, &error);
  g_assert_no_error (error);

  return job;
}

DappleOutcome *
job_run (DappleJob *job, const Picture *picture, const Picture *guide)
{
  g_autoptr (GError) error = NULL;
  DappleOutcome     *outcome =
      dapple_job_run (job,
                      &(DappleLayerSet) { .width = picture->rect.width,
                                          .height = picture->rect.height,
                                          .layers = picture,
                                          .n_layers = 1,
                                          .guides = guide },
                      NULL, &error);

  g_assert_no_error (error);

  return outcome;
}

Picture
job_dither (const gchar *palette, const gchar *words, const Picture *picture)
{
  g_autoptr (DappleJob)     job = job_new (palette, words);
  g_autoptr (DappleOutcome) outcome = job_run (job, picture, NULL);

  return dapple_outcome_to_rgba8 (outcome, 0);
}
