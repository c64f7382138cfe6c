# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The dialog's offer to put the GEGL module in place."""

import os
import re
import subprocess

from dialog_driver import Dialog
from gimp_kit import installed, wait_for

SCRIPT = """(let* ((image (car (gimp-image-new 8 8 RGB)))
                   (layer (car (gimp-layer-new image "" 8 8 RGB-IMAGE 100 LAYER-MODE-NORMAL))))
              (gimp-image-insert-layer image layer 0 0)
              (plug-in-dapple #:run-mode RUN-INTERACTIVE #:image image
                              #:drawables (vector layer) #:output "effect"))"""


def start_gimp(data):
    return subprocess.Popen(["gimp-console", "-idf", "--batch-interpreter=plug-in-script-fu-eval",
                             "-b", SCRIPT, "--quit"],
                            env=os.environ | {"XDG_DATA_HOME": str(data)},
                            stderr=subprocess.PIPE, text=True)


def test_a_module_that_cannot_load_is_replaced(tmp_path):
    module = tmp_path / "gegl-0.4/plug-ins/dapple.so"
    module.parent.mkdir(parents=True)
    module.write_text("built for another system")

    gimp = start_gimp(tmp_path)
    try:
        dialog = Dialog()
        dialog.choose("Output", "Layer effect")
        dialog.press("Install the Module")
        wait_for(lambda: any("Restart GIMP, so" in text for text in dialog.errors()))
        dialog.press("Cancel")
        log = gimp.communicate(timeout=60)[1]
    finally:
        gimp.kill()

    # libgimp finds no window to put the dialog above, as gimp-console has none.
    assert not re.findall(r"\(dapple:.*CRITICAL(?!.*transient_on_mapped).*", log)
    assert list(module.parent.iterdir()) == [module]
    assert module.read_bytes() == (installed() / "module/dapple.so").read_bytes()
