/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/pictures.h"

#include <glib/gi18n-lib.h>

#include "batch/file-types.h"
#include "batch/png-read.h"
#include "core/error.h"
#include "core/guide.h"
#include "formats/file.h"

/* Of the layers that are held at a time, if they may be parted and if not. */
#define PART_MEGAPIXELS 8
#define MAX_MEGAPIXELS  256

/* One input, as its frames come in. */
typedef struct
{
  const DappleFileReader *reader;
  const gchar            *path;
  DappleReading           reading;
  gboolean                for_machine;
  DapplePicturesFunc     *take;
  gpointer                data;

  DapplePictures *held;
  gsize           area;
  gboolean        has_guide_file, is_parted;

  /* For the thread that opens the file. */
  GError     **error;
  gboolean     done;
  GAsyncQueue *answer;
} Intake;

static GArray *
views_new (void)
{
  GArray *views = g_array_new (FALSE, TRUE, sizeof (DappleView));

  g_array_set_clear_func (views, (GDestroyNotify) dapple_view_clear);

  return views;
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
  g_free (pictures->colormap);
  g_free (pictures->indices);
}

void
dapple_pictures_unref (DapplePictures *pictures)
{
  g_atomic_rc_box_release_full (pictures, pictures_clear);
}

static gboolean
hand_on (Intake *intake, GError **error)
{
  g_autoptr (DapplePictures) pictures = g_steal_pointer (&intake->held);
  const DappleView          *guide = &intake->reading.guide;

  pictures->set.layers = (const DappleView *) (gpointer) pictures->layers->data;
  pictures->set.n_layers = (gint) pictures->layers->len;
  pictures->is_whole = ! intake->is_parted;
  pictures->warning = intake->reading.warning;
  pictures->guide = dapple_view_copy (guide, guide->rect);
  pictures->guide_is_in_place = ! intake->has_guide_file ||
                                (guide->rect.width == pictures->set.width &&
                                 guide->rect.height == pictures->set.height);
  intake->area = 0;

  if (intake->reading.indices)
    {
      pictures->set.colormap = pictures->colormap =
          g_steal_pointer (&intake->reading.colormap);
      pictures->set.indices = pictures->indices =
          g_steal_pointer (&intake->reading.indices);
      pictures->size += sizeof (DapplePalette) + pictures->size / 4;
    }

  return intake->take (pictures, intake->data, error);
}

static gboolean
hold (const DappleFrame *frame, gpointer data, GError **error)
{
  Intake    *intake = data;
  gsize      area = dapple_rect_get_area (frame->layer.rect);
  gsize      limit = intake->for_machine ? MAX_MEGAPIXELS : PART_MEGAPIXELS;
  DappleView copy;

  if (intake->held && intake->area + area > limit * 1000000)
    {
      if (intake->for_machine)
        return dapple_fail (
            error, DAPPLE_ERROR_LIMIT,
            _("The layers share their colours, and together "
              "pass the limit of %d megapixels. Split the file, "
              "or make it smaller."),
            MAX_MEGAPIXELS);

      intake->is_parted = TRUE;
      if (! hand_on (intake, error))
        return FALSE;
    }

  if (! dapple_view_try_new (&copy, frame->layer.rect, frame->layer.format,
                             error))
    return FALSE;

  if (! intake->held)
    {
      intake->held = g_atomic_rc_box_new0 (DapplePictures);
      *intake->held = (DapplePictures) {
        .set = { .width = frame->width, .height = frame->height },
        .resolution = frame->resolution,
        .delays = g_array_new (FALSE, FALSE, sizeof (gint)),
        .layers = views_new (),
      };
    }

  dapple_view_paste (&copy, &frame->layer);
  g_array_append_val (intake->held->layers, copy);
  g_array_append_val (intake->held->delays, frame->delay);
  intake->held->size += area * dapple_format_get_size (copy.format);
  intake->area += area;

  return TRUE;
}

static gboolean
open_for_worker (gpointer data)
{
  Intake                 *intake = data;
  g_autoptr (GAsyncQueue) answer = g_async_queue_ref (intake->answer);

  intake->done = intake->reader->open (intake->path, &intake->reading,
                                       intake->error);
  g_async_queue_push (answer, intake);

  return G_SOURCE_REMOVE;
}

static gboolean
read_file (Intake *intake, GError **error)
{
  static gint             n_requests;
  GMainContext           *context = intake->reader->context;
  g_autoptr (GAsyncQueue) answer = NULL;
  g_autoptr (GSource)     request = NULL;
  DappleFileHead          head;

  if (! dapple_file_read_head (intake->path, &head, error))
    return FALSE;
  if (dapple_png_has_signature (head.data, head.size))
    return dapple_png_read (intake->path, &intake->reading, error);
  if (! context || g_main_context_is_owner (context))
    return intake->reader->open (intake->path, &intake->reading, error);

  intake->error = error;
  intake->answer = answer = g_async_queue_new ();
  request = g_idle_source_new ();

  /* Each has its own priority, so that Stop is heard between any two. */
  g_source_set_priority (request, G_PRIORITY_DEFAULT_IDLE +
                                      g_atomic_int_add (&n_requests, 1));
  g_source_set_callback (request, open_for_worker, intake, NULL);
  g_source_attach (request, context);
  g_async_queue_pop (answer);

  return intake->done;
}

static gboolean
read_guide (const DappleFileReader *reader,
            const gchar            *path,
            DappleOwnedView        *guide,
            GError                **error)
{
  DappleFileReader           still = { DAPPLE_LAYERS_FLATTEN, reader->open,
                                       reader->context };
  g_autoptr (DapplePictures) painted = dapple_pictures_read_first (
      &still, &(DappleInput) { .path = (gchar *) path }, error);

  if (! painted)
    return dapple_fail_in_file (error, path);

  *guide = dapple_view_copy (painted->set.layers, painted->set.layers->rect);

  return TRUE;
}

gboolean
dapple_pictures_read (const DappleFileReader *reader,
                      const DappleInput      *input,
                      gboolean                for_machine,
                      DapplePicturesFunc     *take,
                      gpointer                data,
                      GError                **error)
{
  Intake   intake = { .reader = reader,
                      .path = input->path,
                      .for_machine = for_machine,
                      .take = take,
                      .data = data,
                      .has_guide_file = input->guide != NULL };
  gboolean done;

  intake.reading = (DappleReading) { .layers = reader->layers,
                                     .take = hold,
                                     .data = &intake,
                                     .colormap = for_machine ?
                                                     g_new (DapplePalette, 1) :
                                                     NULL };
  done = (! input->guide ||
          read_guide (reader, input->guide, &intake.reading.guide, error)) &&
         read_file (&intake, error) && hand_on (&intake, error);

  g_clear_pointer (&intake.held, dapple_pictures_unref);
  dapple_view_clear (&intake.reading.guide);
  g_free (intake.reading.colormap);
  g_free (intake.reading.indices);

  return done;
}

static gboolean
keep_and_stop (DapplePictures *pictures,
               gpointer        first,
               GError **error  G_GNUC_UNUSED)
{
  *(DapplePictures **) first = dapple_pictures_ref (pictures);

  return FALSE;
}

DapplePictures *
dapple_pictures_read_first (const DappleFileReader *reader,
                            const DappleInput      *input,
                            GError                **error)
{
  DapplePictures *first = NULL;

  dapple_pictures_read (reader, input, FALSE, keep_and_stop, &first, error);

  return first;
}

GArray *
dapple_pictures_make_guides (const DapplePictures *pictures,
                             const DappleSettings *settings,
                             GError              **error)
{
  g_autoptr (GArray) guides = g_array_set_size (views_new (),
                                                pictures->set.n_layers);

  for (guint i = 0; i < guides->len && pictures->guide.data; i++)
    if (! dapple_guide_init (&g_array_index (guides, DappleView, i),
                             &pictures->guide, pictures->guide_is_in_place,
                             pictures->set.layers[i].rect, settings, error))
      return NULL;

  return g_steal_pointer (&guides);
}

void
dapple_pictures_show (const DapplePictures *pictures,
                      const DappleJob      *job,
                      DappleSurvey         *survey)
{
  DappleLayerSet     picture = pictures->set;
  g_autoptr (GArray) guides = dapple_pictures_make_guides (
      pictures, dapple_job_get_settings (job), NULL);

  if (! guides)
    return;

  picture.guides = (const DappleView *) (gpointer) guides->data;
  dapple_job_show (job, &picture, survey);
}
