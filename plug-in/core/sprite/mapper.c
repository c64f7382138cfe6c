/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/mapper.h"

#include "core/sprite/drawing.h"

/* At full strength, a seam takes this share of the narrower band beside it. */
#define SEAM_SHARE 0.28f

/* No band counts as narrower or wider than this, in lightness. */
#define NARROWEST_BAND 4
#define WIDEST_BAND    24

/* Dots of two steps that are further apart than this get a narrower seam. */
#define HARSH 30

/* A neighbour this near in shade is part of the same gradient. */
#define GRADIENT 3

typedef struct
{
  DappleMapper          mapper;
  const DappleSettings *settings;
  const DapplePattern  *pattern;
  DappleMatcher        *matcher;
  DappleExactColors     palette;
  gboolean              has_seams;
  DappleSteps           steps[DAPPLE_MAX_SPRITE_MATERIALS];
} Sprite;

/* The palette entry that the pixel is exactly, or DAPPLE_UNDECIDED. */
static void
find_entries (const Sprite      *sprite,
              const DapplePixel *pixels,
              gint               count,
              guint16           *entries)
{
  for (gint i = 0; i < count; i++)
    entries[i] = DAPPLE_UNDECIDED;

  dapple_exact_apply (&sprite->palette, pixels, count, entries);
}

static void
read_patch (const Sprite      *sprite,
            const DapplePatch *patch,
            DappleDrawing     *drawing,
            guint16           *entries)
{
  gint width = patch->rect.width;

  for (gsize place = 0; place < drawing->size; place++)
    drawing->shades[place] = DAPPLE_NO_SHADE;

  for (gint y = 0; y < patch->rect.height; y++)
    {
      const DapplePixel *pixels = patch->pixels + (gsize) y * width;
      gsize              start = (gsize) (y + 1) * drawing->width + 1;

      find_entries (sprite, pixels, width, entries + start);

      for (gint x = 0; x < width; x++)
        if (pixels[x].a > 0)
          {
            drawing->spots[start + x].kind = DAPPLE_SPOT_FREE;
            drawing->shades[start + x] = dapple_pixel_to_shade (pixels[x]);
          }
    }
}

/* A gradient may pass through a palette colour by chance. */
static gboolean
is_drawn (const DappleDrawing *drawing, const guint16 *entries, gsize place)
{
  if (drawing->spots[place].kind == DAPPLE_SPOT_CLEAR ||
      entries[place] == DAPPLE_UNDECIDED)
    return FALSE;

  for (gint i = 0; i < 8; i++)
    {
      gsize other = place + drawing->around[i];

      if (drawing->spots[other].kind != DAPPLE_SPOT_CLEAR &&
          entries[other] == DAPPLE_UNDECIDED &&
          dapple_vector_distance2 (drawing->shades[place],
                                   drawing->shades[other]) <
              GRADIENT * GRADIENT)
        return FALSE;
    }

  return TRUE;
}

static void
write_patch (const DappleDrawing *drawing,
             const guint16       *entries,
             DapplePatch         *patch)
{
  gint left = patch->wanted.x - patch->rect.x;
  gint top = patch->wanted.y - patch->rect.y;

  for (gint y = top; y < top + patch->wanted.height; y++)
    for (gint x = left; x < left + patch->wanted.width; x++)
      {
        guint16   *index = &patch->indices[(gsize) y * patch->rect.width + x];
        gsize      place = (gsize) (y + 1) * drawing->width + x + 1;
        DappleSpot spot = drawing->spots[place];

        if (*index != DAPPLE_UNDECIDED)
          continue;

        if (spot.kind == DAPPLE_SPOT_CLEAR)
          *index = entries[place] == DAPPLE_UNDECIDED ?
                       drawing->steps[0].entries[0] :
                       entries[place];
        else if (spot.kind == DAPPLE_SPOT_DRAWN &&
                 (drawing->steps[spot.material].is_kept ||
                  ! dapple_matcher_resembles (
                      drawing->matcher, drawing->shades[place], spot.material)))
          *index = entries[place];
        else
          *index = dapple_drawing_get_entry (drawing, spot);
      }
}

static void
map_patch (DappleMapper *mapper, DapplePatch *patch)
{
  const Sprite            *sprite = (const Sprite *) mapper;
  const DappleSettings    *settings = sprite->settings;
  gint                     width = patch->rect.width + 2;
  gsize                    size = (gsize) width * (patch->rect.height + 2);
  g_autofree DappleVector *shades = g_new (DappleVector, size);
  g_autofree DappleVector *smooth = g_new (DappleVector, size);
  g_autofree guint16      *entries = g_new (guint16, size);
  DappleDrawing            drawing = {
               .matcher = sprite->matcher,
               .steps = sprite->steps,
               .width = width,
               .size = size,
               .around = { -1, 1, -width, width, -width - 1, width + 1, -width + 1,
                           width - 1 },
               .shades = shades,
               .smooth = smooth,
               .spots = g_new0 (DappleSpot, size),
  };

  read_patch (sprite, patch, &drawing, entries);
  for (gsize place = 0; place < size; place++)
    if (is_drawn (&drawing, entries, place))
      drawing.spots[place].kind = DAPPLE_SPOT_DRAWN;

  dapple_drawing_draw_bands (&drawing);
  if (sprite->has_seams)
    dapple_drawing_draw_seams (
        &drawing, patch,
        settings->anchor == DAPPLE_ANCHOR_LAYER ? sprite->pattern : NULL,
        settings->offset_x, settings->offset_y);

  write_patch (&drawing, entries, patch);
  g_free (drawing.spots);
}

/* Each pixel alone, with no seams. */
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

      indices[i] = steps->entries[dapple_steps_find (steps, shade[0])];
    }
}

static gfloat
get_band (const gfloat *cuts, gint step)
{
  return CLAMP (cuts[step + 1] - cuts[step], NARROWEST_BAND, WIDEST_BAND);
}

static gfloat
get_strength (const DappleSpriteMaterial *material,
              const DappleSettings       *settings)
{
  if (settings->pattern == DAPPLE_PATTERN_NONE)
    return 0;

  return material->strength == DAPPLE_COMMON_STRENGTH ?
             (gfloat) settings->strength :
             material->strength;
}

static void
steps_init (DappleSteps                *steps,
            const DappleSpriteMaterial *material,
            const DappleMapperInput    *input)
{
  const DappleSettings *settings = input->settings;
  gint                  count = material->n_steps;
  gfloat                shift = 2 * (gfloat) settings->threshold - 1;
  gfloat                cuts[DAPPLE_MAX_STEPS + 1];

  steps->n_steps = count;
  steps->is_kept = dapple_sprite_material_is_kept (material);

  for (gint i = 0; i < count; i++)
    {
      steps->entries[i] = (guint16) dapple_palette_find (input->palette,
                                                         material->ramp[i]);
      steps->shades[i] = dapple_color_to_shade (material->ramp[i]);
    }

  dapple_sprite_material_get_cuts (material, cuts + 1);
  cuts[0] = dapple_color_to_shade (material->colors[0])[0] - NARROWEST_BAND;
  cuts[count] =
      dapple_color_to_shade (material->colors[material->n_colors - 1])[0] +
      NARROWEST_BAND;
  steps->cuts[0] = -100;
  steps->cuts[count] = 200;

  /* `threshold` moves a cut by up to most of the band that it moves into. */
  for (gint i = 1; i < count; i++)
    {
      steps->cuts[i] =
          MAX (cuts[i] + 0.8f * shift * get_band (cuts, i - (shift < 0)),
               steps->cuts[i - 1]);
      steps->seams[i] =
          get_strength (material, settings) * SEAM_SHARE *
          MIN (get_band (cuts, i - 1), get_band (cuts, i)) *
          CLAMP (HARSH / sqrtf (dapple_vector_distance2 (steps->shades[i - 1],
                                                         steps->shades[i]) +
                                1),
                 0.6f, 1);
    }
}

static void
sprite_free (DappleMapper *mapper)
{
  g_free (((Sprite *) mapper)->matcher);
  g_free (mapper);
}

DappleMapper *
dapple_sprite_mapper_new (const DappleMapperInput *input,
                          const DappleRamps       *ramps)
{
  Sprite *sprite = g_new0 (Sprite, 1);

  sprite->settings = input->settings;
  sprite->pattern = input->pattern;
  sprite->matcher = dapple_matcher_new (ramps);

  for (gint i = 0; i < input->palette->n_colors; i++)
    dapple_exact_add (&sprite->palette, input->palette->colors[i], i);

  for (gint i = 0; i < ramps->count; i++)
    {
      steps_init (&sprite->steps[i], &ramps->materials[i], input);
      sprite->has_seams |= get_strength (&ramps->materials[i],
                                         input->settings) > 0;
    }

  sprite->mapper = (DappleMapper) {
    .map = map,
    .map_patch = map_patch,
    .margin = DAPPLE_BANDS_MARGIN +
              (sprite->has_seams ? DAPPLE_SEAMS_MARGIN : 0),
    .free = sprite_free,
  };

  return &sprite->mapper;
}
