/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "scene/shade.h"

#include "core/picture.h"
#include "core/read.h"
#include "core/steps.h"
#include "scene/rank.h"

/* The part of the result that lies in one frame. */
typedef struct
{
  const DappleScene  *scene;
  DappleSheet *const *sheets;
  DappleGrid          grid;
  DappleRect          pixels;
  DappleRect          blocks; /* of those, and of all that a style reaches */
  guint16            *styles; /* for each block */
  guint16            *thresholds; /* likewise */
} Part;

static void
find_materials (Part *part)
{
  g_autofree gfloat *samples =
      dapple_grid_read (&part->grid, DAPPLE_MAP_MATERIAL, part->blocks);
  DappleIdCoding coding =
      dapple_map_get_id_coding (part->grid.maps[DAPPLE_MAP_MATERIAL]);

  for (gsize i = 0; i < dapple_rect_get_area (part->blocks); i++)
    {
      const gfloat *rgba = samples + 4 * i;

      if (i > 0 && rgba[0] == rgba[-4] && rgba[1] == rgba[-3] &&
          rgba[2] == rgba[-2] && rgba[3] == rgba[-1])
        part->styles[i] = part->styles[i - 1];
      else
        part->styles[i] = (guint16) dapple_scene_find_style (
            part->scene, dapple_ids_from_pixel (rgba, coding));
    }
}

/* A threshold for each of the @spots, as if all had this style. So a material's
 * dots do not depend on what lies beside it.
 */
static guint16 *
look_up_pattern (const DappleStyle *style, const DappleSpots *spots)
{
  const DapplePattern *pattern =
      dapple_plan_get_pattern (dapple_job_get_plan (style->job));
  const DappleSettings *settings = dapple_job_get_settings (style->job);
  gsize                 count = dapple_rect_get_area (spots->blocks);
  guint16              *thresholds = g_new (guint16, count);

  for (gsize i = 0; i < count; i++)
    {
      /* The screen's blocks have been moved by the offsets already. */
      gboolean moves = spots->faces[i] != DAPPLE_FACE_SCREEN;

      thresholds[i] = dapple_pattern_get (
          pattern, spots->columns[i] + moves * settings->offset_x,
          spots->rows[i] + moves * settings->offset_y);
    }

  if (style->is_ranked)
    dapple_rank (spots, thresholds);

  return thresholds;
}

static gint
get_margin (const DappleScene *scene)
{
  for (gint i = 0; i < scene->n_styles; i++)
    if (scene->styles[i].is_ranked)
      return DAPPLE_RANK_MARGIN;

  return 0;
}

static void
find_thresholds (Part *part)
{
  const DappleScene     *scene = part->scene;
  DappleRect             blocks = part->blocks;
  DappleRect             around = dapple_rect_grow (blocks, get_margin (scene));
  g_auto (DappleSurface) surface =
      dapple_surface_read (&part->grid, dapple_rect_grow (around, 1));
  g_auto (DappleSpots)  spots = dapple_project (&part->grid, around, &surface);
  g_autoptr (GPtrArray) patterns = g_ptr_array_new_with_free_func (g_free);
  gsize                 i = 0;

  g_ptr_array_set_size (patterns, scene->n_styles);

  for (gint row = blocks.y; row < blocks.y + blocks.height; row++)
    for (gint column = blocks.x; column < blocks.x + blocks.width;
         column++, i++)
      {
        const DappleStyle *style = &scene->styles[part->styles[i]];

        /* Fog dissolves even a flat material, through the main pattern. */
        gboolean is_flat = scene->fog_style &&
                           dapple_job_get_settings (style->job)->pattern ==
                               DAPPLE_PATTERN_NONE;
        gint pattern = is_flat ? DAPPLE_MAIN_STYLE : style->pattern_of;

        if (! patterns->pdata[pattern])
          patterns->pdata[pattern] = look_up_pattern (&scene->styles[pattern],
                                                      &spots);

        part->thresholds[i] =
            ((guint16 *) patterns
                 ->pdata[pattern])[dapple_rect_get_place (around, column, row)];

        if (scene->fog_style &&
            dapple_fog_covers (&scene->fog,
                               dapple_surface_at (&surface, column, row),
                               &part->thresholds[i]))
          part->styles[i] = (guint16) scene->fog_style;
        if (is_flat)
          part->thresholds[i] = DAPPLE_THRESHOLD_ONE / 2;
      }
}

/* Gives each pixel the value of its block. */
static guint16 *
spread (const Part *part, const guint16 *values, DappleRect pixels)
{
  const DappleGrid *grid = &part->grid;
  guint16          *result = g_new0 (guint16, dapple_rect_get_area (pixels));
  guint16          *next = result;

  for (gint y = pixels.y; y < pixels.y + pixels.height; y++)
    {
      const guint16 *value =
          values + dapple_rect_get_place (
                       part->blocks,
                       dapple_floor_divide (pixels.x - grid->cell.origin_x,
                                            grid->cell.block_size),
                       dapple_floor_divide (y - grid->cell.origin_y,
                                            grid->cell.block_size));
      gint phase = dapple_wrap (pixels.x - grid->cell.origin_x,
                                grid->cell.block_size);

      for (gint x = 0; x < pixels.width; x++)
        {
          *next++ = *value;
          if (++phase == grid->cell.block_size)
            {
              phase = 0;
              value++;
            }
        }
    }

  return result;
}

/* The outline is one line round everything, so the main style draws it. */
static void
claim_outline (const Part *part, const DappleViews *views)
{
  const DapplePlan *plan = dapple_scene_get_plan (part->scene,
                                                  DAPPLE_MAIN_STYLE);
  DappleOutlineKind kind = dapple_plan_get_settings (plan)->outline;
  DappleRect blocks = dapple_cell_get_blocks (&part->grid.cell, part->pixels);
  g_auto (DapplePatch) patch = { 0 };

  if (kind == DAPPLE_OUTLINE_NONE)
    return;

  patch = dapple_reader_read_patch (
      &(DappleReader) { plan, &part->grid.cell, views }, blocks);

  for (gint y = blocks.y; y < blocks.y + blocks.height; y++)
    for (gint x = blocks.x; x < blocks.x + blocks.width; x++)
      if (dapple_outline_crosses (kind, &patch, x - patch.rect.x,
                                  y - patch.rect.y))
        part->styles[dapple_rect_get_place (part->blocks, x, y)] =
            DAPPLE_MAIN_STYLE;
}

static void
run_styles (const Part *part, const DappleViews *given)
{
  DappleRect whole = dapple_cell_get_pixels (&part->grid.cell, part->blocks);
  g_autofree guint16      *thresholds = spread (part, part->thresholds, whole);
  g_autofree guint16      *styles = NULL;
  g_auto (DappleOwnedView) result = dapple_view_new (part->pixels,
                                                     given->result.format);
  DappleViews              views = *given;

  views.thresholds = (DappleView) { thresholds, whole,
                                    DAPPLE_FORMAT_THRESHOLD };
  views.result = result;
  claim_outline (part, &views);
  styles = spread (part, part->styles, part->pixels);
  dapple_regions_dither (part->sheets, part->scene->n_styles, styles, &views);
  dapple_view_paste (&given->result, &result);
}

/* Shades the frame that holds @x, @y, and returns the pixels that it wrote. */
static DappleRect
shade_part (const DappleScene  *scene,
            DappleSheet *const *sheets,
            const DappleViews  *views,
            gint                x,
            gint                y)
{
  Part part = { scene, sheets,
                .grid = {
                    dapple_sheet_get_cell (sheets[DAPPLE_MAIN_STYLE], x, y),
                    scene->maps, &scene->options, &scene->camera } };

  part.pixels = dapple_rect_intersect (part.grid.cell.rect, views->result.rect);
  part.blocks = dapple_cell_get_blocks (
      &part.grid.cell,
      dapple_rect_intersect (part.grid.cell.rect, views->source.rect));
  part.styles = g_new0 (guint16, dapple_rect_get_area (part.blocks));
  part.thresholds = g_new0 (guint16, dapple_rect_get_area (part.blocks));

  if (g_hash_table_size (scene->style_of_id) > 0)
    find_materials (&part);

  find_thresholds (&part);
  run_styles (&part, views);

  g_free (part.styles);
  g_free (part.thresholds);

  return part.pixels;
}

void
dapple_shade (const DappleScene  *scene,
              DappleSheet *const *sheets,
              const DappleViews  *views)
{
  DappleRect area = views->result.rect;
  DappleRect done = area;

  for (gint y = area.y; y < area.y + area.height; y += done.height)
    for (gint x = area.x; x < area.x + area.width; x += done.width)
      done = shade_part (scene, sheets, views, x, y);
}
