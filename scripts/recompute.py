#!/usr/bin/env python3
"""Recompute the headline figures from a run's rows, with DuckDB, Polars and pyarrow.

Each library opens every table with no options. The figures must equal those in the run's
summary.json, which must equal those in data/figures.toml where that file knows the run.

    pip install -r scripts/requirements.txt
    python scripts/recompute.py data/runs/pell data/runs/apad
"""

import argparse
import json
import sys
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Protocol

import duckdb
import polars as pl
import pyarrow.compute as pc
import pyarrow.parquet as pq

Figures = dict[str, Any]
Totals = dict[tuple[int, ...], int]
REFERENCE = Path(__file__).resolve().parent.parent / "data" / "figures.toml"


class Reader(Protocol):
    def rows(self, table: Path) -> int:
        """Decode the whole table and count its rows."""

    def totals(self, table: Path, keys: list[str], weight: str | None = None) -> Totals:
        """For each combination of `keys`, the sum of `weight`, or the number of rows."""


def as_totals(rows: Iterable[tuple[Any, ...]]) -> Totals:
    return {tuple(row[:-1]): row[-1] for row in rows}


class DuckDB:
    def rows(self, table: Path) -> int:
        relation = duckdb.read_parquet(str(table / "*.parquet"))
        return int(relation.aggregate("count(*), max(COLUMNS(*))").fetchall()[0][0])

    def totals(self, table: Path, keys: list[str], weight: str | None = None) -> Totals:
        relation = duckdb.read_parquet(str(table / "*.parquet"))
        columns = ", ".join(keys)
        return as_totals(relation.aggregate(f"{columns}, sum({weight or 1})", columns).fetchall())


class Polars:
    def rows(self, table: Path) -> int:
        return pl.read_parquet(table).height

    def totals(self, table: Path, keys: list[str], weight: str | None = None) -> Totals:
        total = pl.col(weight).sum() if weight else pl.len()
        return as_totals(pl.scan_parquet(table).group_by(keys).agg(total=total).collect().rows())


class PyArrow:
    def rows(self, table: Path) -> int:
        return int(pq.read_table(table).num_rows)

    def totals(self, table: Path, keys: list[str], weight: str | None = None) -> Totals:
        rows = pq.read_table(table)
        weights = rows[weight] if weight else pc.is_valid(rows[keys[0]])
        grouped = rows.append_column("w", weights).group_by(keys).aggregate([("w", "sum")])
        return as_totals(
            zip(*(grouped[name].to_pylist() for name in [*keys, "w_sum"]), strict=True)
        )


def histogram(reader: Reader, table: Path, key: str, weight: str | None = None) -> dict[int, int]:
    return {keys[0]: total for keys, total in sorted(reader.totals(table, [key], weight).items())}


def weighted_sum(counts: dict[int, int]) -> int:
    return sum(value * count for value, count in counts.items())


def pell_figures(reader: Reader, run: Path) -> Figures:
    roots = histogram(reader, run / "roots", "tilings")
    if (rows := run / "witnesses").is_dir():
        weight = "tilings"
        classes = weighted_sum(histogram(reader, rows, "classes"))
        tilings = weighted_sum(histogram(reader, rows, weight))
    else:
        rows, weight = run / "variants", "class_size"
        sizes = histogram(reader, run / "tilings", weight)
        classes, tilings = sum(sizes.values()), weighted_sum(sizes)
    unique = histogram(reader, rows, "unique_variants", weight)
    sharing = histogram(reader, rows, "same_endpoints", weight)
    boards = histogram(reader, run / "solution_counts", "solutions", "boards")
    return {
        "placements": list(histogram(reader, run / "placements", "length").values()),
        "roots": sum(roots.values()),
        "roots_without_tilings": roots.get(0, 0),
        "max_root_tilings": max(roots, default=0),
        "tilings": tilings,
        "tiling_classes": classes,
        "endpoint_sets": sum(count // size for size, count in sharing.items()),
        "solvable_boards": sum(boards.values()),
        "unique_boards": weighted_sum(unique),
        "max_solutions": max(histogram(reader, rows, "max_solutions")),
        "boards_by_solutions": boards,
        "tilings_by_unique_variants": unique,
    }


def packing_figures(reader: Reader, run: Path, summary: Figures) -> Figures:
    edges = histogram(reader, run / "edges", "swap")
    sizes = reader.totals(run / "components", ["k", "component_id"])
    diameters = reader.totals(run / "catalogue", ["k", "component_id"], "diameter")
    figures: Figures = {
        "configurations": sum(histogram(reader, run / "configurations", "windows").values()),
        "graphs": [
            {
                "k": k,
                "edges": sum(count for swap, count in edges.items() if swap <= k),
                "components": sum(key[0] == k for key in sizes),
                "largest": max((size for key, size in sizes.items() if key[0] == k), default=0),
                "diameter": diameters.get((k, 0), 0),
            }
            for k in range(1, int(summary["settings"]["max_swap"]) + 1)
        ],
    }
    if "date_configurations" in summary["figures"]:
        months = histogram(reader, run / "configurations", "month")
        figures["date_configurations"] = sum(months.values()) - months.get(0, 0)
    return figures


def differences(part: Any, whole: Any, place: str) -> Iterator[str]:
    """Where `whole` disagrees with `part`. It may have more keys, except in a histogram."""
    if isinstance(part, dict) and isinstance(whole, dict) and not all(map(str.isdigit, part)):
        for key, value in part.items():
            yield from differences(value, whole.get(key), f"{place}.{key}")
    elif isinstance(part, list) and isinstance(whole, list) and len(part) == len(whole):
        for index, pair in enumerate(zip(part, whole, strict=True)):
            yield from differences(*pair, f"{place}[{index}]")
    elif part != whole:
        yield f"{place} is {part}, but summary.json has {whole}"


def reference_for(summary: Figures) -> Figures | None:
    reference = tomllib.loads(REFERENCE.read_text(encoding="utf-8"))
    if summary["family"] == "pell":
        known = reference["pell"].get(summary["settings"]["board"])
    else:
        is_main_job = summary["pipeline"] == "apad" and summary["settings"]["max_swap"] == "3"
        known = reference["apad"] if is_main_job else None
    return {"figures": known["figures"]} if known else None


def check(run: Path) -> bool:
    summary = json.loads((run / "summary.json").read_text(encoding="utf-8"))
    if summary["family"] not in ("pell", "packing"):
        print(f"{run}: this script knows only pell and packing runs", file=sys.stderr)
        return False
    if not {"max_solutions", "graphs"} & summary["figures"].keys() or not summary["complete"]:
        print(f"{run}: not every stage has run", file=sys.stderr)
        return False
    readers: list[Reader] = [DuckDB(), Polars(), PyArrow()]
    sources: dict[str, Figures] = {}
    for reader in readers:
        is_pell = summary["family"] == "pell"
        sources[type(reader).__name__] = {
            "rows": {table: reader.rows(run / table) for table in summary["rows"]},
            "figures": pell_figures(reader, run)
            if is_pell
            else packing_figures(reader, run, summary),
        }
    if reference := reference_for(summary):
        sources["data/figures.toml"] = reference

    agreed = True
    for source, found in sources.items():
        faults = list(differences(json.loads(json.dumps(found)), summary, source))
        verdict = "DISAGREES" if faults else f"agrees on {len(found['figures'])} figures"
        print(f"{run}: {source} {verdict}", *faults, sep="\n  ")
        agreed = agreed and not faults
    return agreed


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("runs", nargs="+", type=Path, metavar="RUN", help="a finished run folder")
    runs: list[Path] = parser.parse_args().runs
    for run in runs:
        if not (run / "summary.json").is_file():
            parser.error(f"{run} has no summary.json; give a finished run, such as DIR/pell")
    duckdb.execute("SET enable_progress_bar = false")
    try:
        verdicts = [check(run) for run in runs]
    except duckdb.Error as error:
        sys.exit(f"{error}\nThe same `polycensus run` command mends a damaged run.")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
