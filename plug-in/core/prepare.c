/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/prepare.h"

void
dapple_job_options_clear (DappleJobOptions *options)
{
  dapple_arguments_clear (dapple_machine_table, &options->machine);
}

gboolean
dapple_job_options_are_set (const DappleJobOptions *options)
{
  return dapple_size_is_set (&options->size) ||
         options->machine.machine != DAPPLE_MACHINE_NONE;
}

/* Puts a clear view in the place of @view, and keeps the @old one alive. */
static gboolean
replace (DapplePrepared *prepared,
         DappleView     *view,
         DappleRect      rect,
         DappleFormat    format,
         DappleView     *old,
         GError        **error)
{
  *old = *view;
  if (! dapple_view_try_new (view, rect, format, error))
    return FALSE;

  g_ptr_array_add (prepared->owned, view->data);
  memset (view->data, 0,
          dapple_rect_get_area (rect) * dapple_format_get_size (format));

  return TRUE;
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
  DappleView      old;

  if (! dapple_layout_init (&layout, size, settings, prepared->width,
                            prepared->height, error))
    return FALSE;

  prepared->width = layout.across.length;
  prepared->height = layout.down.length;
  prepared->cell_width = settings->cell_width > 0 ? layout.across.new_cell : 0;
  prepared->cell_height = settings->cell_height > 0 ? layout.down.new_cell : 0;

  for (gint i = 0; i < prepared->n_layers; i++)
    {
      DappleRect rect = { 0, 0, prepared->width, prepared->height };

      if (! replace (prepared, &prepared->layers[i], rect, DAPPLE_FORMAT_RGBA8,
                     &old, error))
        return FALSE;

      dapple_layout_reduce (&layout, &how, &old, &prepared->layers[i]);
      prepared->anchors[i] = rect;
      prepared->guides[i] = (DappleView) { 0 };
    }

  return TRUE;
}

static gboolean
widen_view (DapplePrepared *prepared,
            DappleView     *view,
            DappleRect      rect,
            GError        **error)
{
  DappleView old;

  if (! view->data || memcmp (&view->rect, &rect, sizeof rect) == 0)
    return TRUE;
  if (! replace (prepared, view, rect, view->format, &old, error))
    return FALSE;

  dapple_view_paste (view, &old);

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

      if (! widen_view (prepared, &prepared->layers[i], rect, error) ||
          ! widen_view (prepared, &prepared->guides[i], rect, error))
        return FALSE;
    }

  return TRUE;
}

gboolean
dapple_prepare (DapplePrepared         *prepared,
                const DappleLayerSet   *picture,
                const DappleSettings   *settings,
                const DappleJobOptions *options,
                GError                **error)
{
  gboolean has_machine = options->machine.machine != DAPPLE_MACHINE_NONE;
  gint     count = picture->n_layers;

  *prepared = (DapplePrepared) {
    .width = picture->width,
    .height = picture->height,
    .n_layers = count,
    .layers = g_new (DappleView, count),
    .guides = g_new0 (DappleView, count),
    .anchors = g_new (DappleRect, count),
    .cell_width = settings->cell_width,
    .cell_height = settings->cell_height,
    .cell_margin = settings->cell_margin,
    .cell_spacing = settings->cell_spacing,
    .warnings = g_string_new (NULL),
    .owned = g_ptr_array_new_with_free_func (g_free),
  };

  for (gint i = 0; i < count; i++)
    {
      prepared->layers[i] = picture->layers[i];
      prepared->anchors[i] = picture->layers[i].rect;
      if (picture->guides)
        prepared->guides[i] = picture->guides[i];
    }

  if (dapple_size_is_set (&options->size))
    return reduce (prepared, settings, &options->size, error);

  if (has_machine || settings->outline == DAPPLE_OUTLINE_OUTSIDE ||
      dapple_settings_have_background (settings))
    return widen (prepared, has_machine, error);

  return TRUE;
}

void
dapple_prepared_clear (DapplePrepared *prepared)
{
  if (prepared->warnings)
    g_string_free (prepared->warnings, TRUE);

  g_clear_pointer (&prepared->owned, g_ptr_array_unref);
  g_free (prepared->layers);
  g_free (prepared->guides);
  g_free (prepared->anchors);
  *prepared = (DapplePrepared) { 0 };
}
