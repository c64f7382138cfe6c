/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Prints the sRGB curve at each 8-bit level, for color.c. */

#include <math.h>
#include <stdio.h>

int
main (void)
{
  for (int level = 0; level <= 256; level++)
    {
      double encoded = level / 255.0;

      printf ("%.9ef,\n", encoded <= 0.04045 ?
                              encoded / 12.92 :
                              pow ((encoded + 0.055) / 1.055, 2.4));
    }

  return 0;
}
