/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The first frame is the job's outcome. Each later one is dithered anew from a
 * picture that has moved towards the goal, so it has the texture of a still. A
 * pixel then takes its new colour only if that is a step forwards, because
 * mixing colours promises no such order.
 *
 * With `sprite` the picture stays, and the cuts of its ramps move. On a colour
 * machine the tiles stay, and the colours of its sub-palettes move.
 */

#include "core/fade.h"

#include "core/adjust.h"
#include "core/sprite/fading.h"

struct _DappleFade
{
  const DappleOutcome *first;
  DappleFadeGoal       goal;
  DappleColor          last; /* the palette colour that is left */
  DappleOwnedView      frame;

  DapplePalette sub_palettes; /* on a colour machine, as they are by now */

  /* Otherwise, the job for the frames after the first. */
  DappleJob      *job;
  DappleView      guide;
  DappleOwnedView shape; /* the picture, for `anchor` `content` */
  DappleOwnedView start; /* 16 bits: the picture before it moves */
  DapplePixel     end;   /* where all of it goes */
  DappleOwnedView moved;
  DappleOwnedView dithered;

  /* A ramp may give a palette colour a tone that is not its own, and `sprite`
   * leaves some pixels alone. Those follow this other fade, of the first frame.
   */
  DappleFade *of_kept;
  guint8     *is_kept;
};

static gsize
count_pixels (const DappleFade *fade)
{
  return dapple_rect_get_area (fade->frame.rect);
}

static const DappleTiled *
get_tiled (const DappleFade *fade)
{
  return fade->first->tiled ? fade->first->tiled->pdata[0] : NULL;
}

static DapplePixel
get_frame_pixel (const DappleFade *fade, gsize i)
{
  return dapple_color_to_pixel (((DappleRgba *) fade->frame.data)[i].color);
}

/* Whether the first frame's colours were given rather than matched to the
 * picture's. Darkening the picture would then not darken them steadily.
 */
static gboolean
is_recolored (const DappleFade *fade, const DappleSettings *settings)
{
  return dapple_job_get_resources (fade->first->job)->source_palette.n_colors >
             0 ||
         (settings->mapping == DAPPLE_MAPPING_RAMP &&
          (settings->reverse || settings->order == DAPPLE_ORDER_FILE));
}

/* Takes the first frame's colours for the picture's, and places them by their
 * own tones.
 */
static void
start_from_colors (DappleFade *fade, DappleSettings *settings)
{
  DapplePixel *start = fade->start.data;

  for (gsize i = 0; i < count_pixels (fade); i++)
    {
      guint16 alpha = start[i].a;

      start[i] = get_frame_pixel (fade, i);
      start[i].a = alpha;
    }

  fade->guide = (DappleView) { 0 };
  g_clear_pointer (&fade->is_kept, g_free);
  dapple_settings_reset (settings, DAPPLE_ADJUSTS_TONE);
  settings->tone = DAPPLE_TONE_LUMA;
  settings->spacing = DAPPLE_SPACING_PALETTE;
  settings->order = DAPPLE_ORDER_BRIGHTNESS;
  settings->reverse = FALSE;
  settings->threshold = 0.5;
  settings->bias = 0;
  settings->lines = 0;
  settings->ramp_shift = 0;
  g_set_str (&settings->ramps, "");
}

/* Sets where the colours start and end, and @settings for the way between. */
static void
prepare_colors (DappleFade *fade, DappleSettings *settings)
{
  DapplePixel     *start = fade->start.data;
  gint             width = fade->start.rect.width;
  DappleAdjustment adjustment;

  settings->keep_palette_colors = FALSE;
  fade->end = dapple_color_to_pixel (fade->last);
  if (settings->mapping == DAPPLE_MAPPING_SPRITE)
    return;

  dapple_adjustment_init (&adjustment, settings, 0);
  for (gsize i = 0; adjustment.active && i < count_pixels (fade); i += width)
    dapple_adjustment_apply (&adjustment, start + i, width, start + i);
  dapple_settings_reset (settings, DAPPLE_ADJUSTS_TONE);

  /* These ramps stretch the palette from black to white. */
  if (settings->mapping == DAPPLE_MAPPING_RAMP &&
      settings->spacing != DAPPLE_SPACING_PALETTE)
    fade->end = dapple_color_to_pixel (dapple_fade_get_extreme (fade->goal));
}

/* Only the alpha of these frames is used, and one colour is quickest. */
static void
prepare_alpha (DappleFade      *fade,
               DappleSettings  *settings,
               DappleResources *resources)
{
  /* Soft alpha that the first frame keeps or cuts must not thin the dots. */
  if (settings->alpha != DAPPLE_ALPHA_DITHER)
    for (gsize i = 0; i < count_pixels (fade); i++)
      ((DapplePixel *) fade->start.data)[i].a = DAPPLE_FULL;

  settings->alpha = DAPPLE_ALPHA_DITHER;
  settings->mapping = DAPPLE_MAPPING_RAMP;
  g_set_str (&settings->skip_colors, "");
  resources->palette.n_colors = 1;
}

static void
move_picture (DappleFade *fade, gfloat progress)
{
  const DapplePixel *start = fade->start.data;
  DapplePixel       *moved = fade->moved.data;

  for (gsize i = 0; i < count_pixels (fade); i++)
    {
      moved[i] = start[i];
      if (fade->goal == DAPPLE_FADE_TRANSPARENT)
        {
          moved[i].a = dapple_fade_move_value (start[i].a, 0, progress);
          continue;
        }

      moved[i].r = dapple_fade_move_value (start[i].r, fade->end.r, progress);
      moved[i].g = dapple_fade_move_value (start[i].g, fade->end.g, progress);
      moved[i].b = dapple_fade_move_value (start[i].b, fade->end.b, progress);
    }
}

/* Notes which pixels of the @picture the first frame keeps, and returns whether
 * it keeps all that are visible.
 */
static gboolean
read_start (DappleFade *fade, const DappleView *picture)
{
  const DapplePixel *start = fade->start.data;
  DappleRect         rect = fade->frame.rect;
  gboolean           keeps_all = TRUE;

  for (gint y = rect.y; y < rect.y + rect.height; y++)
    dapple_view_read (picture, rect.x, y, rect.width,
                      dapple_view_at (&fade->start, rect.x, y));

  for (gsize i = 0; i < count_pixels (fade); i++)
    {
      DapplePixel own = get_frame_pixel (fade, i);

      fade->is_kept[i] = own.r == start[i].r && own.g == start[i].g &&
                         own.b == start[i].b;
      keeps_all &= fade->is_kept[i] || start[i].a == 0;
    }

  return keeps_all;
}

/* Steps such as the outline are done once, and then fade with the rest. Only
 * `sprite` does them again, since its ramps suit the picture and not the frame.
 */
static void
choose_start (DappleFade *fade, DappleSettings *settings, gboolean from_colors)
{
  gboolean fades_colors = fade->goal != DAPPLE_FADE_TRANSPARENT;

  from_colors |= read_start (fade, fade->first->prepared.layers) ||
                 is_recolored (fade, settings);
  if (fades_colors && ! from_colors &&
      settings->mapping == DAPPLE_MAPPING_SPRITE)
    return;

  if (get_tiled (fade) || dapple_settings_use (settings, DAPPLE_ADDS_STEP))
    from_colors |= read_start (fade, &fade->frame);
  dapple_settings_reset (settings, DAPPLE_ADDS_STEP);

  if (fades_colors && from_colors)
    start_from_colors (fade, settings);
}

static gboolean
prepare_job (DappleFade *fade, gboolean from_colors, GError **error)
{
  const DapplePrepared *prepared = &fade->first->prepared;
  const DapplePlan     *plan = dapple_job_get_plan (fade->first->job);
  DappleResources resources = *dapple_job_get_resources (fade->first->job);
  DapplePalette   usable = *dapple_plan_get_usable (plan);
  DappleRect      rect = fade->frame.rect;
  g_auto (DappleSettings)  settings = { 0 };
  g_autoptr (DappleSurvey) survey = NULL;
  g_autoptr (DappleJob)    job = NULL;
  DappleColor              dark, light;

  if (! dapple_view_try_new (&fade->start, rect, DAPPLE_FORMAT_RGBA16, error) ||
      ! dapple_view_try_new (&fade->moved, rect, DAPPLE_FORMAT_RGBA16, error) ||
      ! dapple_view_try_new (&fade->dithered, rect, DAPPLE_FORMAT_RGBA_FLOAT,
                             error))
    return FALSE;

  dapple_settings_init_copy (&settings, dapple_plan_get_settings (plan));
  dapple_prepared_give_cells (prepared, &settings);
  g_set_str (&settings.key_color, "");
  resources.source_palette.n_colors = 0;

  if (get_tiled (fade))
    {
      dapple_fade_prepare_shades (fade->first, &settings, &usable);
      resources.palette = usable;
    }

  dapple_palette_find_ends (&usable, &dark, &light);
  fade->last = fade->goal == DAPPLE_FADE_DARK ? dark : light;
  fade->guide = prepared->guides[0];
  fade->is_kept = g_new (guint8, count_pixels (fade));
  fade->shape = dapple_view_copy (prepared->layers, rect);

  choose_start (fade, &settings, from_colors);
  if (fade->goal == DAPPLE_FADE_TRANSPARENT)
    prepare_alpha (fade, &settings, &resources);
  else
    prepare_colors (fade, &settings);

  if (! (job = dapple_job_new (&settings, &resources, NULL, error)))
    return FALSE;

  move_picture (fade, 0);
  survey = dapple_survey_new_for_views (&fade->moved, &fade->guide, 1);
  fade->job = dapple_job_decide (job, survey);

  return TRUE;
}

/* Dithers the picture, or its ramps, moved this far. */
static void
dither_at (DappleFade *fade, gfloat progress)
{
  g_autoptr (DapplePlan) plan =
      dapple_plan_ref (dapple_job_get_plan (fade->job));
  DappleRamps             ramps = *dapple_plan_get_ramps (plan);
  g_autoptr (DappleSheet) sheet = NULL;
  g_autofree gchar       *text = NULL;

  if (ramps.count == 0)
    {
      move_picture (fade, progress);
    }
  else
    {
      dapple_ramps_fade (&ramps, dapple_plan_get_usable (plan), fade->last,
                         fade->goal == DAPPLE_FADE_LIGHT, progress);
      text = dapple_ramps_to_text (&ramps);
      dapple_plan_unref (plan);
      plan = dapple_plan_with_ramps (dapple_job_get_plan (fade->job), text);
    }

  /* The content is where the picture had it, whatever has become of alpha. */
  sheet = dapple_sheet_new_for_view (plan, &fade->shape,
                                     dapple_plan_get_settings (plan)->anchor ==
                                             DAPPLE_ANCHOR_CONTENT ?
                                         fade->shape.rect :
                                         fade->first->prepared.anchors[0]);
  dapple_sheet_dither (sheet, &(DappleViews) { .source = fade->moved,
                                               .result = fade->dithered,
                                               .guide = fade->guide });
}

/* An outline, a background and what was pencilled are on no ramp. */
static void
find_unmoved (DappleFade *fade)
{
  DappleRect rect = fade->frame.rect;
  guint8    *is_kept = fade->is_kept;
  DappleRgba pixel;

  dither_at (fade, 1);

  for (gint y = rect.y; y < rect.y + rect.height; y++)
    for (gint x = rect.x; x < rect.x + rect.width; x++)
      {
        dapple_view_read_rgba8 (&fade->dithered, x, y, 1, (guint8 *) &pixel);
        *is_kept++ = pixel.alpha > 0 &&
                     ! dapple_color_equal (pixel.color, fade->last);
      }
}

static gboolean
needs_second_fade (DappleFade *fade)
{
  const DapplePlan     *plan = dapple_job_get_plan (fade->job);
  const DappleSettings *settings = dapple_plan_get_settings (plan);

  if (! fade->is_kept || fade->goal == DAPPLE_FADE_TRANSPARENT)
    return FALSE;

  if (settings->mapping == DAPPLE_MAPPING_SPRITE)
    find_unmoved (fade);
  else if (settings->mapping != DAPPLE_MAPPING_RAMP ||
           settings->pixel_size > 1 || dapple_plan_get_reach (plan).rows_above)
    return FALSE;

  return memchr (fade->is_kept, TRUE, count_pixels (fade)) != NULL;
}

static DappleFade *
fade_new (const DappleOutcome *first,
          DappleFadeGoal       goal,
          gboolean             from_colors,
          GError             **error)
{
  g_autoptr (DappleFade)   fade = g_new0 (DappleFade, 1);
  g_auto (DappleOwnedView) whole = dapple_outcome_to_rgba8 (first, 0);

  fade->first = first;
  fade->goal = goal;
  fade->frame = dapple_view_copy (&whole, dapple_outcome_get_extent (first, 0));

  if (get_tiled (fade) && goal != DAPPLE_FADE_TRANSPARENT &&
      get_tiled (fade)->machine.colors != DAPPLE_COLORS_SHADES)
    fade->sub_palettes = first->palette;
  else if (! prepare_job (fade, from_colors, error) ||
           (needs_second_fade (fade) &&
            ! (fade->of_kept = fade_new (first, goal, TRUE, error))))
    return NULL;

  return g_steal_pointer (&fade);
}

DappleFade *
dapple_fade_new (const DappleOutcome *first,
                 DappleFadeGoal       goal,
                 GError             **error)
{
  return fade_new (first, goal, FALSE, error);
}

void
dapple_fade_free (DappleFade *fade)
{
  g_clear_pointer (&fade->job, dapple_job_unref);
  dapple_view_clear (&fade->frame);
  dapple_view_clear (&fade->shape);
  dapple_view_clear (&fade->start);
  dapple_view_clear (&fade->moved);
  dapple_view_clear (&fade->dithered);
  g_clear_pointer (&fade->of_kept, dapple_fade_free);
  g_free (fade->is_kept);
  g_free (fade);
}

static void
move_pixels (DappleFade *fade, gfloat progress)
{
  DappleRect             rect = fade->frame.rect;
  g_autofree DappleRgba *row = g_new (DappleRgba, rect.width);
  DappleRgba            *frame = fade->frame.data;

  /* Diffused dots are in new places in every frame. Keeping the furthest of
   * them would run ahead of the fade.
   */
  gboolean is_ordered =
      ! dapple_plan_get_reach (dapple_job_get_plan (fade->job)).rows_above;

  dither_at (fade, progress);

  for (gint y = rect.y; y < rect.y + rect.height; y++)
    {
      dapple_view_read_rgba8 (&fade->dithered, rect.x, y, rect.width,
                              (guint8 *) row);

      for (gint x = 0; x < rect.width; x++, frame++)
        if (fade->goal == DAPPLE_FADE_TRANSPARENT)
          frame->alpha = progress >= 1 || row[x].alpha == 0 ? 0 : frame->alpha;
        else if (progress >= 1)
          frame->color = fade->last;
        else if (! is_ordered ||
                 dapple_fade_may_move (fade->goal, frame->color, row[x].color,
                                       fade->last))
          frame->color = row[x].color;
    }
}

const DappleView *
dapple_fade_advance (DappleFade *fade, gdouble progress)
{
  const DappleWord *kept =
      fade->of_kept ? dapple_fade_advance (fade->of_kept, progress)->data :
                      NULL;

  if (progress > 0 && fade->job)
    move_pixels (fade, (gfloat) progress);
  else if (progress > 0)
    dapple_fade_sub_palettes (&fade->sub_palettes, fade->first, fade->goal,
                              (gfloat) progress, &fade->frame);
  if (get_tiled (fade) && get_tiled (fade)->has_key)
    dapple_fade_restore_key (fade->first, &fade->frame);

  for (gsize i = 0; kept && i < count_pixels (fade); i++)
    if (fade->is_kept[i])
      ((DappleWord *) fade->frame.data)[i] = kept[i];

  return &fade->frame;
}
