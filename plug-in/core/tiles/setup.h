/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The arguments that name a machine, and what they come to. */

#pragma once

#include "core/argument.h"
#include "core/rect.h"
#include "core/tiles/legal.h"

/* It owns its strings, like any table's struct. */
typedef struct
{
  DappleMachineKind machine;
  gint              max_tiles;
  gchar            *sub_palettes;
  gchar            *spare;

  /* The row of `custom`. */
  gint     area_width, area_height;
  gint     n_palettes, n_slots;
  gboolean shares_color;
  gint     depth;
  gboolean flips;
} DappleMachineOptions;

extern const DappleArgument dapple_machine_table[];

typedef struct
{
  DappleColor colors[DAPPLE_MAX_SLOTS];
  gint        n_locked; /* the first slots, which the artist has given */
} DappleSubPalette;

/* Options that were checked and made ready. It is safe from any thread. */
typedef struct
{
  DappleMachine     machine; /* with the tile limit that was asked for */
  DappleLegalColors legal;
  DappleSubPalette  locks[DAPPLE_MAX_SUB_PALETTES];
  GArray           *spared; /* of DappleRect */
} DappleSetup;

/* The row that @options describe. They name a machine, and not `none`. */
DappleMachine
dapple_machine_options_get_row (const DappleMachineOptions *options);

/* Whether a row of the table makes a difference. */
gboolean dapple_machine_options_apply (const DappleMachineOptions *options,
                                       const DappleArgument       *row);

/* @palette is what the setting of that name came to, without `skip-colors` if
 * the machine is a custom one.
 */
DappleSetup *dapple_setup_new (const DappleMachineOptions *options,
                               const DapplePalette        *palette,
                               GError                    **error);
void         dapple_setup_free (DappleSetup *setup);

/* Between the text of `spare`, its DappleRects, and a flag for each tile. */
GArray *dapple_spare_parse (const gchar *text, GError **error);
void    dapple_spare_mark (const GArray *rects,
                           gint          columns,
                           gint          rows,
                           guint8       *spared);
gchar  *dapple_spare_to_text (const guint8 *spared, gint columns, gint rows);

static inline void
dapple_machine_options_clear (DappleMachineOptions *options)
{
  dapple_arguments_clear (dapple_machine_table, options);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleMachineOptions,
                                  dapple_machine_options_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleSetup, dapple_setup_free)
