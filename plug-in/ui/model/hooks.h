/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* How a procedure says what OK would do.
 *
 * After every change the model asks these questions, in this order and on the
 * main thread. Each is optional.
 */

#pragma once

#include "ui/model/painter.h"

typedef struct _DappleModel DappleModel;

/* How OK takes the layers. */
typedef struct
{
  DappleReadFlags reading;

  /* Whether the size and the machine count, as for a batch and a new image. The
   * preview then shows the outcome of the whole job.
   */
  gboolean has_outcome;
  gboolean has_hard_alpha;

  gboolean converts_to_srgb; /* the image, before it reads them */
} DappleIntent;

typedef struct
{
  DappleIntent intent;

  /* Changes that @intent, and returns the layers in an array for g_free(), or
   * NULL for the selected ones.
   */
  GimpDrawable **(*choose_layers) (DappleModel  *model,
                                   DappleIntent *intent,
                                   gpointer      data);

  /* How many frames the preview steps through, if not one for each layer. */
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
   * is left out, as the first two are, when only the number of a setting has
   * changed.
   */
  gboolean (*check) (DappleModel *model, gpointer data, GError **error);

  /* What the preview shows for @source, which is frame `shown`, in place of the
   * job's result. It is NULL only with an error.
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
