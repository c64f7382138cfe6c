/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Files that are often picked by mistake. Any bytes could be colours, so these
 * are refused by name before a reader guesses.
 */

#include "formats/format.h"

#define IN_GIMP                                                                \
  N_("It is a file of the kind “%s”, which Dapple does not read. Import it "  \
      "in GIMP’s Palettes dialog, and give that palette’s name.")
#define PICTURE                                                                \
  N_("It is a file of the kind “%s”, which Dapple does not read as a "        \
      "palette. Open it, and export it as a PNG image.")
#define PACKED                                                                 \
  N_("It is an archive of the kind “%s”. Unpack it, and choose a palette "    \
      "file from it.")
#define OTHER                                                                  \
  N_("It is a file of the kind “%s”, which Dapple does not read. Export its " \
      "colours as a GIMP palette, as hex colours or as a PNG image.")

typedef struct
{
  const gchar *signature;
  gsize        length;
  const gchar *name;
  const gchar *message;
} Foreign;

#define SIGNATURE(bytes) bytes, sizeof (bytes) - 1

static const Foreign kinds[] = {
  { SIGNATURE ("8BCB"), "Adobe Color Book, .acb", IN_GIMP },
  { SIGNATURE ("8BPS"), "Photoshop, .psd", PICTURE },
  { SIGNATURE ("gimp xcf"), "GIMP, .xcf", PICTURE },
  { SIGNATURE ("%PDF"), "PDF", PICTURE },
  { SIGNATURE ("FORM"), "IFF", PICTURE },
  { SIGNATURE ("qoif"), "QOI", PICTURE },
  { SIGNATURE ("\x1f\x8b\x08"), "gzip", PACKED },
  { SIGNATURE ("7z\xbc\xaf"), "7-Zip", PACKED },
  { SIGNATURE ("Rar!"), "RAR", PACKED },
  { SIGNATURE ("\xfd"
               "7zXZ"),
    "xz", PACKED },
  { SIGNATURE ("<?xml"), "XML, .acb, .soc", OTHER },
  { SIGNATURE ("\xef\xbb\xbf<?xml"), "XML, .acb, .soc", OTHER },
  { SIGNATURE ("%YAML"), "YAML", OTHER },
  { SIGNATURE ("\0\xffKA"), "Affinity, .afpalette", OTHER },
  { SIGNATURE ("JCW\1"), "Xara, .jcw", OTHER },
  { SIGNATURE ("GIMP Gradient"), "GIMP, .ggr", OTHER },
  { SIGNATURE ("8BGR"), "Photoshop, .grd", OTHER },
  { SIGNATURE ("bplist0"), "Apple, .clr", OTHER },
  { SIGNATURE ("\4\x0bstreamtyped"), "Apple, .clr", OTHER },
  { SIGNATURE ("RLCN"), "Nintendo DS, .nclr", OTHER },
  { SIGNATURE ("RIFF"), "RIFF", OTHER },
};

gboolean
dapple_check_not_foreign (const guint8 *data, gsize size, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (size >= kinds[i].length &&
        memcmp (data, kinds[i].signature, kinds[i].length) == 0)
      return dapple_fail (error, DAPPLE_ERROR_INVALID, _(kinds[i].message),
                          kinds[i].name);

  return TRUE;
}
