/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "ui/hints/hints.h"

#include <glib/gi18n-lib.h>

#include "ui/hints/image-hints.h"
#include "ui/hints/module-hint.h"
#include "ui/hints/palette-hints.h"
#include "ui/ramps/automatic.h"

typedef struct
{
  gboolean (*applies) (const DappleModel *model);
  const gchar *text;

  /* The label of the button, if there is one, and what it does. */
  const gchar *remedy;
  void (*mend) (DappleModel *model);
} Hint;

static gboolean
is_blended (const DappleModel *model)
{
  return model->picture && model->picture->is_blended;
}

/* A reduction or a background may leave none of it. */
static gboolean
keeps_soft_alpha (const DappleModel *model)
{
  const DappleSettings *settings = dapple_plan_get_settings (model->plan);

  return model->picture && model->picture->has_soft_alpha &&
         settings->alpha == DAPPLE_ALPHA_KEEP &&
         (model->usage.n_pixels == 0 || model->usage.n_soft > 0);
}

static gboolean
mixes_greys (const DappleModel *model)
{
  return model->picture && model->picture->is_grey &&
         dapple_plan_get_settings (model->plan)->mapping ==
             DAPPLE_MAPPING_COLOR;
}

static void
cut_alpha (DappleModel *model)
{
  g_object_set (model->config, "alpha", "threshold", NULL);
}

static void
use_ramp (DappleModel *model)
{
  dapple_config_choose_mapping (model->config, DAPPLE_MAPPING_RAMP);
}

static const Hint hints[] = {
  { is_blended,
    N_("This layer’s opacity or mode will show colours that are off the "
       "palette."),
    NULL, NULL },
  { keeps_soft_alpha,
    N_("Soft alpha will show colours that are off the palette."),
    N_("Cut the Alpha"), cut_alpha },
  { mixes_greys,
    N_("This layer is all grey. A ramp would use the whole palette."),
    N_("Use a Ramp"), use_ramp },
};

static void
show_model (GObject *note)
{
  const Hint        *hint = g_object_get_data (note, "hint");
  const DappleModel *model = g_object_get_data (note, "model");

  dapple_note_set (GTK_WIDGET (note), GTK_MESSAGE_INFO,
                   model->plan && hint->applies (model) ? _(hint->text) :
                                                          NULL);
}

void
dapple_hints_add (DappleDialog *dialog)
{
  for (const Hint *hint = hints; hint < hints + G_N_ELEMENTS (hints); hint++)
    {
      GtkWidget *note = dapple_dialog_add_hint (
          dialog, hint->remedy ? _(hint->remedy) : NULL,
          G_CALLBACK (hint->mend), dialog->model);

      g_object_set_data (G_OBJECT (note), "hint", (gpointer) hint);
      g_object_set_data (G_OBJECT (note), "model", dialog->model);
      dapple_model_watch (dialog->model, G_CALLBACK (show_model), note);
      g_signal_connect_object (dialog->model, "counted",
                               G_CALLBACK (show_model), note,
                               G_CONNECT_SWAPPED);
    }

  dapple_image_hints_add (dialog);
  dapple_palette_hints_add (dialog);
  dapple_module_hint_add (dialog);
}
