/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "scene/map.h"

#include <math.h>

/* How far from a whole number an ID may have strayed. */
#define SLACK 0.01f

/* A map with more IDs than this is a picture, and the rest are not counted. */
#define MAX_COUNTED 65536

static BablModelFlag
get_flags (GeglBuffer *map)
{
  const Babl *format = gegl_buffer_get_format (map);

  return babl_format_is_palette (format) ? BABL_MODEL_FLAG_NONLINEAR :
                                           babl_get_model_flags (format);
}

/* Floats with the buffer's own channels, curve and space, so that babl has
 * nothing to convert.
 */
static const Babl *
get_raw_format (GeglBuffer *map)
{
  static const gchar *const names[2][3] = {
    { "R'G'B'A float", "RGBA float", "R~G~B~A float" },
    { "Y'A float", "YA float", "Y~A float" }
  };
  BablModelFlag flags = get_flags (map);
  gint          curve = flags & BABL_MODEL_FLAG_LINEAR     ? 1 :
                        flags & BABL_MODEL_FLAG_PERCEPTUAL ? 2 :
                                                             0;

  return babl_format_with_space (
      names[(flags & BABL_MODEL_FLAG_GRAY) != 0][curve],
      babl_format_get_space (gegl_buffer_get_format (map)));
}

void
dapple_map_read (GeglBuffer *map, gint x, gint y, gint count, gfloat *rgba)
{
  gegl_buffer_get (map, GEGL_RECTANGLE (x, y, count, 1), 1.0,
                   get_raw_format (map), rgba, GEGL_AUTO_ROWSTRIDE,
                   GEGL_ABYSS_NONE);

  if (get_flags (map) & BABL_MODEL_FLAG_GRAY)
    for (gsize i = count; i-- > 0;)
      {
        gfloat grey = rgba[2 * i];

        rgba[4 * i + 3] = rgba[2 * i + 1];
        rgba[4 * i] = rgba[4 * i + 1] = rgba[4 * i + 2] = grey;
      }
}

DappleIdCoding
dapple_map_get_id_coding (GeglBuffer *map)
{
  const Babl *type = babl_format_get_type (gegl_buffer_get_format (map), 0);

  return (DappleIdCoding) { (get_flags (map) & BABL_MODEL_FLAG_LINEAR) != 0,
                            type == babl_type ("u8")  ? G_MAXUINT8 :
                            type == babl_type ("u16") ? G_MAXUINT16 :
                            type == babl_type ("u32") ? (gfloat) G_MAXUINT32 :
                                                        1 };
}

static DappleId
get_number (const gfloat *rgba, gfloat unit)
{
  gfloat number = rintf (rgba[0] * unit);

  for (gint i = 0; i < 3; i++)
    if (! (fabsf (rgba[i] * unit - number) < SLACK))
      return DAPPLE_ID_NONE;

  return number >= 0 && number <= DAPPLE_ID_MAX ? (DappleId) number :
                                                  DAPPLE_ID_NONE;
}

/* The colour that GIMP's picker shows, whatever the precision. */
static DappleId
get_color (const gfloat *rgba, gboolean is_linear)
{
  guint32 rgb = 0;

  for (gint i = 0; i < 3; i++)
    {
      gfloat encoded = is_linear ?
                           (gfloat) dapple_srgb_encode (rgba[i]) / DAPPLE_FULL :
                           rgba[i];

      if (! (rgba[i] > -SLACK && rgba[i] < 1 + SLACK))
        return DAPPLE_ID_NONE;

      rgb = rgb << 8 | (guint32) lrintf (CLAMP (encoded, 0, 1) * 255);
    }

  return DAPPLE_ID_COLOR | rgb;
}

DappleIds
dapple_ids_from_pixel (const gfloat *rgba, DappleIdCoding coding)
{
  if (! (rgba[3] >= 0.5f))
    return (DappleIds) { DAPPLE_ID_NONE, DAPPLE_ID_NONE };

  return (DappleIds) { get_number (rgba, coding.unit),
                       get_color (rgba, coding.is_linear) };
}

/* Returns a table of DappleFoundId, each called by its number if it has one. */
static GHashTable *
count_ids (GeglBuffer *map)
{
  const GeglRectangle *bounds = gegl_buffer_get_extent (map);
  DappleIdCoding       coding = dapple_map_get_id_coding (map);
  g_autofree gfloat   *row = g_new (gfloat, 4 * (gsize) bounds->width);
  GHashTable *counts = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (gint y = bounds->y; y < bounds->y + bounds->height; y++)
    {
      dapple_map_read (map, bounds->x, y, bounds->width, row);

      for (gsize x = 0; x < (gsize) bounds->width; x++)
        {
          DappleIds ids = dapple_ids_from_pixel (row + 4 * x, coding);
          DappleId  id = ids.number != DAPPLE_ID_NONE ? ids.number : ids.color;
          DappleFoundId *found = g_hash_table_lookup (counts,
                                                      GUINT_TO_POINTER (id));

          if (found)
            found->count++;
          else if (id != DAPPLE_ID_NONE &&
                   g_hash_table_size (counts) < MAX_COUNTED)
            g_hash_table_insert (counts, GUINT_TO_POINTER (id),
                                 g_memdup2 (&(DappleFoundId) { ids, id, 1 },
                                            sizeof (DappleFoundId)));
        }
    }

  return counts;
}

static gint
compare_ids (gconstpointer a, gconstpointer b)
{
  const DappleFoundId *first = a;
  const DappleFoundId *second = b;

  return (first->id > second->id) - (first->id < second->id);
}

static gint
compare_counts (gconstpointer a, gconstpointer b)
{
  const DappleFoundId *first = a;
  const DappleFoundId *second = b;

  return first->count == second->count ? compare_ids (a, b) :
         first->count < second->count  ? 1 :
                                         -1;
}

GArray *
dapple_find_ids (GeglBuffer *map)
{
  g_autoptr (GHashTable) counts = count_ids (map);
  GArray        *list = g_array_new (FALSE, FALSE, sizeof (DappleFoundId));
  gboolean       is_painted = FALSE;
  GHashTableIter iter;
  gpointer       found;

  g_hash_table_iter_init (&iter, counts);
  while (g_hash_table_iter_next (&iter, NULL, &found))
    {
      g_array_append_vals (list, found, 1);
      is_painted |= ((DappleFoundId *) found)->ids.number == DAPPLE_ID_NONE;
    }

  g_array_sort (list, compare_counts);
  g_array_set_size (list, MIN (list->len, DAPPLE_MAX_MATERIALS));

  /* Among colours, white is a colour too. */
  for (guint i = 0; is_painted && i < list->len; i++)
    {
      DappleFoundId *entry = &g_array_index (list, DappleFoundId, i);

      if (entry->ids.color != DAPPLE_ID_NONE)
        entry->id = entry->ids.color;
    }

  g_array_sort (list, compare_ids);

  return list;
}
