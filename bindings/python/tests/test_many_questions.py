"""`count_many`, `rate_many`, `verify_many` and `score_many`, against the calls for one puzzle."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pytest

import sudoku_sat
from samples import (
    CLASH,
    EMPTY,
    HARD,
    HARD_SOLUTION,
    KILLER,
    NO_TIME,
    SMALL,
    SMALL_SOLUTION,
    array_of,
    digits,
)
from sudoku_sat import Puzzle, count_many, rate_many, score_many, verify_many

PROPER = sudoku_sat.generate(8, seed=1, difficulty="easy")
SEVERAL = "." * 18 + HARD_SOLUTION[18:]
SWAPPED = HARD_SOLUTION[:-2] + HARD_SOLUTION[:-3:-1]
IN_DOUBT = {"puzzle": "." * 16, "cage_sums": [3, 7]}
CONTAINERS: dict[str, Callable[[list[str]], Any]] = {
    "list": list,
    "series": lambda lines: pd.Series(lines, index=range(len(lines), 0, -1)),
    "uint8": lambda lines: array_of(*lines).astype(np.uint8),
    "int64 squares": lambda lines: np.asfortranarray(array_of(*lines).reshape(-1, 9, 9)),
    "nested lists": lambda lines: array_of(*lines).reshape(-1, 9, 9).tolist(),
    "puzzles": lambda lines: [Puzzle(line) for line in lines],
}
in_each_container = pytest.mark.parametrize("held", CONTAINERS.values(), ids=CONTAINERS)
Container = Callable[[list[str]], Any]


@in_each_container
def test_counts_are_those_of_single_calls(held: Container) -> None:
    lines = [*PROPER, SEVERAL, CLASH, EMPTY]
    counts, statuses = count_many(held(lines * 20), 50, jobs=3)
    assert list(counts) == [sudoku_sat.count(line, 50) for line in lines] * 20
    assert list(statuses) == (["solved"] * 9 + ["unsolvable", "solved"]) * 20


@in_each_container
def test_ratings_are_those_of_single_calls(held: Container) -> None:
    ratings, statuses = rate_many(held([*PROPER, SEVERAL, CLASH]), jobs=3)
    assert list(ratings[:8]) == [sudoku_sat.rate(line) for line in PROPER]
    assert pd.isna(ratings[8:]).all()
    assert list(statuses) == ["solved"] * 8 + ["multiple", "unsolvable"]


@in_each_container
@pytest.mark.parametrize("puzzles_held", CONTAINERS.values(), ids=CONTAINERS)
def test_boards_are_held_to_their_puzzles(held: Container, puzzles_held: Container) -> None:
    boards = held([HARD_SOLUTION, SWAPPED, "." + HARD_SOLUTION[1:], HARD_SOLUTION[::-1]])
    assert list(verify_many(boards)[0]) == [True, False, False, True]
    solved, statuses = verify_many(boards, puzzles_held([HARD] * 4))
    assert list(solved) == [True, False, False, False]
    assert list(statuses) == ["solved"] + ["unsolved"] * 3
    assert list(verify_many(boards, next(iter(puzzles_held([HARD]))))[0]) == list(solved)


@in_each_container
def test_partial_credit_counts_the_blanks_that_agree(held: Container) -> None:
    replies = [HARD_SOLUTION, SWAPPED, HARD_SOLUTION[::-1]]
    right = [
        sum(given == "." and a == b for given, a, b in zip(HARD, reply, HARD_SOLUTION, strict=True))
        for reply in replies
    ]
    for solutions in (None, held([HARD_SOLUTION] * 3), HARD_SOLUTION):
        scores = score_many(held(replies), held([HARD] * 3), solutions)
        assert {name: list(column) for name, column in scores.items()} == {
            "status": ["solved", "unsolved", "unsolved"],
            "right_cells": right,
            "blank_cells": [HARD.count(".")] * 3,
        }


def test_several_solutions_need_a_reference_for_partial_credit() -> None:
    wrong = "21" + HARD_SOLUTION[2:]
    with pytest.warns(UserWarning, match="index 2, invalid: the reference is no solution"):
        scores = score_many([wrong] * 3, SEVERAL, [None, HARD_SOLUTION, SWAPPED])
    assert scores["status"] == ["unsolved", "unsolved", "invalid"]
    assert scores["right_cells"] == [None, 17, None]


def test_replies_are_read_in_the_terms_of_their_puzzles() -> None:
    from_zero = {"puzzle": "0.32 2310 3201 102.", "digits": [0, 3], "holes": ["r1c2"]}
    grid = np.array(sudoku_sat.solve(from_zero))
    assert verify_many(np.array([grid, grid[::-1]]), from_zero)[0].tolist() == [True, False]
    assert verify_many([grid, sudoku_sat.solve(KILLER)], [from_zero, KILLER])[0] == [True, True]
    replies = [f"<answer>{SMALL_SOLUTION}</answer>", digits(SMALL_SOLUTION), SMALL_SOLUTION]
    assert verify_many(replies, [SMALL, SMALL, KILLER])[1] == ["solved", "solved", "unsolved"]


@pytest.mark.parametrize("bad", ["oops", "", None, np.nan, pd.NA, 7.5, [1, 2], object(), "\ud800"])
def test_a_bad_item_costs_only_its_row(bad: object) -> None:
    rows = [PROPER[0], bad]
    assert count_many(rows) == ([1, None], ["solved", "invalid"])
    assert rate_many(rows) == ([sudoku_sat.rate(PROPER[0]), None], ["solved", "invalid"])
    verdicts = ([True, False], ["solved", "invalid"])
    assert verify_many([HARD_SOLUTION, bad]) == verdicts
    assert verify_many([HARD_SOLUTION, bad], HARD) == verdicts
    assert verify_many([HARD_SOLUTION] * 2, [HARD, bad]) == verdicts
    scores = score_many([HARD_SOLUTION, bad, HARD_SOLUTION], [HARD, HARD, bad])
    assert scores["right_cells"] == [60, 0, None]


@pytest.mark.parametrize("excess", [9, -256, 256, 2**16, 2**32, -(2**63)])
@pytest.mark.parametrize("dtype", [np.int64, np.uint64])
def test_a_number_out_of_range_is_never_wrapped(excess: int, dtype: type) -> None:
    grids = array_of(HARD_SOLUTION, HARD_SOLUTION)
    grids[0, 0] += excess
    grids = grids.astype(dtype)
    assert count_many(grids)[0].tolist() == [-1, 1]
    for _, statuses in (rate_many(grids), verify_many(grids), verify_many(grids, HARD)):
        assert statuses.tolist() == ["invalid", "solved"]


@pytest.mark.filterwarnings("ignore:.*line 1")
def test_a_limit_or_a_doubt_costs_only_its_row() -> None:
    assert count_many([np.zeros((25, 25), int), "x"], timeout=NO_TIME)[1] == ["unknown", "invalid"]
    with pytest.warns(UserWarning, match="index 1, unknown"):
        assert count_many([SMALL, IN_DOUBT]) == ([1, None], ["solved", "unknown"])
    assert count_many([IN_DOUBT], ignore_unread=True)[0] == [288]
    assert score_many([SMALL_SOLUTION], IN_DOUBT, SMALL_SOLUTION)["status"] == ["solved"]


def test_no_rows_give_no_answers() -> None:
    for ask in (count_many, rate_many, verify_many):
        assert ask([]) == ([], [])
        assert ask(np.zeros((0, 81), np.int8))[0].shape == (0,)
    assert score_many([], []) == {"status": [], "right_cells": [], "blank_cells": []}


def test_columns_that_do_not_match_are_refused() -> None:
    with pytest.raises(ValueError, match="there are 2 puzzles, expected 3"):
        verify_many([HARD_SOLUTION] * 3, [HARD] * 2)
    with pytest.raises(ValueError, match="line 1"):
        verify_many([HARD_SOLUTION], "oops")
