"""The notebooks and the examples of the manual run from top to bottom."""

import re
import runpy
from pathlib import Path

import nbclient
import nbformat
import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "name, figure", [("unique-pell-boards", "64,371,408"), ("calendar-islands", "58,924")]
)
def test_a_notebook_runs_and_draws(tmp_path, name, figure):
    notebook = nbformat.read(ROOT / f"python/notebooks/{name}.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = str([cell.get("outputs") for cell in notebook.cells])
    assert "image/svg+xml" in outputs
    assert figure in outputs


def test_the_manual_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    Path("examples.py").write_text("".join(examples), encoding="utf-8")
    names = runpy.run_path("examples.py")
    assert names["run"].figures["tilings"] == 2_265_740
