/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The settings table as properties of the operation. */

#pragma once

#include <glib-object.h>

#include "core/plan.h"

/* The `mapping` property is this plus a DappleMapping. Lower numbers are those
 * that releases 0.1 and 0.2 stored, which are taken and never given.
 */
#define DAPPLE_FIRST_MAPPING 6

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

/* In the order of GIMP's dialog. It registers the enums, so call it once. */
void dapple_properties_install (GObjectClass *object_class);

/* GIMP's dialog for the operation would show a label's mnemonic: an underscore,
 * or "(_P)" in languages without that letter. The result is interned.
 */
const gchar *dapple_strip_mnemonic (const gchar *label);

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
