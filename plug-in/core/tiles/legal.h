/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The colours that a machine can put in a sub-palette. */

#pragma once

#include "core/tiles/machine.h"

/* From this depth on, a legal colour is so near that any picture of few colours
 * is better off with it than with dots.
 */
#define DAPPLE_FINE_DEPTH 4

typedef struct
{
  DappleColorSource source;
  gint              depth;
  gboolean          is_uneven; /* its levels are the Mega Drive's */

  /* All of them, if they are few. Otherwise it is empty. */
  DapplePalette list;
  DappleVector  lab[DAPPLE_MAX_COLORS];
} DappleLegalColors;

void dapple_legal_init (DappleLegalColors   *legal,
                        const DappleMachine *machine,
                        const DapplePalette *palette);

/* Leaves only these @colors to choose from. */
void dapple_legal_set_list (DappleLegalColors   *legal,
                            const DapplePalette *colors);

/* Tools spell a machine's levels in several ways, and all of them count. */
gboolean dapple_legal_holds (const DappleLegalColors *legal, DappleColor color);

/* Makes each of an artist's distinct @colors the legal one that it stands for.
 * Returns FALSE if one is too far from any to be a spelling of it.
 */
gboolean dapple_legal_respell (const DappleLegalColors *legal,
                               DapplePalette           *colors);

/* The legal colour nearest to @color. */
DappleColor dapple_legal_find (const DappleLegalColors *legal,
                               DappleColor              color);

/* The one nearest to @lab, which is somewhere near @start, with the gaps
 * between the legal colours filled in.
 */
DappleColor dapple_legal_approach (const DappleLegalColors *legal,
                                   DappleColor              start,
                                   DappleVector             lab);

/* The nearest colour, a level from @color's own at most, that is not @taken. */
DappleColor dapple_legal_step_aside (const DappleLegalColors *legal,
                                     DappleColor              color,
                                     const DapplePalette     *taken);
