/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/palette/folder.h"

#include "batch/file-types.h"
#include "batch/pictures.h"
#include "core/error.h"
#include "formats/file.h"
#include "procedures/batch/open.h"

#define N_COLORS    (1 << 24)
#define SAMPLE_SIDE 512

/* The @counts have an entry for every colour. */
static gboolean
count_colors (DapplePictures *pictures,
              gpointer        data,
              GError **error  G_GNUC_UNUSED)
{
  guint32 *counts = data;

  for (gint i = 0; i < pictures->set.n_layers; i++)
    {
      const DappleView  *layer = &pictures->set.layers[i];
      DappleRect         rect = layer->rect;
      g_autofree guint8 *row = g_malloc_n (rect.width, 4);

      for (gint y = rect.y; y < rect.y + rect.height; y++)
        {
          dapple_view_read_rgba8 (layer, rect.x, y, rect.width, row);
          for (gsize x = 0; x < (gsize) rect.width; x++)
            {
              guint32 *count =
                  &counts[dapple_color_pack (*(DappleColor *) (row + 4 * x))];

              *count += row[4 * x + 3] > 0 && *count < G_MAXUINT32;
            }
        }
    }

  return TRUE;
}

/* Every frame of an animation counts, but no hidden layer of a drawing. */
static DappleLayers
choose_layers (const gchar *path)
{
  const DappleFileType *type = dapple_file_type_from_name (path);
  g_autofree gchar     *extension = dapple_name_get_extension (path);

  return type && (type->stack == DAPPLE_STACK_PAGES ||
                  g_str_has_suffix (extension, "png")) ?
             DAPPLE_LAYERS_EACH :
             DAPPLE_LAYERS_FLATTEN;
}

/* If the colours are few enough for a palette, even the rarest gets a pixel. */
static GeglBuffer *
make_sample (const guint32 *counts)
{
  g_autoptr (GArray) words = g_array_new (FALSE, TRUE, sizeof (guint32));
  guint64            n_pixels = 0, n_seen = 0, n_taken = 0;
  gint               n_colors = 0, height;
  gdouble            share;
  GeglBuffer        *sample;

  for (gsize i = 0; i < N_COLORS; i++)
    {
      n_pixels += counts[i];
      n_colors += counts[i] > 0;
    }

  share = MIN (1, (gdouble) (SAMPLE_SIDE * SAMPLE_SIDE - DAPPLE_MAX_COLORS) /
                      (gdouble) MAX (n_pixels, 1));

  for (guint32 i = 0; i < N_COLORS; i++)
    if (counts[i] > 0)
      {
        guint32 word = GUINT32_TO_BE (i << 8 | 255);
        guint64 due = (guint64) ((gdouble) (n_seen += counts[i]) * share);

        for (due = MAX (due, n_taken + (n_colors <= DAPPLE_MAX_COLORS));
             n_taken < due; n_taken++)
          g_array_append_val (words, word);
      }

  height = (gint) words->len / SAMPLE_SIDE + 1;
  sample = gegl_buffer_new (GEGL_RECTANGLE (0, 0, SAMPLE_SIDE, height),
                            babl_format ("R'G'B'A u8"));
  gegl_buffer_set (sample, NULL, 0, NULL,
                   g_array_set_size (words, SAMPLE_SIDE * height)->data,
                   GEGL_AUTO_ROWSTRIDE);

  return sample;
}

GeglBuffer *
dapple_folder_sample_colors (const gchar *input,
                             gboolean     recursive,
                             gchar      **warnings,
                             GError     **error)
{
  g_autoptr (GArray)  inputs = dapple_inputs_find (input, recursive, "", NULL,
                                                   NULL, NULL, error);
  g_autoptr (GString) failures = g_string_new (NULL);
  g_autofree guint32 *counts = g_new0 (guint32, N_COLORS);
  guint               n_read = 0;

  /* GIMP's reason for not opening a file goes into the warning instead. */
  gimp_plug_in_set_pdb_error_handler (gimp_get_plug_in (),
                                      GIMP_PDB_ERROR_HANDLER_PLUGIN);

  for (guint i = 0; inputs && i < inputs->len; i++)
    {
      const DappleInput *file = &g_array_index (inputs, DappleInput, i);
      DappleFileReader   reader = { choose_layers (file->path),
                                    dapple_open_with_gimp, NULL };
      g_autoptr (GError) cause = NULL;

      if (dapple_pictures_read (&reader, &(DappleInput) { .path = file->path },
                                TRUE, count_colors, counts, &cause))
        {
          n_read++;
          continue;
        }

      dapple_fail_in_file (&cause, file->path);
      g_string_append_printf (failures, "%s\n", cause->message);
    }

  if (inputs && n_read == 0)
    g_set_error_literal (error, DAPPLE_ERROR, DAPPLE_ERROR_INVALID,
                         g_strchomp (failures->str));
  if (n_read == 0)
    return NULL;

  *warnings = g_strdup (failures->str);

  return make_sample (counts);
}
