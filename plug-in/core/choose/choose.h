/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Choosing a palette for a picture. */

#pragma once

#include "core/palette.h"

/* The most colours that are made up. Kept and offered ones can be more. */
#define DAPPLE_MAX_INVENTED 256

typedef enum
{
  DAPPLE_METHOD_AVERAGE, /* each colour is the middle of its pixels */
  DAPPLE_METHOD_DITHER,  /* the colours mix well in `color` mapping */
} DappleMethod;

/* Start it as { .count = N }. */
typedef struct
{
  gint          count;
  DappleMethod  method;
  DapplePalette keep; /* always in the result */
  DapplePalette from; /* unless it is empty, the only colours on offer */
} DapplePaletteRequest;

/* Fails if the kept colours are too many, or not on offer. */
gboolean dapple_palette_request_check (const DapplePaletteRequest *request,
                                       GError                    **error);

/* Whether @own, the colours of a picture, meet @request as they are. If so,
 * sets
 * @result to them and the kept ones, dark to light.
 */
gboolean dapple_palette_request_accepts (const DapplePaletteRequest *request,
                                         const DapplePalette        *own,
                                         DapplePalette              *result);

/* Sets @result to at most the request's count of colours, dark to light, for a
 * picture of one or more @pixels. The request has been checked.
 */
void dapple_palette_choose (const DapplePaletteRequest *request,
                            const DappleColor          *pixels,
                            gsize                       n_pixels,
                            DapplePalette              *result);

