/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/steps/outline.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

/* It picks the darker of the two colours that a pixel is mostly a mix of. The
 * pattern's own thresholds would make the line dotted.
 */
#define DARK_THRESHOLD (DAPPLE_THRESHOLD_ONE / 8 * 7)

/* A shade has about this share of its colour's CIELAB. */
#define SHADE ((DappleVector) { 0.55f, 0.8f, 0.8f, 0 })

/* A smaller fall in L* would not read as a line. */
#define MIN_DARKENING 8

static void
list_shades (DappleOutline *outline, gint darkest)
{
  const DapplePalette *palette = outline->palette;
  DappleVector         labs[DAPPLE_MAX_COLORS];

  for (gint i = 0; i < palette->n_colors; i++)
    labs[i] = dapple_linear_to_lab (dapple_color_to_linear (palette->colors[i]),
                                    NULL);

  for (gint i = 0; i < palette->n_colors; i++)
    {
      gint32 luma = dapple_color_get_luma (palette->colors[i]);
      gfloat least = G_MAXFLOAT;

      outline->shades[i] = (guint16) darkest;

      for (gint other = 0; other < palette->n_colors; other++)
        {
          gfloat distance = dapple_vector_distance2 (labs[other],
                                                     labs[i] * SHADE);

          if (distance < least && labs[other][0] < labs[i][0] - MIN_DARKENING &&
              dapple_color_get_luma (palette->colors[other]) < luma)
            {
              least = distance;
              outline->shades[i] = (guint16) other;
            }
        }
    }
}

gboolean
dapple_outline_init (DappleOutline        *outline,
                     const DappleSettings *settings,
                     const DappleUsable   *usable,
                     GError              **error)
{
  g_autofree gchar *name =
      g_strstrip (g_ascii_strdown (settings->outline_color, -1));
  DappleColor dark, light, color;

  outline->kind = settings->outline;
  outline->palette = &usable->palette;
  outline->index = -1;

  if (outline->kind == DAPPLE_OUTLINE_NONE)
    return TRUE;

  dapple_palette_find_ends (&usable->palette, &dark, &light);

  if (g_str_equal (name, "shade"))
    {
      list_shades (outline, dapple_usable_find (usable, dark));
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

  outline->index = dapple_usable_find (usable, color);

  return outline->index >= 0 ||
         dapple_fail_at (
             error, "outline-color", DAPPLE_ERROR_INVALID,
             _("The outline’s colour %s is not in the palette. Set "
               "“outline-color” to one that is, or to dark, light "
               "or shade."),
             name);
}

static guint16
get_shade (const DappleOutline *outline,
           DappleMapper        *mapper,
           const DapplePatch   *patch,
           gsize                place)
{
  guint16 threshold = DARK_THRESHOLD;
  guint16 index = patch->indices[place];

  if (index == DAPPLE_UNDECIDED)
    mapper->map (mapper, &patch->pixels[place], &threshold, 1, &index);

  return outline->shades[index];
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
choose (const DappleOutline *outline,
        DappleMapper        *mapper,
        const DapplePatch   *patch,
        gint                 x,
        gint                 y)
{
  const DappleColor *colors = outline->palette->colors;
  gsize              place = (gsize) y * patch->rect.width + x;
  gboolean           is_inside = outline->kind == DAPPLE_OUTLINE_INSIDE;
  guint16            darkest = DAPPLE_UNDECIDED;
  gsize              places[4];
  gint               count;

  if (! dapple_outline_crosses (outline->kind, patch, x, y))
    return DAPPLE_UNDECIDED;
  if (outline->index >= 0)
    return (guint16) outline->index;
  if (is_inside)
    return get_shade (outline, mapper, patch, place);

  count = list_neighbors (patch, x, y, places);
  for (gint i = 0; i < count; i++)
    {
      guint16 shade = get_shade (outline, mapper, patch, places[i]);

      if (i == 0 || dapple_color_get_luma (colors[shade]) <
                        dapple_color_get_luma (colors[darkest]))
        darkest = shade;
    }

  return darkest;
}

void
dapple_outline_draw (const DappleOutline *outline,
                     DappleMapper        *mapper,
                     DapplePatch         *patch)
{
  gsize               area = dapple_rect_get_area (patch->rect);
  g_autofree guint16 *line = g_new0 (guint16, area);
  guint16            *next = line;

  for (gint y = 0; y < patch->rect.height; y++)
    for (gint x = 0; x < patch->rect.width; x++)
      *next++ = choose (outline, mapper, patch, x, y);

  for (gsize i = 0; i < area; i++)
    if (line[i] != DAPPLE_UNDECIDED)
      {
        guint16 alpha = patch->pixels[i].a;

        patch->indices[i] = line[i];
        patch->pixels[i] =
            dapple_color_to_pixel (outline->palette->colors[line[i]]);
        if (outline->kind == DAPPLE_OUTLINE_INSIDE)
          patch->pixels[i].a = alpha;
      }
}
