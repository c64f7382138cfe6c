/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/scene/material-list.h"

#include <glib/gi18n-lib.h>

#include "core/pattern/diffusion.h"
#include "image/arguments.h"
#include "lookup/lookup.h"
#include "scene/map.h"

#define SWATCH_SIZE 16

struct _DappleMaterialList
{
  GtkWidget           *box;
  GimpProcedureConfig *config;
  GPtrArray           *entries;
  gboolean             is_showing; /* so changes are not the user's */
};

/* The controls of one ID. They show the main settings until they are moved. */
typedef struct
{
  DappleMaterialList *list;
  DappleFoundId       found;
  GtkWidget          *box;
  GtkWidget          *palette;
  gchar              *shown_palette;
  GtkWidget          *ends[2]; /* dark and bright */
  GtkWidget          *reset;
  GtkWidget          *pattern;
  GtkWidget          *scales[2];
} Entry;

static const gchar *const scale_names[] = { "strength", "threshold" };

static void
entry_free (gpointer data)
{
  g_free (((Entry *) data)->shown_palette);
  g_free (data);
}

static GArray *
read_materials (DappleMaterialList *list)
{
  g_autofree gchar *text = dapple_config_get_text (list->config, "materials");

  return dapple_materials_parse (text, NULL);
}

static DappleLook *
find_material (const Entry *entry, const GArray *materials)
{
  DappleLook *material = dapple_materials_find (materials,
                                                entry->found.ids.number);

  return material ? material :
                    dapple_materials_find (materials, entry->found.ids.color);
}

/* Gives the setting @name a @text or a @number. With neither, the main setting
 * counts again, and with no @name they all do.
 */
static void
edit (const Entry *entry, const gchar *name, const gchar *text, gdouble number)
{
  g_autoptr (GArray) materials = entry->list->is_showing ?
                                     NULL :
                                     read_materials (entry->list);
  g_autofree gchar  *edited = NULL;
  DappleLook        *material;

  if (! materials)
    return;

  if (! (material = find_material (entry, materials)))
    material = dapple_materials_add (materials, entry->found.id);

  if (! name)
    g_array_set_size (material, 0);
  else if (text || ! isnan (number))
    dapple_look_set (material, dapple_setting_find (name), text, number);
  else
    dapple_look_remove (material, name);

  edited = dapple_materials_to_text (materials);
  g_object_set (entry->list->config, "materials", edited, NULL);
}

static void
take_palette (const Entry *entry)
{
  const gchar *text = gtk_entry_get_text (GTK_ENTRY (entry->palette));

  edit (entry, "palette", *text ? text : NULL, NAN);
}

static guint32
get_button_color (GtkWidget *button)
{
  GdkRGBA rgba;

  gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (button), &rgba);

  return dapple_color_pack ((DappleColor) { (guint8) lrint (rgba.red * 255),
                                            (guint8) lrint (rgba.green * 255),
                                            (guint8) lrint (rgba.blue * 255) });
}

static void
take_pair (const Entry *entry)
{
  g_autofree gchar *text = g_strdup_printf ("%06x %06x",
                                            get_button_color (entry->ends[0]),
                                            get_button_color (entry->ends[1]));

  edit (entry, "palette", text, NAN);
}

static void
take_pattern (const Entry *entry)
{
  gint kind = dapple_choice_find (
      dapple_setting_find ("pattern")->choices,
      gtk_combo_box_get_active_id (GTK_COMBO_BOX (entry->pattern)));

  edit (entry, "pattern", NULL, kind < 0 ? (gdouble) NAN : kind);
}

static void
take_number (const Entry *entry, GtkWidget *scale)
{
  edit (entry, scale_names[scale == entry->scales[1]], NULL,
        round (gtk_spin_button_get_value (GTK_SPIN_BUTTON (scale)) * 1000) /
            1000);
}

static void
reset (const Entry *entry)
{
  edit (entry, NULL, NULL, NAN);
}

static void
show_ends (Entry *entry, const gchar *text)
{
  DapplePalette palette = { 0 };
  DappleColor   ends[2];

  if (! g_set_str (&entry->shown_palette, text) ||
      ! dapple_lookup_palette (text, &palette, NULL))
    return;

  dapple_palette_find_ends (&palette, &ends[0], &ends[1]);

  for (gint i = 0; i < 2; i++)
    {
      GdkRGBA rgba = { ends[i].r / 255.0, ends[i].g / 255.0, ends[i].b / 255.0,
                       1 };

      gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (entry->ends[i]), &rgba);
    }
}

static void
show_entry (Entry                *entry,
            const DappleLook     *material,
            const DappleSettings *common)
{
  const DappleArgument *pattern = dapple_setting_find ("pattern");
  gboolean has_palette = material && dapple_look_find (material, "palette");
  gboolean has_pattern = material && dapple_look_find (material, "pattern");
  g_auto (DappleSettings) settings = { 0 };

  dapple_settings_init_copy (&settings, common);
  if (material)
    dapple_material_apply (material, &settings);

  gtk_entry_set_text (GTK_ENTRY (entry->palette),
                      has_palette ? settings.palette : "");
  show_ends (entry, settings.palette);
  gtk_widget_set_sensitive (entry->reset, material != NULL);
  gtk_combo_box_set_active_id (
      GTK_COMBO_BOX (entry->pattern),
      has_pattern ? pattern->choices[settings.pattern].name : "");

  for (gint i = 0; i < 2; i++)
    gtk_spin_button_set_value (
        GTK_SPIN_BUTTON (entry->scales[i]),
        dapple_argument_get_number (dapple_setting_find (scale_names[i]),
                                    &settings));
}

static void
show_materials (DappleMaterialList *list)
{
  g_autoptr (GArray)      materials = read_materials (list);
  g_auto (DappleSettings) common = { 0 };

  /* Editing would throw away text that cannot be read. */
  gtk_widget_set_sensitive (list->box, materials != NULL);
  dapple_settings_init_from_config (&common, list->config);
  list->is_showing = TRUE;

  for (guint i = 0; materials && i < list->entries->len; i++)
    show_entry (list->entries->pdata[i],
                find_material (list->entries->pdata[i], materials), &common);

  list->is_showing = FALSE;
}

/* Screen readers need to know whose control it is. */
static GtkWidget *
add_control (Entry       *entry,
             GtkWidget   *line,
             GtkWidget   *control,
             const gchar *label,
             const gchar *signal,
             GCallback    take)
{
  g_autofree gchar *id = dapple_id_to_text (entry->found.id);
  g_autofree gchar *name = g_strdup_printf ("%s %s", label, id);

  dapple_widget_ignore_wheel (control);
  dapple_widget_set_name (control, name);
  gtk_widget_set_tooltip_text (control, label);
  gtk_box_pack_start (GTK_BOX (line), control, ! GTK_IS_BUTTON (control), TRUE,
                      0);
  g_signal_connect_swapped (control, signal, take, entry);

  return control;
}

static GtkWidget *
add_line (Entry *entry)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, DAPPLE_SPACING);

  gtk_container_add (GTK_CONTAINER (entry->box), line);

  return line;
}

static void
add_title (const Entry *entry, GtkWidget *line)
{
  g_autofree gchar *id = dapple_id_to_text (entry->found.id);

  if (entry->found.id & DAPPLE_ID_COLOR)
    {
      g_autoptr (GdkPixbuf) swatch = gdk_pixbuf_new (
          GDK_COLORSPACE_RGB, FALSE, 8, SWATCH_SIZE, SWATCH_SIZE);

      gdk_pixbuf_fill (swatch, entry->found.id << 8);
      gtk_container_add (GTK_CONTAINER (line),
                         gtk_image_new_from_pixbuf (swatch));
    }

  gtk_container_add (
      GTK_CONTAINER (line),
      g_object_new (GTK_TYPE_LABEL, "label", id, "width-chars", 3, NULL));
}

static GtkWidget *
create_pattern_combo (void)
{
  const DappleChoice *choices = dapple_setting_find ("pattern")->choices;
  GtkComboBoxText    *combo = GTK_COMBO_BOX_TEXT (gtk_combo_box_text_new ());
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (combo));

  g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_combo_box_text_append (combo, "", _("Main pattern"));

  for (DapplePatternKind kind = 0; choices[kind].name; kind++)
    if (! dapple_diffusion_kernel_find (kind))
      gtk_combo_box_text_append (combo, choices[kind].name,
                                 _(choices[kind].label));

  return GTK_WIDGET (combo);
}

static void
add_entry (DappleMaterialList *list, const DappleFoundId *found)
{
  const gchar *end_labels[] = { _("Dark colour"), _("Bright colour") };
  const gchar *scale_labels[] = { _("Strength"), _("Threshold") };
  Entry       *entry = g_new0 (Entry, 1);
  GtkWidget   *line;

  entry->list = list;
  entry->found = *found;
  entry->box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

  line = add_line (entry);
  add_title (entry, line);
  entry->palette =
      add_control (entry, line,
                   g_object_new (GTK_TYPE_ENTRY, "width-chars", 6,
                                 "placeholder-text", _("Main palette"), NULL),
                   _("Palette"), "changed", G_CALLBACK (take_palette));
  for (gint i = 0; i < 2; i++)
    entry->ends[i] =
        add_control (entry, line,
                     g_object_new (GTK_TYPE_COLOR_BUTTON, "show-editor", TRUE,
                                   "title", end_labels[i], NULL),
                     end_labels[i], "color-set", G_CALLBACK (take_pair));
  entry->reset = add_control (
      entry, line,
      gtk_button_new_from_icon_name (GIMP_ICON_RESET, GTK_ICON_SIZE_MENU),
      _("Use the main settings"), "clicked", G_CALLBACK (reset));

  entry->pattern = add_control (entry, add_line (entry),
                                create_pattern_combo (), _("Pattern"),
                                "changed", G_CALLBACK (take_pattern));

  line = add_line (entry);
  for (gint i = 0; i < 2; i++)
    entry->scales[i] = add_control (
        entry, line,
        gimp_spin_scale_new (gtk_adjustment_new (0, 0, 1, 0.01, 0.1, 0),
                             scale_labels[i], 3),
        scale_labels[i], "value-changed", G_CALLBACK (take_number));

  gtk_widget_show_all (entry->box);
  gtk_container_add (GTK_CONTAINER (list->box), entry->box);
  g_ptr_array_add (list->entries, entry);
}

static gboolean
has_entries_for (const DappleMaterialList *list, const GArray *found)
{
  for (guint i = 0; i < MIN (found->len, list->entries->len); i++)
    {
      const DappleFoundId *old = &((Entry *) list->entries->pdata[i])->found;
      const DappleFoundId *now = &g_array_index (found, DappleFoundId, i);

      if (old->id != now->id || old->ids.number != now->ids.number ||
          old->ids.color != now->ids.color)
        return FALSE;
    }

  return found->len == list->entries->len;
}

void
dapple_material_list_set_map (DappleMaterialList *list, GeglBuffer *map)
{
  g_autoptr (GArray) found = map ? dapple_find_ids (map) :
                                   g_array_new (FALSE, FALSE,
                                                sizeof (DappleFoundId));

  /* One of the controls may have a colour dialog open. */
  if (has_entries_for (list, found))
    return;

  list->is_showing = TRUE;

  for (guint i = 0; i < list->entries->len; i++)
    gtk_widget_destroy (((Entry *) list->entries->pdata[i])->box);
  g_ptr_array_set_size (list->entries, 0);

  for (guint i = 0; i < found->len; i++)
    add_entry (list, &g_array_index (found, DappleFoundId, i));

  show_materials (list);
}

static void
disconnect (DappleMaterialList *list)
{
  g_signal_handlers_disconnect_by_data (list->config, list);
}

DappleMaterialList *
dapple_material_list_add (GtkWidget *page, GimpProcedureConfig *config)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 3 * DAPPLE_SPACING);
  DappleMaterialList *list = dapple_widget_new_state (box, sizeof *list,
                                                      G_CALLBACK (disconnect));

  *list = (DappleMaterialList) { box, config,
                                 g_ptr_array_new_with_free_func (entry_free),
                                 FALSE };
  g_object_set_data_full (G_OBJECT (box), "entries", list->entries,
                          (GDestroyNotify) g_ptr_array_unref);
  g_signal_connect_swapped (config, "notify", G_CALLBACK (show_materials),
                            list);
  gtk_widget_show (box);
  gtk_container_add (GTK_CONTAINER (page), box);

  return list;
}
