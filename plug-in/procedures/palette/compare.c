/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/arguments.h"
#include "image/guide.h"
#include "lookup/lookup.h"
#include "lookup/start.h"
#include "procedures/new-image.h"
#include "procedures/palette/contact-sheet.h"
#include "ui/dialog.h"
#include "ui/model/automatic.h"
#include "ui/palette/thumbnail.h"

static const DappleArgument arguments[] = {
  {
      .name = "palettes",
      .label = N_("Pal_ettes"),
      .help = N_("Palettes with semicolons between "
                 "them. Leave this empty for all the "
                 "bundled ones."),
      DAPPLE_TEXT (DappleSheetOptions, palettes, ""),
  },
  {
      .name = "size",
      .label = N_("P_icture size"),
      .help = N_(
          "The longest side of each picture. A smaller result is enlarged by a whole number. With no size or machine, a larger picture is reduced first."),
      DAPPLE_NUMBER (DappleSheetOptions, size, INT, 16, 1024, 320),
  },
  {
      .name = "sample-merged",
      .label = N_("All _visible layers"),
      .help =
          N_("Show the image as it looks, and not only the selected layers"),
      DAPPLE_BOOLEAN (DappleSheetOptions, sample_merged, FALSE),
  },
  {
      .name = "original",
      .label = N_("Original"),
      .help = N_(
          "Start the sheet with the picture as it is. The dialog always does."),
      DAPPLE_BOOLEAN (DappleSheetOptions, has_original, FALSE),
      .revision = DAPPLE_REVISION_0_2,
  },
  {
      .name = "backdrop",
      .label = N_("Backdrop"),
      .help =
          N_("Put a grey layer beneath the sheet. The dialog always does."),
      DAPPLE_BOOLEAN (DappleSheetOptions, has_backdrop, FALSE),
      .revision = DAPPLE_REVISION_0_2,
  },
  { 0 },
};

#define VALUE_KEY  "dapple-value"
#define LIST_WIDTH 232

/* @copies are the same layers in a duplicate. With no @drawables, all but the
 * @guide stay as they are. Returns whether any is shown.
 */
static gboolean
show_only (GimpDrawable **drawables,
           GimpItem      *guide,
           GimpItem     **items,
           GimpItem     **copies)
{
  gboolean shows_any = FALSE;

  for (gint i = 0; items[i] && copies[i]; i++)
    {
      gboolean is_shown =
          items[i] != guide &&
          (drawables ?
               dapple_drawable_is_among (GIMP_DRAWABLE (items[i]), drawables) :
               gimp_item_get_visible (items[i]));

      if (gimp_item_is_group (items[i]))
        {
          g_autofree GimpItem **children = gimp_item_get_children (items[i]);
          g_autofree GimpItem **copied = gimp_item_get_children (copies[i]);

          if (show_only (is_shown ? NULL : drawables, guide, children,
                         copied) &&
              drawables)
            is_shown = items[i] != guide;
        }

      gimp_item_set_lock_visibility (copies[i], FALSE);
      gimp_item_set_visible (copies[i], is_shown);
      shows_any |= is_shown;
    }

  return shows_any;
}

static GimpImage *
duplicate_showing (GimpImage *image, GimpDrawable **drawables, GimpItem *guide)
{
  GimpImage             *duplicate = gimp_image_duplicate (image);
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  g_autofree GimpLayer **copies = gimp_image_get_layers (duplicate);

  gimp_image_undo_disable (duplicate);
  show_only (drawables, guide, (GimpItem **) layers, (GimpItem **) copies);

  return duplicate;
}

/* The @drawables, or with none the @image as it looks, without the @guide. The
 * result is a layer of an image that the caller deletes. A @guide that is a
 * layer of the @image is replaced by a copy in that one. The holder is no
 * duplicate, which GIMP 3.0 gets wrong while a selection floats.
 */
static GimpDrawable *
merge_shown (GimpImage *image, GimpDrawable **drawables, GimpDrawable **guide)
{
  GimpItem  *own_guide = GIMP_IS_LAYER (*guide) &&
                                gimp_item_get_image (GIMP_ITEM (*guide)) ==
                                    image ?
                             GIMP_ITEM (*guide) :
                             NULL;
  GimpImage *shown = drawables || own_guide ?
                         duplicate_showing (image, drawables, own_guide) :
                         image;
  GimpImage *holder = gimp_image_new_with_precision (
      gimp_image_get_width (image), gimp_image_get_height (image), GIMP_RGB,
      gimp_image_get_precision (image));
  GimpLayer *merged = gimp_layer_new_from_visible (shown, holder, NULL);

  gimp_image_insert_layer (holder, merged, NULL, 0);

  if (own_guide)
    {
      *guide = GIMP_DRAWABLE (gimp_layer_new_from_drawable (*guide, holder));
      gimp_image_insert_layer (holder, GIMP_LAYER (*guide), NULL, 0);
    }
  if (shown != image)
    gimp_image_delete (shown);

  return GIMP_DRAWABLE (merged);
}

static GPtrArray *
get_list (GObject *config)
{
  g_autofree gchar *list = dapple_config_get_text (config, "palettes");

  return dapple_contact_sheet_split_list (list);
}

static gboolean
find_in_list (GPtrArray *list, GtkToggleButton *check, guint *place)
{
  return g_ptr_array_find_with_equal_func (
      list, g_object_get_data (G_OBJECT (check), VALUE_KEY), g_str_equal,
      place);
}

static void
show_list (GObject         *config,
           GParamSpec *spec G_GNUC_UNUSED,
           GtkToggleButton *check)
{
  g_autoptr (GPtrArray) list = get_list (config);

  gtk_toggle_button_set_active (check, find_in_list (list, check, NULL));
}

static void
edit_list (GtkToggleButton *check, GObject *config)
{
  g_autoptr (GPtrArray) list = get_list (config);
  g_autofree gchar     *text = NULL;
  guint                 place;
  gboolean              is_listed = find_in_list (list, check, &place);

  if (is_listed == gtk_toggle_button_get_active (check))
    return;

  if (is_listed)
    g_ptr_array_remove_index (list, place);
  else
    g_ptr_array_add (
        list, g_strdup (g_object_get_data (G_OBJECT (check), VALUE_KEY)));

  text = g_strjoinv ("; ", (gchar **) list->pdata);
  g_object_set (config, "palettes", text, NULL);
}

static GtkWidget *
new_check (const DappleThumbnail *entry, GObject *config)
{
  GtkWidget *check = gtk_check_button_new_with_label (entry->name);
  GtkLabel  *label = GTK_LABEL (gtk_bin_get_child (GTK_BIN (check)));

  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                "max-width-chars", 20, "xalign", 0.0, NULL);
  gtk_widget_set_sensitive (check, ! strchr (entry->value, ';'));
  g_object_set_data (G_OBJECT (check), VALUE_KEY, entry->value);

  show_list (config, NULL, GTK_TOGGLE_BUTTON (check));
  g_signal_connect_object (config, "notify::palettes", G_CALLBACK (show_list),
                           check, 0);
  g_signal_connect (check, "toggled", G_CALLBACK (edit_list), config);

  return check;
}

static gboolean
draw_bar (GtkWidget *bar, cairo_t *cr, DappleThumbnail *thumbnail)
{
  const DapplePalette *palette = dapple_thumbnail_get_palette (thumbnail);

  dapple_draw_colors (cr, palette->colors, palette->n_colors,
                      gtk_widget_get_allocated_width (bar), DAPPLE_BAR_HEIGHT);

  return GDK_EVENT_STOP;
}

static GtkWidget *
create_checks (const gchar      *title,
               const GPtrArray  *thumbnails,
               DapplePaletteKind kind,
               GObject          *config)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *bar = NULL;

  for (guint i = 0; i < thumbnails->len; i++)
    if (((DappleThumbnail *) thumbnails->pdata[i])->kind == kind)
      {
        gtk_container_add (GTK_CONTAINER (box),
                           new_check (thumbnails->pdata[i], config));
        bar = g_object_new (GTK_TYPE_DRAWING_AREA, "height-request",
                            DAPPLE_BAR_HEIGHT, "margin-bottom",
                            2 * DAPPLE_SPACING, "parent", box, NULL);
        g_signal_connect (bar, "draw", G_CALLBACK (draw_bar),
                          thumbnails->pdata[i]);
      }

  return g_object_new (GIMP_TYPE_FRAME, "label", title, "child", box,
                       "no-show-all", ! bar, NULL);
}

static GtkWidget *
create_checklist (const GPtrArray *thumbnails, GObject *config)
{
  GtkWidget *list = dapple_vbox_new (
      6,
      create_checks (_("Your palettes"), thumbnails, DAPPLE_PALETTE_USER,
                     config),
      create_checks (_("Bundled"), thumbnails, DAPPLE_PALETTE_BUNDLED, config),
      create_checks (_("GIMP’s palettes"), thumbnails, DAPPLE_PALETTE_GIMP,
                     config),
      NULL);

  gtk_container_set_border_width (GTK_CONTAINER (list), 6);

  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "overlay-scrolling", FALSE,
                       "shadow-type", GTK_SHADOW_IN, "width-request",
                       LIST_WIDTH, "vexpand", TRUE, "child", list, NULL);
}

/* The preview shows the hidden `palette`, so that follows the latest choice. */
static void
preview_last (GObject *config)
{
  g_autoptr (GPtrArray) list = get_list (config);
  const gchar  *last = list->len > 0 ? list->pdata[list->len - 1] : NULL;
  DapplePalette palette;

  if (last && dapple_lookup_palette (last, &palette, NULL))
    g_object_set (config, "palette", last, NULL);
  else
    gimp_config_reset_property (config, "palette");
}

/* A swap suits only palettes of one length. */
static void
drop_swap (GObject *config)
{
  g_autofree gchar *swap = dapple_config_get_text (config, "source-palette");

  if (*swap)
    gimp_config_reset_property (config, "source-palette");
}

static gboolean
check_list (DappleModel *model, gpointer data G_GNUC_UNUSED, GError **error)
{
  g_autofree gchar *list = dapple_config_get_text (model->config, "palettes");
  g_autoptr (GPtrArray) palettes = dapple_contact_sheet_find_palettes (list,
                                                                       error);

  return palettes != NULL || dapple_blame (error, "palettes");
}

static const DappleHooks hooks = { .intent = { DAPPLE_READ_SHOWN,
                                               .has_outcome = TRUE },
                                   .check = check_list };

/* Returns FALSE if the user cancels. */
static gboolean
ask (const DappleCall *call)
{
  GimpProcedureConfig *config = call->config;
  gboolean             has_picture = call->drawables && call->drawables[0];
  DappleDialog        *dialog = dapple_dialog_new (
      config, _("Dapple Contact Sheet"), "palettes.html",
      has_picture ? call->image : NULL, has_picture ? call->drawables : NULL);
  DappleRow *list = dapple_panel_add_first_row (dialog->panel, "palettes");
  g_autoptr (GPtrArray) thumbnails = dapple_thumbnails_new (1);
  gboolean              accepted;

  preview_last (G_OBJECT (config));
  g_signal_connect (config, "notify::palettes", G_CALLBACK (preview_last),
                    NULL);

  drop_swap (G_OBJECT (config));
  g_signal_connect (config, "notify::source-palette", G_CALLBACK (drop_swap),
                    NULL);
  dapple_widget_set_shown (
      GTK_WIDGET (dapple_panel_get_row (dialog->panel, "palette")), FALSE);
  dapple_widget_set_shown (
      GTK_WIDGET (dapple_panel_get_row (dialog->panel, "source-palette")),
      FALSE);

  gtk_entry_set_placeholder_text (
      GTK_ENTRY (list->control),
      _("With none chosen, the sheet shows every bundled palette."));
  gtk_container_add (GTK_CONTAINER (dialog->palette_column),
                     create_checklist (thumbnails, G_OBJECT (config)));
  dapple_panel_add_row (dialog->panel, NULL, "size", NULL);
  dapple_panel_add_row (dialog->panel, NULL, "sample-merged", NULL);

  dapple_model_set_hooks (dialog->model, &hooks, NULL);
  accepted = dapple_dialog_run (dialog);
  gtk_widget_destroy (GTK_WIDGET (dialog));

  return accepted;
}

static DappleRun *
read_picture (const DappleCall     *call,
              GimpDrawable        **drawables,
              const DappleSettings *settings,
              GError              **error)
{
  DappleLayerReader reader = { DAPPLE_READ_SHOWN,
                               dapple_config_get_guide (call->config),
                               settings };
  gboolean          is_single = drawables &&
                       (! drawables[1] || ! GIMP_IS_LAYER (drawables[0]));
  GimpDrawable *single[] = { is_single ? drawables[0] :
                                         merge_shown (call->image, drawables,
                                                      &reader.guide),
                             NULL };
  g_autoptr (DappleRun) run = dapple_layer_reader_new_run (&reader, single,
                                                           NULL, error);
  gboolean              is_read = run && dapple_run_read (run, NULL, error);

  if (! is_single)
    gimp_image_delete (gimp_item_get_image (GIMP_ITEM (single[0])));

  return is_read ? g_steal_pointer (&run) : NULL;
}

static GimpImage *
compare (const DappleCall *call, GError **error)
{
  g_auto (DappleSettings)   settings = { 0 };
  g_auto (DappleJobOptions) options = { 0 };
  g_autoptr (DappleRun)     whole = NULL;
  g_autoptr (GString)       warnings = g_string_new (NULL);
  GimpDrawable            **drawables = call->drawables;
  GimpImage                *sheet = NULL;
  DappleSheetOptions        style;

  dapple_settings_init_from_config (&settings, call->config);
  dapple_job_options_init_from_config (&options, call->config);
  dapple_arguments_init_from_config (arguments, &style, call->config);

  if (style.sample_merged || ! drawables || ! drawables[0])
    drawables = NULL;
  if ((whole = read_picture (call, drawables, &settings, error)))
    sheet = dapple_contact_sheet_new (&style, &settings, &options,
                                      &whole->picture, warnings, error);

  dapple_arguments_clear (arguments, &style);
  dapple_warn_script (call->run_mode, warnings->str);

  return sheet;
}

static gboolean
run (const DappleCall *call, GError **error)
{
  if (call->run_mode != GIMP_RUN_NONINTERACTIVE && call->drawables &&
      call->drawables[0])
    dapple_config_find_guide (call->config, call->drawables[0]);
  if (call->run_mode == GIMP_RUN_INTERACTIVE && ! ask (call))
    return FALSE;

  /* In the config, so that Repeat has them too. */
  if (call->run_mode == GIMP_RUN_INTERACTIVE)
    g_object_set (call->config, "original", TRUE, "backdrop", TRUE, NULL);

  return dapple_call_return_image (call, compare (call, error));
}

const DappleProcedure dapple_compare_procedure = {
  .name = "plug-in-dapple-compare",
  .run = run,
  .sensitivity = DAPPLE_FOR_LAYERS | GIMP_PROCEDURE_SENSITIVE_NO_DRAWABLES,
  .menu_label = N_("Dither a _Contact Sheet..."),
  .blurb = N_("Compare the picture in many palettes"),
  .help = N_(
      "Returns a new image with a labelled layer for each of “palettes”. "
      "The “palette” setting is not used."),
  .tables = { dapple_settings_table, arguments, dapple_look_arguments,
              dapple_automatic_arguments, dapple_size_table,
              dapple_machine_table, dapple_guide_arguments },
  .result = { DAPPLE_RETURNS_IMAGE, "image", N_("Image"),
              N_("The contact sheet") },
};
