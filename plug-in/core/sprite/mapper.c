/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/mapper.h"

#include "core/simd/kernels.h"
#include "core/sprite/drawing.h"
#include "core/sprite/fading.h"

/* A neighbour this near in shade is part of the same gradient. */
#define GRADIENT 3

typedef void (*Stage) (DappleDrawing *drawing);

typedef struct
{
  DappleMapper               mapper;
  const DappleSettings      *settings;
  const DappleSpriteKernels *kernels;
  const DapplePalette       *palette;
  DappleRamps                ramps;
  DappleMatcher             *matcher;
  DappleExactColors          entries; /* of the palette's colours */
  DappleExactColors          solids;  /* the materials of finished art's */
  DappleVector               shades[DAPPLE_MAX_COLORS];
  DappleSteps                steps[DAPPLE_MAX_SPRITE_MATERIALS];

  /* Those after the bands that the ramps need. */
  gint  n_stages;
  Stage stages[6];

  gboolean is_one_bit;

  /* What each entry becomes with `ramp-shift`. */
  guint16 shifted[DAPPLE_MAX_COLORS];

  /* The tones are adjusted, and whether the pixels here have yet to be. */
  gboolean is_toned, sees_original;
} Sprite;

/* The material that the guide's @word stands for, or -1. */
static gint
find_guided (const DappleRamps *ramps, guint32 word)
{
  for (gint i = 0; word != 0 && i < ramps->count; i++)
    if (ramps->materials[i].has_guide &&
        dapple_color_to_word (ramps->materials[i].guide) ==
            (word & ~DAPPLE_WORD_ALPHA))
      return i;

  return -1;
}

/* Gives their materials to the spots of a row that have no choice. */
static void
bind_row (const Sprite      *sprite,
          const DapplePatch *patch,
          gsize              start,
          DappleSpot        *spots)
{
  gint                width = patch->rect.width;
  g_autofree guint16 *solids = g_new (guint16, width);

  memset (solids, 0xff, width * sizeof (guint16));
  if (sprite->solids.count > 0)
    dapple_exact_apply (&sprite->solids, patch->pixels + start, width, solids);

  for (gint x = 0; x < width; x++)
    {
      gint number = patch->guide ?
                        find_guided (&sprite->ramps, patch->guide[start + x]) :
                        -1;

      if (spots[x].kind == DAPPLE_SPOT_CLEAR ||
          (number < 0 && solids[x] == DAPPLE_UNDECIDED))
        continue;

      spots[x].flags |= DAPPLE_SPOT_BOUND;
      spots[x].material = (guint8) (number < 0 ? solids[x] : number);
      if (solids[x] != DAPPLE_UNDECIDED)
        spots[x].kind = DAPPLE_SPOT_DRAWN;
    }
}

/* Leaves in `entries` the palette entry that each pixel is exactly, if any. */
static void
read_row (const Sprite *sprite, DappleDrawing *drawing, gint y)
{
  const DapplePatch *patch = drawing->patch;
  gsize              start = (gsize) y * patch->rect.width;
  gsize              place = dapple_drawing_get_place (drawing, 0, y);
  const DapplePixel *pixels = patch->pixels + start;
  const guint16     *indices = patch->indices + start;
  DappleSpot        *spots = drawing->spots + place;
  gint               width = patch->rect.width;

  dapple_exact_apply (&sprite->entries, pixels, width,
                      drawing->entries + place);
  dapple_drawing_read_shades (drawing, y);

  for (gint x = 0; x < width; x++)
    ((DappleWord *) spots)[x] = GUINT32_TO_LE (
        (dapple_pixels_get_channel (pixels, x, 3) > 0 ?
             DAPPLE_SPOT_FREE :
             DAPPLE_SPOT_CLEAR | DAPPLE_SPOT_TRANSPARENT << 8) |
        (indices[x] != DAPPLE_UNDECIDED ? DAPPLE_SPOT_DECIDED << 8 : 0));

  if (patch->guide || sprite->solids.count > 0)
    bind_row (sprite, patch, start, spots);
}

/* A gradient may pass through a palette colour by chance. */
static gboolean
is_drawn (const DappleDrawing *drawing, gsize place)
{
  DappleVector shade = dapple_planes_get (drawing->shades, place);

  for (gint i = 0; i < 8; i++)
    {
      gsize other = place + drawing->around[i];

      if (drawing->entries[other] == DAPPLE_UNDECIDED &&
          dapple_vector_distance2 (shade,
                                   dapple_planes_get (drawing->shades, other)) <
              GRADIENT * GRADIENT)
        return FALSE;
    }

  return TRUE;
}

static gboolean
lists (const DappleSpriteMaterial *material, DappleColor color)
{
  for (gint i = 0; i < material->n_colors; i++)
    if (dapple_color_pack (material->colors[i]) == dapple_color_pack (color))
      return TRUE;

  return FALSE;
}

/* Whether a pixel that has a palette colour shows it, and not its step. */
static gboolean
stays (const Sprite *sprite, const DappleDrawing *drawing, gsize place)
{
  DappleSpot                  spot = drawing->spots[place];
  const DappleSpriteMaterial *material =
      &sprite->ramps.materials[spot.material];
  DappleColor color = sprite->palette->colors[drawing->entries[place]];

  if (spot.flags & DAPPLE_SPOT_BOUND || sprite->sees_original)
    return FALSE;

  if (spot.kind == DAPPLE_SPOT_DRAWN && sprite->steps[spot.material].is_kept)
    return TRUE;

  /* Only greys are at all likely to be there by chance. */
  if (material->keeps_drawn && ! sprite->is_toned)
    return (spot.kind == DAPPLE_SPOT_DRAWN || ! dapple_color_is_grey (color)) &&
           ! lists (material, color);

  return spot.kind == DAPPLE_SPOT_DRAWN &&
         ! dapple_matcher_resembles (sprite->matcher,
                                     dapple_planes_get (drawing->shades, place),
                                     spot.material);
}

/* Gives each spot the colour of its band. */
static void
paint (const Sprite *sprite, DappleDrawing *drawing)
{
  DappleSpot *spots = drawing->spots;
  guint16    *entries = drawing->entries;

  for (gsize place = drawing->first, end = drawing->end; place < end; place++)
    {
      const DapplePaint *paint = dapple_drawing_get_paint (drawing,
                                                           spots[place]);

      if (spots[place].kind == DAPPLE_SPOT_CLEAR)
        continue;

      if (entries[place] != DAPPLE_UNDECIDED && stays (sprite, drawing, place))
        {
          spots[place].kind = DAPPLE_SPOT_DRAWN;
          entries[place] = sprite->shifted[entries[place]];
          continue;
        }

      entries[place] = paint->dark;
      if (paint->share > 0)
        spots[place].flags |= DAPPLE_SPOT_MIXED;
    }
}

static void
write_patch (const DappleDrawing *drawing, DapplePatch *patch)
{
  gint    left = patch->wanted.x - patch->rect.x;
  gint    top = patch->wanted.y - patch->rect.y;
  guint16 unseen = drawing->steps[0].paints[0].dark;

  for (gint y = top; y < top + patch->wanted.height; y++)
    {
      guint16 *indices = patch->indices + (gsize) y * patch->rect.width + left;
      const guint16 *entries = drawing->entries +
                               dapple_drawing_get_place (drawing, left, y);

      for (gint x = 0, width = patch->wanted.width; x < width; x++)
        {
          guint16 entry = entries[x] == DAPPLE_UNDECIDED ? unseen : entries[x];

          indices[x] = indices[x] == DAPPLE_UNDECIDED ? entry : indices[x];
        }
    }
}

static void
map_patch (DappleMapper *mapper, DapplePatch *patch)
{
  const Sprite          *sprite = (const Sprite *) mapper;
  g_auto (DappleDrawing) drawing = { .kernels = sprite->kernels,
                                     .matcher = sprite->matcher,
                                     .steps = sprite->steps,
                                     .palette_shades = sprite->shades,
                                     .settings = sprite->settings,
                                     .is_one_bit = sprite->is_one_bit,
                                     .seams_follow_figure =
                                         sprite->ramps.seams_follow_figure };

  dapple_drawing_init (&drawing, patch);

  for (gint y = 0; y < patch->rect.height; y++)
    read_row (sprite, &drawing, y);

  for (gsize place = drawing.first; place < drawing.end; place++)
    if (drawing.entries[place] != DAPPLE_UNDECIDED &&
        drawing.spots[place].kind == DAPPLE_SPOT_FREE &&
        is_drawn (&drawing, place))
      drawing.spots[place].kind = DAPPLE_SPOT_DRAWN;

  dapple_drawing_draw_bands (&drawing);
  paint (sprite, &drawing);

  for (gint i = 0; i < sprite->n_stages; i++)
    {
      dapple_drawing_begin_stage (&drawing);
      sprite->stages[i](&drawing);
    }

  write_patch (&drawing, patch);
}

/* Each pixel alone, with no dots. */
static void
map (DappleMapper             *mapper,
     const DapplePixel        *pixels,
     const guint16 *thresholds G_GNUC_UNUSED,
     gint                      count,
     guint16                  *indices)
{
  const Sprite *sprite = (const Sprite *) mapper;

  for (gint i = 0; i < count; i++)
    {
      DappleVector       shade = dapple_pixel_to_shade (pixels[i]);
      const DappleSteps *steps =
          &sprite->steps[dapple_matcher_find (sprite->matcher, shade)];

      indices[i] = steps->paints[dapple_steps_find (steps, shade[0])].dark;
    }
}

static void
sprite_free (DappleMapper *mapper)
{
  Sprite *sprite = (Sprite *) mapper;

  for (gint i = 0; i < sprite->ramps.count; i++)
    dapple_steps_clear (&sprite->steps[i]);

  g_free (sprite->matcher);
  g_free (sprite);
}

static void
add_material (Sprite *sprite, gint number, const DapplePattern *pattern)
{
  const DappleSpriteMaterial *material = &sprite->ramps.materials[number];

  dapple_steps_init (&sprite->steps[number], material, sprite->palette,
                     sprite->settings, pattern);

  for (gint i = 0;
       material->is_solid && ! material->has_guide && i < material->n_colors;
       i++)
    dapple_exact_add (&sprite->solids, material->colors[i], number);
}

static void
add_stage (Sprite *sprite, gboolean is_needed, Stage stage, gint margin)
{
  if (is_needed)
    {
      sprite->stages[sprite->n_stages++] = stage;
      sprite->mapper.margin += margin;
    }
}

static void
add_stages (Sprite *sprite)
{
  gboolean has_lines = FALSE, has_seams = FALSE, has_mixes = FALSE,
           has_spread = FALSE;

  for (gint i = 0; i < sprite->ramps.count; i++)
    {
      has_lines |= sprite->steps[i].n_lines > 0;
      has_seams |= sprite->steps[i].has_seams;
      has_mixes |= sprite->steps[i].has_mixes;
      has_spread |= sprite->steps[i].has_spread;
    }

  add_stage (sprite, has_mixes, dapple_drawing_clear_cramped,
             DAPPLE_ROOM_MARGIN);
  add_stage (sprite, has_lines, dapple_drawing_draw_lines, DAPPLE_LINES_MARGIN);
  add_stage (sprite, has_mixes && has_lines, dapple_drawing_clear_cramped,
             DAPPLE_ROOM_MARGIN);
  add_stage (sprite, has_lines && sprite->is_one_bit,
             dapple_drawing_clear_specks, DAPPLE_SPECKS_MARGIN);
  add_stage (sprite, has_seams, dapple_drawing_draw_seams, DAPPLE_SEAMS_MARGIN);
  add_stage (sprite, has_mixes || has_spread, dapple_drawing_draw_fills, 1);

  /* A silhouette is there before any stage. */
  if (has_seams || has_mixes || has_spread)
    sprite->mapper.margin = MAX (sprite->mapper.margin,
                                 DAPPLE_LARGEST_FIGURE + 1);
}

DappleMapper *
dapple_sprite_mapper_new (const DappleMapperInput *input,
                          const DappleRamps       *ramps)
{
  const DapplePalette *palette = input->palette;
  Sprite              *sprite = g_new0 (Sprite, 1);

  sprite->settings = input->settings;
  sprite->kernels = &dapple_kernels_choose ()->sprite;
  sprite->palette = palette;
  sprite->is_one_bit = dapple_palette_list_distinct (palette, NULL) == 2;
  sprite->ramps = *ramps;
  sprite->matcher = dapple_matcher_new (ramps);
  sprite->is_toned = dapple_settings_use (input->settings, DAPPLE_ADJUSTS_TONE);
  sprite->sees_original = sprite->is_toned && ramps->matches_original;

  for (gint i = 0; i < palette->n_colors; i++)
    {
      dapple_exact_add (&sprite->entries, palette->colors[i], i);
      sprite->shades[i] = dapple_color_to_shade (palette->colors[i]);
    }

  dapple_ramps_shift_entries (ramps, palette, input->settings->ramp_shift,
                              sprite->shifted);

  for (gint i = 0; i < ramps->count; i++)
    add_material (sprite, i, input->pattern);

  sprite->mapper = (DappleMapper) { .map = map,
                                    .map_patch = map_patch,
                                    .margin = DAPPLE_BANDS_MARGIN,
                                    .free = sprite_free };
  add_stages (sprite);

  return &sprite->mapper;
}
