/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/scene/dialog.h"

#include <glib/gi18n-lib.h>

#include "procedures/scene/arguments.h"
#include "procedures/scene/maps.h"
#include "procedures/scene/material-list.h"
#include "scene/render.h"
#include "ui/dialog.h"
#include "ui/widgets/layer-combo.h"

typedef struct
{
  GimpProcedureConfig *config;
  DappleDialog        *dialog;
  DappleMaterialList  *materials;
  GimpDrawable        *copied[DAPPLE_N_MAPS];
  GeglBuffer          *copies[DAPPLE_N_MAPS]; /* for the preview's thread */
  gboolean             are_stale;
  gboolean             was_left;
} Editor;

/* Deciding may take a while, so it waits for the thread that paints. */
typedef struct
{
  DappleScene *scene;
  GArray      *sources;
  gsize        is_decided;
} Preview;

/* What `camera-matrix` takes the place of, and how far dragging reaches. */
static const struct
{
  const gchar *name;
  gdouble      low, high;
} pose[] = {
  { "camera-x", -50, 50 },
  { "camera-y", -50, 50 },
  { "camera-z", -50, 50 },
  { "camera-rotation-x", -180, 180 },
  { "camera-rotation-y", -180, 180 },
  { "camera-rotation-z", -180, 180 },
  { "camera-fov", 1, 179 },
  { "camera-ortho-scale", 0, 50 },
};

static void
free_preview (gpointer data)
{
  Preview *preview = data;

  dapple_scene_free (preview->scene);
  g_array_unref (preview->sources);
  g_free (preview);
}

static gboolean
render_preview (gconstpointer         data,
                const DappleSource   *source,
                GeglBuffer           *result,
                const GeglRectangle  *area,
                const DappleProgress *progress)
{
  Preview *preview = (Preview *) data;

  if (g_once_init_enter (&preview->is_decided))
    {
      dapple_scene_decide (preview->scene,
                           (DappleSource *) preview->sources->data,
                           (gint) preview->sources->len);
      g_once_init_leave (&preview->is_decided, TRUE);
    }

  return dapple_scene_render (preview->scene, source, result, area, progress);
}

static void
copy_maps (Editor *editor)
{
  for (DappleMap map = 0; map < DAPPLE_N_MAPS; map++)
    {
      GimpDrawable          *pass = dapple_config_get_map (editor->config, map);
      g_autoptr (GeglBuffer) buffer = NULL;

      if (pass == editor->copied[map] && ! editor->are_stale)
        continue;

      buffer = pass ? gimp_drawable_get_buffer (pass) : NULL;
      g_clear_object (&editor->copies[map]);
      editor->copies[map] = pass ? gegl_buffer_dup (buffer) : NULL;
      editor->copied[map] = pass;

      if (map == DAPPLE_MAP_MATERIAL)
        dapple_material_list_set_map (editor->materials, editor->copies[map]);
    }

  editor->are_stale = FALSE;
}

static void
set_sensitive (Editor *editor, const gchar *name, gboolean sensitive)
{
  gtk_widget_set_sensitive (
      dapple_panel_get_row (editor->dialog->panel, name)->line, sensitive);
}

static void
show_what_applies (Editor *editor)
{
  g_autofree gchar *matrix = NULL;
  gdouble           fog_end;

  g_object_get (editor->config, "camera-matrix", &matrix, "fog-end", &fog_end,
                NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (pose); i++)
    set_sensitive (editor, pose[i].name, ! matrix || ! *g_strstrip (matrix));

  set_sensitive (editor, "world-scale",
                 gimp_procedure_config_get_choice_id (
                     editor->config, "projection") != DAPPLE_PROJECTION_SCREEN);
  set_sensitive (editor, "fog-color", fog_end > 0);
  set_sensitive (editor, "fog-background", fog_end > 0);
}

static DapplePainter *
make_painter (DappleModel        *model,
              const DappleSource *source,
              gpointer            data,
              GError            **error)
{
  Editor      *editor = data;
  Preview     *preview;
  DappleScene *scene;

  show_what_applies (editor);
  copy_maps (editor);

  scene = dapple_scene_new_from_config (model->config, model->image,
                                        model->drawables, error);
  if (! scene)
    return NULL;

  preview = g_new0 (Preview, 1);
  preview->scene = scene;
  for (DappleMap map = 0; map < DAPPLE_N_MAPS; map++)
    g_set_object (&scene->maps[map], editor->copies[map]);

  preview->sources = g_array_new (FALSE, FALSE, sizeof (DappleSource));
  g_array_set_clear_func (preview->sources,
                          (GDestroyNotify) dapple_source_clear);
  for (gint i = 0; i < model->n_drawables; i++)
    {
      DappleSource copy = dapple_source_copy (
          &((DapplePicture *) model->pictures->pdata[i])->source);

      g_array_append_val (preview->sources, copy);
    }

  return dapple_painter_new (&(DapplePainter) {
      .source = *source,
      .render = render_preview,
      .renderer = preview,
      .free_renderer = free_preview,
  });
}

static const DappleHooks hooks = { .make_painter = make_painter };

/* While the user was away, they may have painted the map. */
static void
catch_up (Editor *editor)
{
  if (! gtk_window_is_active (GTK_WINDOW (editor->dialog)))
    {
      editor->was_left = TRUE;
    }
  else if (editor->was_left)
    {
      editor->are_stale = TRUE;
      dapple_model_queue_update (editor->dialog->model);
    }
}

/* Takes the Script-Fu arguments that render_passes.py prints. */
static void
paste_camera (Editor *editor)
{
  g_autofree gchar *text =
      gtk_clipboard_wait_for_text (gtk_clipboard_get (GDK_SELECTION_CLIPBOARD));
  g_autoptr (GRegex) regex = g_regex_new (
      "#:(camera-(?:(?:rotation-)?[xyz]|fov|ortho-scale))\\s+(-?[0-9.]+(?:e[-+]?[0-9]+)?)|#:camera-matrix\\s+\"([^\"]*)\"",
      0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GtkWidget             *note =
      dapple_panel_get_row (editor->dialog->panel, "camera-x")->note;

  if (! g_regex_match (regex, text ? text : "", 0, &match))
    {
      dapple_note_set (note, GTK_MESSAGE_INFO,
                       _("The clipboard holds no camera. Copy a line that "
                         "render_passes.py printed, such as “#:camera-x 1.5 "
                         "…”."));
      return;
    }

  dapple_note_set (note, GTK_MESSAGE_INFO, NULL);
  g_object_set (editor->config, "camera-matrix", "", "camera-ortho-scale", 0.0,
                NULL);

  for (; g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_auto (GStrv) parts = g_match_info_fetch_all (match);

      if (*parts[1])
        gtk_spin_button_set_value (
            GTK_SPIN_BUTTON (
                dapple_panel_get_row (editor->dialog->panel, parts[1])
                    ->control),
            g_ascii_strtod (parts[2], NULL));
      else
        g_object_set (editor->config, "camera-matrix", parts[3], NULL);
    }
}

static void
add_map (Editor *editor, GtkWidget *page, DappleMap map)
{
  const gchar *name = dapple_map_get_name (map);

  dapple_panel_add_labelled_row (
      editor->dialog->panel, page, name,
      dapple_layer_combo_new (G_OBJECT (editor->config), name, NULL));
}

/* Numbers past @low and @high can still be typed. */
static void
add_number (Editor      *editor,
            GtkWidget   *page,
            const gchar *name,
            gint         digits,
            gdouble      low,
            gdouble      high)
{
  GtkWidget *scale =
      dapple_panel_add_row (editor->dialog->panel, page, name, NULL)->control;

  gtk_spin_button_set_digits (GTK_SPIN_BUTTON (scale), digits);
  gtk_spin_button_set_increments (GTK_SPIN_BUTTON (scale),
                                  high > 1 ? 0.1 : 0.001, high > 1 ? 1 : 0.01);
  gimp_spin_scale_set_scale_limits (GIMP_SPIN_SCALE (scale), low, high);
}

static void
add_scene_page (Editor *editor)
{
  GtkWidget *page = dapple_panel_add_page (editor->dialog->panel, _("Scene"));

  dapple_panel_add_row (editor->dialog->panel, page, "projection", NULL);
  add_map (editor, page, DAPPLE_MAP_POSITION);
  add_map (editor, page, DAPPLE_MAP_NORMAL);
  add_map (editor, page, DAPPLE_MAP_DEPTH);
  add_number (editor, page, "world-scale", 5, 0, 0.25);
  add_number (editor, page, "fog-start", 3, 0, 100);
  add_number (editor, page, "fog-end", 3, 0, 100);
  dapple_panel_add_row (editor->dialog->panel, page, "fog-color", NULL);
  dapple_panel_add_row (editor->dialog->panel, page, "fog-background", NULL);
}

static void
add_materials_page (Editor *editor)
{
  GtkWidget   *page = dapple_panel_add_page (editor->dialog->panel,
                                             _("Materials"));
  const gchar *help =
      dapple_arguments_find (dapple_scene_arguments, "materials")->help;
  g_autoptr (GtkTextBuffer) buffer =
      gimp_prop_text_buffer_new (G_OBJECT (editor->config), "materials", -1);
  GtkWidget *text = g_object_new (
      GTK_TYPE_TEXT_VIEW, "buffer", buffer, "wrap-mode", GTK_WRAP_WORD_CHAR,
      "accepts-tab", FALSE, "tooltip-text", _(help), NULL);
  GtkWidget *expander = g_object_new (GTK_TYPE_EXPANDER, "label", _("As text"),
                                      "child", text, NULL);

  dapple_widget_set_name (text, _("Materials as text"));

  add_map (editor, page, DAPPLE_MAP_MATERIAL);
  dapple_panel_add_row (editor->dialog->panel, page, "materials", expander);
  editor->materials = dapple_material_list_add (page, editor->config);
}

static void
add_camera_page (Editor *editor)
{
  GtkWidget *page = dapple_panel_add_page (editor->dialog->panel, _("Camera"));
  GtkWidget *paste = gtk_button_new_with_label (_("Paste Camera"));

  gtk_widget_set_tooltip_text (paste, _("Take the camera from the line that "
                                        "render_passes.py prints in Blender"));
  g_signal_connect_swapped (paste, "clicked", G_CALLBACK (paste_camera),
                            editor);
  gtk_container_add (GTK_CONTAINER (page), paste);

  for (gsize i = 0; i < G_N_ELEMENTS (pose); i++)
    add_number (editor, page, pose[i].name, 7, pose[i].low, pose[i].high);

  dapple_panel_add_row (editor->dialog->panel, page, "camera-matrix", NULL);
  dapple_panel_add_row (editor->dialog->panel, page, "depth-kind", NULL);
  dapple_panel_add_row (editor->dialog->panel, page, "up-axis", NULL);
}

gboolean
dapple_scene_ask (GimpProcedureConfig *config,
                  GimpImage           *image,
                  GimpDrawable       **drawables)
{
  Editor   editor = { .config = config };
  gboolean accepted;

  editor.dialog = dapple_dialog_new (config, _("Dapple 3D Scene"),
                                     "scenes.html", image, drawables);

  add_scene_page (&editor);
  add_materials_page (&editor);
  add_camera_page (&editor);
  dapple_panel_add_row (editor.dialog->panel, NULL, "output", NULL);
  dapple_model_set_hooks (editor.dialog->model, &hooks, &editor);
  g_signal_connect_swapped (editor.dialog, "notify::is-active",
                            G_CALLBACK (catch_up), &editor);

  accepted = dapple_dialog_run (editor.dialog);

  g_signal_handlers_disconnect_by_data (editor.dialog, &editor);
  gtk_widget_destroy (GTK_WIDGET (editor.dialog));
  for (DappleMap map = 0; map < DAPPLE_N_MAPS; map++)
    g_clear_object (&editor.copies[map]);

  return accepted;
}
