/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/panel/tools.h"

#include <glib/gi18n-lib.h>

#include "render/buffer.h"

/* With more colours, a figure seldom has that of the paper. */
#define MAX_PAPER_COLORS 4

/* The share of its rim that a figure may lose. */
#define MAX_LOST_RIM 0.25

typedef struct
{
  DappleModel     *model;
  GtkToggleButton *button;
} Picker;

static void
set_key (DappleModel *model, DappleColor key)
{
  g_autofree gchar *hex = g_strdup_printf ("%06x", dapple_color_pack (key));

  g_object_set (model->config, "key-color", hex, NULL);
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

static gboolean
clear_backdrop (DappleModel *model, GError **error G_GNUC_UNUSED)
{
  DappleColor key;

  if (find_key (model, &key))
    set_key (model, key);

  return TRUE;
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

static gboolean
add_outline (DappleModel *model, GError **error G_GNUC_UNUSED)
{
  DappleColor paper;

  find_paper (model, &paper);
  g_object_set (model->config, "outline", "outside", "outline-color",
                dapple_color_get_luma (paper) < 500 * DAPPLE_FULL ? "light" :
                                                                    "dark",
                NULL);

  return TRUE;
}

const DappleHint dapple_edge_offers[] = {
  { N_("This picture has a flat backdrop."), has_backdrop,
    .remedy = N_("Make It Clear"), .mend = clear_backdrop },
  { N_("The figure would be lost on paper of its own colour."),
    is_lost_on_paper, .remedy = N_("Add an Outline"), .mend = add_outline },
  { 0 },
};

static void
pick (DapplePreview  *preview,
      gint            x,
      gint            y,
      guint modifiers G_GNUC_UNUSED,
      Picker         *picker)
{
  GeglBuffer *pixels = picker->model->painter->source.pixels;
  guint8      rgba[4];

  if (! gtk_toggle_button_get_active (picker->button))
    return;

  gegl_buffer_get (pixels, GEGL_RECTANGLE (x, y, 1, 1), 1,
                   dapple_encoded_format (gegl_buffer_get_format (pixels)),
                   rgba, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  if (rgba[3] > 0)
    set_key (picker->model, (DappleColor) { rgba[0], rgba[1], rgba[2] });

  gtk_toggle_button_set_active (picker->button, FALSE);
  g_signal_stop_emission_by_name (preview, "picked");
}

void
dapple_key_picker_add (DapplePanel   *panel,
                       DappleModel   *model,
                       DapplePreview *preview)
{
  GtkWidget *button = dapple_button_set_icon (
      gtk_toggle_button_new (), GIMP_ICON_TOOL_COLOR_PICKER,
      _("Pick the key colour in the preview"));
  Picker *picker = dapple_widget_new_state (button, sizeof *picker, NULL);

  *picker = (Picker) { model, GTK_TOGGLE_BUTTON (button) };
  gtk_container_add (
      GTK_CONTAINER (dapple_panel_get_row (panel, "key-color")->line), button);
  gtk_widget_show (button);
  g_signal_connect (preview, "picked", G_CALLBACK (pick), picker);
}
