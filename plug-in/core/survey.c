/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/survey.h"

#include "core/key.h"
#include "core/sprite/analysis.h"

/* Rows that are held at a time. */
#define STRIP_HEIGHT 128

/* A picture with more colours is no flat art. */
#define MAX_ART_COLORS 256

/* How many levels two spellings of a colour may differ by, in any channel. */
#define SPELLING 16

/* Smaller cells have too few neighbours to be looked at one by one. */
#define MIN_CELL_SIDE 8

typedef struct
{
  gint width, height, margin, spacing;
} Cells;

typedef struct
{
  DappleRect      bounds;
  DappleStripFunc read;
  gconstpointer   data;
  DappleSurvey   *survey;
} Layer;

struct _DappleSurvey
{
  DappleShowFunc show;
  gpointer       pictures;
  GDestroyNotify free_pictures;

  GRecMutex lock;
  void (*look) (const Layer *layer); /* what is done with each that is shown */
  GPtrArray *copies;                 /* or where whole pictures go */
  gsize      copied_area;

  /* What has been found, with this key and these cells. */
  gboolean       has_key;
  DappleColor    key;
  Cells          cells;
  DappleTraits  *traits;
  DappleSampler *sampler;
  GHashTable    *counts; /* of pixels by colour, until there are too many */

  /* The last analysis, since most changes of a setting leave it as it is. */
  DappleSettings analysed;
  DapplePalette  palette;
  gchar         *found_ramps;
};

typedef struct
{
  const DappleView *layers, *guides;
  gint              count;
} Views;

DappleSurvey *
dapple_survey_new (DappleShowFunc show,
                   gpointer       pictures,
                   GDestroyNotify free_pictures)
{
  DappleSurvey *survey = g_atomic_rc_box_new0 (DappleSurvey);

  survey->show = show;
  survey->pictures = pictures;
  survey->free_pictures = free_pictures;
  g_rec_mutex_init (&survey->lock);

  return survey;
}

static DappleStrip
copy_strip (gconstpointer data, DappleRect rows)
{
  const DappleStrip *whole = data;

  return (DappleStrip) { .pixels = dapple_view_copy (&whole->pixels, rows),
                         .guide = dapple_view_copy (&whole->guide, rows) };
}

static void
show_views (DappleSurvey *survey, gpointer data)
{
  const Views *views = data;

  for (gint i = 0; i < views->count; i++)
    {
      DappleStrip whole = { .pixels = views->layers[i] };

      if (views->guides)
        whole.guide = views->guides[i];
      dapple_survey_add (survey, whole.pixels.rect, copy_strip, &whole);
    }
}

DappleSurvey *
dapple_survey_new_for_views (const DappleView *layers,
                             const DappleView *guides,
                             gint              n_layers)
{
  Views views = { layers, guides, n_layers };

  return dapple_survey_new (show_views, g_memdup2 (&views, sizeof views),
                            g_free);
}

DappleSurvey *
dapple_survey_ref (DappleSurvey *survey)
{
  return g_atomic_rc_box_acquire (survey);
}

static void
survey_clear (gpointer data)
{
  DappleSurvey *survey = data;

  if (survey->free_pictures)
    survey->free_pictures (survey->pictures);

  g_rec_mutex_clear (&survey->lock);
  g_clear_pointer (&survey->sampler, dapple_sampler_unref);
  g_free (survey->traits);
  g_clear_pointer (&survey->counts, g_hash_table_unref);
  dapple_settings_clear (&survey->analysed);
  g_free (survey->found_ramps);
}

void
dapple_survey_unref (DappleSurvey *survey)
{
  g_atomic_rc_box_release_full (survey, survey_clear);
}

static void
strip_clear (DappleStrip *strip)
{
  dapple_view_clear (&strip->pixels);
  dapple_view_clear (&strip->selection);
  dapple_view_clear (&strip->guide);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleStrip, strip_clear)

static DappleStrip
read_rows (const Layer *layer, gint top, gint height)
{
  DappleRect  rows = { layer->bounds.x, layer->bounds.y + top,
                       layer->bounds.width, height };
  DappleStrip strip, wider;

  rows = dapple_rect_intersect (rows, layer->bounds);
  strip = layer->read (layer->data, rows);
  if (! layer->survey->has_key)
    return strip;

  wider = layer->read (
      layer->data,
      dapple_rect_intersect (dapple_rect_grow (rows, DAPPLE_KEY_MARGIN),
                             layer->bounds));
  dapple_key_apply (layer->survey->key, &wider.pixels);
  dapple_view_paste (&strip.pixels, &wider.pixels);
  strip_clear (&wider);

  return strip;
}

/* The selection has no say: part of a sprite is still part of a sprite. */
static void
read_row (gconstpointer data, gint y, DapplePixel *row)
{
  const Layer         *layer = data;
  g_auto (DappleStrip) strip = read_rows (layer, y, 1);

  dapple_view_read (&strip.pixels, layer->bounds.x, layer->bounds.y + y,
                    layer->bounds.width, row);
  layer->survey->traits->has_guide |= strip.guide.data != NULL;
}

static void
add_traits (const Layer *layer)
{
  dapple_traits_add (layer->survey->traits, layer->bounds.width,
                     layer->bounds.height, read_row, layer);
}

static void
count_colors (const Layer *layer)
{
  GHashTable            *counts = layer->survey->counts;
  DappleRect             bounds = layer->bounds;
  g_autofree DappleWord *words = g_new (guint32, bounds.width);

  for (gint y = 0;
       y < bounds.height && g_hash_table_size (counts) <= MAX_ART_COLORS; y++)
    {
      g_auto (DappleStrip) row = read_rows (layer, y, 1);

      dapple_view_read_rgba8 (&row.pixels, bounds.x, bounds.y + y, bounds.width,
                              (guint8 *) words);

      for (gint x = 0, end; x < bounds.width; x = end)
        {
          const DappleRgba *pixel = (DappleRgba *) &words[x];
          gpointer rgb = GUINT_TO_POINTER (dapple_color_pack (pixel->color));
          gsize    count = GPOINTER_TO_SIZE (g_hash_table_lookup (counts, rgb));

          for (end = x; end < bounds.width && words[end] == words[x];)
            end++;

          if (pixel->alpha > 0)
            g_hash_table_insert (counts, rgb,
                                 GSIZE_TO_POINTER (count + end - x));
        }
    }
}

static void
add_samples (const Layer *layer)
{
  DappleSampler *sampler = layer->survey->sampler;
  gint           size = dapple_sampler_get_block_size (sampler);
  gint           height = STRIP_HEIGHT / size * size;

  dapple_sampler_begin_layer (sampler, layer->bounds);

  for (gint top = 0; top < layer->bounds.height; top += height)
    {
      g_auto (DappleStrip) strip = read_rows (layer, top, height);

      dapple_sampler_add_strip (sampler, &strip.pixels, &strip.selection,
                                &strip.guide);
    }

  dapple_sampler_end_layer (sampler);
}

/* Cell by cell, so that a sheet is decided as its frames would be as files. */
void
dapple_survey_add (DappleSurvey   *survey,
                   DappleRect      bounds,
                   DappleStripFunc read,
                   gconstpointer   data)
{
  Cells cells = survey->cells;
  gint  width = cells.width >= MIN_CELL_SIDE ? cells.width : bounds.width;
  gint  height = cells.height >= MIN_CELL_SIDE ? cells.height : bounds.height;

  if (survey->copies)
    return;

  for (gint y = height < bounds.height ? cells.margin : 0; y < bounds.height;
       y += height + cells.spacing)
    for (gint x = width < bounds.width ? cells.margin : 0; x < bounds.width;
         x += width + cells.spacing)
      {
        DappleRect cell = { bounds.x + x, bounds.y + y, width, height };

        survey->look (&(Layer) { dapple_rect_intersect (bounds, cell), read,
                                 data, survey });
      }
}

void
dapple_survey_add_prepared (DappleSurvey *survey, const DapplePrepared *picture)
{
  GPtrArray *copies = survey->copies;
  gsize      area = survey->copied_area + dapple_prepared_get_area (picture);
  Cells      given = survey->cells;

  survey->cells = (Cells) { picture->cell_width, picture->cell_height,
                            picture->cell_margin, picture->cell_spacing };
  show_views (survey,
              &(Views) { picture->layers, picture->guides, picture->n_layers });
  survey->cells = given;

  if (! copies || area > DAPPLE_MAX_MACHINE_PIXELS ||
      (copies->len > 0 &&
       ((DapplePrepared *) copies->pdata[0])->is_sprite != picture->is_sprite))
    return;

  g_ptr_array_add (copies, dapple_prepared_copy (picture));
  survey->copied_area = area;
}

GPtrArray *
dapple_survey_copy_pictures (DappleSurvey *survey)
{
  GPtrArray *copies =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dapple_prepared_free);

  g_rec_mutex_lock (&survey->lock);
  survey->copies = copies;
  survey->copied_area = 0;
  survey->show (survey, survey->pictures);
  survey->copies = NULL;
  g_rec_mutex_unlock (&survey->lock);

  return copies;
}

static void
look_at_all (DappleSurvey *survey, void (*look) (const Layer *layer))
{
  survey->look = look;
  survey->show (survey, survey->pictures);
}

/* With another key or other cells they are other pictures. */
static void
lock_for (DappleSurvey *survey, const DappleSettings *settings)
{
  DappleColor key = { 0 };
  gboolean    has_key = dapple_settings_get_key (settings, &key);
  Cells       cells = { settings->cell_width, settings->cell_height,
                        settings->cell_margin, settings->cell_spacing };

  g_rec_mutex_lock (&survey->lock);
  if (has_key == survey->has_key && dapple_color_equal (key, survey->key) &&
      memcmp (&cells, &survey->cells, sizeof cells) == 0)
    return;

  survey->has_key = has_key;
  survey->key = key;
  survey->cells = cells;
  g_clear_pointer (&survey->traits, g_free);
  g_clear_pointer (&survey->sampler, dapple_sampler_unref);
  g_clear_pointer (&survey->counts, g_hash_table_unref);
}

void
dapple_survey_get_traits (DappleSurvey         *survey,
                          const DappleSettings *settings,
                          DappleTraits         *traits)
{
  lock_for (survey, settings);

  if (! survey->traits)
    {
      survey->traits = g_new0 (DappleTraits, 1);
      look_at_all (survey, add_traits);
    }

  *traits = *survey->traits;
  g_rec_mutex_unlock (&survey->lock);
}

/* The most common of the art's colours that are near @color, and not among the
 * @others. One that the art has as it is stays.
 */
static DappleColor
respell (GHashTable *counts, DappleColor color, const DapplePalette *others)
{
  DappleColor    best = color;
  guint64        most = 0;
  GHashTableIter iter;
  gpointer       rgb, count;

  if (g_hash_table_contains (counts,
                             GUINT_TO_POINTER (dapple_color_pack (color))))
    return color;

  g_hash_table_iter_init (&iter, counts);
  while (g_hash_table_iter_next (&iter, &rgb, &count))
    {
      DappleColor found = dapple_color_unpack (GPOINTER_TO_UINT (rgb));
      gint        difference = dapple_color_get_difference (found, color);
      guint64     rank = (guint64) GPOINTER_TO_SIZE (count) << 24 |
                     GPOINTER_TO_UINT (rgb);
      gboolean is_nearest = difference <= SPELLING;

      for (gint i = 0; is_nearest && i < others->n_colors; i++)
        is_nearest = dapple_color_get_difference (found, others->colors[i]) >=
                     difference;

      if (is_nearest && rank > most)
        {
          most = rank;
          best = found;
        }
    }

  return best;
}

gboolean
dapple_survey_respell (DappleSurvey *survey, DapplePalette *colors)
{
  DapplePalette given;

  if (colors->n_colors == 0)
    return FALSE;

  given = *colors;
  g_rec_mutex_lock (&survey->lock);

  if (! survey->counts)
    {
      survey->counts = g_hash_table_new (NULL, NULL);
      look_at_all (survey, count_colors);
    }

  for (gint i = 0; i < colors->n_colors &&
                   g_hash_table_size (survey->counts) <= MAX_ART_COLORS;
       i++)
    colors->colors[i] = respell (survey->counts, given.colors[i], &given);

  g_rec_mutex_unlock (&survey->lock);

  return ! dapple_palettes_agree (colors, &given);
}

DappleSampler *
dapple_survey_get_sampler (DappleSurvey *survey, const DappleSettings *settings)
{
  DappleSampler *sampler;

  lock_for (survey, settings);

  if (! survey->sampler || ! dapple_sampler_suits (survey->sampler, settings))
    {
      g_clear_pointer (&survey->found_ramps, g_free);
      g_clear_pointer (&survey->sampler, dapple_sampler_unref);
      survey->sampler = dapple_sampler_new (settings);
      look_at_all (survey, add_samples);
    }

  sampler = dapple_sampler_ref (survey->sampler);
  g_rec_mutex_unlock (&survey->lock);

  return sampler;
}

gchar *
dapple_survey_find_ramps (DappleSurvey *survey, const DapplePlan *plan)
{
  const DappleSettings     *settings = dapple_plan_get_settings (plan);
  const DapplePalette      *palette = dapple_plan_get_usable (plan);
  g_autoptr (DappleSampler) sampler = dapple_survey_get_sampler (survey,
                                                                 settings);
  gchar                    *text = NULL;
  DappleRamps               ramps;

  g_rec_mutex_lock (&survey->lock);
  if (sampler == survey->sampler && survey->found_ramps &&
      dapple_arguments_agree (dapple_settings_table,
                              DAPPLE_STEERS_ANALYSIS | DAPPLE_ADJUSTS_TONE,
                              settings, &survey->analysed) &&
      dapple_palettes_agree (palette, &survey->palette))
    text = g_strdup (survey->found_ramps);
  g_rec_mutex_unlock (&survey->lock);

  if (text)
    return text;

  /* Unlocked, so that a gallery's palettes are analysed side by side. */
  dapple_ramps_parse (&ramps, settings->ramps, NULL, NULL);
  dapple_ramps_complete (&ramps,
                         &(DappleRampsInput) { sampler, palette, settings });
  text = dapple_ramps_to_text (&ramps);

  g_rec_mutex_lock (&survey->lock);
  survey->palette = *palette;
  dapple_settings_clear (&survey->analysed);
  dapple_settings_init_copy (&survey->analysed, settings);
  g_set_str (&survey->found_ramps, sampler == survey->sampler ? text : NULL);
  g_rec_mutex_unlock (&survey->lock);

  return text;
}

DapplePlan *
dapple_survey_analyse (DappleSurvey *survey, DapplePlan *plan)
{
  g_autofree gchar *text = NULL;

  if (dapple_plan_get_settings (plan)->mapping != DAPPLE_MAPPING_SPRITE)
    return dapple_plan_ref (plan);

  text = dapple_survey_find_ramps (survey, plan);

  return dapple_plan_with_ramps (plan, text);
}
