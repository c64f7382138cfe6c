/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/panel/hints.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/effect/module.h"
#include "image/rasterize.h"
#include "lookup/lookup.h"

/* With more colours, a figure seldom has that of the paper. */
#define MAX_PAPER_COLORS 4

/* The share of its rim that a figure may lose. */
#define MAX_LOST_RIM 0.25

typedef struct
{
  DappleDialog     *dialog;
  const DappleHint *hint;
  GtkWidget        *note;
} Slot;

static gboolean
is_blended (const DappleModel *model)
{
  return model->picture && model->picture->is_blended;
}

/* A reduction or a background may leave none of it. */
static gboolean
keeps_soft_alpha (const DappleModel *model)
{
  return model->picture && model->picture->has_soft_alpha &&
         dapple_plan_get_settings (dapple_job_get_plan (model->job))->alpha ==
             DAPPLE_ALPHA_KEEP &&
         (model->usage.n_pixels == 0 || model->usage.n_soft > 0);
}

static gboolean
mixes_greys (const DappleModel *model)
{
  return model->picture && model->picture->is_grey &&
         dapple_job_get_settings (model->job)->mapping == DAPPLE_MAPPING_COLOR;
}

static gboolean
rasterizes (const DappleModel *model)
{
  if (dapple_config_has_output (model->config, "pixels") ||
      dapple_config_has_output (model->config, "indexed"))
    for (gint i = 0; i < model->n_drawables; i++)
      if (dapple_drawable_needs_rasterizing (model->drawables[i]))
        return TRUE;

  return FALSE;
}

/* These take reading a file, so they wait until the palette is another one. */
static struct
{
  gchar *palette, *warning, *table;
} file;

static gchar *
describe_palette (const DappleModel *model)
{
  if (g_set_str (&file.palette, model->resources.palette_text) && file.palette)
    {
      g_free (file.warning);
      g_free (file.table);
      file.warning = dapple_lookup_palette_warning (file.palette);
      file.table = dapple_lookup_other_table (file.palette,
                                              &model->resources.palette);
    }

  return g_strdup (file.warning);
}

static gboolean
has_other_table (const DappleModel *model G_GNUC_UNUSED)
{
  return file.table != NULL;
}

static void
use_table (DappleDialog *dialog)
{
  g_object_set (dialog->model->config, "palette", file.table, NULL);
}

static gboolean
lacks_module (const DappleModel *model)
{
  return g_error_matches (model->error, DAPPLE_ERROR, DAPPLE_ERROR_NO_MODULE);
}

/* The check of the output then asks for a restart. */
static void
install_module (DappleDialog *dialog)
{
  g_autoptr (GError) error = NULL;

  if (dapple_module_install (&error))
    dapple_model_update (dialog->model);
  else
    dapple_panel_tell (dialog->panel, "output", GTK_MESSAGE_ERROR,
                       error->message);
}

/* An open outline has a hint of its own. */
static gchar *
describe_warnings (const DappleModel *model)
{
  const DappleOutcome *outcome = model->painter ? model->painter->outcome :
                                                  NULL;
  g_autofree gchar    *own = dapple_job_get_warnings (model->job);
  g_autofree gchar    *all =
      g_strconcat (outcome && ! outcome->prepared.closing_width ?
                       outcome->prepared.warnings->str :
                       "",
                   own, NULL);

  return *g_strstrip (all) && ! model->error ?
             dapple_config_reword (G_OBJECT (model->config), model->drawables,
                                   all) :
             NULL;
}

static gboolean
find_key (const DappleModel *model, DappleColor *key)
{
  DappleTraits traits;

  if (*model->settings.key_color || *model->settings.background || model->error)
    return FALSE;

  dapple_survey_get_traits (model->source_survey, &model->settings, &traits);

  return dapple_key_suggest (&traits, key);
}

static gboolean
has_backdrop (const DappleModel *model)
{
  return find_key (model, &(DappleColor) { 0 });
}

static void
clear_backdrop (DappleDialog *dialog)
{
  DapplePalette key = { .n_colors = 1 };

  if (find_key (dialog->model, key.colors))
    dapple_config_set_colors (dialog->model->config, "key-color", &key);
}

/* The background, or else the lightest colour, as on a 1-bit screen. */
static gboolean
find_paper (const DappleModel *model, DappleColor *paper)
{
  const DapplePalette *palette =
      dapple_plan_get_usable (dapple_job_get_plan (model->job));

  dapple_palette_find_ends (palette, &(DappleColor) { 0 }, paper);

  return dapple_color_parse_hex (model->settings.background, paper) ||
         palette->n_colors <= MAX_PAPER_COLORS;
}

static gboolean
is_lost_on_paper (const DappleModel *model)
{
  DappleColor paper;

  return model->settings.outline == DAPPLE_OUTLINE_NONE &&
         dapple_job_get_settings (model->job)->mapping ==
             DAPPLE_MAPPING_SPRITE &&
         find_paper (model, &paper) &&
         dapple_usage_get_rim_share (&model->usage, paper) > MAX_LOST_RIM;
}

static void
add_outline (DappleDialog *dialog)
{
  DappleColor paper;

  find_paper (dialog->model, &paper);
  g_object_set (dialog->model->config, "outline", "outside", "outline-color",
                dapple_color_get_luma (paper) < 500 * DAPPLE_FULL ? "light" :
                                                                    "dark",
                NULL);
}

const DappleHint dapple_common_hints[] = {
  { N_("This layer’s opacity or mode will show colours that are off the palette."),
    .applies = is_blended },
  { N_("Soft alpha will show colours that are off the palette."),
    keeps_soft_alpha, .remedy = N_("Cut the Alpha"), "alpha", "threshold" },
  { N_("This layer is all grey. A ramp would use the whole palette."),
    mixes_greys, .remedy = N_("Use a Ramp"), "mapping", "ramp" },
  { N_("This output rasterizes a vector or link layer. Undo brings it back."),
    rasterizes, .remedy = N_("Use a New Layer"), "output", "new-layer" },
  { .describe = describe_palette },
  { N_("These are the colours that the picture uses. Its own table has others, or another order."),
    has_other_table, .remedy = N_("Use Its Table"), .mend = use_table },
  { N_("Dapple can put its module in place for you."), lacks_module,
    .remedy = N_("Install the Module"), .mend = install_module },
  { .describe = describe_warnings },
  { N_("This picture has a flat backdrop."), has_backdrop,
    .remedy = N_("Make It Clear"), .mend = clear_backdrop },
  { N_("The figure would be lost on paper of its own colour."),
    is_lost_on_paper, .remedy = N_("Add an Outline"), .mend = add_outline },
  { 0 },
};

static void
show_model (const Slot *slot)
{
  const DappleModel *model = slot->dialog->model;
  const DappleHint  *hint = slot->hint;
  g_autofree gchar  *text = NULL;

  if (model->job && hint->describe)
    text = hint->describe (model);
  else if (model->job && hint->applies (model))
    text = g_strdup (_(hint->text));

  dapple_note_set (slot->note, GTK_MESSAGE_INFO, text);
}

static void
mend (const Slot *slot)
{
  if (slot->hint->mend)
    slot->hint->mend (slot->dialog);
  else
    g_object_set (slot->dialog->model->config, slot->hint->name,
                  slot->hint->value, NULL);
}

void
dapple_hints_add (DappleDialog *dialog, const DappleHint *hints)
{
  for (; hints->text || hints->describe; hints++)
    {
      GtkWidget *note = dapple_note_new ();
      Slot      *slot = dapple_widget_new_state (note, sizeof *slot, NULL);

      *slot = (Slot) { dialog, hints, note };
      if (hints->remedy)
        g_object_set (dapple_button_new (_(hints->remedy), NULL,
                                         G_CALLBACK (mend), slot),
                      "valign", GTK_ALIGN_CENTER, "parent", note, NULL);

      gtk_container_add (GTK_CONTAINER (dialog->hints), note);
      dapple_model_watch (dialog->model, G_CALLBACK (show_model), slot);
      g_signal_connect_swapped (dialog->model, "counted",
                                G_CALLBACK (show_model), slot);
    }
}
