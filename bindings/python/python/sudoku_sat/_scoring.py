"""Checking many boards or replies at once."""

from collections.abc import Iterable
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._columns import (
    Column,
    as_reply,
    batch,
    column_beside,
    column_of,
    is_one_puzzle,
    native,
    statuses_like,
    values_like,
    warn_of,
)
from ._puzzle import Puzzle, PuzzleLike


@overload
def verify_many(  # type: ignore[overload-overlap]
    boards: NDArray[np.integer[Any]],
    puzzles: Iterable[object] | PuzzleLike | None = None,
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    ignore_unread: bool = False,
) -> tuple[NDArray[np.bool_], NDArray[np.str_]]: ...
@overload
def verify_many(
    boards: Iterable[object],
    puzzles: Iterable[object] | PuzzleLike | None = None,
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    ignore_unread: bool = False,
) -> tuple[list[bool], list[str]]: ...
def verify_many(
    boards: Iterable[object],
    puzzles: Iterable[object] | PuzzleLike | None = None,
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    ignore_unread: bool = False,
) -> tuple[object, object]:
    """Whether each board is a solution, and the statuses. An array of boards gives two arrays.

    `puzzles` has a puzzle for each board, or is one puzzle for all. With it, a board may be text
    with words around the grid. `score_many` adds partial credit.

    A status is "solved", "unsolved", "invalid" for a row with no grid or no puzzle, or "unknown".

    >>> verify_many(["It is 1243342143122134.", "1243342143122143", "No idea."], "1.....2..3.....4")
    ([True, False, False], ['solved', 'unsolved', 'invalid'])
    """
    options = batch(timeout, jobs, ignore_unread)
    column = column_of(boards, "boards")
    if puzzles is None:
        answers = _native.verify_many(native(column), None, options)
    else:
        answers = _native.verify_many(native(column, as_reply), _puzzles(column, puzzles), options)
    warn_of(answers["warnings"])
    solved = answers["values"]
    return (
        solved.tolist() if isinstance(column, list) else solved,
        statuses_like(column, answers["statuses"]),
    )


def score_many(
    replies: Iterable[object],
    puzzles: Iterable[object] | PuzzleLike,
    solutions: Iterable[object] | PuzzleLike | None = None,
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    ignore_unread: bool = False,
) -> dict[str, Any]:
    """The columns `status`, `right_cells` and `blank_cells`, as `sudoku-sat verify` has them.

    Of the cells that a puzzle leaves blank, the right ones agree with its solution. A reply with
    no grid has 0. `solutions` gives the reference where a puzzle has several solutions, or rules
    that were not read. A figure that cannot be told is `None` in a list, and NaN in an array.

    >>> score_many(["I get 1234 3421 4312 2134.", "No idea."], "1.....2..3.....4")
    {'status': ['unsolved', 'invalid'], 'right_cells': [10, 0], 'blank_cells': [12, 12]}
    """
    options = batch(timeout, jobs, ignore_unread)
    column = column_of(replies, "replies")
    references = None
    if solutions is not None:
        references = native(column_beside(column, solutions, "solutions"), as_reply)
    questions = _puzzles(column, puzzles)
    answers = _native.score_many(native(column, as_reply), questions, references, options)
    warn_of(answers["warnings"])
    scores = {"status": statuses_like(column, answers["statuses"])}
    figures = answers["values"].reshape(-1, 2).T
    for name, cells in zip(("right_cells", "blank_cells"), figures, strict=True):
        numbers = np.nan_to_num(cells).astype(int) if isinstance(column, list) else cells
        scores[name] = values_like(column, numbers, ~np.isnan(cells))
    return scores


def _puzzles(boards: Column, puzzles: Any) -> Column:  # noqa: ANN401
    """A puzzle that all the rows share is read once, and raises if it is bad."""
    shared = Puzzle(puzzles) if is_one_puzzle(puzzles) else puzzles
    return native(column_beside(boards, shared, "puzzles"))
