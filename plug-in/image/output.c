/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/output.h"

#include <glib/gi18n-lib.h>

#include "image/effect/effect.h"
#include "image/indexed.h"

DappleLayerReader
dapple_target_get_reader (const DappleTarget   *target,
                          const DappleSettings *settings)
{
  /* An outline goes round what the mask shows. */
  DappleReadFlags       mask = settings->outline == DAPPLE_OUTLINE_NONE ?
                                   DAPPLE_READ_PLAINLY :
                                   DAPPLE_READ_MASK;
  const DappleReadFlags readings[] = {
    [DAPPLE_OUTPUT_PIXELS] = mask,
    [DAPPLE_OUTPUT_NEW_LAYER] = mask,
    [DAPPLE_OUTPUT_EFFECT] = DAPPLE_READ_EFFECTS,
    [DAPPLE_OUTPUT_INDEXED] = DAPPLE_READ_EFFECTS | mask,
    [DAPPLE_OUTPUT_NEW_IMAGE] = DAPPLE_READ_INSTEAD,
  };

  return (DappleLayerReader) { readings[target->output], target->guide,
                               settings };
}

static DappleWriter
get_writer (const DappleTarget *target, const DappleJob *job)
{
  const DapplePlan *plan = dapple_job_get_plan (job);

  return (DappleWriter) { dapple_render, plan, dapple_plan_get_palette (plan),
                          dapple_plan_get_settings (plan), target->guide };
}

static gboolean
check_output (const DappleTarget *target, const DappleJob *job, GError **error)
{
  DappleWriter writer = get_writer (target, job);

  if (target->output == DAPPLE_OUTPUT_INDEXED)
    return dapple_indexed_check (writer.renderer, target->image, error);

  return (target->output != DAPPLE_OUTPUT_EFFECT ||
          dapple_effect_check (writer.settings, target->image,
                               target->drawables, error)) &&
         dapple_apply_check (&writer, target->image, target->drawables,
                             target->output, error);
}

gboolean
dapple_target_check (const DappleTarget *target,
                     const DappleJob    *job,
                     GError            **error)
{
  DappleLayerReader reader =
      dapple_target_get_reader (target, dapple_job_get_settings (job));

  return check_output (target, job, error) &&
         dapple_layer_reader_check (&reader, target->drawables, error);
}

DappleJob *
dapple_target_dither (const DappleTarget *target,
                      DappleJob          *asked,
                      GError            **error)
{
  GimpImage        *image = target->image;
  GimpDrawable    **drawables = target->drawables;
  DappleLayerReader reader =
      dapple_target_get_reader (target, dapple_job_get_settings (asked));
  g_autoptr (DappleJob) job = dapple_layer_reader_decide (&reader, drawables,
                                                          asked);
  DappleWriter          writer = get_writer (target, job);
  gboolean              done;

  if (target->output == DAPPLE_OUTPUT_PIXELS ||
      target->output == DAPPLE_OUTPUT_NEW_LAYER)
    return dapple_apply (&writer, image, drawables, target->output, error) ?
               g_steal_pointer (&job) :
               NULL;

  gimp_progress_init (_("Dithering"));
  done = ! dapple_image_needs_rgb (image, writer.palette) ||
         gimp_image_convert_rgb (image);

  if (target->output == DAPPLE_OUTPUT_INDEXED)
    done = done && dapple_indexed_apply (job, &reader, image, drawables, error);
  else
    for (gsize i = 0; done && drawables[i]; i++)
      done = dapple_effect_apply (job, &reader, drawables[i]);

  done = done || (! *error && dapple_fail_as_gimp_did (error));
  gimp_progress_end ();

  return done ? g_steal_pointer (&job) : NULL;
}
