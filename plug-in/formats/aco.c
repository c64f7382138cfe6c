/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Photoshop's .aco: a version, a count and the swatches. Version 2 adds names.
 * It usually follows a version 1 list of the same colours, and is then not
 * read.
 */

#include "formats/color-models.h"
#include "formats/format.h"

#define HEADER_SIZE 4
#define SWATCH_SIZE 10

enum
{
  MODEL_RGB = 0,
  MODEL_HSB = 1,
  MODEL_LAB = 7,
  MODEL_GREY = 8,
  LAST_MODEL = 10,
};

gboolean
dapple_may_be_aco (const guint8 *data, gsize size)
{
  guint version = size >= HEADER_SIZE ? dapple_get_be16 (data) : 0;
  gsize end;

  if (version != 1 && version != 2)
    return FALSE;

  end = HEADER_SIZE + (gsize) SWATCH_SIZE * dapple_get_be16 (data + 2);
  if (version == 1 &&
      (size == end || (dapple_has_magic (data, size, end, "\0\2") &&
                       size >= end + HEADER_SIZE &&
                       memcmp (data + end + 2, data + 2, 2) == 0)))
    return TRUE;

  /* Raw triples can start in the same way, with a colour that is nearly black.
   */
  if (version == 1 && (size == 192 || size == 768 || size == 772))
    return FALSE;

  return end > HEADER_SIZE && size >= HEADER_SIZE + 2 &&
         dapple_get_be16 (data + HEADER_SIZE) <= LAST_MODEL;
}

static gboolean
read_swatch (const guint8 *swatch, DapplePalette *palette, GError **error)
{
  gdouble first = dapple_get_be16 (swatch + 2);
  guint   second = dapple_get_be16 (swatch + 4);
  guint   third = dapple_get_be16 (swatch + 6);
  gdouble values[] = { first / 65535, second / 65535.0, third / 65535.0 };

  switch (dapple_get_be16 (swatch))
    {
    case MODEL_RGB:
      break;
    case MODEL_HSB:
      dapple_hsb_to_rgb (values[0], values[1], values[2], values);
      break;
    case MODEL_LAB:
      return dapple_palette_append_lab (palette, first / 100,
                                        (gint16) second / 100.0,
                                        (gint16) third / 100.0, error);
    case MODEL_GREY:
      /* It is stored as a share of black. */
      values[0] = values[1] = values[2] = 1 - first / 10000;
      break;
    default:
      return dapple_fail_as_ink (error);
    }

  return dapple_palette_append_rgb (palette, values, error);
}

static gboolean
skip_name (DappleBytes *bytes, GError **error)
{
  const guint8 *length = dapple_bytes_take (bytes, 4, error);

  return length && dapple_bytes_take (
                       bytes, 2 * (guint64) dapple_get_be32 (length), error);
}

gboolean
dapple_read_aco (const guint8  *data,
                 gsize          size,
                 DapplePalette *palette,
                 GError       **error)
{
  DappleBytes bytes = { data, HEADER_SIZE, size };
  gboolean    has_names = dapple_get_be16 (data) == 2;

  for (guint i = 0; i < dapple_get_be16 (data + 2); i++)
    {
      const guint8 *swatch = dapple_bytes_take (&bytes, SWATCH_SIZE, error);

      if (! swatch || (has_names && ! skip_name (&bytes, error)))
        return FALSE;

      if (! read_swatch (swatch, palette, error))
        return dapple_fail_at_offset (error, swatch - data);
    }

  return TRUE;
}
