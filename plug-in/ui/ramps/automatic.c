/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/ramps/automatic.h"

#include <glib/gi18n-lib.h>

#include "core/automatic.h"
#include "core/sprite/analysis.h"
#include "core/usable.h"

/* Enough of the layers to tell what they are, without reading them all. */
#define MAX_LOOKED_AT 8

/* The share of a picture that last time's materials must take, to be kept. */
#define SAME_FIGURE 0.95f

/* What the dialog was open on when it last had these ramps. */
typedef enum
{
  SCOPE_NONE,
  SCOPE_LAYERS,
  SCOPE_SELECTION,
} Scope;

const DappleArgument dapple_automatic_arguments[] = {
  {
      .name = "mapping-picked",
      .label = N_("Automatic"),
      .help = N_("Whether the dialog picked the mapping"),
      .kind = DAPPLE_KIND_BOOLEAN,
      .revision = DAPPLE_REVISION_0_2,
      .flags = DAPPLE_DIALOG_ONLY,
  },
  {
      .name = "ramps-scope",
      .label = N_("Ramps"),
      .help = N_("Whether the ramps were made for a selection"),
      .kind = DAPPLE_KIND_INT,
      .maximum = SCOPE_SELECTION,
      .revision = DAPPLE_REVISION_0_2,
      .flags = DAPPLE_DIALOG_ONLY,
  },
  { 0 },
};

static gboolean
has_flags (GimpProcedureConfig *config)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (config),
                                       "mapping-picked") != NULL;
}

static gint
get_flag (GimpProcedureConfig *config, const gchar *name)
{
  gint value = 0;

  if (has_flags (config))
    g_object_get (config, name, &value, NULL);

  return value;
}

/* Even the same value would count as a change. */
static void
set_flag (GimpProcedureConfig *config, const gchar *name, gint value)
{
  if (has_flags (config) && get_flag (config, name) != value)
    g_object_set (config, name, value, NULL);
}

static void
set_mapping (GimpProcedureConfig *config,
             DappleMapping        mapping,
             gboolean             is_picked)
{
  set_flag (config, "mapping-picked", is_picked);
  if (gimp_procedure_config_get_choice_id (config, "mapping") != (gint) mapping)
    g_object_set (config, "mapping",
                  dapple_setting_find ("mapping")->choices[mapping].name, NULL);
}

void
dapple_config_choose_mapping (GimpProcedureConfig *config,
                              DappleMapping        mapping)
{
  set_mapping (config, mapping, FALSE);
}

gboolean
dapple_model_can_pick (const DappleModel *model)
{
  return has_flags (model->config);
}

gboolean
dapple_model_is_automatic (const DappleModel *model)
{
  return model->settings.mapping == DAPPLE_MAPPING_AUTO ||
         get_flag (model->config, "mapping-picked");
}

static DappleMapping
pick (DappleModel *model, const DapplePalette *palette)
{
  g_autoptr (GArray) sources = NULL;
  DappleMapping      mapping;

  if (! dapple_model_can_pick (model))
    return dapple_mapping_resolve (DAPPLE_MAPPING_AUTO, palette);

  /* A batch has one mapping, which must not change with the file in view. */
  if (model->n_drawables > 0 || model->shown == 0)
    sources = dapple_model_list_sources (model, MAX_LOOKED_AT);

  mapping = dapple_pick_mapping (
      dapple_findings_get_traits (&model->findings, sources), &model->settings,
      palette);

  /* The other two are a matter of the palette. */
  return model->has_many_palettes && mapping != DAPPLE_MAPPING_SPRITE ?
             DAPPLE_MAPPING_AUTO :
             mapping;
}

static const DappleSampler *
get_survey (DappleModel *model)
{
  g_autoptr (GArray) sources = dapple_model_list_sources (model, G_MAXINT);

  return dapple_findings_get_survey (&model->findings, &model->settings,
                                     sources);
}

DapplePlan *
dapple_model_try_palette (DappleModel           *model,
                          const DappleSettings  *settings,
                          const DappleResources *resources)
{
  DappleSettings         tried = *settings;
  g_autofree gchar      *ramps = NULL;
  g_autoptr (DapplePlan) plan = NULL;
  DappleUsable           usable;

  if (! dapple_usable_init (&usable, &resources->palette, settings->skip_colors,
                            NULL))
    return NULL;

  if (dapple_model_is_automatic (model))
    tried.mapping = pick (model, &usable.palette);
  ramps = dapple_ramps_memory_carry (&model->ramps_memory, settings->ramps,
                                     &usable.palette);
  tried.ramps = ramps;

  plan = dapple_plan_new (&tried, resources, NULL);
  if (! plan || ! dapple_plan_wants_survey (plan))
    return g_steal_pointer (&plan);

  return dapple_plan_analyse (plan, get_survey (model));
}

static gboolean
is_same_figure (DappleModel *model)
{
  DappleRamps ramps;

  return dapple_ramps_parse (&ramps, model->settings.ramps, NULL, NULL) &&
         ramps.count > 0 &&
         dapple_ramps_measure_cover (
             &ramps, &(DappleRampsInput) { get_survey (model), NULL,
                                           &model->settings }) >= SAME_FIGURE;
}

static Scope
get_scope (const DappleModel *model)
{
  return model->picture && model->picture->source.selection ? SCOPE_SELECTION :
                                                              SCOPE_LAYERS;
}

/* Last time's ramps serve another frame of the same figure. They would spoil
 * another figure, and a selection is made just where colours are alike.
 */
static gboolean
has_stale_ramps (DappleModel *model)
{
  Scope last = get_flag (model->config, "ramps-scope");

  return last != SCOPE_NONE &&
         (last == SCOPE_SELECTION || get_scope (model) == SCOPE_SELECTION ||
          ! is_same_figure (model));
}

static void
amend_ramps (DappleModel *model, const DapplePalette *palette)
{
  gboolean is_stale = ! model->is_amended && ! model->starts_from_effect &&
                      model->image && has_stale_ramps (model);
  g_autofree gchar *text = dapple_ramps_memory_follow (
      &model->ramps_memory, is_stale ? "" : model->settings.ramps, palette);

  if (! g_str_equal (text, model->settings.ramps))
    g_object_set (model->config, "ramps", text, NULL);
  set_flag (model->config, "ramps-scope", get_scope (model));
}

static void
amend_mapping (DappleModel *model, const DapplePalette *palette)
{
  DappleMapping stored = model->settings.mapping;

  model->automatic = pick (model, palette);
  if (! dapple_model_can_pick (model) || ! dapple_model_is_automatic (model))
    return;

  /* An effect opens with the pixels that it has. */
  if (stored == DAPPLE_MAPPING_AUTO)
    stored = dapple_mapping_resolve (stored, palette);

  if (! model->is_amended && model->starts_from_effect)
    set_mapping (model->config, stored, stored == model->automatic);
  else
    set_mapping (model->config, model->automatic, TRUE);
}

void
dapple_model_amend_automatic (DappleModel *model)
{
  DappleUsable usable;

  /* The plan will say what is wrong. */
  if (! dapple_usable_init (&usable, &model->resources.palette,
                            model->settings.skip_colors, NULL))
    return;

  amend_mapping (model, &usable.palette);
  amend_ramps (model, &usable.palette);
  model->is_amended = TRUE;
}
