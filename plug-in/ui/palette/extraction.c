/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/palette/extraction.h"

#include <glib/gi18n-lib.h>

#include "lookup/extract.h"

#define WIDTH       320
#define USUAL_COUNT 16

/* Pixel art has fewer colours than this, and even a grey photograph more. */
#define MAX_FLAT_COLORS 100

typedef struct
{
  DappleModel    *model;
  DappleSwatches *swatches;
  gboolean        keeps_palette;

  /* Of the popover that is open. */
  GtkWidget *popover, *count, *mix, *selection, *note;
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
  g_autofree gchar    *text = NULL;

  for (gint i = 0; i < palette->n_colors; i++)
    if (dapple_palette_find (kept, palette->colors[i]) < 0)
      dapple_palette_append (&skipped, palette->colors[i], NULL);

  text = dapple_palette_to_hex (&skipped);
  g_object_set (model->config, "skip-colors", text, NULL);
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

static void
choose (Tool *tool)
{
  DappleModel         *model = tool->model;
  DapplePalette        chosen = { 0 };
  g_autoptr (GError)   error = NULL;
  DapplePaletteRequest request = {
    .method = dapple_toggle_is_on (tool->mix) ? DAPPLE_METHOD_DITHER :
                                                DAPPLE_METHOD_AVERAGE,
    .keep = dapple_swatches_get_locked (tool->swatches),
  };

  gtk_spin_button_update (GTK_SPIN_BUTTON (tool->count));
  request.count =
      gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (tool->count));
  if (tool->keeps_palette)
    request.from = model->resources.palette;

  if (! extract (tool, &request, &chosen, &error))
    {
      dapple_note_set (tool->note, GTK_MESSAGE_ERROR, error->message);
      return;
    }

  gtk_widget_hide (tool->popover);
  if (tool->keeps_palette)
    skip_all_but (model, &chosen);
  else
    replace_palette (model, &chosen, request.method);
}

static GtkWidget *
create_count_line (Tool *tool, gint n_locked)
{
  const gchar *question = _("Colours at most");
  gint most = tool->keeps_palette ? tool->model->resources.palette.n_colors :
                                    DAPPLE_MAX_COLORS;
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *button =
      gtk_button_new_with_label (tool->keeps_palette ? _("Keep") : _("Take"));

  tool->count = gimp_spin_button_new_with_range (MAX (n_locked, 1),
                                                 MAX (most, 1), 1);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (tool->count),
                             tool->keeps_palette ? MIN (most / 2, USUAL_COUNT) :
                                                   USUAL_COUNT);
  dapple_widget_set_name (tool->count, question);
  g_signal_connect_swapped (tool->count, "activate", G_CALLBACK (choose), tool);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (choose), tool);

  gtk_container_add (GTK_CONTAINER (line), gtk_label_new (question));
  gtk_box_pack_start (GTK_BOX (line), tool->count, TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (line), button);

  return line;
}

static void
ask (Tool *tool, GtkWidget *button)
{
  gint     n_locked = dapple_swatches_get_locked (tool->swatches).n_colors;
  gboolean has_selection = tool->model->image &&
                           ! gimp_selection_is_empty (tool->model->image);
  GtkWidget        *box = g_object_new (GTK_TYPE_BOX, "orientation",
                                        GTK_ORIENTATION_VERTICAL, "spacing", 6,
                                        "width-request", WIDTH, NULL);
  g_autofree gchar *locks =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%d locked colour stays.",
                                    "%d locked colours stay.", n_locked),
                       n_locked);

  gtk_container_add (GTK_CONTAINER (box), create_count_line (tool, n_locked));
  tool->mix = g_object_new (
      GTK_TYPE_CHECK_BUTTON, "label", _("Colours that mix well"),
      "tooltip-text",
      _("For photographs. Without it, each colour is the average of its pixels."),
      "active", wants_mixes (tool->model), "parent", box, NULL);
  tool->selection = g_object_new (GTK_TYPE_CHECK_BUTTON, "label",
                                  _("Selection only"), "active", has_selection,
                                  "parent", box, NULL);
  dapple_widget_set_shown (tool->selection, has_selection);
  tool->note = dapple_note_new ();
  dapple_note_set (tool->note, GTK_MESSAGE_INFO,
                   n_locked > 0 ?
                       locks :
                       _("Shift+click a swatch first, and its colour stays."));
  gtk_container_add (GTK_CONTAINER (box), tool->note);

  gtk_widget_show_all (box);
  tool->popover = dapple_popover_show (button, NULL, box);
  gtk_widget_grab_focus (tool->count);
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
