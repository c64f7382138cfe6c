/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Prints the 8-bit level at or below each 4096th of linear light, for color.c.
 */

#include <math.h>
#include <stdio.h>

int
main (void)
{
  for (int bucket = 0; bucket < 4096; bucket++)
    {
      double linear = bucket / 4096.0;

      printf ("%d,\n",
              (int) (255 * (linear <= 0.0031308 ?
                                linear * 12.92 :
                                1.055 * pow (linear, 1 / 2.4) - 0.055)));
    }

  return 0;
}
