/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Each frame is dithered anew from a picture that has moved towards the goal,
 * so it has the texture of a still. A pixel then takes its new colour only if
 * that is a step forwards, because mixing colours promises no such order.
 * With `sprite` the picture stays, and the cuts of its ramps move.
 */

#include "core/fade.h"

#include "core/adjust.h"
#include "core/picture.h"
#include "core/sprite/fading.h"

struct _DappleFade
{
  DappleFadeGoal    goal;
  const DappleView *layer;
  DapplePlan       *plan; /* for the frames after the first */
  DappleOwnedView   frame;
  DappleOwnedView   moved; /* in 16 bits: the picture on its way */
  DappleOwnedView   dithered;

  /* Steps such as the outline are done once, and then fade with the rest. */
  gboolean starts_from_frame;

  DapplePixel *start; /* the picture before it moves */
  DapplePixel  end;   /* where all of it goes */
  DappleColor  last;  /* the palette colour that is left */

  /* A ramp may give a palette colour a tone that is not its own. So the pixels
   * that the first frame keeps as they are follow this other fade.
   */
  DappleFade *of_kept;
  gboolean   *is_kept;
};

static gsize
count_pixels (const DappleFade *fade)
{
  return (gsize) fade->layer->rect.width * fade->layer->rect.height;
}

static gfloat
get_luminance (DappleColor color)
{
  return dapple_vector_dot (dapple_color_to_linear (color), DAPPLE_LUMINANCE);
}

/* By both measures, so that no one sees a step as going back. */
static gboolean
is_step (DappleFadeGoal goal, DappleColor from, DappleColor to)
{
  DappleColor darker = goal == DAPPLE_FADE_DARK ? to : from;
  DappleColor lighter = goal == DAPPLE_FADE_DARK ? from : to;

  return dapple_color_get_luma (darker) < dapple_color_get_luma (lighter) &&
         get_luminance (darker) <= get_luminance (lighter);
}

static DappleColor
find_last_color (const DapplePalette *palette, DappleFadeGoal goal)
{
  DappleColor dark, light;

  dapple_palette_find_ends (palette, &dark, &light);

  return goal == DAPPLE_FADE_DARK ? dark : light;
}

static gboolean
has_same_color (DapplePixel a, DapplePixel b)
{
  return a.r == b.r && a.g == b.g && a.b == b.b;
}

static DapplePixel
get_frame_pixel (const DappleFade *fade, gsize i)
{
  const guint8 *bytes = (const guint8 *) fade->frame.data + 4 * i;

  return dapple_color_to_pixel (*(const DappleColor *) bytes);
}

/* Whether the first frame's colours were given rather than matched to the
 * picture's. Darkening the picture would then not darken them steadily.
 */
static gboolean
is_recolored (const DappleFade      *fade,
              const DappleSettings  *settings,
              const DappleResources *resources)
{
  if (resources->source_palette.n_colors > 0 || fade->starts_from_frame ||
      (settings->mapping == DAPPLE_MAPPING_RAMP &&
       (settings->reverse || settings->order == DAPPLE_ORDER_FILE)))
    return TRUE;

  for (gsize i = 0; i < count_pixels (fade); i++)
    if (fade->start[i].a > 0 &&
        ! has_same_color (fade->start[i], get_frame_pixel (fade, i)))
      return FALSE;

  return TRUE;
}

/* Sets where the colours start and end, and @settings for the way between. */
static void
prepare_colors (DappleFade *fade, DappleSettings *settings, gboolean from_frame)
{
  const DappleRect *rect = &fade->layer->rect;
  DappleAdjustment  adjustment;

  dapple_adjustment_init (&adjustment, settings, 0);

  if (from_frame)
    {
      for (gsize i = 0; i < count_pixels (fade); i++)
        {
          guint16 alpha = fade->start[i].a;

          fade->start[i] = get_frame_pixel (fade, i);
          fade->start[i].a = alpha;
        }

      settings->tone = DAPPLE_TONE_LUMA;
      settings->spacing = DAPPLE_SPACING_PALETTE;
      settings->order = DAPPLE_ORDER_BRIGHTNESS;
      settings->reverse = FALSE;
      settings->threshold = 0.5;
      settings->bias = 0;
      g_set_str (&settings->ramps, "");
    }
  else if (adjustment.active)
    {
      for (gsize i = 0; i < count_pixels (fade); i += rect->width)
        dapple_adjustment_apply (&adjustment, fade->start + i, rect->width,
                                 fade->start + i);
    }

  for (const DappleArgument *row = dapple_settings_table; row->name; row++)
    if (row->flags & DAPPLE_ADJUSTS_TONE)
      dapple_argument_reset (row, settings);
  settings->keep_palette_colors = FALSE;

  fade->end = dapple_color_to_pixel (fade->last);

  /* These ramps stretch the palette from black to white. */
  if (settings->mapping == DAPPLE_MAPPING_RAMP &&
      settings->spacing != DAPPLE_SPACING_PALETTE)
    fade->end = dapple_color_to_pixel (
        dapple_color_unpack (fade->goal == DAPPLE_FADE_DARK ? 0 : 0xffffff));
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
      fade->start[i].a = DAPPLE_FULL;

  settings->alpha = DAPPLE_ALPHA_DITHER;
  settings->mapping = DAPPLE_MAPPING_RAMP;
  g_set_str (&settings->skip_colors, "");
  resources->palette.n_colors = 1;
}

static void
make_first_frame (DappleFade *fade, const DapplePlan *plan)
{
  const DappleRect *rect = &fade->layer->rect;
  DappleView result = { fade->dithered.data, *rect, fade->layer->format };

  dapple_dither_whole (
      plan, &(DappleViews) { .source = *fade->layer, .result = result }, NULL);

  for (gint y = 0; y < rect->height; y++)
    {
      dapple_view_read_rgba8 (
          &result, rect->x, rect->y + y, rect->width,
          dapple_view_at (&fade->frame, rect->x, rect->y + y));
      dapple_view_read (fade->starts_from_frame ? &result : fade->layer,
                        rect->x, rect->y + y, rect->width,
                        fade->start + (gsize) y * rect->width);
    }
}

/* In whole numbers, so that an exported shader comes to the same. */
static guint16
move_value (guint16 start, guint16 end, gfloat progress)
{
  guint64 share = (guint64) ((gdouble) progress * (1u << 31));
  gint    way = (gint) ((ABS (end - start) * share + (1 << 30)) >> 31);

  return (guint16) (end > start ? start + way : start - way);
}

static void
move_picture (DappleFade *fade, gfloat progress)
{
  DapplePixel *moved = fade->moved.data;

  for (gsize i = 0; i < count_pixels (fade); i++)
    {
      DapplePixel start = fade->start[i];

      moved[i] =
          fade->goal == DAPPLE_FADE_TRANSPARENT ?
              (DapplePixel) { start.r, start.g, start.b,
                              move_value (start.a, 0, progress) } :
              (DapplePixel) { move_value (start.r, fade->end.r, progress),
                              move_value (start.g, fade->end.g, progress),
                              move_value (start.b, fade->end.b, progress),
                              start.a };
    }
}

/* Returns whether there are any. */
static gboolean
find_kept (DappleFade *fade, const DapplePlan *plan)
{
  const DappleSettings *settings = dapple_plan_get_settings (plan);
  gboolean              has_any = FALSE;

  if (settings->mapping != DAPPLE_MAPPING_RAMP || settings->pixel_size > 1 ||
      dapple_plan_get_reach (plan).rows_above)
    return FALSE;

  fade->is_kept = g_new (gboolean, count_pixels (fade));
  for (gsize i = 0; i < count_pixels (fade); i++)
    has_any |= fade->is_kept[i] = has_same_color (fade->start[i],
                                                  get_frame_pixel (fade, i));

  return has_any;
}

static DappleFade *
fade_new (const DappleSettings  *given,
          const DappleResources *resources,
          const DappleView      *layer,
          DappleFadeGoal         goal,
          gboolean               from_frame,
          GError               **error)
{
  g_autoptr (DapplePlan)  unseen = dapple_plan_new (given, resources, error);
  g_autoptr (DapplePlan)  plain = unseen ?
                                      dapple_plan_analyse_view (unseen, layer) :
                                      NULL;
  g_autoptr (DappleFade)  fade = g_new0 (DappleFade, 1);
  g_auto (DappleSettings) settings = { 0 };
  DappleResources         unswapped = *resources;

  if (! plain ||
      ! dapple_view_try_new (&fade->frame, layer->rect, DAPPLE_FORMAT_RGBA8,
                             error) ||
      ! dapple_view_try_new (&fade->moved, layer->rect, DAPPLE_FORMAT_RGBA16,
                             error) ||
      ! dapple_view_try_new (&fade->dithered, layer->rect,
                             DAPPLE_FORMAT_RGBA_FLOAT, error))
    return NULL;

  fade->goal = goal;
  fade->layer = layer;
  fade->start = g_new0 (DapplePixel, count_pixels (fade));
  fade->last = find_last_color (dapple_plan_get_usable (plain), goal);

  dapple_settings_init_copy (&settings, dapple_plan_get_settings (plain));
  for (const DappleArgument *row = dapple_settings_table; row->name; row++)
    if (row->flags & DAPPLE_ADDS_STEP &&
        ! dapple_argument_is_default (row, &settings))
      {
        fade->starts_from_frame = TRUE;
        dapple_argument_reset (row, &settings);
      }

  make_first_frame (fade, plain);
  from_frame |= is_recolored (fade, &settings, resources);
  if (goal != DAPPLE_FADE_TRANSPARENT && ! from_frame &&
      find_kept (fade, plain) &&
      ! (fade->of_kept = fade_new (given, resources, layer, goal, TRUE, error)))
    return NULL;

  unswapped.source_palette.n_colors = 0;
  if (goal == DAPPLE_FADE_TRANSPARENT)
    prepare_alpha (fade, &settings, &unswapped);
  else
    prepare_colors (fade, &settings, from_frame);

  dapple_plan_unref (unseen);
  if (! (unseen = dapple_plan_new (&settings, &unswapped, error)))
    return NULL;

  move_picture (fade, 0);
  fade->plan = dapple_plan_analyse_view (unseen, &fade->moved);

  return g_steal_pointer (&fade);
}

DappleFade *
dapple_fade_new (const DappleSettings  *settings,
                 const DappleResources *resources,
                 const DappleView      *layer,
                 DappleFadeGoal         goal,
                 GError               **error)
{
  return fade_new (settings, resources, layer, goal, FALSE, error);
}

void
dapple_fade_free (DappleFade *fade)
{
  g_clear_pointer (&fade->of_kept, dapple_fade_free);
  g_free (fade->is_kept);
  g_clear_pointer (&fade->plan, dapple_plan_unref);
  dapple_view_clear (&fade->frame);
  dapple_view_clear (&fade->moved);
  dapple_view_clear (&fade->dithered);
  g_free (fade->start);
  g_free (fade);
}

static void
update_row (DappleFade   *fade,
            guint8       *frame,
            const guint8 *next,
            gboolean      is_last)
{
  /* Diffused dots are in new places in every frame. Keeping the furthest of
   * them would run ahead of the fade.
   */
  gboolean is_ordered = ! dapple_plan_get_reach (fade->plan).rows_above;

  for (gint x = 0; x < fade->layer->rect.width; x++, frame += 4, next += 4)
    {
      DappleColor *color = (DappleColor *) frame;
      DappleColor  offer = *(const DappleColor *) next;

      if (fade->goal == DAPPLE_FADE_TRANSPARENT)
        frame[3] = is_last || next[3] == 0 ? 0 : frame[3];
      else if (is_last)
        *color = fade->last;
      else if (! is_ordered ||
               (is_step (fade->goal, *color, offer) &&
                (dapple_color_pack (offer) == dapple_color_pack (fade->last) ||
                 is_step (fade->goal, offer, fade->last))))
        *color = offer;
    }
}

/* Returns the plan for the frame. */
static DapplePlan *
move_on (DappleFade *fade, gfloat progress)
{
  DappleRamps ramps = *dapple_plan_get_ramps (fade->plan);

  if (ramps.count == 0)
    {
      move_picture (fade, progress);
      return dapple_plan_ref (fade->plan);
    }

  dapple_ramps_fade (&ramps, dapple_plan_get_usable (fade->plan), fade->last,
                     fade->goal == DAPPLE_FADE_LIGHT, progress);

  return dapple_plan_with_ramps (fade->plan, &ramps);
}

const DappleView *
dapple_fade_advance (DappleFade *fade, gdouble progress)
{
  const DappleRect      *rect = &fade->layer->rect;
  g_autofree guint8     *row = g_malloc_n (rect->width, 4);
  g_autoptr (DapplePlan) plan = NULL;

  if (progress <= 0)
    return &fade->frame;

  plan = move_on (fade, (gfloat) progress);
  dapple_dither_whole (
      plan, &(DappleViews) { .source = fade->moved, .result = fade->dithered },
      fade->layer);

  for (gint y = rect->y; y < rect->y + rect->height; y++)
    {
      dapple_view_read_rgba8 (&fade->dithered, rect->x, y, rect->width, row);
      update_row (fade, dapple_view_at (&fade->frame, rect->x, y), row,
                  progress >= 1);
    }

  if (fade->of_kept)
    {
      const DappleWord *kept =
          dapple_fade_advance (fade->of_kept, progress)->data;

      for (gsize i = 0; i < count_pixels (fade); i++)
        if (fade->is_kept[i])
          ((DappleWord *) fade->frame.data)[i] = kept[i];
    }

  return &fade->frame;
}
