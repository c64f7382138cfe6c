# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""What all the dialogs share: their menu, their Help, and their fit on a small screen."""

import gettext
import os
from pathlib import Path

import pytest

from dialog_driver import Role, State, clipboard, descendants, environment, has, run_dialog, xdotool
from gimp_kit import Gimp, installed, new_layer, wait_for
from preview_kit import run, sprite

MANUAL = {"plug-in-dapple": "dialog.html", "plug-in-dapple-batch": "game.html",
          "plug-in-dapple-fade": "animation.html", "plug-in-dapple-compare": "palettes.html",
          "plug-in-dapple-scene": "scenes.html"}


@pytest.fixture
def opened(tmp_path):
    """The folder in which a make-believe browser links to each page that it is given."""
    browser = Path(os.environ["XDG_DATA_HOME"], "applications", "browser.desktop")
    choices = Path(os.environ["XDG_CONFIG_HOME"], "mimeapps.list")
    for file in browser, choices:
        file.parent.mkdir(parents=True, exist_ok=True)
    browser.write_text(
        f"[Desktop Entry]\nType=Application\nName=Browser\nExec=ln -s %f {tmp_path}\n")
    choices.write_text("[Default Applications]\nx-scheme-handler/file=browser.desktop\n"
                       "text/html=browser.desktop\n")
    return tmp_path


def german(text):
    catalogue = gettext.translation("dapple", installed() / "locale", ["de"])
    return catalogue.gettext(text).replace("_", "")


@pytest.mark.parametrize("name", MANUAL)
def test_each_works_in_german_on_a_small_screen_and_has_its_own_help(name, opened):
    layer = new_layer(sprite())
    picture = {} if "batch" in name else dict(image=layer.get_image(), drawables=[layer])

    def act(dialog):
        for tab in descendants(dialog.window, State.SHOWING, roles=[Role.PAGE_TAB]):
            dialog.turn_to(tab.get_name())
            wait_for(lambda: has(tab, State.SELECTED))
            left, top, right, bottom = dialog.box()
            assert right - left <= 1366 and bottom - top <= 740, tab.get_name()
            assert all(dialog.find(german(main))
                       for main in ("_Noise type", "Bayer si_ze", "_Threshold"))
        assert dialog.text(german("_Threshold")) == "0,250"
        dialog.press(german("Copy as Script-_Fu"))
        wait_for(lambda: (call := clipboard()).startswith(f"({name} ")
                 and call.endswith(" #:threshold 0.25)"), "the call, with a point")
        xdotool("key", "F1")
        wait_for((opened / MANUAL[name]).is_symlink, "the browser")
        xdotool("key", "Escape")

    with environment(LC_ALL="de_DE.UTF-8", LANGUAGE="de"):
        run_dialog(name, act, threshold=0.25, **picture)
    assert (opened / MANUAL[name]).resolve(strict=True).parent == installed() / "manual"


def test_help_says_why_it_cannot_open():
    page = installed() / "manual" / "dialog.html"
    aside = page.rename(page.with_suffix(".aside"))

    def act(dialog):
        dialog.press("Help")
        assert str(page) in wait_for(dialog.errors)[0]
        dialog.press("Cancel")

    try:
        run(new_layer(sprite()), act)
    finally:
        aside.rename(page)


def test_one_submenu_starts_with_the_main_dialog():
    """GIMP sorts it by the translated labels."""
    procedures = {name: Gimp.get_pdb().lookup_procedure(name) for name in MANUAL}
    assert {path for procedure in procedures.values()
            for path in procedure.get_menu_paths()} == {"<Image>/Filters/Dapple"}
    first, *others = (procedure.get_menu_label() for procedure in procedures.values())
    assert "Dither" in first

    for catalog in [None, *installed().glob("locale/*/LC_MESSAGES/dapple.mo")]:
        language = (gettext.translation("dapple", catalog.parents[2], [catalog.parents[1].name])
                    if catalog else gettext.NullTranslations())
        labels = [language.gettext(label).replace("_", "").casefold() for label in (first, *others)]
        assert min(labels) == labels[0], catalog
