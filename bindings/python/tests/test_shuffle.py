from typing import Any

import numpy as np
import pandas as pd
import pytest

from samples import HARD, HARD_SOLUTION, KILLER, SMALL, SMALL_SOLUTION, array_of, digits
from sudoku_sat import Puzzle, canonical, shuffle, solve, solve_many


@pytest.mark.parametrize("dtype", ["u1", "i1", ">i4", "i8"])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_an_array_and_its_solutions_move_alike(dtype: str, shape: tuple[int, ...]) -> None:
    puzzles, solutions = (
        array_of(line, line).reshape(shape).astype(dtype) for line in (HARD, HARD_SOLUTION)
    )
    moved, moved_solutions = shuffle(puzzles, solutions, copies=5, seed=1)
    assert (moved.shape, moved.dtype) == ((10, *shape[1:]), puzzles.dtype)
    assert len(np.unique(moved, axis=0)) == 10
    assert all(np.array_equal(canonical(row), canonical(puzzles[0])) for row in moved)
    np.testing.assert_array_equal(solve_many(moved)[0], moved_solutions, strict=True)


def test_only_the_seed_decides() -> None:
    lines = [HARD] * 500
    shuffled = shuffle(lines, seed=1, jobs=1)
    assert shuffle(pd.Series(lines), seed=1, jobs=3) == shuffled
    np.testing.assert_array_equal(shuffle(array_of(*lines), seed=1), array_of(*shuffled))
    assert len({*shuffled, *shuffle(lines, seed=2), *shuffle(lines), *shuffle(lines)}) == 2000


def test_each_item_keeps_its_kind_and_its_blanks() -> None:
    zeros = HARD.replace(".", "0")
    items: list[Any] = [HARD, zeros, digits(SMALL), Puzzle(SMALL), array_of(HARD).reshape(9, 9)]
    for shuffled in (shuffle(items), [shuffle(item) for item in items]):
        assert [type(item) for item in shuffled] == [type(item) for item in items]
        assert [canonical(Puzzle(it)) for it in shuffled] == [canonical(Puzzle(it)) for it in items]
        assert shuffled[0].count(".") == shuffled[1].count("0") == 60
    assert len(shuffle(HARD, copies=3)) == 3


@pytest.mark.parametrize(
    ("puzzle", "solution", "reason"),
    [("oops", SMALL_SOLUTION, "no puzzle"), (KILLER, None, "cage"), (SMALL, HARD, "its solution")],
)
def test_a_bad_row_stays_as_it_is(puzzle: object, solution: object, reason: str) -> None:
    with pytest.warns(UserWarning, match=f"index 1, not shuffled: .*{reason}") as warnings:
        puzzles, solutions = shuffle([SMALL, puzzle], [SMALL_SOLUTION, solution], copies=2)
    assert len(warnings) == 1
    assert (puzzles[2:], solutions[2:]) == ([puzzle] * 2, [solution] * 2)
    assert solve(puzzles[0]) == solutions[0]
    with pytest.raises(ValueError, match=f"{reason}|oops"):
        shuffle(puzzle, solution)


def test_a_bad_row_of_an_array_keeps_its_numbers() -> None:
    puzzles = array_of(HARD, HARD)
    puzzles[0, 0] = -(2**40)
    with pytest.warns(UserWarning, match="index 0"):
        shuffled = shuffle(puzzles, seed=1)
    assert (shuffled == puzzles).all(axis=1).tolist() == [True, False]


def test_a_missing_solution_stays_missing() -> None:
    puzzles, solutions = shuffle([HARD] * 2, ["", None], seed=1)
    assert HARD not in puzzles
    assert solutions == ["", None]
    assert shuffle([]) == []
