/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/palette/contact-sheet.h"

#include <math.h>

#include <glib/gi18n-lib.h>

#include "bundled/bundled.h"
#include "core/block.h"
#include "core/error.h"
#include "image/drawable.h"
#include "lookup/lookup.h"
#include "procedures/palette/plate.h"

#define MAX_PALETTES    256
#define MAX_NAME_LENGTH 60
#define MAX_SIDE        1024
#define SHEET_ASPECT    1.5

typedef struct
{
  gchar        *name;
  DapplePalette palette;
  DappleJob    *job;
} Candidate;

/* One that is too large for a plate is reduced once in each way that is needed.
 */
typedef struct
{
  const DappleLayerSet *whole;
  DappleSurvey         *survey; /* NULL unless it is too large */
  DappleSize            size;
  DapplePrepared        reduced[2]; /* averaged, and as pixel art */
} Specimen;

typedef struct
{
  const DappleSheetOptions *options;
  gint                      n_plates;
  GimpImage                *image; /* NULL until the first result has a size */
  DapplePlateLayout         plate;
  gint                      n_columns;
  gint                      next_place;
} Sheet;

static void
free_candidate (gpointer data)
{
  Candidate *candidate = data;

  g_clear_pointer (&candidate->job, dapple_job_unref);
  g_free (candidate->name);
  g_free (candidate);
}

GPtrArray *
dapple_contact_sheet_split_list (const gchar *list)
{
  g_auto (GStrv) parts = g_strsplit_set (list ? list : "", ";\n", -1);
  GPtrArray     *texts = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (gint i = 0; parts[i]; i++)
    if (*g_strstrip (parts[i]))
      g_ptr_array_add (texts, g_strdup (parts[i]));

  return texts;
}

GPtrArray *
dapple_contact_sheet_find_palettes (const gchar *list, GError **error)
{
  g_autoptr (GPtrArray) texts = dapple_contact_sheet_split_list (list);
  g_autoptr (GPtrArray) candidates =
      g_ptr_array_new_with_free_func (free_candidate);

  if (texts->len == 0)
    for (const DappleBundled *bundled = dapple_bundled_palettes; bundled->id;
         bundled++)
      g_ptr_array_add (texts, g_strdup (bundled->id));

  if (texts->len > MAX_PALETTES)
    return dapple_fail_null (
        error, DAPPLE_ERROR_LIMIT,
        _("The list has more than %d palettes, which is the limit. "
          "Make several sheets."),
        MAX_PALETTES);

  for (guint i = 0; i < texts->len; i++)
    {
      const gchar *text = texts->pdata[i];
      Candidate   *candidate = g_new0 (Candidate, 1);

      g_ptr_array_add (candidates, candidate);
      if (! dapple_lookup_named_palette (text, &candidate->palette,
                                         &candidate->name, error))
        return NULL;

      if (! candidate->name)
        candidate->name = g_utf8_substring (
            text, 0, MIN (g_utf8_strlen (text, -1), MAX_NAME_LENGTH));
    }

  return g_steal_pointer (&candidates);
}

static void
specimen_clear (Specimen *specimen)
{
  g_clear_pointer (&specimen->survey, dapple_survey_unref);
  dapple_prepared_clear (&specimen->reduced[0]);
  dapple_prepared_clear (&specimen->reduced[1]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Specimen, specimen_clear)

/* The frames of a reduced sprite sheet are no longer whole pixels apart. */
static void
fit_specimen (Specimen *specimen, gint size, DappleSettings *settings)
{
  DappleRect rect = specimen->whole->layers->rect;
  gdouble    scale = (gdouble) size / MAX (rect.width, rect.height);
  gint       least = 1 + 2 * dapple_get_outline_room (settings);

  if (scale >= 1)
    return;

  specimen->survey = dapple_survey_new_for_views (specimen->whole->layers,
                                                  specimen->whole->guides, 1);
  specimen->size =
      (DappleSize) { .width = MAX (least, RINT (rect.width * scale)),
                     .height = MAX (least, RINT (rect.height * scale)),
                     .fit = DAPPLE_FIT_STRETCH };
  settings->cell_width = settings->cell_height = settings->cell_margin =
      settings->cell_spacing = 0;
}

/* The decisions are those that the filter would make for the whole picture. */
static DappleOutcome *
run_reduced (Specimen *specimen, DappleJob *asked, GError **error)
{
  g_autoptr (DappleJob) job = dapple_job_decide (asked, specimen->survey);
  const DappleSettings *settings = dapple_job_get_settings (job);
  gboolean              is_art = settings->mapping == DAPPLE_MAPPING_SPRITE;
  DapplePrepared       *reduced = &specimen->reduced[is_art];
  DappleJobOptions      options = *dapple_job_get_options (job);
  DappleView            layer = specimen->whole->layers[0];
  DappleView            guide = specimen->whole->guides[0];

  options.size = specimen->size;
  options.size.reducer = is_art ? DAPPLE_REDUCER_PIXEL_ART :
                                  DAPPLE_REDUCER_AVERAGE;
  layer.rect.x = layer.rect.y = guide.rect.x = guide.rect.y = 0;

  if (! reduced->layers &&
      ! dapple_prepare (reduced,
                        &(DappleLayerSet) { .width = layer.rect.width,
                                            .height = layer.rect.height,
                                            .layers = &layer,
                                            .n_layers = 1,
                                            .guides = &guide },
                        settings, &dapple_job_get_resources (job)->palette,
                        &options, error))
    return NULL;

  return dapple_job_run (job,
                         &(DappleLayerSet) { .width = reduced->width,
                                             .height = reduced->height,
                                             .layers = reduced->layers,
                                             .n_layers = 1,
                                             .guides = reduced->guides },
                         NULL, error);
}

static void
add_plate (Sheet               *sheet,
           const gchar         *name,
           const DappleView    *view,
           DappleRect           rect,
           const DapplePalette *palette)
{
  const DapplePlateLayout *plate = &sheet->plate;
  gint                     place = sheet->next_place++;
  g_auto (DappleOwnedView) pixels = dapple_plate_draw (plate, view, rect, name,
                                                       palette);
  GimpLayer *layer = dapple_image_add_view (sheet->image, &pixels, name);

  gimp_layer_set_offsets (layer, place % sheet->n_columns * plate->width,
                          place / sheet->n_columns * plate->height);
  gimp_image_reorder_item (sheet->image, GIMP_ITEM (layer), NULL, place);
}

static void
add_backdrop (GimpImage *image)
{
  guint8     grey[] = { DAPPLE_PLATE_GROUND, DAPPLE_PLATE_GROUND,
                        DAPPLE_PLATE_GROUND };
  GimpLayer *layer =
      gimp_layer_new (image, _("Backdrop"), gimp_image_get_width (image),
                      gimp_image_get_height (image), GIMP_RGB_IMAGE, 100,
                      GIMP_LAYER_MODE_NORMAL);
  g_autoptr (GeglBuffer) buffer = NULL;

  gimp_image_insert_layer (image, layer, NULL, 0);
  buffer = gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));
  gegl_buffer_set_color_from_pixel (buffer, NULL, grey,
                                    gegl_buffer_get_format (buffer));
}

static gboolean
start_sheet (Sheet *sheet, const DappleOutcome *first, GError **error)
{
  DappleRect rect = dapple_outcome_get_extent (first, 0);
  gint       n_plates = sheet->n_plates + sheet->options->has_original;
  gint       n_rows;

  if (MAX (rect.width, rect.height) > MAX_SIDE + 2 * DAPPLE_MAX_PIXEL_SIZE)
    return dapple_fail_at (
        error, "width", DAPPLE_ERROR_LIMIT,
        _("A contact sheet’s pictures can be %d pixels on a side. Give a smaller “width” and “height”."),
        MAX_SIDE);

  sheet->plate = dapple_plate_lay_out (rect.width, rect.height,
                                       sheet->options->size);
  n_rows = (gint) round (sqrt (n_plates * sheet->plate.width /
                               (SHEET_ASPECT * sheet->plate.height)));
  n_rows = CLAMP (n_rows, 1, n_plates);
  sheet->n_columns = (n_plates + n_rows - 1) / n_rows;
  n_rows = (n_plates + sheet->n_columns - 1) / sheet->n_columns;

  sheet->image = gimp_image_new (sheet->n_columns * sheet->plate.width,
                                 n_rows * sheet->plate.height, GIMP_RGB);
  gimp_image_undo_disable (sheet->image);

  if (sheet->options->has_backdrop)
    add_backdrop (sheet->image);
  if (sheet->options->has_original)
    add_plate (sheet, _("Original"), first->prepared.layers, rect,
               &(DapplePalette) { 0 });

  return TRUE;
}

/* Drops those @lines that the @others lack. */
static void
keep_shared (GString *lines, const gchar *others)
{
  g_auto (GStrv) old = g_strsplit (lines->str, "\n", -1);

  g_string_truncate (lines, 0);
  for (gint i = 0; old[i]; i++)
    if (*old[i] && strstr (others, old[i]))
      g_string_append_printf (lines, "%s\n", old[i]);
}

static gboolean
add_plates (Sheet           *sheet,
            Specimen        *specimen,
            const GPtrArray *candidates,
            GString         *warnings,
            GError         **error)
{
  for (guint i = 0; i < candidates->len; i++)
    {
      Candidate *candidate = candidates->pdata[i];

      /* Its tables fill as it runs, so it does not outlive its plate. */
      g_autoptr (DappleJob)     job = g_steal_pointer (&candidate->job);
      g_autoptr (DappleOutcome) outcome =
          specimen->survey ? run_reduced (specimen, job, error) :
                             dapple_job_run (job, specimen->whole, NULL, error);
      g_auto (DappleOwnedView) result = { 0 };
      g_autofree gchar        *ignored = NULL;
      g_autofree gchar        *lines = NULL;

      if (! outcome || (i == 0 && ! start_sheet (sheet, outcome, error)))
        return FALSE;

      ignored = dapple_job_get_warnings (outcome->job);
      lines = g_strconcat (outcome->prepared.warnings->str, ignored, NULL);
      if (i == 0)
        g_string_assign (warnings, lines);
      keep_shared (warnings, lines);

      result = dapple_outcome_to_rgba8 (outcome, 0);
      add_plate (sheet, candidate->name, &result,
                 dapple_outcome_get_extent (outcome, 0), &outcome->palette);
      gimp_progress_update ((i + 1.0) / candidates->len);
    }

  return TRUE;
}

/* Unless they @are_listed, palettes that the settings do not suit are left out,
 * as long as one is left.
 */
static gboolean
make_jobs (GPtrArray              *candidates,
           gboolean                are_listed,
           DappleSettings         *settings,
           const DappleJobOptions *options,
           GError                **error)
{
  g_auto (DappleResources) resources = { 0 };

  /* The `palette` setting plays no part, so it need not lead anywhere. */
  dapple_argument_reset (dapple_setting_find ("palette"), settings);
  if (! dapple_settings_check (settings, error) ||
      ! dapple_lookup_resources (settings, &resources, error))
    return FALSE;

  for (guint i = 0; i < candidates->len;)
    {
      Candidate *candidate = candidates->pdata[i];
      gboolean   is_needed = are_listed || candidates->len == 1;

      resources.palette = candidate->palette;
      candidate->job = dapple_job_new (settings, &resources, options,
                                       is_needed ? error : NULL);

      if (candidate->job)
        i++;
      else if (! is_needed)
        g_ptr_array_remove_index (candidates, i);
      else
        {
          g_prefix_error (error, "%s: ", candidate->name);
          return FALSE;
        }
    }

  return TRUE;
}

GimpImage *
dapple_contact_sheet_new (const DappleSheetOptions *style,
                          const DappleSettings     *given,
                          const DappleJobOptions   *options,
                          const DappleLayerSet     *picture,
                          GString                  *warnings,
                          GError                  **error)
{
  g_autoptr (GPtrArray) texts =
      dapple_contact_sheet_split_list (style->palettes);
  g_autoptr (GPtrArray) candidates =
      dapple_contact_sheet_find_palettes (style->palettes, error);
  g_auto (Specimen)       specimen = { .whole = picture };
  g_auto (DappleSettings) settings = { 0 };
  g_autofree gchar       *materials = NULL;
  Sheet                   sheet = { .options = style };
  gboolean                is_done;

  /* The materials stay, and get ramps from each palette. */
  if (! candidates ||
      ! (materials = dapple_ramps_text_forget_steps (given->ramps, error)))
    return NULL;

  dapple_settings_init_copy (&settings, given);
  g_set_str (&settings.ramps, materials);
  if (! dapple_job_options_are_set (options))
    fit_specimen (&specimen, style->size, &settings);

  if (! make_jobs (candidates, texts->len > 0, &settings, options, error))
    return NULL;

  sheet.n_plates = (gint) candidates->len;
  gimp_progress_init (_("Dithering"));
  is_done = add_plates (&sheet, &specimen, candidates, warnings, error);
  gimp_progress_end ();

  if (! is_done)
    {
      g_clear_pointer (&sheet.image, gimp_image_delete);
      return NULL;
    }

  gimp_image_undo_enable (sheet.image);
  gimp_image_clean_all (sheet.image);

  return sheet.image;
}
