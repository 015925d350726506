import nbformat
import pytest
from nbclient import NotebookClient

from tests.helpers import ROOT


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs_from_top_to_bottom(path, tmp_path):
    notebook = nbformat.read(path, 4)
    assert notebook.cells[0].metadata.tags == ["parameters"]
    assert not any(cell.get("outputs") for cell in notebook.cells)
    notebook.cells[0].source += "\nGAMES = min(GAMES, 60 if GAMES < 1000 else 300)"
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    assert any("image/png" in output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", []))
