"""Solving many puzzles at once."""

from collections.abc import Iterable, Mapping
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _cells, _native
from ._options import seconds, threads
from ._puzzle import Puzzle, board_of, in_kind, warn

# In the order of `Status` in the compiled half.
STATUSES = ("solved", "unsolvable", "invalid", "unknown")
MAX_WARNINGS = 10


@overload
def solve_many(  # type: ignore[overload-overlap]
    puzzles: NDArray[np.integer[Any]],
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    ignore_unread: bool = False,
) -> tuple[NDArray[Any], NDArray[np.str_]]: ...
@overload
def solve_many(
    puzzles: Iterable[str],
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    ignore_unread: bool = False,
) -> tuple[list[str], list[str]]: ...
@overload
def solve_many(
    puzzles: Iterable[object],
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    ignore_unread: bool = False,
) -> tuple[list[Any], list[str]]: ...
def solve_many(
    puzzles: Iterable[object],
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    ignore_unread: bool = False,
) -> tuple[object, object]:
    """The solutions and the statuses of many puzzles, found on all cores or on `jobs` threads.

    An array of N x 81 or N x 9 x 9 integers gives an array of the same shape and type, and an array
    of statuses. So do other sizes of grid. A list or Series of puzzles gives two lists.

    A status is "solved", "unsolvable", "invalid", or "unknown" at the `timeout` and for a puzzle
    in doubt. Where it is not "solved", the solution is all zeros in an array, and "" in a list.
    `solve` says what is wrong with an invalid puzzle.

    >>> solve_many(["1.....2..3.....4", "11..............", "oops"])
    (['1243342143122134', '', ''], ['solved', 'unsolvable', 'invalid'])
    """
    timeout = seconds(timeout)
    jobs = threads(jobs)
    if isinstance(puzzles, str | bytes | Mapping | Puzzle):
        found = type(puzzles).__name__
        raise TypeError(f"expected many puzzles, not one {found}; solve takes one, and read a file")
    if hasattr(puzzles, "__array__"):
        array = np.asanyarray(puzzles)
        # A column of nothing but missing values is one of floats.
        if array.ndim != 1 or array.dtype.kind not in "OUTf":
            return _solve_array(array, timeout, jobs)
        puzzles = array.tolist()
    return _solve_items(tuple(puzzles), timeout, jobs, ignore_unread)


def _solve_array(
    array: NDArray[Any], timeout: float | None, jobs: int
) -> tuple[NDArray[Any], NDArray[np.str_]]:
    side = _cells.side_of(array.shape[1:])
    if side is None or array.shape == (9, 9):
        raise ValueError(f"the array has shape {array.shape}, expected (N, 81), (N, 9, 9) or such")
    if _cells.is_one_hot(array):
        raise ValueError(
            f"the array has shape {array.shape} and only 0 and 1, so it is one-hot; "
            "expected digits, in (N, 81), (N, 9, 9) or such"
        )
    array = _cells.integers(array)
    dtype = _cells.type_for_digits(array.dtype, side)
    rows = np.require(array, dtype.newbyteorder("="), ["C", "A"]).reshape(len(array), side * side)
    solutions = np.zeros(rows.shape, rows.dtype)
    codes = _native.solve_array(rows, solutions, side, timeout, jobs)
    return solutions.reshape(array.shape).astype(dtype, copy=False), np.take(STATUSES, codes)


def _solve_items(
    items: tuple[object, ...], timeout: float | None, jobs: int, ignore_unread: bool
) -> tuple[list[Any], list[str]]:
    answers = _native.solve_items(items, STATUSES, timeout, jobs, ignore_unread)
    solutions = answers["solutions"]
    statuses = answers["statuses"]
    warnings = answers["warnings"]

    boards = {}
    for index in answers["foreign"]:
        try:
            boards[index] = board_of(items[index])
        except (TypeError, ValueError):
            continue  # Its status is "invalid" already.
    if boards:
        more = _native.solve_items(tuple(boards.values()), STATUSES, timeout, jobs, ignore_unread)
        indices = list(boards)
        warnings += [(indices[place], text) for place, text in more["warnings"]]
        for index, solution, status in zip(
            indices, more["solutions"], more["statuses"], strict=True
        ):
            solutions[index] = in_kind(items[index], solution) if status == "solved" else ""
            statuses[index] = status

    for index, text in warnings[:MAX_WARNINGS]:
        warn(f"the puzzle at index {index}, {text}")
    if len(warnings) > MAX_WARNINGS:
        warn(f"and {len(warnings) - MAX_WARNINGS} more warnings")
    return solutions, statuses
