"""Solving, counting and rating many puzzles at once."""

from collections.abc import Iterable
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _cells, _native
from ._columns import (
    STATUSES,
    batch,
    column_of,
    flat,
    native,
    statuses_like,
    values_like,
    warn_of,
)
from ._options import whole
from ._puzzle import in_kind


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
    options = batch(timeout, jobs, ignore_unread)
    column = column_of(puzzles)
    if isinstance(column, list):
        items = native(column)
        answers = _native.solve_items(items, STATUSES, options)
        warn_of(answers["warnings"])
        solutions = answers["solutions"]
        if items is not column:
            for index, solution in enumerate(solutions):
                if not isinstance(solution, str):
                    solutions[index] = in_kind(column[index], solution)
        return solutions, answers["statuses"]

    side = _cells.side_of(column.shape[1:]) or 0
    dtype = _cells.type_for_digits(column.dtype, side)
    rows = flat(column, dtype)
    grids = np.zeros(rows.shape, rows.dtype)
    codes = _native.solve_array(rows, grids, side, options)
    return grids.reshape(column.shape).astype(dtype, copy=False), statuses_like(column, codes)


@overload
def count_many(  # type: ignore[overload-overlap]
    puzzles: NDArray[np.integer[Any]],
    limit: int = 1000,
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    ignore_unread: bool = False,
) -> tuple[NDArray[np.int64], NDArray[np.str_]]: ...
@overload
def count_many(
    puzzles: Iterable[object],
    limit: int = 1000,
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    ignore_unread: bool = False,
) -> tuple[list[int | None], list[str]]: ...
def count_many(
    puzzles: Iterable[object],
    limit: int = 1000,
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    ignore_unread: bool = False,
) -> tuple[object, object]:
    """The number of solutions of each puzzle, and the statuses, as `solve_many` has them.

    A count stops at `limit`, so that answer means "at least". A row that is "invalid" or "unknown"
    has -1 in an array, and `None` in a list.

    >>> count_many(["1.....2..3.....4", "." * 16, "11..............", "oops"])
    ([1, 288, 0, None], ['solved', 'solved', 'unsolvable', 'invalid'])
    """
    options = batch(timeout, jobs, ignore_unread)
    column = column_of(puzzles)
    answers = _native.count_many(native(column), whole("limit", limit, 1), options)
    warn_of(answers["warnings"])
    counts = answers["values"]
    return values_like(column, counts, counts >= 0), statuses_like(column, answers["statuses"])


@overload
def rate_many(  # type: ignore[overload-overlap]
    puzzles: NDArray[np.integer[Any]],
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    ignore_unread: bool = False,
) -> tuple[NDArray[np.float64], NDArray[np.str_]]: ...
@overload
def rate_many(
    puzzles: Iterable[object],
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    ignore_unread: bool = False,
) -> tuple[list[float | None], list[str]]: ...
def rate_many(
    puzzles: Iterable[object],
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    ignore_unread: bool = False,
) -> tuple[object, object]:
    """The rating of each classic 9x9 puzzle, and the statuses, as `solve_many` has them.

    A puzzle with several solutions has the status "multiple". A row that is not "solved" has NaN
    in an array, and `None` in a list. `rate` gives a rating's details.

    >>> rate_many(["." * 81, "oops"])
    ([None, None], ['multiple', 'invalid'])
    """
    options = batch(timeout, jobs, ignore_unread)
    column = column_of(puzzles)
    answers = _native.rate_many(native(column), options)
    warn_of(answers["warnings"])
    ratings = answers["values"]
    statuses = statuses_like(column, answers["statuses"])
    return values_like(column, ratings, ~np.isnan(ratings)), statuses
