/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The first byte picks a machine, and the rest is each of its two texts. */

#include "core/tiles/setup.h"
#include "fuzz.h"

#define TILES 6

static void
try_text (const gchar *name, guint8 machine, const gchar *text)
{
  const DappleArgument *machines = dapple_arguments_find (dapple_machine_table,
                                                          "machine");
  g_auto (DappleMachineOptions) options = { 0 };
  g_autoptr (DappleSetup)       setup = NULL;
  g_autoptr (GError)            error = NULL;
  guint8                        spared[TILES * TILES] = { 0 };
  g_auto (DappleSettings)       settings = { 0 };
  DappleResources               resources = { 0 };

  dapple_settings_init (&settings);
  dapple_palette_parse_hex (&resources.palette, "000000 555555 aaaaaa ffffff",
                            NULL);
  dapple_arguments_init (dapple_machine_table, &options);
  dapple_argument_set_text (dapple_arguments_find (dapple_machine_table, name),
                            &options, text);
  options.machine = 1 + machine % (gint) machines->maximum;

  setup = dapple_setup_new (&options, &settings, &resources, &error);
  assert_outcome (setup != NULL, error);
  if (setup)
    dapple_spare_mark (setup->spared, TILES, TILES, spared);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree gchar *text = g_strndup ((const gchar *) data, size);

  if (text && *text)
    {
      try_text ("sub-palettes", data[0], text + 1);
      try_text ("spare", data[0], text + 1);
    }

  return 0;
}
