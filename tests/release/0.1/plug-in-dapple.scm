; Copyright 2026 The Dapple project
; SPDX-License-Identifier: GPL-3.0-or-later

(plug-in-dapple
  RUN-NONINTERACTIVE image layers "1a1c2c b13e53 38b764 ffcd75" "ramp" "blue-noise" "4x4" "0 2 4; 5 3 1"
  0.75 0.375 0.0625 0.25 "red" "bands" "file" TRUE
  FALSE 0.125 0.875 0.03125 0.1875 -0.3125 2 "canvas"
  3 -5 22 26 "000000 ff0000 00ff00 ffffff" 7 "threshold" 0.625
  "new-layer")
