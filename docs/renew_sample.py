"""Renews what is committed ready to read: the sample report, its first page as a picture, and the notebooks' output."""

import argparse
import shutil
import tempfile
import time
from pathlib import Path

import nbformat
import pypdfium2
from nbclient import NotebookClient
from PIL.Image import Quantize

ROOT = Path(__file__).parents[1]


def renew_report(pdf: Path) -> None:
    shutil.copyfile(pdf, ROOT / "docs/sample-report.pdf")
    page = pypdfium2.PdfDocument(pdf)[0].render(scale=1.6).to_pil()
    page.quantize(128, Quantize.MAXCOVERAGE).save(ROOT / "docs/page-one.png")  # the default loses the rare colours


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
    parser.add_argument("files", nargs="+", type=Path, help="a study's report.pdf, and notebooks")
    for file in parser.parse_args().files:
        (renew_report if file.suffix == ".pdf" else renew_notebook)(file)
