/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "scene/find-ids.h"

#include "scene/map.h"

/* A map with more IDs than this is a picture, and the rest are not counted. */
#define MAX_COUNTED 65536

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
