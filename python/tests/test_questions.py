"""The questions about one puzzle."""

import datetime
import doctest
import itertools
import math
from xml.etree import ElementTree

import numpy as np
import polars
import pytest

import polycensus as pc
from polycensus import cover, dynasty, latin, packing, pell, sliding

CLUES = "..XX../.XX.../..XO../..XXO./OOO.X./O....O"


@pytest.mark.parametrize("module", [cover, dynasty, latin, packing, pell, sliding])
def test_the_examples_in_the_docstrings(module):
    failed, tried = doctest.testmod(module)
    assert tried > 0 and failed == 0


def test_pell():
    [tiling] = pell.solve(CLUES)
    assert list(pell.solutions(CLUES)) == [tiling]
    explanation = pell.explain(CLUES)
    assert explanation.solution == tiling
    told = [step for passage in explanation.passages for step in passage.steps]
    assert told == list(range(len(explanation.steps)))
    assert CLUES in pell.variants(tiling).unique_boards()
    puzzle = pell.generate("7x4", grade="hard", seed=3)
    assert puzzle == pell.generate("7x4", grade="hard", seed=3)
    assert (pell.count(puzzle), pell.explain(puzzle.clues).grade) == (1, "hard")
    assert pell.daily(datetime.date(2027, 1, 4)).grade == "easy"


def test_a_count_is_a_python_integer_of_any_size():
    assert packing.count("pentomino-6x10") == 9356
    assert packing.classes("pentomino-6x10") == 2339
    pairs = [[row, 25 + column] for row in range(25) for column in range(row % 5, 25, 5)]
    assert cover.count(pairs) == math.factorial(5) ** 5
    assert cover.count([[item] for item in range(5_000)] * 10) == 10**5_000


def test_a_puzzle_is_a_name_a_path_a_text_or_cells(tmp_path):
    text = "###\n###\n\npiece L*2\n##\n#.\n"
    (tmp_path / "mine.txt").write_text(text)
    board = itertools.product(range(2), range(3))
    cells = packing.Puzzle.from_cells(board, {"L": [(0, 0), (0, 1), (1, 0)]}, copies={"L": 2})
    for puzzle in (text, tmp_path / "mine.txt", str(tmp_path / "mine.txt"), cells):
        assert packing.count(puzzle) == len(set(packing.solve(puzzle))) == 2
    cube = itertools.product(range(2), repeat=3)
    dominoes = {"D": [(0, 0, 0), (1, 0, 0)]}
    assert (
        packing.count(packing.Puzzle.from_cells(cube, dominoes, copies={"D": 4}, grid="cube")) == 9
    )


def test_iteration_is_lazy_and_a_sample_is_seeded():
    puzzle = packing.Puzzle("dominoes", board="20x20")
    assert len(set(itertools.islice(packing.solutions(puzzle), 5))) == 5
    assert packing.sample("soma", 3, seed=1) == packing.sample("soma", 3, seed=1)
    assert packing.sample("soma", 3, seed=1) != packing.sample("soma", 3, seed=2)


def test_a_route_is_made_of_moves(apad):
    calendar = apad.puzzle
    route = packing.route(calendar.for_date("Jan 1"), calendar.for_date(datetime.date(2027, 1, 6)))
    assert len(route.moves) == 3
    before = route.start
    for move in route.moves:
        assert move.configuration in [other.configuration for other in packing.moves(before)]
        before = move.configuration
    assert ElementTree.fromstring(route._repr_svg_()).tag.endswith("svg")


def test_exact_cover_agrees_with_trying_every_subset():
    generator = np.random.default_rng(1)
    for _ in range(60):
        matrix = generator.random((9, 5)) < 0.3
        matrix = matrix[matrix.any(axis=1)]
        expected = []
        for size in range(len(matrix) + 1):
            for rows in itertools.combinations(range(len(matrix)), size):
                if (matrix[list(rows)].sum(axis=0) == 1).all():
                    expected.append(list(rows))
        assert sorted(cover.covers_bool(matrix)) == sorted(expected)
        assert cover.count(matrix) == len(expected)
        if expected:
            assert cover.sample(matrix, seed=1)[0] in expected


def test_a_data_frame_is_a_matrix():
    assert cover.solve(polars.DataFrame({"a": [1, 0], "b": [0, 1]})) == [[0, 1]]


def test_colours_and_multiplicities():
    options = [["p", "x:red"], ["q", "x:red"], ["q", "x:blue"], [], ["p", "q"]]
    assert sorted(cover.covers(options, ["p", "q"], ["x"], colored=True)) == [[0, 1], [4]]
    assert cover.count(cover.Problem([["a"]] * 5, multiplicities={"a": (2, 3)})) == 20


def test_the_other_families():
    position = sliding.scramble(3, 3, seed=1)
    solution = sliding.solve(position)
    assert solution.is_shortest
    assert position.after(solution.moves).rows() == [[1, 2, 3], [4, 5, 6], [7, 8, 0]]
    assert sliding.solve("2 1/3 0") is None
    puzzle = latin.generate(4, seed=1)
    assert latin.solve(puzzle) == [puzzle.solution] == [latin.explain(puzzle.clues).grid]
    assert latin.check(latin.construct(5)).is_orthogonal
    heyawake = dynasty.generate(6, 6, grade="medium", seed=1)
    assert (dynasty.solve(heyawake.puzzle), heyawake.grade) == ([heyawake.solution], "medium")
    shading = dynasty.maximum(3, 3)
    assert shading.count("#") == 4
    assert dynasty.ledger(shading).earned == dynasty.ledger(shading).spent


def test_boards_draw_themselves():
    calendar = packing.Puzzle("apad")
    for board in [
        pell.Clues(CLUES),
        pell.solve(CLUES)[0],
        calendar,
        calendar.for_date("Jan 4"),
        packing.solve("soma", limit=1)[0],
        sliding.scramble(),
        latin.construct(3),
        dynasty.maximum(4, 4),
    ]:
        assert ElementTree.fromstring(board._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize(
    "ask",
    [
        lambda: pell.solve("X?O/OXX"),
        lambda: pell.solve(CLUES, limit=-1),
        lambda: pell.solve(CLUES)[0].clue_boards([1]),
        lambda: pell.solve(CLUES)[0].clue_boards([1.0, 1.0]),
        lambda: pell.generate(grade="fiendish"),
        lambda: packing.count("no-such-puzzle"),
        lambda: packing.sample("soma", -1),
        lambda: packing.Puzzle("apad").for_date("Feb 30"),
        lambda: packing.Puzzle.from_cells([(0, 0), (10**9, 0)], [[(0, 0)]]),
        lambda: cover.count(np.array([[0, 2]])),
        lambda: cover.count([["a", "a"]]),
        lambda: sliding.solve("1 1/2 0"),
        lambda: latin.construct(6),
        lambda: dynasty.solve("nonsense"),
        lambda: pc.open("no/such/folder"),
    ],
)
def test_bad_input_is_a_value_error(ask):
    with pytest.raises(ValueError):
        ask()
