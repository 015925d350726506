"""Reads a prototype back as someone with a knife would: by where things are on the page."""

import re
from collections import Counter

import numpy as np
import pypdfium2

POINTS_PER_MM = 72 / 25.4
CELL = 18  # mm
FRAME = 5
# A colour that only one kind of cell has. A pigeon's cell may also hold a little of the fountain.
COLOURS = {"p": 0x76869A, "B": 0xB98B57, "W": 0x6F9D58, "L": 0xFFD24A, "F": 0x8CC4DD, "#": 0xB9B2A4}


def squeezed(text):
    """Without spaces, since a long word may be broken anywhere."""
    return re.sub(r"[\s\u200b]", "", text)


class Paper:
    def __init__(self, path):
        self.pages = list(pypdfium2.PdfDocument(path))
        self.texts = [" ".join(page.get_textpage().get_text_bounded().split()) for page in self.pages]

    def part(self, name):
        """The numbers, from 0, of the pages that have this name in their margin."""
        return [number for number, text in enumerate(self.texts) if f"· {name} · {number + 1}" in text]

    def text(self, name):
        return " ".join(self.texts[number] for number in self.part(name))

    def cut_into_nine(self, number):
        page = self.pages[number]
        words = page.get_textpage()
        width = 63 * POINTS_PER_MM
        height = 88 * POINTS_PER_MM
        lines = []
        for line in range(3):
            top = page.get_height() / 2 + (1.5 - line) * height
            lefts = [page.get_width() / 2 + (column - 1.5) * width for column in range(3)]
            lines.append([squeezed(words.get_text_bounded(left, top - height, left + width, top)) for left in lefts])
        return lines

    def cards(self, name="Cards"):
        """Counts each pair of a back and a face, once the sheets are printed on both sides and cut."""
        found = Counter()
        for number in self.part(name):
            assert number % 2 == 0
            for faces, backs in zip(self.cut_into_nine(number), self.cut_into_nine(number + 1)):
                found.update((back.removesuffix("BANQUETE"), face) for face, back in zip(faces, reversed(backs)))
        del found["", ""]
        return found

    def square(self, across, name="The square"):
        """Tapes the sheets together, so many across, and gives the map that they show, with # for the outer ring."""
        numbers = self.part(name)
        sheets = []
        for index, number in enumerate(numbers):
            sheets.append(self._cells(number, is_west=index % across == 0, is_north=index < across))
        lines = np.block([sheets[first : first + across] for first in range(0, len(sheets), across)])
        return ["".join(line) for line in lines]

    def _cells(self, number, is_west, is_north):
        zoom = 2  # pixels to the millimetre
        drawn = self.pages[number].render(scale=zoom / POINTS_PER_MM).to_pil().convert("RGB")
        pixels = np.asarray(drawn).astype(int) @ [0x10000, 0x100, 1]
        is_inked = pixels != 0xFFFFFF
        ys = np.flatnonzero(is_inked.mean(axis=1) > 0.4)
        ys = ys[ys < len(pixels) - 16 * zoom]  # above the footer
        xs = np.flatnonzero(is_inked[ys].mean(axis=0) > 0.9)
        sheet = pixels[ys[0] + FRAME * zoom * is_north : ys[-1] + 2, xs[0] + FRAME * zoom * is_west : xs[-1] + 2]
        side = CELL * zoom
        cells = np.full((sheet.shape[0] // side, sheet.shape[1] // side), ".")
        for y, x in np.ndindex(cells.shape):
            inside = sheet[y * side + 4 : (y + 1) * side - 4, x * side + 4 : (x + 1) * side - 4]
            cells[y, x] = next((letter for letter, colour in COLOURS.items() if (inside == colour).sum() > 2), ".")
        return cells
