# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Stands in for a file manager: a small window from which one file can be dragged.

It prints a line when it is on the screen and when the drag starts, and ends with the drag.
"""

import sys
from pathlib import Path

import gi

gi.require_version("Gdk", "3.0")
gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, Gtk  # noqa: E402

window = Gtk.Window(type=Gtk.WindowType.POPUP, default_width=30, default_height=30)
window.move(0, 0)
window.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, None, Gdk.DragAction.COPY)
window.drag_source_add_uri_targets()
window.connect("map-event", lambda *_: print(flush=True))
window.connect("drag-begin", lambda *_: print(flush=True))
window.connect("drag-data-get",
               lambda _, context, data, *rest: data.set_uris([Path(sys.argv[1]).as_uri()]))
window.connect("drag-end", Gtk.main_quit)
window.show()
Gtk.main()
