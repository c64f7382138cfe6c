#!/usr/bin/env python3
# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Turn the pages in DOCS into the web pages that the dialog's Help opens.

    make-manual.py DOCS OUTDIR
"""

import html
import re
import sys
from pathlib import Path

STYLE = """
body { font: 16px/1.5 sans-serif; max-width: 56em; margin: 2em auto; padding: 0 1em; }
:root { color-scheme: light dark; }
img { max-width: 100%; image-rendering: pixelated; }
pre { background: #8882; padding: 0.8em; overflow: auto; }
table { border-collapse: collapse; }
td, th { border: 1px solid #8886; padding: 0.3em 0.6em; text-align: left; }
"""


def to_html(text: str) -> str:
    try:
        import markdown  # type: ignore[import-untyped]
    except ImportError:
        # The manual is not worth a failed build, so it stays plain, with its links.
        linked = re.sub(r"\[(.+?)\]\((.+?)\)", r'<a href="\2">\1</a>', html.escape(text))
        return f"<pre>{linked}</pre>"
    return str(markdown.markdown(text, extensions=["fenced_code", "tables", "toc"]))


def main(docs: Path, folder: Path) -> None:
    for page in docs.glob("*.md"):
        text = re.sub(r"(\]\([\w-]+)\.md", r"\1.html", page.read_text(encoding="utf-8"))
        (folder / f"{page.stem}.html").write_text(
            f'<!doctype html><html lang="en"><meta charset="utf-8"><title>Dapple</title>'
            f'<style>{STYLE}</style><a href="index.html">Dapple</a>{to_html(text)}</html>\n',
            encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
