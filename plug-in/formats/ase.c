/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Adobe Swatch Exchange: blocks that each hold a colour, or open or close a
 * group. Groups are flattened.
 */

#include "formats/color-models.h"
#include "formats/format.h"

#define COLOR_BLOCK 0x0001

static gboolean
is_model (const guint8 *model, const gchar *name)
{
  return g_ascii_strncasecmp ((const gchar *) model, name, 4) == 0;
}

static gboolean
append_color (const guint8  *model,
              const gdouble  values[3],
              DapplePalette *palette,
              GError       **error)
{
  if (is_model (model, "RGB ") || is_model (model, "Gray"))
    return dapple_palette_append_rgb (palette, values, error);
  if (is_model (model, "LAB "))
    return dapple_palette_append_lab (palette, values[0] * 100.0, values[1],
                                      values[2], error);

  return dapple_fail_as_ink (error);
}

static gboolean
read_color (DappleBytes *block, DapplePalette *palette, GError **error)
{
  const guint8 *name_length = dapple_bytes_take (block, 2, error);
  const guint8 *model = NULL;
  gdouble       values[3];
  gfloat        number;

  if (name_length &&
      dapple_bytes_take (block, 2 * (guint64) dapple_get_be16 (name_length),
                         error))
    model = dapple_bytes_take (block, 4, error);
  if (! model)
    return FALSE;

  for (gint i = 0; i < 3; i++)
    {
      const guint8 *value = i > 0 && is_model (model, "Gray") ?
                                model + 4 :
                                dapple_bytes_take (block, 4, error);

      if (! value)
        return FALSE;

      memcpy (&number, &(guint32) { dapple_get_be32 (value) }, 4);
      values[i] = number;
    }

  return append_color (model, values, palette, error) ||
         dapple_fail_at_offset (error, model - block->file);
}

gboolean
dapple_read_ase (const guint8  *data,
                 gsize          size,
                 DapplePalette *palette,
                 GError       **error)
{
  DappleBytes   bytes = { data, 0, size };
  const guint8 *header = dapple_bytes_take (&bytes, 12, error);

  /* Some writers leave groups out of the count, so blocks may follow it. */
  for (guint32 i = 0;
       header && (i < dapple_get_be32 (header + 8) || size - bytes.offset >= 6);
       i++)
    {
      const guint8 *head = dapple_bytes_take (&bytes, 6, error);
      DappleBytes   block;

      if (! head || ! dapple_bytes_split (&bytes, dapple_get_be32 (head + 2),
                                          &block, error))
        return FALSE;

      if (dapple_get_be16 (head) == COLOR_BLOCK &&
          ! read_color (&block, palette, error))
        return FALSE;
    }

  return header != NULL;
}
