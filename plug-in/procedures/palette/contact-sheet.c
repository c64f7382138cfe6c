/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/palette/contact-sheet.h"

#include <math.h>

#include <glib/gi18n-lib.h>

#include "bundled/bundled.h"
#include "core/error.h"
#include "image/drawable.h"
#include "lookup/lookup.h"
#include "procedures/palette/plate.h"
#include "procedures/palette/specimen.h"
#include "render/buffer.h"
#include "render/survey.h"

#define MAX_PALETTES    256
#define MAX_NAME_LENGTH 60
#define SHEET_ASPECT    1.5

typedef struct
{
  gchar        *name;
  DapplePalette palette;
} Candidate;

typedef struct
{
  GimpImage        *image;
  DappleSource      picture;
  DapplePlateLayout plate;
  gint              n_columns;
  gint              first_place; /* of the palettes */
} Sheet;

static void
free_candidate (gpointer data)
{
  g_free (((Candidate *) data)->name);
  g_free (data);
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
    {
      g_set_error (error, DAPPLE_ERROR, DAPPLE_ERROR_LIMIT,
                   _("The list has more than %d palettes, which is the limit. "
                     "Make several sheets."),
                   MAX_PALETTES);
      return NULL;
    }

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

/* With no @plan, the picture stays as it is. */
static guint8 *
dither (const DapplePlan *plan, const DappleSource *picture)
{
  const GeglRectangle   *bounds = &picture->bounds;
  const Babl            *working = gegl_buffer_get_format (picture->pixels);
  g_autoptr (GeglBuffer) result = plan ? gegl_buffer_new (bounds, working) :
                                         g_object_ref (picture->pixels);
  guint8 *pixels = g_malloc_n ((gsize) bounds->width * bounds->height, 4);

  if (plan)
    dapple_render (plan, picture, result, bounds, NULL);
  gegl_buffer_get (result, bounds, 1, dapple_encoded_format (working), pixels,
                   GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);

  return pixels;
}

static void
add_plate (const Sheet      *sheet,
           gint              place,
           const gchar      *name,
           const DapplePlan *plan)
{
  const DapplePlateLayout *plate = &sheet->plate;
  g_autofree guint8       *picture = dither (plan, &sheet->picture);
  g_autofree guint8       *pixels = dapple_plate_draw (
      plate, picture, name,
      plan ? dapple_plan_get_palette (plan) : &(DapplePalette) { 0 });
  GimpLayer  *layer = gimp_layer_new (sheet->image, name, plate->width,
                                      plate->height, GIMP_RGBA_IMAGE, 100,
                                      GIMP_LAYER_MODE_NORMAL);
  GeglBuffer *buffer = gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));

  gegl_buffer_set (buffer, NULL, 0, NULL, pixels, GEGL_AUTO_ROWSTRIDE);
  g_object_unref (buffer);

  gimp_layer_set_offsets (layer, place % sheet->n_columns * plate->width,
                          place / sheet->n_columns * plate->height);
  gimp_image_insert_layer (sheet->image, layer, NULL, place);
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

static void
start_sheet (Sheet *sheet, gint n_plates, gint size)
{
  gint n_rows;

  sheet->plate = dapple_plate_lay_out (sheet->picture.bounds.width,
                                       sheet->picture.bounds.height, size);
  n_rows = (gint) round (sqrt (n_plates * sheet->plate.width /
                               (SHEET_ASPECT * sheet->plate.height)));
  n_rows = CLAMP (n_rows, 1, n_plates);
  sheet->n_columns = (n_plates + n_rows - 1) / n_rows;
  n_rows = (n_plates + sheet->n_columns - 1) / sheet->n_columns;

  sheet->image = gimp_image_new (sheet->n_columns * sheet->plate.width,
                                 n_rows * sheet->plate.height, GIMP_RGB);
  gimp_image_undo_disable (sheet->image);
}

static gboolean
add_plates (const Sheet          *sheet,
            const DappleSettings *settings,
            DappleResources      *resources,
            const GPtrArray      *palettes,
            GError              **error)
{
  g_autoptr (DappleSurvey) survey =
      dapple_survey_new_for_sources (&sheet->picture, 1);

  for (guint i = 0; i < palettes->len; i++)
    {
      const Candidate       *candidate = palettes->pdata[i];
      g_autoptr (DapplePlan) unseen = NULL;
      g_autoptr (DapplePlan) plan = NULL;

      resources->palette = candidate->palette;
      unseen = dapple_plan_new (settings, resources, error);
      if (! unseen)
        {
          g_prefix_error (error, "%s: ", candidate->name);
          return FALSE;
        }

      plan = dapple_survey_analyse (survey, unseen);
      add_plate (sheet, sheet->first_place + (gint) i, candidate->name, plan);
      gimp_progress_update ((i + 1.0) / palettes->len);
    }

  return TRUE;
}

GimpImage *
dapple_contact_sheet_new (const DappleSettings   *settings,
                          const GPtrArray        *palettes,
                          GimpImage              *image,
                          GimpDrawable          **drawables,
                          const DappleSheetStyle *style,
                          GError                **error)
{
  g_auto (DappleResources) resources = { 0 };
  DappleSettings           own = *settings;
  g_autofree gchar        *materials = NULL;
  Sheet                    sheet;
  gboolean                 is_done;

  /* The materials stay, and get ramps from each palette. */
  if (own.mapping == DAPPLE_MAPPING_SPRITE)
    {
      materials = dapple_ramps_text_forget_steps (own.ramps, error);
      if (! materials)
        return NULL;

      own.ramps = materials;
    }

  /* The `palette` setting plays no part, so it need not lead anywhere. */
  own.palette = (gchar *) dapple_bundled_palettes[0].id;
  if (! dapple_settings_check (&own, error) ||
      ! dapple_lookup_resources (&own, &resources, error))
    return NULL;

  /* The frames of a reduced sprite sheet are no longer whole pixels apart. */
  if (dapple_specimen_init (&sheet.picture, image, drawables, &own,
                            style->size))
    own.cell_width = own.cell_height = 0;

  sheet.first_place = style->has_original ? 1 : 0;
  start_sheet (&sheet, sheet.first_place + (gint) palettes->len, style->size);
  if (style->has_backdrop)
    add_backdrop (sheet.image);
  if (style->has_original)
    add_plate (&sheet, 0, _("Original"), NULL);

  gimp_progress_init (_("Dithering"));
  is_done = add_plates (&sheet, &own, &resources, palettes, error);
  gimp_progress_end ();
  dapple_source_clear (&sheet.picture);

  if (! is_done)
    {
      gimp_image_delete (sheet.image);
      return NULL;
    }

  gimp_image_undo_enable (sheet.image);
  gimp_image_clean_all (sheet.image);

  return sheet.image;
}
