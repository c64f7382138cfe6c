/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A buffer with the operation on it, for the tests in C. */

#pragma once

#include "operation/operation.h"

typedef struct
{
  GeglBuffer *pixels;
  GeglNode   *root;
  GeglNode   *dither;
  GeglNode   *cache; /* after the operation, as in GIMP */
} Graph;

/* Starts GLib's tests and GEGL, with this build's operation. */
void start (gint *argc, gchar ***argv);

/* With seeded noise in @bounds. */
Graph graph_new (GeglRectangle bounds, const gchar *format);
void  graph_clear (Graph *graph);

void          paint_noise (GeglBuffer *pixels, GeglRectangle area);
GeglRectangle pick_area (const GeglRectangle *bounds);

/* Gives a property a value, by name for an enum. */
void set_choice (GeglNode *node, const gchar *property, const gchar *choice);

/* RGBA8 pixels. */
GBytes *read_node (GeglNode *node, GeglRectangle area);
GBytes *read_buffer (GeglBuffer *buffer, GeglRectangle area);

/* What the renderer makes of the whole buffer at once. */
GeglBuffer *render_afresh (Graph *graph);

/* Fail unless @area shows the pixels of @result, or of render_afresh(). */
void assert_shows (Graph *graph, GeglBuffer *result, GeglRectangle area);
void assert_shows_fresh_result (Graph *graph, GeglRectangle area);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Graph, graph_clear)
