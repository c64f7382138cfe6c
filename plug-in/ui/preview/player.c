/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "ui/preview/parts.h"

#include <glib/gi18n-lib.h>

#include "ui/preview/cells.h"
#include "ui/preview/view-options.h"

/* How soon a frame that is not ready is looked at again. */
#define RETRY_MS 10

/* A larger picture is no tile. */
#define MAX_TILE 512

typedef struct
{
  DappleModel   *model;
  DapplePreview *preview;
  GtkWidget     *play, *previous, *next, *label, *whole, *tile;
  guint          timer; /* while it plays */
  gint           cell;  /* or -1 for the whole sheet */
  GeglRectangle  stage; /* what the layers cover of the canvas */
} Player;

static gboolean
has_frames (const DappleModel *model)
{
  return model->n_frames > 1;
}

/* Layers that are cropped to their content keep their places while they play.
 */
static GeglRectangle
find_crop (Player *player)
{
  const DappleModel *model = player->model;
  GeglRectangle      place;

  if (player->cell >= 0)
    return dapple_cells_get (model, player->cell);
  if (! player->timer || ! model->painter || ! model->picture->drawable ||
      ! gegl_rectangle_equal (&model->painter->source.bounds,
                              &model->picture->source.bounds))
    return (GeglRectangle) { 0 };

  place = model->picture->place;

  return (GeglRectangle) { player->stage.x - place.x, player->stage.y - place.y,
                           player->stage.width, player->stage.height };
}

static void
show_model (Player *player)
{
  const DappleModel *model = player->model;
  gint               n_cells = dapple_cells_count (model);
  gboolean can_play = model->painter && (has_frames (model) || n_cells > 1);
  g_autofree gchar *text = NULL;
  GeglRectangle     crop, shown;

  if (has_frames (model) || n_cells < 2 || player->cell >= n_cells)
    player->cell = -1;

  if (! can_play)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (player->play), FALSE);
  else if (has_frames (model) && model->n_drawables == 1)
    text = g_strdup_printf (_("Frame %d of %d"), model->shown + 1,
                            model->n_frames);
  else if (has_frames (model))
    /* Translators: a layer's place among the chosen ones, and its name. */
    text = g_strdup_printf (_("%d of %d: %s"), model->shown + 1,
                            model->n_frames, model->picture->name);
  else if (player->cell >= 0)
    text = g_strdup_printf (_("Cell %d of %d"), player->cell + 1, n_cells);
  else
    text = g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%d cell", "%d cells", n_cells), n_cells);

  dapple_label_set_text (player->label, text ? text : "");
  dapple_widget_set_shown (player->play, can_play);
  dapple_widget_set_shown (player->previous, can_play);
  dapple_widget_set_shown (player->next, can_play);
  dapple_widget_set_shown (player->whole, player->cell >= 0);

  shown = crop = find_crop (player);
  if (shown.width == 0 && model->painter)
    shown = model->painter->source.bounds;

  dapple_widget_set_shown (player->tile,
                           shown.width > 0 &&
                               MAX (shown.width, shown.height) <= MAX_TILE);
  dapple_preview_set_crop (player->preview, crop,
                           gtk_widget_get_visible (player->tile) &&
                                   dapple_toggle_is_on (player->tile) ?
                               3 :
                               1);
}

static void
step (Player *player, gint direction)
{
  DappleModel *model = player->model;

  if (has_frames (model))
    dapple_model_show_frame (
        model, dapple_wrap (model->shown + direction, model->n_frames));
  else
    player->cell = dapple_cells_find_next (
        model, MAX (player->cell, MIN (-direction, 0)), direction);

  show_model (player);
}

static void
show_whole (Player *player)
{
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (player->play), FALSE);
  player->cell = -1;
  show_model (player);
}

static void
step_by_hand (Player *player, GtkWidget *button)
{
  gint cell = player->cell;

  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (player->play), FALSE);
  player->cell = cell;
  step (player, button == player->next ? 1 : -1);
}

/* A layer's name may give its time, as for GIMP's GIF export. */
static guint
get_duration (const DappleModel *model)
{
  g_autoptr (GRegex)     tag = g_regex_new ("\\(\\s*(\\d{1,5})\\s*ms\\s*\\)",
                                            G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree gchar      *digits = NULL;

  if (! has_frames (model) ||
      ! g_regex_match (tag, model->picture->name, 0, &match))
    return 1000 / dapple_view_options_get ()->frame_rate;

  digits = g_match_info_fetch (match, 1);

  return (guint) MAX (g_ascii_strtoull (digits, NULL, 10), RETRY_MS);
}

/* No frame is left out, however long it takes to dither. */
static void
advance (gpointer data)
{
  Player            *player = data;
  const DappleModel *model = player->model;

  if (dapple_preview_is_busy (player->preview))
    {
      player->timer = g_timeout_add_once (RETRY_MS, advance, player);
      return;
    }

  step (player, model->shown + 1 == model->loop_start + model->loop_length ?
                    1 - model->loop_length :
                    1);
  if (player->timer)
    player->timer = g_timeout_add_once (get_duration (model), advance, player);
}

static void
toggle (Player *player)
{
  const DappleModel *model = player->model;

  g_clear_handle_id (&player->timer, g_source_remove);
  player->cell = -1;

  if (dapple_toggle_is_on (player->play))
    {
      player->stage = (GeglRectangle) { 0 };
      for (gint i = 0; i < model->n_drawables; i++)
        gegl_rectangle_bounding_box (
            &player->stage, &player->stage,
            &((DapplePicture *) player->model->pictures->pdata[i])->place);

      player->cell = dapple_cells_find_next (model, -1, 1);
      player->timer = g_timeout_add_once (get_duration (model), advance,
                                          player);
    }

  show_model (player);
}

static void
clear (Player *player)
{
  g_clear_handle_id (&player->timer, g_source_remove);
}

GtkWidget *
dapple_player_new (DapplePreview *preview)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  Player    *player = dapple_widget_new_state (box, sizeof *player,
                                               G_CALLBACK (clear));

  player->model = preview->model;
  player->preview = preview;
  player->cell = -1;
  player->play = dapple_button_set_icon (gtk_toggle_button_new (),
                                         "media-playback-start", _("Play"));
  player->label = g_object_new (GTK_TYPE_LABEL, "ellipsize",
                                PANGO_ELLIPSIZE_END, "max-width-chars", 1,
                                "xalign", 0.0, NULL);
  g_signal_connect_swapped (player->play, "toggled", G_CALLBACK (toggle),
                            player);

  player->previous = dapple_box_add_tool (box, GIMP_ICON_GO_PREVIOUS,
                                          _("Previous picture"),
                                          G_CALLBACK (step_by_hand), player);
  gtk_container_add (GTK_CONTAINER (box), player->play);
  player->next = dapple_box_add_tool (box, GIMP_ICON_GO_NEXT,
                                      _("Next picture"),
                                      G_CALLBACK (step_by_hand), player);
  player->whole = dapple_box_add_tool (box, GIMP_ICON_GRID,
                                       _("Show the whole sheet"),
                                       G_CALLBACK (show_whole), player);
  player->tile = g_object_new (
      GTK_TYPE_TOGGLE_BUTTON, "label", _("Tile"), "relief", GTK_RELIEF_NONE,
      "tooltip-text", _("Repeat the picture or the cell, to see its seams"),
      NULL);
  g_signal_connect_swapped (player->tile, "toggled", G_CALLBACK (show_model),
                            player);
  gtk_box_pack_end (GTK_BOX (box), player->tile, FALSE, FALSE, 0);
  gtk_box_pack_start (GTK_BOX (box), player->label, TRUE, TRUE, DAPPLE_SPACING);
  dapple_model_watch (preview->model, G_CALLBACK (show_model), player);

  return box;
}
