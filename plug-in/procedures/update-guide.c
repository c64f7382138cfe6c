/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/guide.h"
#include "image/effect/stack.h"
#include "image/effect/stored.h"
#include "image/guide.h"
#include "image/output.h"
#include "image/selection.h"
#include "lookup/lookup.h"
#include "procedures/procedure.h"

/* The ramps that it has stay, and a new colour of the guide gets its own. */
static gboolean
update (GimpImage *image, GimpDrawable *layer, GError **error)
{
  DappleTarget             target = { DAPPLE_OUTPUT_EFFECT, image,
                                      (GimpDrawable *[]) { layer, NULL },
                                      dapple_drawable_find_guide (layer) };
  g_auto (DappleSettings)  settings = { 0 };
  g_auto (DappleResources) resources = { 0 };
  g_autoptr (DappleJob)    asked = NULL;
  g_autoptr (DappleJob)    job = NULL;

  dapple_settings_init (&settings);
  dapple_effect_read (layer, &settings);
  settings.mapping = DAPPLE_MAPPING_SPRITE;

  if (dapple_lookup_resources (&settings, &resources, error) &&
      (asked = dapple_job_new (&settings, &resources, NULL, error)) &&
      dapple_target_check (&target, asked, error))
    job = dapple_target_dither (&target, asked, error);

  return job != NULL;
}

/* The artist has the guide selected, and perhaps a part of it, so this goes by
 * neither.
 */
static gboolean
run (const DappleCall *call, GError **error)
{
  g_autoptr (GPtrArray) layers = dapple_image_list_layers (call->image);
  gboolean              is_done = TRUE;
  DappleSelectionAside  aside;

  for (guint i = layers->len; i-- > 0;)
    if (! dapple_stack_get_ours (layers->pdata[i]) ||
        ! dapple_drawable_find_guide (layers->pdata[i]))
      g_ptr_array_remove_index (layers, i);

  if (layers->len == 0)
    return dapple_fail (
        error, DAPPLE_ERROR_REFUSED,
        _("No layer has both a Dapple effect and a guide. Make the guide in Dapple’s dialog, or put a layer named “%s” right above the one with the effect."),
        DAPPLE_GUIDE_NAME);

  gimp_image_undo_group_start (call->image);
  aside = dapple_selection_put_aside (call->image);
  for (guint i = 0; i < layers->len && is_done; i++)
    is_done = update (call->image, layers->pdata[i], error);
  dapple_selection_bring_back (&aside);
  gimp_image_undo_group_end (call->image);

  return is_done;
}

const DappleProcedure dapple_update_guide_procedure = {
  .name = "plug-in-dapple-update-guide",
  .run = run,
  .sensitivity = DAPPLE_FOR_LAYERS,
  .menu_label = N_("Update Effects from _Guides"),
  .blurb = N_("Bring a guide’s painting into its layer effect"),
  .help = N_(
      "Gives every Dapple effect in the image what is now painted on its guide, as one undo step. Their other settings and their ramps stay."),
};
