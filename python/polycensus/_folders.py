"""The folders of runs and studies, opened to be read."""

from __future__ import annotations

import html
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _json, _native, packing, pell
from ._board import natural

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Verification:
    """The verdict on a folder, which is true if all is well. Equal datasets have equal digests."""

    ok: bool
    digest: str | None
    problems: list[str]
    unchecked: list[str]

    def __bool__(self) -> bool:
        return self.ok


class _Folder:
    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder).expanduser().absolute()

    def __fspath__(self) -> str:
        return str(self.folder)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self.folder)!r})"

    @property
    def is_complete(self) -> bool:
        """Whether there is nothing left to do."""
        return bool(self.status()["complete"])

    def status(self) -> dict[str, Any]:
        """Where it stands now, as `status --json` prints it."""
        return _json.loads(_native.status(self.folder))

    def verify(self) -> Verification:
        """Check every hash, and then the mathematics by plain methods."""
        verdict = _json.loads(_native.verify(self.folder))
        notes = [note for run in verdict.get("runs", [verdict]) for note in run["unchecked"]]
        return Verification(verdict["ok"], verdict["digest"], verdict["problems"], notes)

    def report(self) -> str:
        """Its report, as one page of HTML."""
        return _native.report(self.folder)


class Run(_Folder):
    """The folder of one run. Its settings and figures are those that it had when it was opened."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        super().__init__(folder)
        self._dataset = _native.Dataset(self.folder)
        summary = _json.loads(self._dataset.summary())
        self.family: str = summary["family"]
        self.settings: dict[str, str] = summary["settings"]
        self.figures: dict[str, Any] = summary["figures"]
        self.rows: dict[str, int] = summary["rows"]

    def __reduce__(self) -> tuple[type[Run], tuple[Path]]:
        return Run, (self.folder,)

    def _repr_html_(self) -> str:
        lines = ""
        for key, value in self.figures.items():
            if isinstance(value, int) and value.bit_length() < 1_000:
                lines += f"<tr><th>{html.escape(key)}</th><td>{value:,}</td></tr>"
        return f"<table><caption>{html.escape(self.folder.name)}</caption>{lines}</table>"

    @property
    def tables(self) -> list[str]:
        """The names of its finished tables."""
        return list(self.rows)

    def table(self, name: str) -> Any:
        """A table as a `pyarrow.dataset.Dataset`. Nothing is read until it is queried."""
        from . import _arrays

        return _arrays.dataset(self._dataset.shards(name))

    def duckdb(self) -> Any:
        """A new DuckDB connection, with the views and the macros of `views.sql`."""
        import duckdb

        connection = duckdb.connect()
        connection.execute("SET VARIABLE run = ?", [str(self.folder)])
        connection.execute((self.folder / "views.sql").read_text(encoding="utf-8"))
        return connection

    def _boards(self, ids: Iterable[int]) -> tuple[bytes, int, str]:
        from . import _arrays

        return self._dataset.boards(_arrays.id_bytes(ids))

    def boards(self, ids: Iterable[int]) -> Any:
        """The text of each `tiling_id` or `configuration_id`, in order, as an Arrow array."""
        from . import _arrays

        text, length, _ = self._boards(ids)
        return _arrays.texts(text, length)

    def arrays(self, ids: Iterable[int]) -> NDArray[np.uint8]:
        """The same boards as numbers, of shape (ids, rows, columns) or (ids, layers, rows, columns).

        A cell has the length of its strip, or the number of its piece from 1, or else 0.
        """
        from . import _arrays

        text, length, symbols = self._boards(ids)
        example = text[:length] or self._boards([0])[0]
        return _arrays.numbers(text, length, symbols, example.decode())

    def board(self, id: int) -> pell.Tiling | packing.Configuration:
        """The tiling or the configuration that has this id."""
        id = natural("an id", id)
        if self.family == "packing":
            return packing.Configuration(_native.packing_stored(self.folder, id))
        return pell.Tiling._trusted(self._boards([id])[0].decode())

    @property
    def puzzle(self) -> packing.Puzzle:
        """The puzzle of a packing run. Its routes use the run's edges."""
        return packing.Puzzle(self.folder)

    def find(self, drawing: str | packing.Configuration) -> Any:
        """The row of a drawing.

        A Pell run takes any image of a tiling, or of a unique clue board, and gives a `pell.Found`.
        A packing run takes a configuration, and gives its `configuration_id`.
        """
        if self.family == "packing":
            return self.puzzle.configuration(str(drawing))._placed.find(self.folder)
        tiling_id, stored, class_size, variant = _native.pell_find(self.folder, str(drawing))
        return pell.Found(tiling_id, pell.Tiling._trusted(stored), class_size, variant)

    def _graph_columns(self, k: int | None) -> tuple[Any, list[Any]]:
        from . import _arrays

        most = int(self.settings.get("max_swap", 0))
        if most == 0:
            raise _native.InputError(f"{self.folder} has no move graph")
        k = most if k is None else k
        if not 1 <= k <= most:
            raise _native.InputError(f"{self.folder} has move graphs for k from 1 to {most}")
        return _arrays.graph_columns(self.table("configurations"), self.table("edges"), k)

    def graph(self, k: int | None = None) -> Any:
        """The move graph for `k`, by default the run's `max_swap`, as a `networkx.Graph`.

        Its nodes are all the configuration ids, even those with no move. An edge has its `swap`.
        """
        import networkx

        ids, edges = self._graph_columns(k)
        graph = networkx.Graph()
        graph.add_nodes_from(ids.tolist())
        triples = zip(*(column.tolist() for column in edges), strict=True)
        graph.add_weighted_edges_from(triples, weight="swap")
        return graph

    def adjacency(self, k: int | None = None) -> tuple[Any, NDArray[np.int64]]:
        """The same graph as a symmetric `scipy.sparse.csr_array`, and the id of each row."""
        from . import _arrays

        ids, edges = self._graph_columns(k)
        return _arrays.adjacency(ids, edges), ids

    def publish(
        self,
        out: str | os.PathLike[str],
        *,
        tables: Iterable[str] = (),
        title: str | None = None,
        licence: str | None = None,
        authors: Iterable[str] = (),
    ) -> str:
        """Write a new folder for others to use, as `polycensus publish` does. Return the digest."""
        return self._dataset.publish(
            Path(out).expanduser(), _names(tables), title, licence, _names(authors)
        )


def _names(given: Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


class Study(_Folder):
    """The folder of a study: many runs of one pipeline."""

    @property
    def tables(self) -> list[str]:
        """The name of its one table."""
        return ["results"]

    def table(self, name: str = "results") -> Any:
        """Its results as a `pyarrow.dataset.Dataset`, with a row for each run."""
        from . import _arrays

        if name != "results":
            raise _native.InputError("a study has only the table results; its runs have others")
        return _arrays.dataset([self.status()["results"]])

    @property
    def results(self) -> list[dict[str, Any]]:
        """The settings that vary, the figures as Python integers, and the `state` of each run."""
        runs = self.status()["runs"]
        for key in runs[0]["settings"]:
            if all(run["settings"][key].isdecimal() for run in runs):
                for run in runs:
                    run["settings"][key] = int(run["settings"][key])
        return [{**run["settings"], **run["figures"], "state": run["state"]} for run in runs]

    @property
    def runs(self) -> dict[str, Run]:
        """Its complete runs, by the names of their folders."""
        runs = self.status()["runs"]
        return {run["name"]: Run(run["folder"]) for run in runs if run["state"] == "complete"}


def open(folder: str | os.PathLike[str]) -> Any:
    """Open a folder as a `Run`, or as a `Study` if it holds one."""
    path = Path(folder).expanduser()
    return Study(path) if _native.is_study(path) else Run(path)


def verify(folder: str | os.PathLike[str]) -> Verification:
    """Check the run or the study in a folder."""
    opened: _Folder = open(folder)
    return opened.verify()
