/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/pictures.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/guide.h"

/* Of the layers that are held at a time, if they may be parted and if not. */
#define PART_MEGAPIXELS 8
#define MAX_MEGAPIXELS  256

DapplePictures *
dapple_pictures_new_empty (void)
{
  DapplePictures *pictures = g_atomic_rc_box_new0 (DapplePictures);

  pictures->delays = g_array_new (FALSE, FALSE, sizeof (gint));
  pictures->layers = g_array_new (FALSE, FALSE, sizeof (DappleView));
  g_array_set_clear_func (pictures->layers, (GDestroyNotify) dapple_view_clear);

  return pictures;
}

DapplePictures *
dapple_pictures_ref (DapplePictures *pictures)
{
  return g_atomic_rc_box_acquire (pictures);
}

static void
pictures_clear (gpointer data)
{
  DapplePictures *pictures = data;

  g_array_unref (pictures->layers);
  g_array_unref (pictures->delays);
  dapple_view_clear (&pictures->guide);
  g_free ((gpointer) pictures->set.colormap);
  g_free ((gpointer) pictures->set.indices);
}

void
dapple_pictures_unref (DapplePictures *pictures)
{
  g_atomic_rc_box_release_full (pictures, pictures_clear);
}

static gboolean
start_next_part (DappleReading *reading, GError **error)
{
  g_autoptr (DapplePictures) full = reading->pictures;
  DapplePictures *next = reading->pictures = dapple_pictures_new_empty ();

  next->set = (DappleLayerSet) { .width = full->set.width,
                                 .height = full->set.height };
  next->resolution = full->resolution;
  next->guide = dapple_view_copy (&full->guide, full->guide.rect);
  next->has_guide_file = full->has_guide_file;
  next->is_part = full->is_part = TRUE;

  return reading->take (full, reading->data, error);
}

gboolean
dapple_reading_add (DappleReading   *reading,
                    DappleOwnedView *layer,
                    gint             delay,
                    GError         **error)
{
  DapplePictures *pictures = reading->pictures;
  gsize           area = dapple_rect_get_area (layer->rect);
  gsize limit = reading->for_machine ? MAX_MEGAPIXELS : PART_MEGAPIXELS;

  if (pictures->area > 0 && pictures->area + area > limit * 1000000)
    {
      if (reading->for_machine)
        return dapple_fail (
            error, DAPPLE_ERROR_LIMIT,
            _("The layers share their colours, and together "
              "pass the limit of %d megapixels. Split the file, "
              "or make it smaller."),
            MAX_MEGAPIXELS);

      if (! start_next_part (reading, error))
        return FALSE;
      pictures = reading->pictures;
    }

  g_array_append_vals (pictures->layers, layer, 1);
  g_array_append_val (pictures->delays, delay);
  pictures->set.layers = (const DappleView *) (gpointer) pictures->layers->data;
  pictures->set.n_layers++;
  pictures->size += area * dapple_format_get_size (layer->format);
  pictures->area += area;
  layer->data = NULL;

  return TRUE;
}

void
dapple_reading_warn_of_one_frame (DappleReading *reading)
{
  reading->pictures->warning = _(
      "Only one frame or page of these was taken. Set “layers” to “each” "
      "for all of them:");
}

gint
dapple_reading_count_frames (DappleReading *reading, gint count)
{
  if (reading->layers != DAPPLE_LAYERS_FLATTEN || count <= 1)
    return count;

  dapple_reading_warn_of_one_frame (reading);

  return 1;
}

gboolean
dapple_guided_set_init (DappleGuidedSet      *set,
                        const DapplePictures *pictures,
                        const DappleSettings *settings,
                        GError              **error)
{
  const DappleView *painted = &pictures->guide;
  DappleView       *guides = g_new0 (DappleView, pictures->set.n_layers);
  gboolean          is_in_place = ! pictures->has_guide_file ||
                         (painted->rect.width == pictures->set.width &&
                          painted->rect.height == pictures->set.height);

  *set = pictures->set;
  set->guides = guides;

  for (gint i = 0; i < set->n_layers && painted->data; i++)
    if (! dapple_guide_init (&guides[i], painted, is_in_place,
                             set->layers[i].rect, settings, error))
      return FALSE;

  return TRUE;
}

void
dapple_guided_set_clear (DappleGuidedSet *set)
{
  for (gint i = 0; i < set->n_layers; i++)
    g_free (set->guides[i].data);

  g_free ((gpointer) set->guides);
}

void
dapple_pictures_show (const DapplePictures *pictures,
                      const DappleJob      *job,
                      DappleSurvey         *survey)
{
  g_auto (DappleGuidedSet) set = { 0 };

  if (dapple_guided_set_init (&set, pictures, dapple_job_get_settings (job),
                              NULL))
    dapple_job_show (job, &set, survey);
}
