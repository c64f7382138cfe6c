/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/steps.h"

#include <math.h>

#include <glib/gi18n-lib.h>

#include "core/error.h"

/* How often the difference from the blur is added, at an amount of 1. */
#define FULL_GAIN 2.5

/* It picks the darker of the two colours that a pixel is mostly a mix of. The
 * pattern's own thresholds would make the line dotted.
 */
#define DARK_THRESHOLD (DAPPLE_THRESHOLD_ONE / 8 * 7)

/* A shade has about this share of its colour's CIELAB. */
#define SHADE ((DappleVector) { 0.55f, 0.8f, 0.8f, 0 })

/* A smaller fall in L* would not read as a line. */
#define MIN_DARKENING 8

static void
list_shades (DappleEdgeSteps *steps, gint darkest)
{
  const DapplePalette *palette = steps->palette;
  DappleVector         labs[DAPPLE_MAX_COLORS];

  for (gint i = 0; i < palette->n_colors; i++)
    labs[i] = dapple_color_to_lab (palette->colors[i]);

  for (gint i = 0; i < palette->n_colors; i++)
    {
      gint32 luma = dapple_color_get_luma (palette->colors[i]);
      gfloat least = G_MAXFLOAT;

      steps->shades[i] = (guint16) darkest;

      for (gint other = 0; other < palette->n_colors; other++)
        {
          gfloat distance = dapple_vector_distance2 (labs[other],
                                                     labs[i] * SHADE);

          if (distance < least && labs[other][0] < labs[i][0] - MIN_DARKENING &&
              dapple_color_get_luma (palette->colors[other]) < luma)
            {
              least = distance;
              steps->shades[i] = (guint16) other;
            }
        }
    }
}

static gboolean
find_outline_color (DappleEdgeSteps    *steps,
                    const gchar        *text,
                    const DappleUsable *usable,
                    GError            **error)
{
  g_autofree gchar *name = g_strstrip (g_ascii_strdown (text, -1));
  DappleColor       dark, light, color;

  steps->outline_index = -1;
  dapple_palette_find_ends (&usable->palette, &dark, &light);

  if (g_str_equal (name, "shade"))
    {
      list_shades (steps, dapple_usable_find (usable, dark));
      return TRUE;
    }

  if (g_str_equal (name, "dark"))
    color = dark;
  else if (g_str_equal (name, "light"))
    color = light;
  else if (! dapple_color_parse_hex (name, &color))
    return dapple_fail_at (error, "outline-color", DAPPLE_ERROR_INVALID,
                           _("Set “outline-color” to dark, light, shade, or "
                             "the six hex digits of a palette colour."));

  steps->outline_index = dapple_usable_find (usable, color);

  return steps->outline_index >= 0 ||
         dapple_fail_at (
             error, "outline-color", DAPPLE_ERROR_INVALID,
             _("The outline’s colour %s is not in the palette. Set "
               "“outline-color” to one that is, or to dark, light "
               "or shade."),
             name);
}

gboolean
dapple_edge_steps_init (DappleEdgeSteps      *steps,
                        const DappleSettings *settings,
                        const DappleUsable   *usable,
                        GError              **error)
{
  g_autofree gchar *background = g_strstrip (g_strdup (settings->background));

  steps->palette = &usable->palette;
  steps->margin = (settings->sharpen > 0) +
                  (settings->outline != DAPPLE_OUTLINE_NONE);
  steps->outline = settings->outline;
  steps->has_background = dapple_settings_have_background (settings);

  if (steps->outline != DAPPLE_OUTLINE_NONE &&
      ! find_outline_color (steps, settings->outline_color, usable, error))
    return FALSE;

  if (steps->has_background &&
      ! dapple_color_parse_hex (background, &steps->background))
    return dapple_fail_at (error, "background", DAPPLE_ERROR_INVALID,
                           _("Set “background” to six hex digits, such as "
                             "ffffff, or leave it empty."));

  G_STATIC_ASSERT (DAPPLE_UNDECIDED == (guint16) -1);
  steps->background_index = (guint16) dapple_usable_find (usable,
                                                          steps->background);

  return TRUE;
}

/* By how much the pixel at @x, @y is lighter than a binomial blur round it. */
static gdouble
get_detail (const DapplePatch *patch, const gint32 *lumas, gint x, gint y)
{
  gint   width = patch->rect.width;
  gint32 own = lumas[(gsize) y * width + x];
  gint64 sum = 0;
  gint64 weights = 0;

  for (gint v = MAX (y - 1, 0); v < MIN (y + 2, patch->rect.height); v++)
    for (gint u = MAX (x - 1, 0); u < MIN (x + 2, width); u++)
      {
        gsize  place = (gsize) v * width + u;
        gint64 weight = (gint64) patch->pixels[place].a
                        << ((u == x) + (v == y));

        sum += weight * (own - lumas[place]);
        weights += weight;
      }

  return (gdouble) sum / (gdouble) (1000 * weights);
}

static inline guint16
shift (guint16 value, glong change)
{
  return (guint16) CLAMP (value + change, 0, DAPPLE_FULL);
}

/* Only luma is sharpened, because a halo of another hue would bring in palette
 * colours that the picture does not have. Neighbours count by their alpha, so
 * the edge of a figure gets no halo at all.
 */
void
dapple_sharpen (DapplePatch *patch, gdouble amount)
{
  gsize              area = dapple_rect_get_area (patch->rect);
  g_autofree gint32 *lumas = g_new0 (gint32, area);
  DapplePixel       *pixel = patch->pixels;

  for (gsize i = 0; i < area; i++)
    lumas[i] = dapple_pixel_get_luma (patch->pixels[i]);

  for (gint y = 0; y < patch->rect.height; y++)
    for (gint x = 0; x < patch->rect.width; x++, pixel++)
      if (pixel->a > 0)
        {
          glong change =
              lrint (get_detail (patch, lumas, x, y) * amount * FULL_GAIN);

          *pixel = (DapplePixel) { shift (pixel->r, change),
                                   shift (pixel->g, change),
                                   shift (pixel->b, change), pixel->a };
        }
}

static guint16
get_shade (const DappleEdgeSteps *steps,
           DappleMapper          *mapper,
           const DapplePatch     *patch,
           gsize                  place)
{
  guint16 threshold = DARK_THRESHOLD;
  guint16 index = patch->indices[place];

  if (index == DAPPLE_UNDECIDED)
    mapper->map (mapper, &patch->pixels[place], &threshold, 1, &index);

  return steps->shades[index];
}

/* Fills @places with the visible ones of a pixel's four neighbours. */
static gint
list_neighbors (const DapplePatch *patch, gint x, gint y, gsize places[4])
{
  gsize width = patch->rect.width;
  gsize place = y * width + x;
  gint  count = 0;

  if (y > 0 && patch->pixels[place - width].a > 0)
    places[count++] = place - width;
  if (x > 0 && patch->pixels[place - 1].a > 0)
    places[count++] = place - 1;
  if (x + 1 < patch->rect.width && patch->pixels[place + 1].a > 0)
    places[count++] = place + 1;
  if (y + 1 < patch->rect.height && patch->pixels[place + width].a > 0)
    places[count++] = place + width;

  return count;
}

gboolean
dapple_outline_crosses (DappleOutlineKind  kind,
                        const DapplePatch *patch,
                        gint               x,
                        gint               y)
{
  gboolean is_inside = kind == DAPPLE_OUTLINE_INSIDE;
  gsize    places[4];

  return (patch->pixels[(gsize) y * patch->rect.width + x].a > 0) ==
             is_inside &&
         list_neighbors (patch, x, y, places) != (is_inside ? 4 : 0);
}

/* The line's index at @x, @y, or DAPPLE_UNDECIDED where it does not run. */
static guint16
choose (const DappleEdgeSteps *steps,
        DappleMapper          *mapper,
        const DapplePatch     *patch,
        gint                   x,
        gint                   y)
{
  const DappleColor *colors = steps->palette->colors;
  gsize              place = (gsize) y * patch->rect.width + x;
  gboolean           is_inside = steps->outline == DAPPLE_OUTLINE_INSIDE;
  guint16            darkest = DAPPLE_UNDECIDED;
  gsize              places[4];
  gint               count;

  if (! dapple_outline_crosses (steps->outline, patch, x, y))
    return DAPPLE_UNDECIDED;
  if (steps->outline_index >= 0)
    return (guint16) steps->outline_index;
  if (is_inside)
    return get_shade (steps, mapper, patch, place);

  count = list_neighbors (patch, x, y, places);
  for (gint i = 0; i < count; i++)
    {
      guint16 shade = get_shade (steps, mapper, patch, places[i]);

      if (i == 0 || dapple_color_get_luma (colors[shade]) <
                        dapple_color_get_luma (colors[darkest]))
        darkest = shade;
    }

  return darkest;
}

static void
draw_outline (const DappleEdgeSteps *steps,
              DappleMapper          *mapper,
              DapplePatch           *patch)
{
  gsize               area = dapple_rect_get_area (patch->rect);
  g_autofree guint16 *line = g_new0 (guint16, area);
  guint16            *next = line;

  for (gint y = 0; y < patch->rect.height; y++)
    for (gint x = 0; x < patch->rect.width; x++)
      *next++ = choose (steps, mapper, patch, x, y);

  for (gsize i = 0; i < area; i++)
    if (line[i] != DAPPLE_UNDECIDED)
      {
        guint16 alpha = patch->pixels[i].a;

        patch->indices[i] = line[i];
        patch->pixels[i] =
            dapple_color_to_pixel (steps->palette->colors[line[i]]);
        if (steps->outline == DAPPLE_OUTLINE_INSIDE)
          patch->pixels[i].a = alpha;
      }
}

/* In linear light, as GIMP lays one layer on another. */
static DapplePixel
blend (DappleVector above, guint16 alpha, DappleVector below)
{
  DappleVector mix = below + (above - below) * ((gfloat) alpha / DAPPLE_FULL);

  return (DapplePixel) { dapple_srgb_encode (mix[0]),
                         dapple_srgb_encode (mix[1]),
                         dapple_srgb_encode (mix[2]), DAPPLE_FULL };
}

static void
fill_background (const DappleEdgeSteps *steps, DapplePatch *patch)
{
  DappleVector below = dapple_color_to_linear (steps->background);

  for (gsize i = 0; i < dapple_rect_get_area (patch->rect); i++)
    {
      DapplePixel *pixel = &patch->pixels[i];
      guint16     *index = &patch->indices[i];

      if (pixel->a == 0)
        {
          *pixel = dapple_color_to_pixel (steps->background);
          *index = steps->background_index;
        }
      else if (pixel->a < DAPPLE_FULL)
        {
          *pixel = blend (
              *index == DAPPLE_UNDECIDED ?
                  dapple_pixel_to_linear (*pixel) :
                  dapple_color_to_linear (steps->palette->colors[*index]),
              pixel->a, below);
          *index = DAPPLE_UNDECIDED;
        }
    }
}

void
dapple_edge_steps_draw (const DappleEdgeSteps *steps,
                        DappleMapper          *mapper,
                        DapplePatch           *patch)
{
  if (steps->outline != DAPPLE_OUTLINE_NONE)
    draw_outline (steps, mapper, patch);
  if (steps->has_background)
    fill_background (steps, patch);
}
