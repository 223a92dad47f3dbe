"""Tables, boards by id, graphs, and the macros of views.sql."""

import copy
import random
from collections import Counter

import duckdb
import networkx
import numpy as np
import polars
import pyarrow
import pytest
import scipy.sparse.csgraph

import polycensus as pc


def images(text):
    """A rectangle's text, flipped each way."""
    rows = text.split("/")
    for flipped in (rows, rows[::-1]):
        yield "/".join(flipped)
        yield "/".join(row[::-1] for row in flipped)


def test_other_libraries_take_a_table(pell_run):
    tilings = pell_run.table("tilings")
    total = pell_run.figures["tilings"]
    assert duckdb.from_arrow(tilings).sum("class_size").fetchall() == [(total,)]
    assert polars.scan_pyarrow_dataset(tilings).collect()["class_size"].sum() == total


@pytest.mark.parametrize(
    "name, table, noun, column",
    [
        ("pell_run", "tilings", "tiling", "tiling"),
        ("apad", "configurations", "configuration", "board"),
        ("soma", "configurations", "configuration", "board"),
    ],
)
def test_ids_decode_as_export_draws_them(request, command, name, table, noun, column):
    run = request.getfixturevalue(name)
    rows = command("export", run.folder, table, "--sample", 300, "--seed", 1)["rows"] * 2
    random.Random(1).shuffle(rows)
    ids = [row[f"{noun}_id"] for row in rows]
    assert run.boards(ids).to_pylist() == [row[column] for row in rows]
    assert str(run.board(ids[0])) == rows[0][column]
    assert len(run.boards([])) == len(run.arrays([])) == 0
    for bad in ([-1], [10**9], [0.5], [[0]], 0):
        with pytest.raises(ValueError):
            run.boards(bad)


def test_arrays_have_the_shape_of_the_board(pell_run, soma):
    digits = [list(map(int, row)) for row in pell_run.board(5).split("/")]
    assert pell_run.arrays([5]).tolist() == [digits]
    cubes = soma.arrays(np.arange(4))
    assert cubes.shape == (4, 3, 3, 3)
    assert sorted(Counter(cubes[0].ravel().tolist()).values()) == [3, 4, 4, 4, 4, 4, 4]
    first_row = str(soma.board(0)).split("/")[0].split("|")
    pairs = set(zip("".join(first_row), cubes[0, :, 0, :].ravel().tolist(), strict=True))
    assert len(pairs) == len(set("".join(first_row))) == len({number for _, number in pairs})


def test_every_image_finds_its_row(pell_run, apad):
    for tiling_id in (0, 17, 500):
        stored = pell_run.board(tiling_id)
        for image in images(stored):
            assert pell_run.find(image).tiling_id == tiling_id
        for board in pc.pell.variants(stored).unique_boards()[:2]:
            for image in images(board):
                found = pell_run.find(image)
                assert found.tiling_id == tiling_id
                assert image in images(stored.variant(found.variant))
    assert apad.find(apad.board(pyarrow.scalar(3))) == 3
    assert copy.deepcopy(apad.board(3)) == apad.board(3)


def test_a_graph_has_the_configurations_without_moves(apad):
    graph = apad.graph(k=2)
    assert (len(graph), graph.number_of_edges()) == (59_787, 555_444)
    assert networkx.number_connected_components(graph) == 320
    matrix, ids = apad.adjacency(k=1)
    assert scipy.sparse.csgraph.connected_components(matrix)[0] == 3_086
    assert matrix.nnz == 2 * 144_666
    assert ids.tolist() == sorted(graph)
    with pytest.raises(ValueError, match="from 1 to 2"):
        apad.graph(k=3)


@pytest.mark.parametrize("board", ["5x3", "2x5", "#/##/###/####/#####"])
def test_the_macros_give_the_unique_clue_boards(tmp_path, board):
    database = pc.run("pell", tmp_path, board=board).duckdb()
    query = """SELECT tiling, [clue_board(tiling, v) FOR v IN unique_numbers([unique_mask_0])],
        unique_mask_0, same_endpoints FROM variants"""
    rows = database.sql(query).fetchall()
    assert rows
    for tiling, boards, mask, same_endpoints in rows:
        variants = pc.pell.variants(tiling)
        assert boards == variants.unique_boards() == variants.tiling.clue_boards([mask])
        assert (len(boards) == len(variants.solution_counts)) == (same_endpoints == 1)


def test_a_variant_that_no_tiling_has_is_null(pell_run):
    query = "SELECT clue_board(tiling, 32), clue_board(tiling, -1), clue_board(tiling, NULL)"
    assert pell_run.duckdb().sql(f"{query} FROM tilings LIMIT 1").fetchall() == [(None,) * 3]


def test_bends_agree_with_a_walk_along_the_strip(pell_run):
    rows = pell_run.duckdb().sql("SELECT cells, end_a, bends(placement_id) FROM placements")
    for mask, end, bends in rows.fetchall():
        left = {divmod(cell, 7) for cell in range(21) if mask >> cell & 1}
        path = [divmod(end, 7)]
        while left := left - {path[-1]}:
            row, column = path[-1]
            path += [cell for cell in left if abs(cell[0] - row) + abs(cell[1] - column) == 1]
        corners = [a for a, b in zip(path, path[2:], strict=False) if a[0] != b[0] and a[1] != b[1]]
        assert bends == len(corners)


def test_a_shard_joins_to_its_tilings(tmp_path):
    run = pc.run("pell", tmp_path, board="7x4")
    database = run.duckdb()
    shards = len(run.table("tilings").files)
    assert shards > 1
    total = "SELECT sum(unique_variants * strip_7) FROM "
    parts = [database.sql(f"{total} variants_with_tilings({shard})") for shard in range(shards)]
    whole = database.sql(f"{total} variants JOIN tilings USING (tiling_id)").fetchall()[0][0]
    assert sum(part.fetchall()[0][0] for part in parts) == whole


@pytest.mark.parametrize(
    "puzzle",
    [
        "soma",
        "pentomino-6x10",
        "hexiamond-6x6",
        "board 4x4\n\npieces dominoes*8",
        "board 4x3\n\nwindows any\n\npieces L3*any I2*0..2",
        "grid hex\n\n # #\n# # #\n # #\n\npieces H3_2 H3_3",
    ],
)
def test_the_macro_finds_as_many_classes_as_the_count(tmp_path, puzzle):
    run = pc.run("packing", tmp_path, puzzle=puzzle, max_swap=0)
    query = "SELECT count(DISTINCT configuration_class(board)) FROM configurations"
    assert run.duckdb().sql(query).fetchall() == [(pc.packing.classes(puzzle),)]
