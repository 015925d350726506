"""Runs Typst on a template and its data."""

import json
import logging
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import matplotlib
import typst

from sims.errors import BanqueteError


@contextmanager
def working_folder() -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory() as name:
            yield Path(name)
    except OSError as error:
        raise BanqueteError(f"cannot write the PDF's working files: {error.strerror}. Any games are kept") from None


def typesetter(templates: Path, document: Mapping[str, Any], folder: Path) -> Callable[..., Any]:
    """Fills the folder with the templates, the fonts and `document.json`, and gives a function that sets a template."""
    text = json.dumps(document, ensure_ascii=False)
    (folder / "document.json").write_text(text, encoding="utf-8", errors="replace")
    for source in templates.glob("*.typ"):
        shutil.copyfile(source, folder / source.name)
    # Fonts come with Typst and matplotlib, so the PDF looks the same on every machine. The system's are
    # used only for a name with a script or an emoji that ours lack.
    lacking = set(text) - _copy_fonts(folder)
    if lacking:
        _warn_of_letters_in_no_font(lacking)

    def typeset(template: str, **options: Any) -> Any:
        source: Any = str(folder / template)
        return typst.compile(source, font_paths=[str(folder)], ignore_system_fonts=not lacking, **options)

    return typeset


def _copy_fonts(folder: Path) -> set[str]:
    """Copies our fonts into the folder, and returns the letters that they have.

    matplotlib's font of last resort is left out: it blots out whole labels.
    """
    fonts = Path(matplotlib.get_data_path(), "fonts", "ttf")
    for font in fonts.glob("DejaVuSans*.ttf"):
        shutil.copyfile(font, folder / font.name)
    return _letters_of(str(fonts / "DejaVuSans.ttf"))


def _letters_of(font: str) -> set[str]:
    from matplotlib.ft2font import FT2Font

    return set(map(chr, FT2Font(font).get_charmap()))


def _warn_of_letters_in_no_font(letters: set[str]) -> None:
    from matplotlib.font_manager import findSystemFonts

    lacking = set(filter(str.isalpha, letters))
    for font in findSystemFonts():
        if not lacking:
            return
        with suppress(RuntimeError, OSError):  # a font that cannot be read
            lacking -= _letters_of(font)
    if lacking:
        shown = " ".join(sorted(lacking)[:10])
        logging.getLogger(__name__).warning("No font here has %s, so the PDF shows boxes. Install one that has.", shown)
