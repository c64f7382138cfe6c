/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* How a procedure, or a page of its dialog, says what OK would do.
 *
 * After every change the model asks these questions, in this order and on the
 * main thread. Each is optional, and has one answer. Where a dialog has several
 * sets of hooks, all of them adjust and check; for the rest, the latest
 * set that has an answer is heard.
 */

#pragma once

#include "ui/model/painter.h"
#include "ui/model/picture.h"

typedef struct _DappleModel DappleModel;

typedef struct
{
  /* The layers, in an array for g_free(), or NULL for the selected ones. */
  GimpDrawable **(*list_drawables) (DappleModel *model, gpointer data);

  /* How they are read, or NULL for their own pixels and the selection. */
  DappleReadFunc (*get_reader) (DappleModel *model, gpointer data);
  DappleReadFunc read; /* in its place, if the answer never changes */

  /* How many frames the preview steps through, or 0 for one for each layer. */
  gint (*count_frames) (DappleModel *model, gpointer data);

  /* The picture of frame `shown` where there are no layers. It stays the
   * hook's, and must last until the next call.
   */
  DapplePicture *(*get_picture) (DappleModel *model, gpointer data);

  /* Changes the copies from which the job is then made. */
  void (*adjust) (DappleModel      *model,
                  DappleSettings   *settings,
                  DappleJobOptions *options,
                  gpointer          data);

  /* While this fails, OK is insensitive. It may ask GIMP about every layer: it
   * is left out, as the first three are, when only the number of a setting has
   * changed.
   */
  gboolean (*check) (DappleModel *model, gpointer data, GError **error);

  /* What the preview shows for @source, which is frame `shown`. With NULL and
   * no error, that is the job's result.
   */
  DapplePainter *(*make_painter) (DappleModel        *model,
                                  const DappleSource *source,
                                  gpointer            data,
                                  GError            **error);

  /* Keeps ramps that the artist has made elsewhere than in `ramps`. It is asked
   * only then, and returns whether it has.
   */
  gboolean (*take_ramps) (DappleModel *model, const gchar *text, gpointer data);
} DappleHooks;
