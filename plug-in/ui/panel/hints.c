/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/panel/hints.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/effect/module.h"
#include "image/rasterize.h"
#include "lookup/lookup.h"
#include "ui/model/config.h"

typedef struct
{
  DappleModel      *model;
  DapplePanel      *panel;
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

static gboolean
use_table (DappleModel *model, GError **error G_GNUC_UNUSED)
{
  g_object_set (model->config, "palette", file.table, NULL);

  return TRUE;
}

static gboolean
lacks_module (const DappleModel *model)
{
  return g_error_matches (model->error, DAPPLE_ERROR, DAPPLE_ERROR_NO_MODULE);
}

/* The check of the output then asks for a restart. */
static gboolean
install_module (DappleModel *model, GError **error)
{
  if (! dapple_module_install (error))
    return dapple_blame (error, "output");

  dapple_model_update (model);

  return TRUE;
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

static const DappleHint common_hints[] = {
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
  { 0 },
};

static void
show_model (const Slot *slot)
{
  const DappleHint *hint = slot->hint;
  g_autofree gchar *text = NULL;

  if (slot->model->job && hint->describe)
    text = hint->describe (slot->model);
  else if (slot->model->job && hint->applies (slot->model))
    text = g_strdup (_(hint->text));

  dapple_note_set (slot->note, GTK_MESSAGE_INFO, text);
}

static void
mend (const Slot *slot)
{
  g_autoptr (GError) error = NULL;

  if (slot->hint->name)
    g_object_set (slot->model->config, slot->hint->name, slot->hint->value,
                  NULL);
  else if (! slot->hint->mend (slot->model, &error))
    dapple_panel_tell (slot->panel, dapple_error_get_argument (error),
                       GTK_MESSAGE_ERROR, error->message);
}

void
dapple_hints_add (GtkWidget *box, const DappleHint *hints)
{
  for (; hints->text || hints->describe; hints++)
    {
      GtkWidget *note = dapple_note_new ();
      Slot      *slot = dapple_widget_new_state (note, sizeof *slot, NULL);

      *slot = (Slot) { g_object_get_data (G_OBJECT (box), "model"),
                       g_object_get_data (G_OBJECT (box), "panel"), hints,
                       note };
      if (hints->remedy)
        dapple_note_add_button (note, _(hints->remedy), G_CALLBACK (mend),
                                slot);
      gtk_container_add (GTK_CONTAINER (box), note);

      dapple_model_watch (slot->model, G_CALLBACK (show_model), slot);
      g_signal_connect_swapped (slot->model, "counted", G_CALLBACK (show_model),
                                slot);
    }
}

GtkWidget *
dapple_hints_new (DappleModel *model, DapplePanel *panel)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, DAPPLE_SPACING);

  g_object_set_data (G_OBJECT (box), "model", model);
  g_object_set_data (G_OBJECT (box), "panel", panel);
  dapple_hints_add (box, common_hints);

  return box;
}
