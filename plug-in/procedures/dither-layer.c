/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>

#include "image/arguments.h"
#include "image/drawable.h"
#include "image/effect/stored.h"
#include "image/output.h"
#include "image/selection.h"
#include "lookup/lookup.h"
#include "procedures/procedure.h"

/* The palette of the layer at hand, or else of the main dialog's last run. */
static void
find_palette (DappleSettings *settings, GimpDrawable *drawable)
{
  g_autofree gchar      *path = dapple_looks_get_last_path ();
  g_autoptr (DappleLook) last = dapple_look_read_file (path, NULL);
  g_autofree gchar *colors = drawable ? dapple_result_get_palette (drawable) :
                                        NULL;
  g_auto (DappleSettings) found = { 0 };

  dapple_settings_init (&found);
  if (last)
    dapple_look_fill (last, dapple_settings_table, &found);
  if (colors && ! dapple_lookup_same_palette (colors, found.palette))
    g_set_str (&found.palette, colors);
  if (drawable)
    dapple_effect_read (drawable, &found);

  g_set_str (&settings->palette, found.palette);
}

static DappleJob *
new_job (const DappleCall *call, GError **error)
{
  g_auto (DappleSettings)  settings = { 0 };
  g_auto (DappleResources) resources = { 0 };
  g_autofree gchar        *palette = NULL;

  dapple_settings_init (&settings);
  g_object_get (call->config, "palette", &palette, NULL);
  g_set_str (&settings.palette, palette);
  if (call->run_mode != GIMP_RUN_NONINTERACTIVE)
    find_palette (&settings, call->drawables ? call->drawables[0] : NULL);
  if (! dapple_lookup_resources (&settings, &resources, error))
    return NULL;

  settings.pattern = gimp_procedure_config_get_choice_id (call->config,
                                                          "pattern");
  settings.bayer_size = gimp_procedure_config_get_choice_id (call->config,
                                                             "bayer-size");
  settings.alpha = DAPPLE_ALPHA_DITHER;

  /* Either way each colour stays solid, and halfway between two is a checker.
   * Three or four colours are most often a ramp, which greys can paint too.
   */
  settings.pairs = resources.palette.n_colors < 3 ||
                   resources.palette.n_colors > 4;
  settings.mapping = settings.pairs ? DAPPLE_MAPPING_COLOR :
                                      DAPPLE_MAPPING_RAMP;
  if (! settings.pairs)
    settings.spacing = DAPPLE_SPACING_PALETTE;

  return dapple_job_new (&settings, &resources, NULL, error);
}

static GimpLayer *
add_layer (DappleJob *job, GimpImage *image, GError **error)
{
  GimpLayer *layer = gimp_layer_new (
      image, _("Dither"), gimp_image_get_width (image),
      gimp_image_get_height (image), dapple_image_get_layer_type (image), 100,
      GIMP_LAYER_MODE_NORMAL);
  DappleTarget          target = { DAPPLE_OUTPUT_EFFECT, image,
                                   .drawables = (GimpDrawable *[]) {
                              GIMP_DRAWABLE (layer), NULL } };
  g_autoptr (DappleJob) done = NULL;
  DappleSelectionAside  aside;
  if (! gimp_image_insert_layer (image, layer, NULL, -1))
    {
      dapple_fail_as_gimp_did (error);
      return NULL;
    }

  /* An indexed layer has no soft alpha to turn into dots. */
  if (gimp_image_get_base_type (image) == GIMP_INDEXED)
    gimp_image_convert_rgb (image);

  aside = dapple_selection_put_aside (image);
  if (dapple_target_check (&target, job, error))
    done = dapple_target_dither (&target, job, error);
  dapple_selection_bring_back (&aside);

  if (! done)
    gimp_image_remove_layer (image, layer);

  return done ? layer : NULL;
}

static gboolean
run (const DappleCall *call, GError **error)
{
  g_autoptr (DappleJob) job = new_job (call, error);
  GimpLayer            *layer;

  if (! job)
    return FALSE;

  gimp_image_undo_group_start (call->image);
  layer = add_layer (job, call->image, error);
  gimp_image_undo_group_end (call->image);

  g_value_set_object (call->result, layer);
  return layer != NULL;
}

static void
add_arguments (GimpProcedure *procedure)
{
  dapple_procedure_add_argument (procedure, dapple_setting_find ("palette"));
  dapple_procedure_add_argument (procedure, dapple_setting_find ("pattern"));
  dapple_procedure_add_argument (procedure, dapple_setting_find ("bayer-size"));
}

const DappleProcedure dapple_dither_layer_procedure = {
  .name = "plug-in-dapple-new-dither-layer",
  .run = run,
  .sensitivity = DAPPLE_FOR_LAYERS | GIMP_PROCEDURE_SENSITIVE_NO_DRAWABLES,
  .menu_label = N_("New Dither _Layer"),
  .blurb = N_("Add a layer on which every brush paints dots"),
  .help = N_(
      "Returns a clear layer with a Dapple effect. Brushes and gradients paint on it in the palette’s colours, with dots as dense as the stroke is opaque."),
  .add_arguments = add_arguments,
  .result = { DAPPLE_RETURNS_LAYER, "layer", N_("Layer"),
              N_("The new layer") },
};
