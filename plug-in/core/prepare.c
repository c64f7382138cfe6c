/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/prepare.h"

#include <glib/gi18n-lib.h>

#include "core/guide.h"
#include "core/key.h"
#include "core/reduce/grid.h"

void
dapple_job_options_clear (DappleJobOptions *options)
{
  dapple_arguments_clear (dapple_machine_table, &options->machine);
}

gboolean
dapple_job_options_are_set (const DappleJobOptions *options)
{
  return dapple_size_may_change (&options->size) ||
         options->machine.machine != DAPPLE_MACHINE_NONE;
}

/* Puts a clear view in the place of @view, and keeps the @old one alive. */
static gpointer
keep (DapplePrepared *prepared, gpointer data)
{
  g_ptr_array_add (prepared->owned, data);

  return data;
}

/* Gives a @view that is not empty pixels of its own in @rect. */
static gboolean
own_view (DapplePrepared *prepared,
          DappleView     *view,
          DappleRect      rect,
          GError        **error)
{
  DappleView old = *view;

  if (! old.data)
    return TRUE;
  if (! dapple_view_try_new (view, rect, old.format, error))
    return FALSE;

  keep (prepared, view->data);
  dapple_view_paste (view, &old);

  return TRUE;
}

/* Puts clear layers and guides of another size in the place of the old ones,
 * which stay alive.
 */
static gboolean
resize (DapplePrepared *prepared, gint width, gint height, GError **error)
{
  const DappleView *guides = prepared->guides;
  DappleRect        rect = { 0, 0, width, height };

  prepared->width = width;
  prepared->height = height;
  prepared->layers = keep (prepared, g_new0 (DappleView, prepared->n_layers));
  prepared->guides = keep (prepared, g_new0 (DappleView, prepared->n_layers));

  for (gint i = 0; i < prepared->n_layers; i++)
    {
      DappleView *views[] = { &prepared->layers[i], &prepared->guides[i] };

      prepared->anchors[i] = rect;
      for (gint n = 0; n < (guides[i].data ? 2 : 1); n++)
        if (! dapple_view_try_new (views[n], rect, DAPPLE_FORMAT_RGBA8, error))
          return FALSE;
        else
          keep (prepared, views[n]->data);
    }

  return TRUE;
}

static gboolean
remove_key (DapplePrepared *prepared, DappleColor key, GError **error)
{
  for (gint i = 0; i < prepared->n_layers; i++)
    {
      DappleView *layer = &prepared->layers[i];

      if (! own_view (prepared, layer, layer->rect, error))
        return FALSE;

      dapple_key_apply (key, layer);
    }

  return TRUE;
}

static gint
rescale (gint length, gint new, gint old)
{
  return (gint) (((gint64) length * new + old / 2) / old);
}

/* Pixel art, as a reducer, takes only an even grid that has the size asked for.
 */
static DappleGrid *
find_grid (const DapplePrepared *prepared,
           const DappleSettings *settings,
           const DappleSize     *size)
{
  DappleRect        canvas = { 0, 0, prepared->width, prepared->height };
  const DappleView *layers = prepared->layers;
  gint              count = prepared->n_layers;
  gboolean          is_asked = size->reducer == DAPPLE_REDUCER_GRID;
  DappleGrid       *grid = NULL;
  DappleLayout      layout;

  if (size->reducer != DAPPLE_REDUCER_AVERAGE && dapple_size_is_set (size) &&
      dapple_layout_init (&layout, size, settings, canvas.width, canvas.height,
                          NULL))
    {
      gint width = rescale (canvas.width, layout.across.new_length,
                            layout.across.old_length);
      gint height = rescale (canvas.height, layout.down.new_length,
                             layout.down.old_length);

      if (width > 0 && (is_asked || dapple_grid_may_be_even (
                                        layers, count, canvas, width, height)))
        grid = dapple_grid_find (layers, count, canvas, width, height);
    }

  return grid || ! is_asked ? grid :
                              dapple_grid_find (layers, count, canvas, 0, 0);
}

/* Brings enlarged art back to its own pixels, and the @settings' cells with it.
 */
static gboolean
restore (DapplePrepared      *prepared,
         DappleSettings      *settings,
         const DapplePalette *palette,
         const DappleSize    *size,
         GError             **error)
{
  g_autoptr (DappleGrid) grid = find_grid (prepared, settings, size);
  const DapplePrepared   old = *prepared;

  if (! grid && size->reducer == DAPPLE_REDUCER_GRID)
    g_string_append (
        prepared->warnings,
        _("No grid of enlarged pixels was found. To make pixel art of a painting or a photograph, give a size and another “reducer”.\n"));
  if (! grid)
    return TRUE;

  if (! resize (prepared, grid->width, grid->height, error))
    return FALSE;

  dapple_grid_restore (grid, old.layers, old.n_layers, palette,
                       prepared->layers);
  for (gint i = 0; i < old.n_layers; i++)
    if (old.guides[i].data)
      dapple_grid_pick (grid, &old.guides[i], &prepared->guides[i]);

  prepared->cell_width = rescale (old.cell_width, grid->width, old.width);
  prepared->cell_height = rescale (old.cell_height, grid->height, old.height);
  prepared->cell_margin = rescale (old.cell_margin, grid->width, old.width);
  prepared->cell_spacing = rescale (old.cell_spacing, grid->width, old.width);
  dapple_prepared_give_cells (prepared, settings);

  return TRUE;
}

static void
warn_of_length (DapplePrepared         *prepared,
                const gchar            *name,
                gint                    wanted,
                const DappleLayoutAxis *axis)
{
  if (wanted > 0 && wanted != axis->length)
    g_string_append_printf (
        prepared->warnings,
        _("“%s” is %d and not %d, so that the %d cells fill it.\n"), name,
        axis->length, wanted, axis->n_cells);
}

static gboolean
reduce (DapplePrepared       *prepared,
        const DappleSettings *settings,
        const DappleSize     *size,
        GError              **error)
{
  gboolean        cuts = settings->alpha == DAPPLE_ALPHA_THRESHOLD;
  DappleReduction how = { size->reducer, cuts ? settings->alpha_threshold : 0.5,
                          ! cuts && settings->outline == DAPPLE_OUTLINE_NONE };
  DappleLayout    layout;
  const DapplePrepared old = *prepared;

  if (! dapple_layout_init (&layout, size, settings, old.width, old.height,
                            error) ||
      ! resize (prepared, layout.across.length, layout.down.length, error))
    return FALSE;

  prepared->cell_width = settings->cell_width > 0 ? layout.across.new_cell : 0;
  prepared->cell_height = settings->cell_height > 0 ? layout.down.new_cell : 0;
  warn_of_length (prepared, "width", size->width, &layout.across);
  warn_of_length (prepared, "height", size->height, &layout.down);

  for (gint i = 0; i < prepared->n_layers; i++)
    {
      dapple_layout_reduce (&layout, &how, &old.layers[i],
                            &prepared->layers[i]);
      if (old.guides[i].data)
        dapple_guide_reduce (&old.guides[i], &old.layers[i], &layout,
                             &prepared->guides[i]);
    }

  return TRUE;
}

/* An outline and a background also cover what a small layer leaves bare. A
 * machine's screen is the canvas, so it @crops too.
 */
static gboolean
widen (DapplePrepared *prepared, gboolean crops, GError **error)
{
  DappleRect canvas = { 0, 0, prepared->width, prepared->height };

  for (gint i = 0; i < prepared->n_layers; i++)
    {
      DappleRect rect =
          crops ? canvas : dapple_rect_union (canvas, prepared->layers[i].rect);

      if (memcmp (&prepared->layers[i].rect, &rect, sizeof rect) != 0 &&
          (! own_view (prepared, &prepared->layers[i], rect, error) ||
           ! own_view (prepared, &prepared->guides[i], rect, error)))
        return FALSE;
    }

  return TRUE;
}

static gboolean
is_at_edge (gint place, gint length, gint cell, const DappleSettings *settings)
{
  gint within = dapple_get_place_in_cell (settings, place, cell);

  return place == 0 || place == length - 1 || within == 0 || within == cell - 1;
}

static gboolean
touches_edge (const DapplePrepared *prepared,
              const DappleView     *layer,
              const DappleSettings *settings)
{
  g_autofree DapplePixel *row = g_new (DapplePixel, prepared->width);

  for (gint y = 0; y < prepared->height; y++)
    {
      gboolean is_edge = is_at_edge (y, prepared->height, settings->cell_height,
                                     settings);

      dapple_view_read (layer, 0, y, prepared->width, row);
      for (gint x = 0; x < prepared->width; x++)
        if (row[x].a > DAPPLE_FULL / 2 &&
            (is_edge ||
             is_at_edge (x, prepared->width, settings->cell_width, settings)))
          return TRUE;
    }

  return FALSE;
}

/* At that size, a layout leaves room for the outline and scales nothing. */
static void
check_outline (DapplePrepared *prepared, const DappleSettings *settings)
{
  gint         room = 2 * dapple_get_outline_room (settings);
  DappleSize   any = { .width = DAPPLE_MAX_RESULT_SIDE,
                       .height = DAPPLE_MAX_RESULT_SIDE };
  DappleLayout layout;
  gboolean     is_open = FALSE;

  for (gint i = 0; room > 0 && i < prepared->n_layers && ! is_open; i++)
    is_open = touches_edge (prepared, &prepared->layers[i], settings);

  if (! is_open ||
      ! dapple_layout_init (&layout, &any, settings, prepared->width,
                            prepared->height, NULL))
    return;

  prepared->closing_width =
      layout.across.length +
      layout.across.n_cells *
          (layout.across.old_cell + room - layout.across.new_cell);
  prepared->closing_height =
      layout.down.length + layout.down.n_cells * (layout.down.old_cell + room -
                                                  layout.down.new_cell);
  g_string_append_printf (
      prepared->warnings,
      _("The outline is open where the figure touches the edge. “width” %d and “height” %d would close it.\n"),
      prepared->closing_width, prepared->closing_height);
}

static gboolean
has_figure (const DapplePrepared *prepared,
            const DappleMachine  *machine,
            const DappleColor    *key)
{
  DappleRect canvas = { 0, 0, prepared->width, prepared->height };

  for (gint i = 0; i < prepared->n_layers; i++)
    if (dapple_layer_is_figure (&prepared->layers[i], canvas, machine, key))
      return TRUE;

  return FALSE;
}

static gint
round_up (gint length)
{
  return (length + DAPPLE_TILE - 1) / DAPPLE_TILE * DAPPLE_TILE;
}

/* Whether a @wanted length only brings another to the edge of a tile. */
static gboolean
is_trim (gint length, gint wanted)
{
  return wanted % DAPPLE_TILE == 0 && ABS (wanted - length) < DAPPLE_TILE;
}

/* The purpose is told before a size can add a clear border. Art is padded or
 * cut on the right and below, where it stays on its tiles.
 */
static gboolean
prepare_for_machine (DapplePrepared         *prepared,
                     const DappleLayerSet   *picture,
                     const DappleSettings   *settings,
                     const DappleJobOptions *options,
                     GError                **error)
{
  DappleMachine machine = dapple_machine_options_get_row (&options->machine);
  DapplePurpose purpose = options->machine.purpose;
  const DappleSize *size = &options->size;
  DappleColor       key = dapple_color_unpack (DAPPLE_GB_STUDIO_KEY);
  gboolean is_keyed = dapple_settings_get_key_background (settings, &key);
  gboolean is_figure;

  if (purpose != DAPPLE_PURPOSE_SCREEN &&
      (is_keyed || dapple_machine_is_gb_studio (machine.kind)) &&
      has_figure (prepared, &machine, &key) &&
      ! remove_key (prepared, key, error))
    return FALSE;

  is_figure = purpose != DAPPLE_PURPOSE_SCREEN &&
              has_figure (prepared, &machine, NULL);
  prepared->is_sprite =
      purpose == DAPPLE_PURPOSE_AUTO ?
          (is_keyed && machine.colors != DAPPLE_COLORS_SPECTRUM) ||
              (is_figure && ! dapple_settings_have_background (settings)) :
          purpose == DAPPLE_PURPOSE_SPRITE;

  if (size->fit != DAPPLE_FIT_STRETCH &&
      dapple_get_outline_room (settings) == 0 && size->width > 0 &&
      size->height > 0 && is_trim (prepared->width, size->width) &&
      is_trim (prepared->height, size->height))
    {
      prepared->width = size->width;
      prepared->height = size->height;
    }
  else if (dapple_size_is_set (size) &&
           ! reduce (prepared, settings, size, error))
    {
      return FALSE;
    }

  if (is_figure || prepared->is_sprite)
    {
      prepared->width = round_up (prepared->width);
      prepared->height = round_up (prepared->height);
    }

  if (! dapple_machine_check_size (&machine, prepared->is_sprite,
                                   prepared->width, prepared->height, error) ||
      ! dapple_machine_check_layers (prepared->width, prepared->height,
                                     prepared->n_layers, error) ||
      ! widen (prepared, TRUE, error))
    return FALSE;

  prepared->colormap = picture->colormap;
  if (prepared->n_layers == 1 && prepared->width == picture->width &&
      prepared->height == picture->height)
    prepared->indices = picture->indices;

  if (prepared->is_sprite && ! dapple_size_is_set (size))
    check_outline (prepared, settings);

  return TRUE;
}

gboolean
dapple_prepare (DapplePrepared         *prepared,
                const DappleLayerSet   *picture,
                const DappleSettings   *given,
                const DapplePalette    *palette,
                const DappleJobOptions *options,
                GError                **error)
{
  DappleSettings settings = *given;
  gint           count = picture->n_layers;
  DappleColor    key;

  *prepared = (DapplePrepared) {
    .width = picture->width,
    .height = picture->height,
    .n_layers = count,
    .cell_width = settings.cell_width,
    .cell_height = settings.cell_height,
    .cell_margin = settings.cell_margin,
    .cell_spacing = settings.cell_spacing,
    .warnings = g_string_new (NULL),
    .owned = g_ptr_array_new_with_free_func (g_free),
  };

  prepared->layers = keep (prepared, g_new (DappleView, count));
  prepared->guides = keep (prepared, g_new0 (DappleView, count));
  prepared->anchors = keep (prepared, g_new (DappleRect, count));
  for (gint i = 0; i < count; i++)
    {
      prepared->layers[i] = picture->layers[i];
      prepared->anchors[i] = picture->layers[i].rect;
      if (picture->guides)
        prepared->guides[i] = picture->guides[i];
    }

  if (dapple_settings_get_key (&settings, &key) &&
      ! remove_key (prepared, key, error))
    return FALSE;

  if (! restore (prepared, &settings, palette, &options->size, error))
    return FALSE;
  if (options->machine.machine != DAPPLE_MACHINE_NONE)
    return prepare_for_machine (prepared, picture, &settings, options, error);
  if (dapple_size_is_set (&options->size))
    return reduce (prepared, &settings, &options->size, error);

  if ((settings.outline == DAPPLE_OUTLINE_OUTSIDE ||
       dapple_settings_have_background (&settings)) &&
      ! widen (prepared, FALSE, error))
    return FALSE;

  check_outline (prepared, &settings);

  return TRUE;
}

void
dapple_prepared_clear (DapplePrepared *prepared)
{
  if (prepared->warnings)
    g_string_free (prepared->warnings, TRUE);

  g_clear_pointer (&prepared->owned, g_ptr_array_unref);
  *prepared = (DapplePrepared) { 0 };
}

DapplePrepared *
dapple_prepared_copy (const DapplePrepared *prepared)
{
  DapplePrepared *copy = g_memdup2 (prepared, sizeof *prepared);
  gsize           count = prepared->n_layers;

  copy->indices = NULL;
  copy->warnings = g_string_new (NULL);
  copy->owned = g_ptr_array_new_with_free_func (g_free);
  copy->layers = keep (copy, g_new (DappleView, 2 * count));
  copy->guides = copy->layers + count;
  copy->anchors =
      keep (copy, g_memdup2 (prepared->anchors, count * sizeof (DappleRect)));
  copy->colormap =
      keep (copy, g_memdup2 (prepared->colormap, sizeof (DapplePalette)));

  for (gsize i = 0; i < 2 * count; i++)
    {
      const DappleView *view = i < count ? &prepared->layers[i] :
                                           &prepared->guides[i - count];

      copy->layers[i] = dapple_view_copy (view, view->rect);
      keep (copy, copy->layers[i].data);
    }

  return copy;
}

void
dapple_prepared_free (DapplePrepared *prepared)
{
  dapple_prepared_clear (prepared);
  g_free (prepared);
}

gsize
dapple_prepared_get_area (const DapplePrepared *prepared)
{
  return (gsize) prepared->width * prepared->height * prepared->n_layers;
}

gboolean
dapple_prepared_give_cells (const DapplePrepared *prepared,
                            DappleSettings       *settings)
{
  gboolean differ = settings->cell_width != prepared->cell_width ||
                    settings->cell_height != prepared->cell_height ||
                    settings->cell_margin != prepared->cell_margin ||
                    settings->cell_spacing != prepared->cell_spacing;

  settings->cell_width = prepared->cell_width;
  settings->cell_height = prepared->cell_height;
  settings->cell_margin = prepared->cell_margin;
  settings->cell_spacing = prepared->cell_spacing;

  return differ;
}
