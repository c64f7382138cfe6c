/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/hints/image-hints.h"

#include <glib/gi18n-lib.h>

#include "image/rasterize.h"
#include "lookup/profile.h"
#include "ui/widgets/widgets.h"

typedef struct
{
  DappleModel *model;
  GtkWidget   *profile_note;
  GtkWidget   *layer_note;
  gboolean     has_other_profile;
} Hints;

static gboolean
is_output (const DappleModel *model, const gchar *name)
{
  g_autofree gchar *output = NULL;

  if (g_object_class_find_property (G_OBJECT_GET_CLASS (model->config),
                                    "output"))
    g_object_get (model->config, "output", &output, NULL);

  return g_strcmp0 (output, name) == 0;
}

static gboolean
rasterizes (const DappleModel *model)
{
  if (is_output (model, "pixels") || is_output (model, "indexed"))
    for (gint i = 0; i < model->n_drawables; i++)
      if (dapple_drawable_needs_rasterizing (model->drawables[i]))
        return TRUE;

  return FALSE;
}

static void
show_model (GObject *note)
{
  const Hints *hints = g_object_get_data (note, "hints");

  dapple_note_set (
      hints->profile_note, GTK_MESSAGE_INFO,
      hints->has_other_profile && ! is_output (hints->model, "new-image") ?
          _("This image is not in sRGB, so the palette’s colours will look different in it.") :
          NULL);
  dapple_note_set (
      hints->layer_note, GTK_MESSAGE_INFO,
      rasterizes (hints->model) ?
          _("This output rasterizes a vector or link layer. Undo brings it back.") :
          NULL);
}

static void
convert (Hints *hints)
{
  GimpImage *image = hints->model->image;

  gimp_image_undo_group_start (image);
  dapple_image_convert_to_srgb (image);
  gimp_image_undo_group_end (image);
  gimp_displays_flush ();

  hints->has_other_profile = dapple_image_has_other_profile (image);
  dapple_model_reload (hints->model);
}

static void
use_new_layer (DappleModel *model)
{
  g_object_set (model->config, "output", "new-layer", NULL);
}

void
dapple_image_hints_add (DappleDialog *dialog)
{
  Hints *hints;

  if (! dialog->model->image)
    return;

  hints = g_new (Hints, 1);
  hints->model = dialog->model;
  hints->has_other_profile =
      dapple_image_has_other_profile (dialog->model->image);
  hints->profile_note = dapple_dialog_add_hint (dialog, _("Convert to sRGB"),
                                                G_CALLBACK (convert), hints);
  hints->layer_note = dapple_dialog_add_hint (
      dialog, _("Use a New Layer"), G_CALLBACK (use_new_layer), dialog->model);

  g_object_set_data_full (G_OBJECT (hints->layer_note), "hints", hints, g_free);
  dapple_model_watch (dialog->model, G_CALLBACK (show_model),
                      hints->layer_note);
}
