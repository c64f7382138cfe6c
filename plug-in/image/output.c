/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/output.h"

#include <glib/gi18n-lib.h>

#include "image/effect/effect.h"
#include "image/indexed.h"
#include "image/shown.h"

DappleReadFunc
dapple_output_get_reader (DappleOutput output, const DappleSettings *settings)
{
  gboolean is_outlined = settings->outline != DAPPLE_OUTLINE_NONE;

  if (output == DAPPLE_OUTPUT_PIXELS || output == DAPPLE_OUTPUT_NEW_LAYER)
    return is_outlined ? dapple_source_init_masked :
                         dapple_source_init_from_drawable;

  return output == DAPPLE_OUTPUT_NEW_IMAGE ||
                 (output == DAPPLE_OUTPUT_INDEXED && is_outlined) ?
             dapple_source_init_shown_beneath :
             dapple_source_init_beneath_effect;
}

gboolean
dapple_output_check (DappleOutput     output,
                     const DappleJob *job,
                     GimpImage       *image,
                     GimpDrawable   **drawables,
                     GError         **error)
{
  const DapplePlan *plan = dapple_job_get_plan (job);
  DappleWriter      writer = dapple_writer_for_plan (plan);

  if (output == DAPPLE_OUTPUT_EFFECT)
    return dapple_effect_check (plan, image, drawables, error);
  if (output == DAPPLE_OUTPUT_INDEXED)
    return dapple_indexed_check (plan, image, error);

  return output == DAPPLE_OUTPUT_NEW_IMAGE ||
         dapple_apply_check (&writer, image, drawables, output, error);
}

gboolean
dapple_output_apply (DappleOutput             output,
                     DappleJob               *job,
                     const DappleLayerReader *reader,
                     GimpImage               *image,
                     GimpDrawable           **drawables,
                     GError                 **error)
{
  DappleWriter writer = dapple_writer_for_plan (dapple_job_get_plan (job));
  gboolean     done;

  writer.guide = reader->guide;
  if (output == DAPPLE_OUTPUT_PIXELS || output == DAPPLE_OUTPUT_NEW_LAYER)
    return dapple_apply (&writer, image, drawables, output, error);

  gimp_progress_init (_("Dithering"));
  done = ! dapple_image_needs_rgb (image, writer.palette) ||
         gimp_image_convert_rgb (image);

  if (output == DAPPLE_OUTPUT_INDEXED)
    done = done && dapple_indexed_apply (job, reader, image, drawables, error);
  else
    for (gsize i = 0; done && drawables[i]; i++)
      done = dapple_effect_apply (job, reader, drawables[i]);

  done = done || (! *error && dapple_fail_as_gimp_did (error));
  gimp_progress_end ();

  return done;
}
