/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finding a custom pattern by its numbers, name or path. */

#include <glib/gi18n-lib.h>
#include <libgimp/gimp.h>

#include "core/error.h"
#include "formats/path.h"
#include "formats/pattern-file.h"
#include "image/drawable.h"
#include "lookup/lookup.h"
#include "render/buffer.h"

static DappleMatrix *
read_gimp_pattern (GimpPattern *pattern, GError **error)
{
  const Babl              *format = babl_format ("R'G'B'A u8");
  g_autoptr (GeglBuffer)   buffer = NULL;
  g_auto (DappleOwnedView) view = { 0 };
  gint                     width, height, pixel_size;

  if (! gimp_pattern_get_info (pattern, &width, &height, &pixel_size))
    {
      dapple_fail_as_gimp_did (error);
      return NULL;
    }

  if (! dapple_matrix_check_size (width, height, error))
    return NULL;

  buffer = gimp_pattern_get_buffer (pattern, 0, 0, format);
  view = dapple_view_new_from_buffer (buffer,
                                      (DappleRect) { 0, 0, width, height });

  return dapple_matrix_new_from_view (&view);
}

DappleMatrix *
dapple_lookup_pattern (const gchar *text, GError **error)
{
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);
  g_autofree gchar *path = NULL;
  GimpPattern      *pattern;

  if (dapple_matrix_is_typed (text))
    return dapple_matrix_parse (text, error);

  pattern = gimp_pattern_get_by_name (valid);
  if (pattern)
    return read_gimp_pattern (pattern, error);

  path = dapple_file_find (text);
  if (path)
    return dapple_matrix_read_file (path, error);

  /* Numbers with a slip in them get a message that points to it. */
  if (g_regex_match_simple (
          "^\\s*[-+.]?\\d[^\\s,;/\\\\]*[\\s,;]+[-+.]?\\d|^[^/\\\\]*;", valid, 0,
          0))
    return dapple_matrix_parse (valid, error);

  return dapple_fail_null (
      error, DAPPLE_ERROR_NOT_FOUND,
      _("There is no pattern or file “%s”. Give a GIMP pattern’s "
        "name, an image’s path, or rows of numbers such as “0 2; 3 "
        "1”."),
      valid);
}
