"""Renews what is committed ready to read: the sample report, the README's pictures, and the notebooks' output."""

import argparse
import shutil
import tempfile
import time
from pathlib import Path

import nbformat
import pypdfium2
from nbclient import NotebookClient
from PIL import Image
from PIL.Image import Quantize

ROOT = Path(__file__).parents[1]


def renew_report(pdf: Path) -> None:
    shutil.copyfile(pdf, ROOT / "docs/sample-report.pdf")
    page = pypdfium2.PdfDocument(pdf)[0].render(scale=1.6).to_pil()
    page.quantize(128, Quantize.MAXCOVERAGE).save(ROOT / "docs/page-one.png")  # the default loses the rare colours


def renew_prototype(pdf: Path) -> None:
    """Lays out the first page that has each of these texts, in two lines."""
    wanted = [
        ("At the start", "Every decor", "Pizzeria", "Buildings Brasserie"),
        ("The square · ", "Take tiles", "adding up"),
    ]
    pages = list(pypdfium2.PdfDocument(pdf))
    texts = [" ".join(page.get_textpage().get_text_bounded().split()) for page in pages]
    height = 470
    gap = 12
    picture = Image.new("RGB", (4 * (round(height * 210 / 297) + gap) + gap, 2 * (height + gap) + gap), "#3b2f2a")
    for line, marks in enumerate(wanted):
        x = gap
        for mark in marks:
            page = next(page for page, text in zip(pages, texts) if mark in text)
            drawn = page.render(scale=height / page.get_height()).to_pil()
            picture.paste(drawn, (x, gap + line * (height + gap)))
            x += drawn.width + gap
    picture.quantize(256, Quantize.MAXCOVERAGE, kmeans=3).save(ROOT / "docs/prototype.png", optimize=True)


def renew_notebook(path: Path) -> None:
    notebook, start = nbformat.read(path, 4), time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(notebook, record_timing=False, resources={"metadata": {"path": folder}}).execute()
    for cell in notebook.cells:
        if cell.cell_type == "code":  # progress goes to stderr, and is of no use to a reader
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)
    print(f"{path.name}: {time.perf_counter() - start:.0f} seconds, {path.stat().st_size // 1000} KB", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="a study's report.pdf, a prototype.pdf, and notebooks")
    for file in parser.parse_args().files:
        {"report.pdf": renew_report, "prototype.pdf": renew_prototype}.get(file.name, renew_notebook)(file)
