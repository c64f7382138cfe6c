# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Work a procedure's real dialog as a user would, in a GIMP started with --window.

    def act(dialog):
        dialog.choose("Noise type", "Blue noise")
        dialog.set("Threshold", 0.25)
        dialog.press("OK")

    assert run_dialog("plug-in-dapple", act, image=image, drawables=[layer]).accepted

Controls are found by their accessible names. `act` runs on a thread of its own
while the procedure waits, so it must not call GIMP.
"""

import os
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import gi
import numpy as np
from PIL import ImageGrab

from gimp_kit import PATIENCE, Gimp, Refused, call, started_by, wait_for

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, GLib  # noqa: E402

Role, State = Atspi.Role, Atspi.StateType


def xdotool(*words):
    subprocess.run(["xdotool", *map(str, words)], check=True)


def clipboard():
    return subprocess.run(["xclip", "-o", "-selection", "clipboard"], capture_output=True,
                          text=True).stdout


def children(node):
    return [child for i in range(node.get_child_count()) if (child := node.get_child_at_index(i))]


def has(node, state):
    return node.get_state_set().contains(state)


def descendants(node, *states, roles=()):
    rule = Atspi.MatchRule.new(Atspi.StateSet.new(list(states)), Atspi.CollectionMatchType.ALL,
                               {}, Atspi.CollectionMatchType.ALL, list(roles),
                               Atspi.CollectionMatchType.ANY, [], Atspi.CollectionMatchType.ALL,
                               False)
    return node.get_matches(rule, Atspi.CollectionSortOrder.CANONICAL, 0, True)


def click(node):
    box = node.get_extents(Atspi.CoordType.SCREEN)
    xdotool("mousemove", box.x + box.width // 2, box.y + box.height // 2, "click", 1)


def find_window():
    for application in children(Atspi.get_desktop(0)):
        try:
            if application.get_name() == "dapple":
                return next((w for w in children(application) if has(w, State.ACTIVE)), None)
        except GLib.Error:
            continue  # It was closing.
    return None


class Dialog:
    def __init__(self):
        self.window = wait_for(find_window, "the dialog")
        self.known = {}

    def find(self, name):
        """The control with that name, in view, or None. Menus and popovers count."""
        if name not in self.known or not has(self.known[name], State.SHOWING):
            self.known = {node.get_name(): node
                          for window in children(self.window.get_application())
                          for node in descendants(window, State.SHOWING)
                          if node.get_role() not in (Role.LABEL, Role.ICON)}
        return self.known.get(name)

    def __getitem__(self, name):
        return wait_for(lambda: self.find(name), f"“{name}”")

    def is_sensitive(self, name):
        return has(self[name], State.SENSITIVE)

    def press(self, name):
        """A button, a check box or a menu's item."""
        wait_for(lambda: self.is_sensitive(name), f"“{name}” to be sensitive")
        self[name].do_action(0)

    def click(self, name):
        """The same with the mouse, which also closes a menu."""
        click(self[name])

    def choose(self, name, label):
        """An item of a combo box."""
        labels = [item.get_name() for item in children(children(self[name])[0])]
        Atspi.Selection.select_child(self[name], labels.index(label))

    def chosen(self, name):
        return Atspi.Selection.get_selected_child(self[name], 0).get_name()

    def set(self, name, value):
        """A number, or an entry's text."""
        if isinstance(value, str):
            self[name].set_text_contents(value)
        else:
            self[name].set_current_value(value)

    def text(self, name):
        return Atspi.Text.get_text(self[name], 0, -1)

    def number(self, name):
        return self[name].get_current_value()

    def turn_to(self, title):
        """A control may have the same name as the tab."""
        tab = wait_for(lambda: next(
            (tab for tab in descendants(self.window, State.SHOWING, roles=[Role.PAGE_TAB])
             if tab.get_name() == title), None), f"the page “{title}”")
        Atspi.Selection.select_child(tab.get_parent(), tab.get_index_in_parent())

    def labels(self, role=Role.LABEL):
        return [node.get_name() for node in descendants(self.window, State.SHOWING, roles=[role])]

    def errors(self):
        return self.labels(Role.ALERT)

    def box(self, name=None):
        """Left, top, right and bottom on the screen, of a control or of the dialog."""
        box = (self[name] if name else self.window).get_extents(Atspi.CoordType.SCREEN)
        return box.x, box.y, box.x + box.width, box.y + box.height

    def point_at(self, name, across=0.5, down=0.5):
        left, top, right, bottom = self.box(name)
        xdotool("mousemove", int(left + across * (right - left)), int(top + down * (bottom - top)))

    def drop(self, path, name):
        """Drags a file onto a control, from a window in the corner of the screen."""
        with subprocess.Popen(["python3", Path(__file__).with_name("drag_source.py"), path],
                              stdout=subprocess.PIPE) as source:
            try:
                source.stdout.readline()
                xdotool("mousemove", 10, 10, "mousedown", 1,
                        "mousemove", 20, 20, "mousemove", 40, 40)
                source.stdout.readline()
                for across in 0.4, 0.45, 0.5:
                    self.point_at(name, across)
                    time.sleep(0.1)
                xdotool("mouseup", 1)
                source.wait(PATIENCE)
            finally:
                source.kill()

    def screenshot(self, name=None):
        return ImageGrab.grab(self.box(name))

    def pixels(self, name):
        return np.asarray(self.screenshot(name))


def environment(**variables):
    """Start the plug-in with these variables."""
    return started_by("env", *(f"{name}={value}" for name, value in variables.items()))


def forget_last_values(procedure_name):
    for file in Path(Gimp.directory(), "plug-in-settings").glob(f"*{procedure_name}.last"):
        file.unlink()


def run_dialog(procedure_name, act, /, remember=False, **arguments):
    """Open the dialog with these arguments, and let `act` work it until it closes.

    With `remember`, the last values take the arguments' place, as they do for users. Gives
    `accepted`, the procedure's first `value`, and what `act` returned as `seen`.
    """
    def work():
        dialog = Dialog()
        process = dialog.window.get_process_id()
        try:
            seen = act(dialog)
            assert returned.wait(3 * PATIENCE), "the dialog stayed open"
            return seen
        except BaseException:
            ImageGrab.grab().save(Path(os.environ["DAPPLE_BUILD"], "failed-dialog.png"))
            if not returned.is_set():
                os.kill(process, signal.SIGKILL)
            raise

    returned = threading.Event()
    xdotool("mousemove", 0, 0)  # or a tooltip may cover the preview
    if not remember:
        forget_last_values(procedure_name)
    with ThreadPoolExecutor(1) as pool:
        worker = pool.submit(work)
        try:
            value = call(procedure_name, run_mode=Gimp.RunMode.INTERACTIVE, **arguments)
            accepted = True
        except Refused as refusal:
            value, accepted = refusal, False
        finally:
            returned.set()
        seen = worker.result()
    if not accepted and Gimp.get_pdb().get_last_status() != Gimp.PDBStatusType.CANCEL:
        raise value
    return SimpleNamespace(accepted=accepted, value=value if accepted else None, seen=seen)
