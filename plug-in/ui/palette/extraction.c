/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/palette/extraction.h"

#include <glib/gi18n-lib.h>

#include "lookup/extract.h"
#include "ui/model/config.h"
#include "ui/widgets/form.h"

#define USUAL_COUNT 16

/* Pixel art has fewer colours than this, and even a grey photograph more. */
#define MAX_FLAT_COLORS 100

typedef struct
{
  DappleModel    *model;
  DappleSwatches *swatches;
  gboolean        keeps_palette;

  /* Of the form that is open. */
  GtkWidget *mix, *selection;
} Tool;

static gboolean
is_photograph (const DappleModel *model)
{
  g_autofree DappleUsage *usage = g_new0 (DappleUsage, 1);

  if (model->picture)
    dapple_usage_count (usage, model->picture->source.pixels);

  return usage->n_colors > MAX_FLAT_COLORS;
}

static gboolean
has_mapping (const DappleModel *model, DappleMapping mapping)
{
  return model->job && dapple_job_get_settings (model->job)->mapping == mapping;
}

/* Colours that are chosen to be mixed look harsh when they lie flat. */
static gboolean
wants_mixes (const DappleModel *model)
{
  return model->settings.pattern != DAPPLE_PATTERN_NONE &&
         ! has_mapping (model, DAPPLE_MAPPING_SPRITE) && is_photograph (model);
}

static void
skip_all_but (DappleModel *model, const DapplePalette *kept)
{
  const DapplePalette *palette = &model->resources.palette;
  DapplePalette        skipped = { 0 };

  for (gint i = 0; i < palette->n_colors; i++)
    if (dapple_palette_find (kept, palette->colors[i]) < 0)
      dapple_palette_append (&skipped, palette->colors[i], NULL);

  dapple_config_set_colors (model->config, "skip-colors", &skipped);
}

static void
replace_palette (DappleModel         *model,
                 const DapplePalette *palette,
                 DappleMethod         method)
{
  g_object_set (model->config, "skip-colors", "", NULL);
  dapple_model_set_palette (model, palette);

  /* A few colours would otherwise be taken for a ramp. */
  if (method == DAPPLE_METHOD_DITHER && ! model->picture->is_grey &&
      has_mapping (model, DAPPLE_MAPPING_RAMP))
    g_object_set (model->config, "mapping", "color", NULL);
}

/* A batch has the file that is in the preview. */
static gboolean
extract (Tool                       *tool,
         const DapplePaletteRequest *request,
         DapplePalette              *palette,
         GError                    **error)
{
  const DappleModel *model = tool->model;

  if (model->n_drawables == 0 && model->picture)
    return dapple_palette_extract_from_buffer (
        palette, model->picture->source.pixels, request, error);

  return dapple_palette_extract (palette, model->drawables, request,
                                 dapple_toggle_is_on (tool->selection), error);
}

static gboolean
choose (DappleForm *form, GError **error)
{
  Tool                *tool = form->data;
  DapplePalette        chosen = { 0 };
  DapplePaletteRequest request = {
    .method = dapple_toggle_is_on (tool->mix) ? DAPPLE_METHOD_DITHER :
                                                DAPPLE_METHOD_AVERAGE,
    .keep = dapple_swatches_get_locked (tool->swatches),
  };

  gtk_spin_button_update (GTK_SPIN_BUTTON (form->entry));
  request.count =
      gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (form->entry));
  if (tool->keeps_palette)
    request.from = tool->model->resources.palette;

  if (! extract (tool, &request, &chosen, error))
    return FALSE;

  if (tool->keeps_palette)
    skip_all_but (tool->model, &chosen);
  else
    replace_palette (tool->model, &chosen, request.method);

  return TRUE;
}

static void
ask (Tool *tool, GtkWidget *button)
{
  gint     n_locked = dapple_swatches_get_locked (tool->swatches).n_colors;
  gboolean has_selection = tool->model->image &&
                           ! gimp_selection_is_empty (tool->model->image);
  gint most = tool->keeps_palette ? tool->model->resources.palette.n_colors :
                                    DAPPLE_MAX_COLORS;
  GtkWidget        *count = gimp_spin_button_new_with_range (MAX (n_locked, 1),
                                                             MAX (most, 1), 1);
  DappleForm       *form;
  g_autofree gchar *locks =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%d locked colour stays.",
                                    "%d locked colours stay.", n_locked),
                       n_locked);

  gtk_spin_button_set_value (GTK_SPIN_BUTTON (count),
                             MIN (most / 2, USUAL_COUNT));
  form = dapple_form_show (button, _("Colours at most"), count,
                           tool->keeps_palette ? _("Keep") : _("Take"),
                           choose, tool);
  tool->mix = g_object_new (
      GTK_TYPE_CHECK_BUTTON, "label", _("Colours that mix well"),
      "tooltip-text",
      _("For photographs. Without it, each colour is the average of its pixels."),
      "active", wants_mixes (tool->model), "visible", TRUE, "parent", form->box,
      NULL);
  tool->selection = g_object_new (
      GTK_TYPE_CHECK_BUTTON, "label", _("Selection only"), "active",
      has_selection, "visible", has_selection, "parent", form->box, NULL);
  dapple_note_set (form->note, GTK_MESSAGE_INFO,
                   n_locked > 0 ?
                       locks :
                       _("Shift+click a swatch first, and its colour stays."));
}

static void
show_model (GtkWidget *button, const DappleModel *model)
{
  gtk_widget_set_sensitive (button, model->picture != NULL);
}

static void
add_tool (GtkWidget   *bar,
          const gchar *icon,
          const gchar *name,
          const Tool  *initial)
{
  Tool      *tool = g_memdup2 (initial, sizeof *initial);
  GtkWidget *button = dapple_box_add_tool (bar, icon, name, G_CALLBACK (ask),
                                           tool);

  g_object_set_data_full (G_OBJECT (button), "tool", tool, g_free);
  dapple_model_watch (tool->model, G_CALLBACK (show_model), button);
}

void
dapple_extraction_add_tools (GtkWidget      *bar,
                             DappleModel    *model,
                             DappleSwatches *swatches)
{
  Tool tool = { .model = model, .swatches = swatches };

  add_tool (bar, GIMP_ICON_TOOL_COLOR_PICKER,
            _("Take colours from the picture"), &tool);
  tool.keeps_palette = TRUE;
  add_tool (bar, GIMP_ICON_EDIT_CUT,
            _("Keep the best colours for this picture"), &tool);
}
