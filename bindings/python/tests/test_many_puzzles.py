from typing import Any

import numpy as np
import pandas as pd
import pytest

import sudoku_sat
from samples import (
    CLASH,
    HARD,
    HARD_SOLUTION,
    KILLER,
    NO_TIME,
    SMALL,
    SMALL_SOLUTION,
    array_of,
    digits,
)
from sudoku_sat import Puzzle, solve_many

TYPES = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i4", "longlong"]


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("shape", [(3, 81), (3, 9, 9)])
@pytest.mark.parametrize("layout", [np.ascontiguousarray, np.asfortranarray])
def test_an_array_gives_one_like_it(dtype: str, shape: tuple[int, ...], layout: Any) -> None:  # noqa: ANN401
    puzzles = layout(array_of(HARD, CLASH, HARD).reshape(shape).astype(dtype))
    before = puzzles.copy()
    solutions, statuses = solve_many(puzzles)
    expected = array_of(HARD_SOLUTION, "." * 81, HARD_SOLUTION).reshape(shape).astype(dtype)
    np.testing.assert_array_equal(solutions, expected, strict=True)
    np.testing.assert_array_equal(puzzles, before)
    assert list(statuses) == ["solved", "unsolvable", "solved"]


def test_views_frames_and_empty_input() -> None:
    backwards = array_of(HARD, CLASH, HARD)[::2, ::-1]
    np.testing.assert_array_equal(solve_many(backwards)[0], array_of(*[HARD_SOLUTION[::-1]] * 2))
    assert list(solve_many(np.broadcast_to(array_of(HARD), (2, 81)))[1]) == ["solved"] * 2
    assert list(solve_many(pd.DataFrame(array_of(HARD)))[1]) == ["solved"]
    assert solve_many(np.zeros((0, 9, 9), np.int32))[0].shape == (0, 9, 9)
    assert solve_many([]) == ([], [])


@pytest.mark.parametrize("line", [HARD, SMALL])
@pytest.mark.parametrize("excess", [9, -256, 256, 2**16, 2**32, -(2**63)])
def test_a_number_out_of_range_is_never_wrapped(line: str, excess: int) -> None:
    puzzles = array_of(line, line)
    puzzles[0, 0] += excess
    solutions, statuses = solve_many(puzzles)
    assert list(statuses) == ["invalid", "solved"]
    assert not solutions[0].any()
    assert sudoku_sat.verify(solutions[1], line)


@pytest.mark.parametrize(
    ("puzzles", "error", "message"),
    [
        (np.zeros((2, 81)), TypeError, "float64"),
        (np.zeros((2, 80), int), ValueError, r"\(2, 80\)"),
        (np.zeros((9, 9), int), ValueError, r"\(9, 9\)"),
        (np.zeros(81, int), ValueError, r"\(81,\)"),
        (np.zeros((2, 7, 7), int), ValueError, "7"),
        (HARD, TypeError, "not one str"),
    ],
)
def test_what_is_no_batch_is_refused(puzzles: Any, error: type[Exception], message: str) -> None:  # noqa: ANN401
    with pytest.raises(error, match=message):
        solve_many(puzzles)


def test_a_bad_string_costs_only_its_row() -> None:
    rows = [HARD, "oops", None, CLASH, SMALL, "", HARD.replace(".", "0") + "\n", "q" + HARD[1:]]
    solutions = [HARD_SOLUTION, "", "", "", SMALL_SOLUTION, "", HARD_SOLUTION, ""]
    statuses = ["solved" if solution else "invalid" for solution in solutions]
    statuses[3] = "unsolvable"
    for puzzles in (rows, iter(rows), pd.Series(rows, index=range(8, 0, -1))):
        assert solve_many(puzzles) == (solutions, statuses)
    assert solve_many(np.array([HARD, SMALL])) == ([HARD_SOLUTION, SMALL_SOLUTION], ["solved"] * 2)


def test_each_item_is_answered_in_kind() -> None:
    solutions, statuses = solve_many([digits(HARD), Puzzle(KILLER), [1, 2], SMALL])
    assert solutions == [digits(HARD_SOLUTION), sudoku_sat.solve(KILLER), "", SMALL_SOLUTION]
    assert statuses == ["solved", "solved", "invalid", "solved"]


def test_a_doubt_names_its_row() -> None:
    with pytest.warns(UserWarning, match="index 1"):
        solve_many([HARD, f"{HARD} {HARD_SOLUTION[::-1]}"])


def test_a_limit_costs_only_its_row() -> None:
    assert solve_many([np.zeros((25, 25), int), "x"], timeout=NO_TIME)[1] == ["unknown", "invalid"]


def test_order_is_kept_on_any_number_of_threads() -> None:
    puzzles = sudoku_sat.generate(1000, seed=1)
    expected = [str(sudoku_sat.solve(puzzle)) for puzzle in puzzles]
    puzzles, expected = puzzles * 9, expected * 9
    for jobs in (1, 3):
        assert solve_many(puzzles, jobs=jobs)[0] == expected
        solutions, _ = solve_many(array_of(*puzzles), jobs=jobs)
        np.testing.assert_array_equal(solutions, array_of(*expected))


@pytest.mark.parametrize("dtype", [np.uint8, np.float32, np.bool_])
@pytest.mark.parametrize("shape", [(1, 729), (1, 81, 9), (1, 9, 9, 9), (9, 9, 9), (81, 9), (9, 81)])
def test_a_one_hot_array_is_refused_by_its_shape(shape: tuple[int, ...], dtype: type) -> None:
    flags = array_of(HARD)[..., np.newaxis] == np.arange(1, 10)
    with pytest.raises(ValueError, match=rf"has shape \({shape[0]}, {shape[1]}"):
        sudoku_sat.solve_many(flags.reshape(shape).astype(dtype))
