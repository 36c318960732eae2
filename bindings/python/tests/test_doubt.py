"""Puzzles with parts that were not read."""

import json
import pickle
from collections.abc import Callable
from typing import Any

import pytest

import sudoku_sat
from samples import SMALL, SMALL_SOLUTION, digits
from sudoku_sat import InDoubt, Puzzle

# The reader says what it did not read.
pytestmark = pytest.mark.filterwarnings("ignore:.*line 1")

OPEN = "." * 16
ANOTHER_GRID = "1234341221434321"


def shaded(givens: str, solution: str | None = None) -> str:
    """A 4x4 from f-puzzles, with a grey cell that no typed rule accounts for."""
    cells: list[dict[str, Any]] = [
        {"value": digit, "given": True} if digit else {} for digit in digits(givens)
    ]
    cells[1]["c"] = "#A8A8A8"
    source = {"size": 4, "grid": [cells[start : start + 4] for start in range(0, 16, 4)]}
    return json.dumps(source | ({"solution": digits(solution)} if solution else {}))


QUESTIONS = ["solve", "count", "is_unique", "explain", "canonical", "clauses"]


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_question_is_answered_only_if_the_typed_rules_settle_it(name: str) -> None:
    question: Callable[..., object] = getattr(sudoku_sat, name)
    assert question(shaded(SMALL, SMALL_SOLUTION)) == question(SMALL)
    for text in [shaded(OPEN), shaded(SMALL, ANOTHER_GRID)]:
        with pytest.raises(InDoubt, match=r"did not read.*ignore_unread"):
            question(text)
    assert question(shaded(SMALL, ANOTHER_GRID), ignore_unread=True) == question(SMALL)


def test_a_puzzle_keeps_its_doubt_and_the_choice_to_ignore_it() -> None:
    puzzle = Puzzle(shaded(OPEN))
    assert puzzle.unread
    for copy in [str(puzzle), pickle.loads(pickle.dumps(puzzle))]:
        with pytest.raises(InDoubt):
            sudoku_sat.count(copy)
    (read,) = sudoku_sat.read(shaded(OPEN).encode(), ignore_unread=True)
    for typed in [Puzzle(puzzle, ignore_unread=True), read]:
        assert sudoku_sat.count(pickle.loads(pickle.dumps(typed))) == 288


def test_many_puzzles_go_on_past_one_in_doubt() -> None:
    puzzles = [SMALL, json.loads(shaded(OPEN))]
    with pytest.warns(UserWarning) as warnings:  # noqa: PT030
        assert sudoku_sat.solve_many(puzzles)[1] == ["solved", "unknown"]
    assert any("index 1, unknown: did not read" in str(it.message) for it in warnings)
    assert sudoku_sat.solve_many(puzzles, ignore_unread=True)[1] == ["solved", "solved"]


def test_only_the_stored_solution_or_the_only_one_verifies() -> None:
    puzzle = shaded(OPEN, SMALL_SOLUTION)
    assert sudoku_sat.verify(SMALL_SOLUTION, puzzle)
    assert not sudoku_sat.verify("1" * 16, puzzle)
    with pytest.raises(InDoubt):
        sudoku_sat.verify(ANOTHER_GRID, puzzle)
    assert sudoku_sat.verify(ANOTHER_GRID, puzzle, ignore_unread=True)
    solution = sudoku_sat.solve(Puzzle(shaded(SMALL)))
    assert solution is not None
    assert sudoku_sat.verify(solution)


def test_a_picture_does_not_show_what_fog_hides() -> None:
    foggy = json.loads(shaded(SMALL, SMALL_SOLUTION)) | {"foglight": ["R1C1"]}
    with pytest.raises(ValueError, match="cannot hold the fog"):
        Puzzle(foggy).svg()
    assert Puzzle(foggy)._repr_svg_() is None
    assert "<svg" in Puzzle(foggy, ignore_unread=True).svg()
