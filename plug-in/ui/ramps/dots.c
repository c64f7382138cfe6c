/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <math.h>

#include <glib/gi18n-lib.h>

#include "core/sprite/inking.h"
#include "ui/panel/pattern-combo.h"
#include "ui/ramps/parts.h"

typedef struct
{
  DappleRampsEditor *editor;
  GtkWidget         *pattern, *line, *spread, *strength, *reset;
  gboolean           is_showing; /* so changes are not the artist's */
} Dots;

static void
show_number (GtkWidget *scale, gdouble number)
{
  gtk_adjustment_set_value (
      gtk_spin_button_get_adjustment (GTK_SPIN_BUTTON (scale)),
      round (number * 100) / 100);
}

static void
show_editor (Dots *dots)
{
  const DappleSpriteMaterial *material =
      dapple_ramps_editor_get_material (dots->editor);
  const DappleSettings *settings = &dots->editor->model->settings;
  gboolean              has_strength;

  if (! material)
    return;

  has_strength = material->strength != DAPPLE_COMMON_STRENGTH;
  dots->is_showing = TRUE;
  gtk_combo_box_set_active_id (
      GTK_COMBO_BOX (dots->pattern),
      material->has_pattern ?
          dapple_setting_find ("pattern")->choices[material->pattern].name :
          "");
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (dots->line),
                                material->n_lines > 0);
  show_number (dots->spread,
               material->has_spread ? material->spread : settings->spread);
  show_number (dots->strength,
               has_strength ? material->strength : settings->strength);
  gtk_widget_set_sensitive (dots->reset, material->has_pattern ||
                                             material->has_spread ||
                                             has_strength);
  dots->is_showing = FALSE;
}

/* On the seams alone, a pattern of its own would hardly be seen. */
static void
take_pattern (const Dots *dots, DappleSpriteMaterial *material)
{
  gint pattern = dapple_choice_find (
      dapple_setting_find ("pattern")->choices,
      gtk_combo_box_get_active_id (GTK_COMBO_BOX (dots->pattern)));

  material->has_pattern = pattern >= 0;
  material->pattern = MAX (pattern, 0);
  if (material->has_pattern && pattern != DAPPLE_PATTERN_NONE &&
      ! material->has_spread && dots->editor->model->settings.spread == 0)
    {
      material->has_spread = TRUE;
      material->spread = 1;
    }
}

static void
take_change (Dots *dots, GtkWidget *control)
{
  DappleSpriteMaterial *material =
      dapple_ramps_editor_get_material (dots->editor);
  gfloat number =
      GTK_IS_SPIN_BUTTON (control) ?
          (gfloat) gtk_spin_button_get_value (GTK_SPIN_BUTTON (control)) :
          0;

  if (dots->is_showing || ! material)
    return;

  if (control == dots->pattern)
    {
      take_pattern (dots, material);
    }
  else if (control == dots->line)
    {
      material->n_lines = 0;
      if (dapple_toggle_is_on (control))
        dapple_sprite_material_choose_lines (material, &dots->editor->palette);
    }
  else if (control == dots->spread)
    {
      material->has_spread = TRUE;
      material->spread = number;
    }
  else if (control == dots->strength)
    {
      material->strength = number;
    }
  else
    {
      material->has_pattern = material->has_spread = FALSE;
      material->strength = DAPPLE_COMMON_STRENGTH;
    }

  dapple_ramps_editor_commit (dots->editor);
}

static GtkWidget *
add_control (Dots        *dots,
             GtkWidget   *line,
             GtkWidget   *control,
             const gchar *signal,
             const gchar *name,
             const gchar *help)
{
  gtk_widget_set_tooltip_text (control, help);
  dapple_widget_set_name (control, name);
  dapple_widget_ignore_wheel (control);
  gtk_drag_dest_unset (control);
  g_signal_connect_swapped (control, signal, G_CALLBACK (take_change), dots);
  gtk_box_pack_start (GTK_BOX (line), control, ! GTK_IS_BUTTON (control), TRUE,
                      0);

  return control;
}

static GtkWidget *
new_scale (const gchar *label)
{
  return gimp_spin_scale_new (gtk_adjustment_new (1, 0, 1, 0.05, 0.25, 0),
                              label, 2);
}

GtkWidget *
dapple_material_dots_new (DappleRampsEditor *editor)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, DAPPLE_SPACING);
  GtkWidget *upper = g_object_new (GTK_TYPE_BOX, "spacing", DAPPLE_SPACING,
                                   "parent", box, NULL);
  GtkWidget *lower = g_object_new (GTK_TYPE_BOX, "spacing", DAPPLE_SPACING,
                                   "parent", box, NULL);
  Dots      *dots = dapple_widget_new_state (box, sizeof *dots, NULL);

  dots->editor = editor;
  dots->pattern = add_control (
      dots, upper, dapple_pattern_combo_new (editor->model, TRUE), "changed",
      _("Material’s pattern"), _("The pattern of this material’s dots"));
  dots->line = add_control (
      dots, upper, gtk_check_button_new_with_label (_("Line")), "toggled",
      _("Material’s line"),
      _("Draw a line where an edge of this material would be lost"));
  dots->reset =
      dapple_box_add_tool (upper, GIMP_ICON_RESET,
                           _("Use the main noise type, spread and strength"),
                           G_CALLBACK (take_change), dots);
  dots->spread = add_control (
      dots, lower, new_scale (_("Spread")), "value-changed",
      _("Material’s spread"),
      _("For this material, from dots on the seams alone to dots over all the shading"));
  dots->strength = add_control (
      dots, lower, new_scale (_("Strength")), "value-changed",
      _("Material’s strength"),
      _("How wide this material’s dithered seams are. 0 gives flat bands."));
  dapple_ramps_editor_watch (editor, G_CALLBACK (show_editor), dots);

  return box;
}
