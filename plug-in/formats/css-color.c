/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/css-color.h"

#include <math.h>

#include "formats/color-models.h"

#define GAPS " \t\r\n,"

/* No colour is longer, and a bracket that never closes is not chased far. */
#define MAX_LENGTH 200

/* What 100% means on Oklab's colour axes. */
#define FULL_CHROMA 0.4

gsize
dapple_css_measure_function (const gchar *text)
{
  static const gchar *const starts[] = { "rgb(",   "rgba(", "hsl(",   "hsla(",
                                         "hwb(",   "lab(",  "oklab(", "lch(",
                                         "oklch(", "color(" };

  for (gsize i = 0; i < G_N_ELEMENTS (starts); i++)
    if (g_ascii_strncasecmp (text, starts[i], strlen (starts[i])) == 0)
      {
        gsize length = 0;

        while (length < MAX_LENGTH && text[length] && text[length] != ')')
          length++;

        return text[length] == ')' ? length + 1 : strlen (starts[i]);
      }

  return 0;
}

/* Reads a number as a fraction of the @whole, and steps over it. */
static gdouble
take_fraction (const gchar **text, gdouble whole)
{
  const gchar *start = *text + strspn (*text, GAPS);
  gchar       *end;
  gdouble      number = g_ascii_strtod (start, &end);

  /* CSS's word for a grey's hue. */
  if (g_ascii_strncasecmp (start, "none", 4) == 0)
    end += 4;

  *text = end;
  if (end == start)
    return NAN;

  if (*end == '%')
    whole = 100;
  else if (g_ascii_strncasecmp (end, "turn", 4) == 0)
    whole = 1;
  else if (g_ascii_isalpha (*end) && g_ascii_strncasecmp (end, "deg", 3) != 0)
    return NAN;

  *text += strcspn (end, GAPS "/)");

  return number / whole;
}

/* Leaves @rgb alone unless the numbers make sense. */
static void
parse_oklab (const gchar *next, gboolean is_polar, gdouble rgb[3])
{
  gdouble lightness = take_fraction (&next, 1);
  gdouble a = FULL_CHROMA * take_fraction (&next, FULL_CHROMA);
  gdouble b = take_fraction (&next, is_polar ? 360 : FULL_CHROMA);

  if (! (lightness >= 0 && lightness <= 1 && fabs (a) <= 1 && fabs (b) <= 2))
    return;

  if (is_polar)
    dapple_oklab_to_rgb (lightness, a * cos (2 * G_PI * b),
                         a * sin (2 * G_PI * b), rgb);
  else
    dapple_oklab_to_rgb (lightness, a, FULL_CHROMA * b, rgb);
}

gboolean
dapple_css_parse_function (const gchar *function,
                           DappleColor *color,
                           GError     **error)
{
  const gchar  *next = function + strcspn (function, "(") + 1;
  DapplePalette one = { 0 };
  gdouble       rgb[3] = { NAN, NAN, NAN };

  if (g_ascii_strncasecmp (function, "rgb", 3) == 0)
    {
      for (gint i = 0; i < 3; i++)
        rgb[i] = take_fraction (&next, 255);
    }
  else if (g_ascii_strncasecmp (function, "hsl", 3) == 0)
    {
      gdouble hue = take_fraction (&next, 360);
      gdouble saturation = take_fraction (&next, 100);
      gdouble lightness = take_fraction (&next, 100);
      gdouble top = lightness + saturation * MIN (lightness, 1 - lightness);

      dapple_hsb_to_rgb (hue, top > 0 ? 2 * (1 - lightness / top) : 0, top,
                         rgb);
    }
  else if (g_ascii_strncasecmp (function, "ok", 2) == 0)
    {
      parse_oklab (next, g_ascii_strncasecmp (function, "oklch", 5) == 0, rgb);
    }

  if (! dapple_palette_append_rgb (&one, rgb, NULL))
    return dapple_fail_as_not_hex (error, function);

  *color = one.colors[0];

  return TRUE;
}
