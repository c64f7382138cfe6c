/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/plan.h"

#include <math.h>

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/key.h"
#include "core/sprite/adjusted.h"
#include "core/sprite/analysis.h"
#include "core/sprite/mapper.h"
#include "core/steps.h"

/* Pixels that are adjusted at a time, on the stack. */
#define BATCH 256

struct _DapplePlan
{
  DappleSettings    settings;
  DapplePalette     palette;
  DappleColorTable  table;
  DapplePalette     source_palette;
  DappleUsable      usable;
  DapplePattern     pattern;
  DappleAdjustment  adjustment;
  DappleMapper     *mapper;
  DappleExactColors exact;
  DappleEdgeSteps   steps;
  DappleReach       reach;
  DappleRamps       ramps;
};

static gboolean
check_resources (const DappleSettings  *settings,
                 const DappleResources *resources,
                 GError               **error)
{
  gint n_colors = resources->palette.n_colors;
  gint n_sources = resources->source_palette.n_colors;

  if (n_colors == 0)
    return dapple_fail_at (error, "palette", DAPPLE_ERROR_INVALID,
                           _("The palette has no colours. Give at least one, "
                             "such as ff004d."));

  if (n_sources != 0 && n_sources != n_colors)
    return dapple_fail_at (
        error, "source-palette", DAPPLE_ERROR_INVALID,
        _("A swap needs palettes of equal length, but "
          "“source-palette” has a length of %d and “palette” "
          "of %d. Add or remove colours."),
        n_sources, n_colors);

  if (settings->pattern == DAPPLE_PATTERN_CUSTOM && ! resources->custom_pattern)
    return dapple_fail_at (
        error, "custom-pattern", DAPPLE_ERROR_INVALID,
        _("The custom pattern is empty. Set “custom-pattern”, "
          "for example to “0 2; 3 1”."));

  return TRUE;
}

static void
list_exact_colors (DapplePlan *plan, const DapplePalette *source_palette)
{
  const DappleSettings *settings = &plan->settings;
  gboolean              is_ramp = settings->mapping == DAPPLE_MAPPING_RAMP;

  for (gint i = 0;
       source_palette->n_colors > 0 && i < plan->usable.palette.n_colors; i++)
    dapple_exact_add (&plan->exact,
                      source_palette->colors[plan->usable.entries[i]], i);

  /* `sprite` tells for itself which palette colours are there on purpose. */
  if (plan->adjustment.active || settings->mapping == DAPPLE_MAPPING_SPRITE ||
      (is_ramp && (! settings->keep_palette_colors || settings->reverse ||
                   settings->order == DAPPLE_ORDER_FILE)))
    return;

  /* Smooth drawings pass through a ramp's greys, so those are not kept. */
  for (gint i = 0; i < plan->usable.palette.n_colors; i++)
    if (! is_ramp || ! dapple_color_is_grey (plan->usable.palette.colors[i]))
      dapple_exact_add (&plan->exact, plan->usable.palette.colors[i], i);
}

/* A mix has no next colour for `bias` to push a pixel to. So it moves the pixel
 * itself, by its share of a usual step between two of the palette's colours.
 */
static gdouble
get_color_lift (const DapplePlan *plan)
{
  gint n_colors = dapple_palette_list_distinct (&plan->usable.palette, NULL);

  return plan->settings.bias / sqrt (MAX (n_colors - 1, 1));
}

/* Materials that are matched before the tone adjustments get the pixels as they
 * are, and cuts that make up for it.
 */
static DappleMapper *
new_sprite_mapper (DapplePlan *plan, const DappleMapperInput *input)
{
  DappleRamps ramps = plan->ramps;

  for (gint i = 0; ramps.matches_original && i < ramps.count; i++)
    dapple_sprite_material_undo_tones (&ramps.materials[i], &plan->adjustment);

  plan->adjustment.active &= ! ramps.matches_original;

  return dapple_sprite_mapper_new (input, &ramps);
}

static DappleMapper *
new_mapper (DapplePlan *plan)
{
  const DappleSettings *settings = &plan->settings;
  DappleMapperInput input = { settings, &plan->usable.palette, &plan->pattern,
                              &plan->exact };
  DappleMapper     *line;

  if (settings->mapping == DAPPLE_MAPPING_RAMP)
    return dapple_ramp_new (&input);
  if (settings->mapping == DAPPLE_MAPPING_SPRITE)
    return new_sprite_mapper (plan, &input);

  if (settings->pattern == DAPPLE_PATTERN_NONE || settings->strength == 0)
    return dapple_nearest_new (&input);

  if (settings->pairs && ! dapple_diffusion_kernel_find (settings->pattern))
    return dapple_pairs_new (&input);

  line = dapple_ramp_new_along_line (&input);

  return line ? line : dapple_mixer_new (&input);
}

static DappleReach
measure_reach (const DapplePlan *plan)
{
  const DappleSettings *settings = &plan->settings;
  gint                  blocks = plan->mapper->margin + plan->steps.margin;
  gint fringe = dapple_text_is_blank (settings->key_color) ? 0 :
                                                             DAPPLE_KEY_MARGIN;

  return (DappleReach) { blocks,
                         (blocks + 1) * settings->pixel_size - 1 + fringe,
                         settings->strength > 0 && ! plan->mapper->map_patch &&
                             dapple_diffusion_kernel_find (settings->pattern) };
}

/* Until a survey tells more, missing ramps go by the materials' own colours. */
static gboolean
read_ramps (DapplePlan *plan, GError **error)
{
  if (! dapple_ramps_parse (&plan->ramps, plan->settings.ramps,
                            &plan->usable.palette, error))
    return FALSE;

  dapple_ramps_complete (
      &plan->ramps,
      &(DappleRampsInput) { NULL, &plan->usable.palette, &plan->settings });

  return TRUE;
}

DapplePlan *
dapple_plan_new (const DappleSettings  *given,
                 const DappleResources *resources,
                 GError               **error)
{
  g_autoptr (DapplePlan) plan = NULL;
  DappleSettings        *settings;

  if (! dapple_settings_check (given, error) ||
      ! check_resources (given, resources, error))
    return NULL;

  plan = g_atomic_rc_box_new0 (DapplePlan);
  plan->palette = resources->palette;
  plan->source_palette = resources->source_palette;
  dapple_color_table_init (&plan->table, &plan->palette);

  settings = &plan->settings;
  dapple_settings_init_copy (settings, given);

  /* So that an effect that is saved and reopened dithers as it did before. */
  for (const DappleArgument *row = dapple_settings_table; row->name; row++)
    if (row->kind == DAPPLE_KIND_DOUBLE)
      dapple_argument_set_number (
          row, settings, (gfloat) dapple_argument_get_number (row, settings));

  if (! dapple_usable_init (&plan->usable, &plan->palette,
                            settings->skip_colors, error) ||
      ! dapple_edge_steps_init (&plan->steps, settings, &plan->usable, error))
    return NULL;

  settings->mapping = dapple_mapping_resolve (settings->mapping,
                                              &plan->usable.palette);
  if (settings->mapping == DAPPLE_MAPPING_SPRITE && ! read_ramps (plan, error))
    return NULL;

  dapple_pattern_init (&plan->pattern, settings, resources->custom_pattern);
  dapple_adjustment_init (
      &plan->adjustment, settings,
      settings->mapping == DAPPLE_MAPPING_RAMP ? 0 : get_color_lift (plan));
  list_exact_colors (plan, &resources->source_palette);
  plan->mapper = new_mapper (plan);

  plan->reach = measure_reach (plan);

  return g_steal_pointer (&plan);
}

static void
plan_clear (gpointer data)
{
  DapplePlan *plan = data;

  dapple_settings_clear (&plan->settings);
  dapple_pattern_clear (&plan->pattern);
  if (plan->mapper)
    plan->mapper->free (plan->mapper);
}

DapplePlan *
dapple_plan_ref (DapplePlan *plan)
{
  return g_atomic_rc_box_acquire (plan);
}

void
dapple_plan_unref (DapplePlan *plan)
{
  g_atomic_rc_box_release_full (plan, plan_clear);
}

const DappleRamps *
dapple_plan_get_ramps (const DapplePlan *plan)
{
  return &plan->ramps;
}

DapplePlan *
dapple_plan_with_ramps (const DapplePlan *plan, const gchar *text)
{
  DappleSettings  settings = plan->settings;
  DappleResources resources = { .palette = plan->palette,
                                .source_palette = plan->source_palette,
                                .custom_pattern = plan->pattern.matrix };

  settings.ramps = (gchar *) text;

  return dapple_plan_new (&settings, &resources, NULL);
}

const DappleSettings *
dapple_plan_get_settings (const DapplePlan *plan)
{
  return &plan->settings;
}

const DapplePalette *
dapple_plan_get_palette (const DapplePlan *plan)
{
  return &plan->palette;
}

const DappleColorTable *
dapple_plan_get_table (const DapplePlan *plan)
{
  return &plan->table;
}

const DapplePattern *
dapple_plan_get_pattern (const DapplePlan *plan)
{
  return &plan->pattern;
}

const DapplePalette *
dapple_plan_get_usable (const DapplePlan *plan)
{
  return &plan->usable.palette;
}

DappleReach
dapple_plan_get_reach (const DapplePlan *plan)
{
  return plan->reach;
}

DapplePlanParts
dapple_plan_get_parts (const DapplePlan *plan)
{
  return (DapplePlanParts) { &plan->exact, &plan->adjustment, plan->mapper };
}

gboolean
dapple_plan_has_steps (const DapplePlan *plan)
{
  return plan->reach.blocks > 0 || plan->steps.has_background ||
         plan->mapper->map_patch;
}

/* Finds the exact colours, and then adjusts the pixels. */
static void
prepare_row (const DapplePlan *plan,
             DapplePixel      *pixels,
             gint              count,
             guint16          *indices)
{
  for (gint i = 0; i < count; i++)
    indices[i] = plan->reach.rows_above && pixels[i].a == 0 ? 0 :
                                                              DAPPLE_UNDECIDED;

  if (plan->exact.count > 0)
    dapple_exact_apply (&plan->exact, pixels, count, indices);
  if (plan->adjustment.active)
    dapple_adjustment_apply (&plan->adjustment, pixels, count, pixels);
}

static void
map_undecided (const DapplePlan *plan,
               DapplePatch      *patch,
               gsize             place,
               gint              count)
{
  guint16 chosen[BATCH];

  for (gint done = 0; done < count; done += BATCH)
    {
      gint     length = MIN (BATCH, count - done);
      guint16 *indices = patch->indices + place + done;

      plan->mapper->map (plan->mapper, patch->pixels + place + done,
                         patch->thresholds + place + done, length, chosen);

      for (gint i = 0; i < length; i++)
        indices[i] = indices[i] == DAPPLE_UNDECIDED ? chosen[i] : indices[i];
    }
}

void
dapple_plan_run_steps (const DapplePlan *plan, DapplePatch *patch)
{
  DappleRect wanted = patch->wanted;

  if (plan->settings.sharpen > 0)
    dapple_sharpen (patch, plan->settings.sharpen);

  prepare_row (plan, patch->pixels, (gint) dapple_rect_get_area (patch->rect),
               patch->indices);

  dapple_edge_steps_draw (&plan->steps, plan->mapper, patch);
  if (plan->mapper->map_patch)
    plan->mapper->map_patch (plan->mapper, patch);

  for (gint y = wanted.y;
       ! plan->reach.rows_above && y < wanted.y + wanted.height; y++)
    {
      gsize place = dapple_rect_get_place (patch->rect, wanted.x, y);

      if (! plan->mapper->map_patch)
        map_undecided (plan, patch, place, wanted.width);
      dapple_usable_to_entries (&plan->usable, patch->indices + place,
                                wanted.width);
    }
}

void
dapple_plan_map (const DapplePlan  *plan,
                 const DapplePixel *pixels,
                 const guint16     *thresholds,
                 gint               count,
                 guint16           *indices)
{
  DapplePixel adjusted[BATCH];

  for (gint done = 0; done < count; done += BATCH)
    {
      gint length = MIN (BATCH, count - done);

      if (plan->adjustment.active)
        dapple_adjustment_apply (&plan->adjustment, pixels + done, length,
                                 adjusted);

      plan->mapper->map (plan->mapper,
                         plan->adjustment.active ? adjusted : pixels + done,
                         thresholds + done, length, indices + done);

      if (plan->exact.count > 0)
        dapple_exact_apply (&plan->exact, pixels + done, length,
                            indices + done);
    }

  dapple_usable_to_entries (&plan->usable, indices, count);
}

void
dapple_plan_diffuse (const DapplePlan *plan, const DappleBand *band)
{
  gint width = band->diffuser->width;

  if (! dapple_plan_has_steps (plan))
    for (gint row = 0; row < band->n_rows; row++)
      prepare_row (plan, band->pixels + row * band->stride, width,
                   band->indices + row * band->stride);

  plan->mapper->diffuse (plan->mapper, band);

  for (gint row = 0; row < band->n_rows; row++)
    dapple_usable_to_entries (&plan->usable, band->indices + row * band->stride,
                              width);
}

gboolean
dapple_plan_try_rgba8 (const DapplePlan *plan,
                       gint              x,
                       gint              y,
                       const guint8     *source,
                       gint              count,
                       guint8           *dest)
{
  if (! plan->mapper->map_rgba8 || plan->reach.rows_above ||
      plan->adjustment.active || dapple_plan_has_steps (plan))
    return FALSE;

  plan->mapper->map_rgba8 (plan->mapper, x, y, source, count, dest);

  return TRUE;
}
