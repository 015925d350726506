import re

import nbformat
import pytest
from nbclient import NotebookClient

from tests.helpers import ROOT

pytestmark = pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)


def test_a_notebook_reads_well_as_it_is_stored(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    outputs = [output for cell in cells for output in cell.outputs]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert "text/markdown" in outputs[-1].data and path.stat().st_size < 600_000
    words = [text for output in outputs for kind, text in output.get("data", output).items() if kind != "image/png"]
    shown = [each.data["text/plain"] for each in outputs if list(each.get("data", ())) == ["text/plain"]]
    assert not re.search(r"\w\(\w+=|<[\w.]+( object)? at 0x|<Axes", str(shown))
    assert not re.search(r"(?<![\w<])/(tmp|home|root|Users|var)\b|" + re.escape(str(ROOT)), str(words))


@pytest.mark.slow
def test_a_notebook_runs_from_top_to_bottom(path, tmp_path):
    notebook = nbformat.read(path, 4)
    assert notebook.cells[0].metadata.tags == ["parameters"]
    notebook.cells[0].source += "\nGAMES = min(GAMES, 60 if GAMES < 1000 else 300)"
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    assert any("image/png" in output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", []))
