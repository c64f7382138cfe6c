/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Reading any kind of picture file, on any thread. */

#pragma once

#include "batch/pictures.h"

typedef struct
{
  DappleLayers layers;

  /* It reads what is no PNG, on the thread that serves the @requests. With
   * none, that is the caller's.
   */
  DappleOpenFunc *open;
  GAsyncQueue    *requests;
} DappleFileReader;

/* Hands on all of the file, in parts if it is long. The path of its @guide may
 * be NULL.
 */
gboolean dapple_pictures_read (const DappleFileReader *reader,
                               const gchar            *path,
                               const gchar            *guide,
                               gboolean                for_machine,
                               DapplePicturesFunc     *take,
                               gpointer                data,
                               GError                **error);

/* Only the first part. */
DapplePictures *dapple_pictures_read_first (const DappleFileReader *reader,
                                            const gchar            *path,
                                            const gchar            *guide,
                                            GError                **error);

/* Opens at most one file for another thread. It waits so many microseconds for
 * that, or until the queue is pushed on to itself.
 */
void dapple_requests_serve (GAsyncQueue *requests, guint64 timeout);

/* Fails for anything but an ordinary file that can be read. */
gboolean
dapple_file_sniff (const gchar *path, gboolean *is_png, GError **error);
