/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/bytes.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

gboolean
dapple_fail_at_offset (GError **error, gsize offset)
{
  /* Translators: a place in a file, in bytes. The cause follows. */
  g_prefix_error (error, _("At offset %u: "), (guint) offset);

  return FALSE;
}

const guint8 *
dapple_bytes_take (DappleBytes *bytes, guint64 count, GError **error)
{
  const guint8 *start = bytes->file + bytes->offset;

  if (count > bytes->end - bytes->offset)
    {
      g_set_error (error, DAPPLE_ERROR, DAPPLE_ERROR_INVALID,
                   _("The file is cut short or damaged. Save or download it "
                     "again."));
      dapple_fail_at_offset (error, bytes->offset);
      return NULL;
    }

  bytes->offset += count;

  return start;
}

gboolean
dapple_bytes_split (DappleBytes *bytes,
                    guint64      count,
                    DappleBytes *part,
                    GError     **error)
{
  *part = (DappleBytes) { bytes->file, bytes->offset, bytes->offset + count };

  return dapple_bytes_take (bytes, count, error) != NULL;
}

gboolean
dapple_bytes_take_colors (DappleBytes   *bytes,
                          guint32        count,
                          const gchar   *layout,
                          DapplePalette *palette,
                          GError       **error)
{
  for (; count > 0; count--)
    {
      const guint8 *entry = dapple_bytes_take (bytes, strlen (layout), error);

      if (! entry || ! dapple_palette_append (
                         palette,
                         (DappleColor) { entry[strcspn (layout, "r")],
                                         entry[strcspn (layout, "g")],
                                         entry[strcspn (layout, "b")] },
                         error))
        return FALSE;
    }

  return TRUE;
}
