/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/looks.h"

#include <glib/gi18n-lib.h>

#include "image/arguments.h"
#include "ui/measure.h"

typedef struct
{
  const gchar      *label;
  const gchar      *palette; /* with NULL, the palette stays */
  DapplePatternKind pattern;
  DappleSpacing     spacing;
  gdouble           strength;
  gboolean          has_auto_levels;
} Look;

static const Look looks[] = {
  { N_("Dungeon"), "hollow", DAPPLE_PATTERN_BAYER, DAPPLE_SPACING_EVEN, 1,
    FALSE },
  { N_("Game Boy"), "gameboy", DAPPLE_PATTERN_NONE, DAPPLE_SPACING_BANDS, 1,
    FALSE },
  { N_("1-bit threshold"), "black-white", DAPPLE_PATTERN_NONE,
    DAPPLE_SPACING_EVEN, 1, FALSE },
  { N_("1-bit blue noise"), "black-white", DAPPLE_PATTERN_BLUE_NOISE,
    DAPPLE_SPACING_EVEN, 1, FALSE },
  { N_("Newsprint"), "22201e efe9d9", DAPPLE_PATTERN_HALFTONE,
    DAPPLE_SPACING_EVEN, 1, FALSE },
  { "PICO-8", "pico-8", DAPPLE_PATTERN_BAYER, DAPPLE_SPACING_EVEN, 1, FALSE },
  { N_("Small sprite"), NULL, DAPPLE_PATTERN_BAYER, DAPPLE_SPACING_EVEN, 0.2,
    TRUE },
};

/* Whatever went before, a look comes out the same. Only what describes the
 * sprite itself stays: its cells, its alpha and its anchor.
 */
static void
take_look (GtkMenuItem *item, DappleModel *model)
{
  const Look             *look = g_object_get_data (G_OBJECT (item), "look");
  g_auto (DappleSettings) settings = { 0 };

  dapple_settings_init (&settings);
  for (const DappleArgument *setting = dapple_settings_table; setting->name;
       setting++)
    if (setting->group == DAPPLE_GROUP_SPRITES)
      dapple_argument_set_number (
          setting, &settings,
          dapple_argument_get_number (setting, &model->settings));

  g_set_str (&settings.palette,
             look->palette ? look->palette : model->settings.palette);
  settings.anchor = model->settings.anchor;
  settings.pattern = look->pattern;
  settings.spacing = look->spacing;
  settings.strength = look->strength;
  dapple_settings_write_to_config (&settings, model->config);

  if (look->has_auto_levels)
    dapple_measure_levels (model);
}

GtkWidget *
dapple_looks_button_new (DappleModel *model)
{
  GtkWidget *menu = gtk_menu_new ();
  GtkWidget *button = g_object_new (
      GTK_TYPE_MENU_BUTTON, "label", _("Loo_ks"), "use-underline", TRUE,
      "image",
      gtk_image_new_from_icon_name ("pan-down-symbolic", GTK_ICON_SIZE_MENU),
      "image-position", GTK_POS_RIGHT, "always-show-image", TRUE,
      "tooltip-text", _("Ready-made settings to start from"), "popup", menu,
      NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (looks); i++)
    {
      GtkWidget *item = gtk_menu_item_new_with_label (_(looks[i].label));

      g_object_set_data (G_OBJECT (item), "look", (gpointer) &looks[i]);
      g_signal_connect (item, "activate", G_CALLBACK (take_look), model);
      gtk_container_add (GTK_CONTAINER (menu), item);
    }

  gtk_widget_show_all (menu);
  dapple_widget_set_name (button, _("Loo_ks"));

  return button;
}
