/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/file-reader.h"

#include <errno.h>

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "batch/png-read.h"
#include "core/error.h"
#include "formats/file.h"

typedef struct
{
  DappleOpenFunc *open;
  const gchar    *path;
  DappleReading  *reading;
  GError        **error;
  gboolean        done;
  GAsyncQueue    *answer;
} Request;

/* What takes a part of a file may read another, and must not wait for itself.
 */
static GPrivate served;

gboolean
dapple_file_sniff (const gchar *path, gboolean *is_png, GError **error)
{
  FILE  *file;
  guint8 head[8];

  /* Opening a pipe would wait for ever. */
  if (! g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return dapple_fail (error, DAPPLE_ERROR_NOT_FOUND,
                        _("This is a broken link or not an ordinary file."));

  file = g_fopen (path, "rb");
  if (! file)
    return dapple_fail (error, DAPPLE_ERROR_NOT_FOUND, "%s.",
                        g_strerror (errno));

  *is_png = dapple_png_has_signature (head, fread (head, 1, sizeof head, file));
  fclose (file);

  return TRUE;
}

void
dapple_requests_serve (GAsyncQueue *requests, guint64 timeout)
{
  Request *request = g_async_queue_timeout_pop (requests, timeout);
  g_autoptr (GAsyncQueue) answer = NULL;

  if (! request || (gpointer) request == requests)
    return;

  answer = g_async_queue_ref (request->answer);
  g_private_set (&served, request);
  request->done = request->open (request->path, request->reading,
                                 request->error);
  g_private_set (&served, NULL);
  g_async_queue_push (answer, request);
}

static gboolean
read_file (const DappleFileReader *reader,
           const gchar            *path,
           DappleReading          *reading,
           GError                **error)
{
  g_autoptr (GAsyncQueue) answer = g_async_queue_new ();
  Request  request = { reader->open, path, reading, error, FALSE, answer };
  gboolean is_png;

  if (! dapple_file_sniff (path, &is_png, error))
    return FALSE;
  if (is_png)
    return dapple_png_read (path, reading, error);
  if (! reader->requests || g_private_get (&served))
    return reader->open (path, reading, error);

  g_async_queue_push (reader->requests, &request);
  g_async_queue_pop (answer);

  return request.done;
}

static gboolean
read_guide (const DappleFileReader *reader,
            const gchar            *path,
            DapplePictures         *pictures,
            GError                **error)
{
  DappleFileReader           still = { DAPPLE_LAYERS_FLATTEN, reader->open,
                                       reader->requests };
  g_autoptr (DapplePictures) painted = dapple_pictures_read_first (&still, path,
                                                                   NULL, error);

  if (! painted)
    return dapple_fail_in_file (error, path);

  pictures->guide = dapple_view_copy (painted->set.layers,
                                      painted->set.layers->rect);
  pictures->has_guide_file = TRUE;

  return TRUE;
}

gboolean
dapple_pictures_read (const DappleFileReader *reader,
                      const gchar            *path,
                      const gchar            *guide,
                      gboolean                for_machine,
                      DapplePicturesFunc     *take,
                      gpointer                data,
                      GError                **error)
{
  DappleReading reading = { reader->layers, for_machine, take, data,
                            dapple_pictures_new_empty () };
  gboolean      done = (! guide ||
                   read_guide (reader, guide, reading.pictures, error)) &&
                  read_file (reader, path, &reading, error) &&
                  take (reading.pictures, data, error);

  dapple_pictures_unref (reading.pictures);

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
                            const gchar            *path,
                            const gchar            *guide,
                            GError                **error)
{
  DapplePictures *first = NULL;

  dapple_pictures_read (reader, path, guide, FALSE, keep_and_stop, &first,
                        error);

  return first;
}
