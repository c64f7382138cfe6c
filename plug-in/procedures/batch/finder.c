/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/batch/finder.h"

#include "batch/file-reader.h"
#include "ui/model/worker.h"

/* The search waits for a pause in the typing. */
#define REST_MS 300

/* How often a file is opened for the thread, which may not call GIMP. */
#define SERVE_MS 10

struct _DappleFinder
{
  GimpProcedureConfig *config;
  GtkWidget           *dialog;
  DappleFoundFunc      found;
  gpointer             data;

  DappleWorker worker;
  GAsyncQueue *requests;
  guint        rest, server;
};

static void
serve (gpointer data)
{
  DappleFinder *finder = data;
  GtkWidget    *grab = gtk_grab_get_current ();
  gint64        start = g_get_monotonic_time ();
  guint         rest;

  if (! GTK_IS_DIALOG (grab) || grab == finder->dialog)
    dapple_requests_serve (finder->requests, 0);

  /* GIMP is slow to open a file, and the dialog needs as long for its user. */
  rest = MAX (SERVE_MS, (guint) ((g_get_monotonic_time () - start) / 1000));
  finder->server = finder->worker.running ?
                       g_timeout_add_once (rest, serve, finder) :
                       0;
}

static void
take_search (gpointer owner, gpointer data)
{
  DappleFinder *finder = owner;
  DappleFolder *folder = data;

  /* It was cancelled for the next. */
  if (finder->worker.running)
    {
      dapple_folder_free (folder);
      return;
    }

  /* The dialog has this one at once, so it is another that is measured. */
  if (folder->inputs && ! folder->requests && ! finder->rest)
    {
      dapple_worker_request (
          &finder->worker,
          dapple_folder_new (finder->config, finder->requests));
      if (! finder->server)
        serve (finder);
    }

  finder->found (finder->data, folder);
}

static void
start_search (gpointer data)
{
  DappleFinder *finder = data;

  finder->rest = 0;
  dapple_worker_request (&finder->worker,
                         dapple_folder_new (finder->config, NULL));
}

static void
follow (DappleFinder *finder, const GParamSpec *changed)
{
  static const gchar *const names[] = { "input",  "output-folder", "recursive",
                                        "layers", "format",        NULL };

  if (! g_strv_contains (names, changed->name))
    return;

  g_clear_handle_id (&finder->rest, g_source_remove);
  finder->rest = g_timeout_add_once (REST_MS, start_search, finder);
}

DappleFinder *
dapple_finder_new (GimpProcedureConfig *config,
                   GtkWidget           *dialog,
                   DappleFoundFunc      found,
                   gpointer             data)
{
  DappleFinder *finder = g_new (DappleFinder, 1);

  *finder = (DappleFinder) { config,
                             dialog,
                             found,
                             data,
                             .worker = { dapple_folder_search, take_search,
                                         (GDestroyNotify) dapple_folder_free,
                                         .owner = finder },
                             .requests = g_async_queue_new () };
  g_signal_connect_swapped (config, "notify", G_CALLBACK (follow), finder);
  start_search (finder);

  return finder;
}

void
dapple_finder_free (DappleFinder *finder)
{
  g_signal_handlers_disconnect_by_data (finder->config, finder);
  g_clear_handle_id (&finder->rest, g_source_remove);
  g_clear_handle_id (&finder->server, g_source_remove);

  /* The thread may be waiting for a file. */
  dapple_worker_request (&finder->worker, NULL);
  while (finder->worker.running &&
         ! dapple_worker_wait (&finder->worker, g_get_monotonic_time () + 1000))
    dapple_requests_serve (finder->requests, 0);

  dapple_worker_stop (&finder->worker);
  g_async_queue_unref (finder->requests);
  g_free (finder);
}
