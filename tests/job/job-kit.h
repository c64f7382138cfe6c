/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Jobs from a line of text, for the tests in C. */

#pragma once

#include "core/job.h"

#include "figures.h"

typedef struct
{
  DappleSettings   settings;
  DappleResources  resources;
  DappleJobOptions options;
} Request;

void request_init (Request *request, const gchar *palette);
void request_clear (Request *request);

/* @words are such as "width=32;source-palette=000000 ffffff". */
void request_set (Request *request, const gchar *words);

/* The struct that a row of any of the three tables is in. */
gpointer
request_find (Request *request, const gchar *name, const DappleArgument **row);

DappleJob *request_make_job (Request *request, GError **error);

/* With "hard" among the @words, the result holds no soft alpha. */
DappleJob *job_new (const gchar *palette, const gchar *words);

DappleOutcome *
job_run (DappleJob *job, const Picture *picture, const Picture *guide);
Picture
job_dither (const gchar *palette, const gchar *words, const Picture *picture);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)
