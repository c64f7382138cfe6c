/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Prints the tables of the sRGB curve that color.h declares. */

#include <math.h>
#include <stdio.h>

int
main (void)
{
  puts ("const gfloat dapple_srgb_levels[] = {");
  for (int level = 0; level <= 256; level++)
    {
      double encoded = level / 255.0;

      printf ("%.9ef,\n", encoded <= 0.04045 ?
                              encoded / 12.92 :
                              pow ((encoded + 0.055) / 1.055, 2.4));
    }

  puts ("};\nconst guint8 dapple_srgb_starts[] = {");
  for (int bucket = 0; bucket < 4096; bucket++)
    {
      double linear = bucket / 4096.0;

      printf ("%d,\n",
              (int) (255 * (linear <= 0.0031308 ?
                                linear * 12.92 :
                                1.055 * pow (linear, 1 / 2.4) - 0.055)));
    }
  puts ("};");

  return 0;
}
