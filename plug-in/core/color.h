/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Colours, the sRGB curve and CIELAB.
 *
 * babl chooses among approximate conversions by timing them, so its results can
 * differ from one run to the next. These are the same on every machine.
 */

#pragma once

#include "core/vector.h"

/* 8-bit level v is DAPPLE_LEVEL * v in a DapplePixel. */
#define DAPPLE_LEVEL 257
#define DAPPLE_FULL  65535

/* A palette entry. An array of them has the layout of a GIMP colormap. */
typedef struct
{
  guint8 r, g, b;
} DappleColor;

/* A pixel of 8 bits. */
typedef struct
{
  DappleColor color;
  guint8      alpha;
} DappleRgba;

/* What the mappings read: encoded values with straight alpha. */
typedef struct
{
  guint16 r, g, b, a;
} DapplePixel;

static inline guint32
dapple_color_pack (DappleColor color)
{
  return (guint32) color.r << 16 | (guint32) color.g << 8 | color.b;
}

static inline gboolean
dapple_color_equal (DappleColor a, DappleColor b)
{
  return dapple_color_pack (a) == dapple_color_pack (b);
}

static inline DappleColor
dapple_color_unpack (guint32 rgb)
{
  return (DappleColor) { (guint8) (rgb >> 16), (guint8) (rgb >> 8),
                         (guint8) rgb };
}

/* A word is an RGBA8 pixel read as a little-endian number. */
#define DAPPLE_WORD_ALPHA 0xff000000u

static inline guint32
dapple_color_to_word (DappleColor color)
{
  return color.r | (guint32) color.g << 8 | (guint32) color.b << 16;
}

static inline DappleColor
dapple_color_from_word (guint32 word)
{
  return (DappleColor) { (guint8) word, (guint8) (word >> 8),
                         (guint8) (word >> 16) };
}

/* Four bytes anywhere. Loops over these make better vector code than loops over
 * bytes or channels do. */
typedef guint32 DappleWord __attribute__ ((may_alias, aligned (1)));

/* Two of those words make a pixel: red and green, then blue and alpha. */
#define DAPPLE_FIRST_HALF  (G_BYTE_ORDER == G_LITTLE_ENDIAN ? 0 : 16)
#define DAPPLE_SECOND_HALF (16 - DAPPLE_FIRST_HALF)

static inline guint32
dapple_pixels_get_channel (const DapplePixel *pixels, gint i, gint channel)
{
  return ((const DappleWord *) pixels)[2 * i + channel / 2] >>
             (channel % 2 ? DAPPLE_SECOND_HALF : DAPPLE_FIRST_HALF) &
         G_MAXUINT16;
}

static inline gboolean
dapple_color_is_grey (DappleColor color)
{
  return color.r == color.g && color.g == color.b;
}

static inline DapplePixel
dapple_color_to_pixel (DappleColor color)
{
  return (DapplePixel) { color.r * DAPPLE_LEVEL, color.g * DAPPLE_LEVEL,
                         color.b * DAPPLE_LEVEL, DAPPLE_FULL };
}

static inline guint8
dapple_round_to_byte (guint16 value)
{
  return (guint8) ((value + DAPPLE_LEVEL / 2) / DAPPLE_LEVEL);
}

/* These two are in 8-bit levels. */
static inline DappleVector
dapple_color_to_vector (DappleColor color)
{
  return (DappleVector) { color.r, color.g, color.b };
}

static inline DappleVector
dapple_pixel_to_vector (DapplePixel pixel)
{
  return (DappleVector) { pixel.r, pixel.g, pixel.b } / DAPPLE_LEVEL;
}

/* In the channel where it is largest. */
static inline gint
dapple_color_get_difference (DappleColor a, DappleColor b)
{
  return MAX (MAX (ABS (a.r - b.r), ABS (a.g - b.g)), ABS (a.b - b.b));
}

/* The weights of Rec. 601, in thousandths. */
#define DAPPLE_LUMA_RED   299
#define DAPPLE_LUMA_GREEN 587
#define DAPPLE_LUMA_BLUE  114

/* Thousandths of a pixel's unit, which makes it exact. */
static inline gint32
dapple_pixel_get_luma (DapplePixel pixel)
{
  return DAPPLE_LUMA_RED * pixel.r + DAPPLE_LUMA_GREEN * pixel.g +
         DAPPLE_LUMA_BLUE * pixel.b;
}

static inline gint32
dapple_color_get_luma (DappleColor color)
{
  return dapple_pixel_get_luma (dapple_color_to_pixel (color));
}

/* Linear light for each 8-bit level, and one more so that white has a next. */
extern const gfloat dapple_srgb_levels[257];

static inline gfloat
dapple_srgb_decode (guint16 encoded)
{
  const gfloat *level = &dapple_srgb_levels[encoded / DAPPLE_LEVEL];
  gfloat fraction = (gfloat) (encoded % DAPPLE_LEVEL) * (1.0f / DAPPLE_LEVEL);

  return level[0] + (level[1] - level[0]) * fraction;
}

/* The level at the start of each equal bucket of linear light. No bucket is as
 * wide as a level.
 */
#define DAPPLE_SRGB_BUCKETS 4096
extern const guint8 dapple_srgb_starts[DAPPLE_SRGB_BUCKETS];

/* The inverse of dapple_srgb_decode(). It clamps, and takes NaN as black. */
static inline guint16
dapple_srgb_encode (gfloat linear)
{
  const gfloat *levels = dapple_srgb_levels;
  gint          level;
  gfloat        fraction;

  if (! (linear > 0))
    return 0;
  if (linear >= 1)
    return DAPPLE_FULL;

  level = dapple_srgb_starts[(gint) (linear * DAPPLE_SRGB_BUCKETS)];
  level += levels[level + 1] <= linear;
  fraction = (linear - levels[level]) / (levels[level + 1] - levels[level]);

  return (guint16) (level * DAPPLE_LEVEL +
                    (gint) (fraction * DAPPLE_LEVEL + 0.5f));
}

static inline DappleVector
dapple_pixel_to_linear (DapplePixel pixel)
{
  return (DappleVector) { dapple_srgb_decode (pixel.r),
                          dapple_srgb_decode (pixel.g),
                          dapple_srgb_decode (pixel.b), 0 };
}

static inline DappleVector
dapple_color_to_linear (DappleColor color)
{
  return dapple_pixel_to_linear (dapple_color_to_pixel (color));
}

static inline DappleColor
dapple_linear_to_color (DappleVector linear)
{
  return (
      DappleColor) { dapple_round_to_byte (dapple_srgb_encode (linear[0])),
                     dapple_round_to_byte (dapple_srgb_encode (linear[1])),
                     dapple_round_to_byte (dapple_srgb_encode (linear[2])) };
}

/* The shares of linear red, green and blue in luminance. */
#define DAPPLE_LUMINANCE ((DappleVector) { 0.2126f, 0.7152f, 0.0722f, 0 })

/* CIELAB under D65. Unless it is NULL, @slopes gets how the result changes with
 * each of linear red, green and blue.
 */
DappleVector dapple_linear_to_lab (DappleVector linear, DappleVector slopes[3]);

static inline DappleVector
dapple_color_to_lab (DappleColor color)
{
  return dapple_linear_to_lab (dapple_color_to_linear (color), NULL);
}

/* Oklab, times 100. */
DappleVector dapple_linear_to_oklab (DappleVector linear);
