/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>

#include "ui/machine/parts.h"

#define MAX_SHOWN     16
#define SWATCH_HEIGHT 14

typedef struct _SubPalettes SubPalettes;

typedef struct
{
  SubPalettes     *all;
  GtkWidget       *button;
  GtkWidget       *icon;
  DappleSubPalette palette;
} Entry;

struct _SubPalettes
{
  DappleModel *model;
  gint         n_shown, n_slots;
  gboolean     is_showing;
  Entry        entries[MAX_SHOWN];
};

static gboolean
draw_colors (GtkWidget *area, cairo_t *cr, const Entry *entry)
{
  dapple_draw_colors (cr, entry->palette.colors, entry->all->n_slots,
                      gtk_widget_get_allocated_width (area),
                      gtk_widget_get_allocated_height (area));

  return GDK_EVENT_STOP;
}

static gchar *
get_hex (const Entry *entry, gint n_colors)
{
  DapplePalette palette = { .n_colors = n_colors };

  memcpy (palette.colors, entry->palette.colors, sizeof entry->palette.colors);

  return dapple_palette_to_hex (&palette);
}

/* A sub-palette that was typed in part stays so. */
static void
toggle_lock (GtkToggleButton *button, Entry *toggled)
{
  SubPalettes        *all = toggled->all;
  g_autoptr (GString) text = NULL;
  gsize               length = 0;

  if (all->is_showing)
    return;

  text = g_string_new (NULL);
  toggled->palette.n_locked = gtk_toggle_button_get_active (button) ?
                                  all->n_slots :
                                  0;

  for (const Entry *entry = all->entries; entry < all->entries + all->n_shown;
       entry++)
    {
      g_autofree gchar *hex = get_hex (entry, entry->palette.n_locked);

      g_string_append (text, hex);
      length = *hex ? text->len : length;
      g_string_append (text, "; ");
    }

  g_object_set (all->model->config, "sub-palettes",
                g_string_truncate (text, length)->str, NULL);
}

GtkWidget *
dapple_sub_palettes_new (DappleModel *model)
{
  GtkWidget   *grid = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE,
                                    NULL);
  SubPalettes *all = g_new0 (SubPalettes, 1);

  all->model = model;
  g_object_set_data_full (G_OBJECT (grid), "sub-palettes", all, g_free);

  for (gint i = 0; i < MAX_SHOWN; i++)
    {
      Entry     *entry = &all->entries[i];
      GtkWidget *colors = g_object_new (GTK_TYPE_DRAWING_AREA, "height-request",
                                        SWATCH_HEIGHT, NULL);
      g_autofree gchar *name = g_strdup_printf (_("Lock sub-palette %d"), i);

      entry->all = all;
      entry->icon = gtk_image_new_from_icon_name (GIMP_ICON_LOCK,
                                                  GTK_ICON_SIZE_MENU);
      entry->button = g_object_new (
          GTK_TYPE_TOGGLE_BUTTON, "relief", GTK_RELIEF_NONE, "tooltip-text",
          name, "child",
          dapple_hbox_new (DAPPLE_SPACING, dapple_stretch (colors), entry->icon,
                           NULL),
          NULL);
      gtk_style_context_add_class (gtk_widget_get_style_context (entry->button),
                                   "image-button");
      dapple_widget_set_name (entry->button, name);
      dapple_widget_set_shown (entry->button, FALSE);
      gtk_grid_attach (GTK_GRID (grid), entry->button, i % 2, i / 2, 1, 1);

      g_signal_connect (colors, "draw", G_CALLBACK (draw_colors), entry);
      g_signal_connect (entry->button, "toggled", G_CALLBACK (toggle_lock),
                        entry);
    }

  return grid;
}

void
dapple_sub_palettes_show (GtkWidget *widget, const DappleTiled *tiled)
{
  SubPalettes *all = g_object_get_data (G_OBJECT (widget), "sub-palettes");
  const DappleSetup *asked = tiled ? dapple_job_get_setup (all->model->asked) :
                                     NULL;

  /* The Spectrum's are all the pairs that it has, and say nothing. */
  if (tiled && tiled->machine.n_palettes > MAX_SHOWN)
    tiled = NULL;

  dapple_widget_set_shown (widget, tiled != NULL);
  gtk_widget_set_sensitive (widget,
                            tiled && dapple_machine_can_lock (&tiled->machine));
  all->n_shown = tiled ? tiled->machine.n_palettes : 0;
  all->n_slots = tiled ? tiled->machine.n_slots : 0;
  all->is_showing = TRUE;

  for (gint i = 0; i < MAX_SHOWN; i++)
    {
      Entry   *entry = &all->entries[i];
      gboolean is_locked;

      dapple_widget_set_shown (entry->button, i < all->n_shown);
      if (! tiled || i >= all->n_shown)
        continue;

      /* The result's are all decided, so the locks are those that were asked
       * for. */
      entry->palette = tiled->palettes[i];
      entry->palette.n_locked = asked ? asked->locks[i].n_locked : 0;

      /* The others have the shared colour only because one is locked. */
      if (tiled->machine.shares_color && entry->palette.n_locked == 1)
        entry->palette.n_locked = 0;

      is_locked = entry->palette.n_locked > 0;
      gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (entry->button),
                                    is_locked);
      gtk_widget_set_opacity (entry->icon, is_locked ? 1 : 0.25);
      gtk_widget_queue_draw (entry->button);
    }

  all->is_showing = FALSE;
}
