/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The settings table as properties of the operation. */

#pragma once

#include <glib-object.h>

#include "core/plan.h"

/* The properties' values. */
typedef struct
{
  DappleSettings settings;
  gint   palette; /* 0 for the colours, or 1 + a bundled palette's place */
  gchar *colors;
  gchar *guide;
  gint   origin_x;
  gint   origin_y;

  gboolean is_auto_legacy;

  const DappleFinders *finders;
  DappleResources      resources;
} DappleProperties;

void dapple_properties_install (GObjectClass *object_class);

void dapple_properties_init (DappleProperties *properties);
void dapple_properties_clear (DappleProperties *properties);

void dapple_properties_get (DappleProperties *properties,
                            GParamSpec       *pspec,
                            GValue           *value);
void dapple_properties_set (DappleProperties *properties,
                            GParamSpec       *pspec,
                            const GValue     *value);

DapplePlan *dapple_properties_make_plan (DappleProperties *properties,
                                         GError          **error);
