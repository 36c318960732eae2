"""Solving, counting and checking one puzzle."""

from collections.abc import Mapping
from typing import Any, overload

from numpy.typing import NDArray

from . import _native
from ._options import seconds, whole
from ._puzzle import Array, Puzzle, PuzzleLike, board_of, in_kind


@overload
def solve(
    puzzle: str, *, timeout: float | None = None, ignore_unread: bool = False
) -> str | None: ...
@overload
def solve(  # type: ignore[overload-overlap]
    puzzle: Puzzle | Mapping[str, Any], *, timeout: float | None = None, ignore_unread: bool = False
) -> Puzzle | None: ...
@overload
def solve(
    puzzle: list[Any] | tuple[Any, ...],
    *,
    timeout: float | None = None,
    ignore_unread: bool = False,
) -> list[Any] | None: ...
@overload
def solve(
    puzzle: Array, *, timeout: float | None = None, ignore_unread: bool = False
) -> NDArray[Any] | None: ...
def solve(
    puzzle: PuzzleLike, *, timeout: float | None = None, ignore_unread: bool = False
) -> object:
    """A solution, as the same kind of thing as the puzzle, or `None` if there is none.

    >>> solve([[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]])
    [[1, 2, 4, 3], [3, 4, 2, 1], [4, 3, 1, 2], [2, 1, 3, 4]]
    """
    solution = _native.solve(board_of(puzzle, ignore_unread), seconds(timeout))
    return None if solution is None else in_kind(puzzle, solution)


def count(
    puzzle: PuzzleLike,
    limit: int = 1000,
    *,
    timeout: float | None = None,
    ignore_unread: bool = False,
) -> int:
    """The number of solutions. It stops at `limit`, so that answer means "at least".

    >>> count("." * 16)
    288
    """
    return _native.count(
        board_of(puzzle, ignore_unread), whole("limit", limit, 1), seconds(timeout)
    )


def is_unique(
    puzzle: PuzzleLike, *, timeout: float | None = None, ignore_unread: bool = False
) -> bool:
    """Whether there is exactly one solution."""
    return count(puzzle, 2, timeout=timeout, ignore_unread=ignore_unread) == 1


def faults(
    board: PuzzleLike, puzzle: PuzzleLike | None = None, *, ignore_unread: bool = False
) -> list[str]:
    """Each way in which the board falls short of a solution, in words.

    With a puzzle, the board must also keep its givens and rules, and may be text with words around
    the grid, such as a model's reply. Text that holds no grid raises `ValueError`.

    >>> faults("124334214312213.")
    ['r4c4 is empty']
    """
    if puzzle is None:
        return board_of(board, ignore_unread).faults(None)
    question = board_of(puzzle, ignore_unread)
    if isinstance(board, str):
        return question.read_reply(board).faults(question)
    return board_of(board, ignore_unread, like=question).faults(question)


def verify(
    board: PuzzleLike, puzzle: PuzzleLike | None = None, *, ignore_unread: bool = False
) -> bool:
    """Whether the board is full and legal, and solves the puzzle. `faults` says why not.

    >>> verify("I give up.", "1.....2..3.....4")
    False
    """
    if puzzle is None or not isinstance(board, str):
        return not faults(board, puzzle, ignore_unread=ignore_unread)
    question = board_of(puzzle, ignore_unread)
    try:
        answer = question.read_reply(board)
    except ValueError:
        return False  # A reply with no grid is a wrong answer, and not bad input.
    return not answer.faults(question)


@overload
def canonical(puzzle: str, *, ignore_unread: bool = False) -> str: ...
@overload
def canonical(  # type: ignore[overload-overlap]
    puzzle: Puzzle | Mapping[str, Any], *, ignore_unread: bool = False
) -> Puzzle: ...
@overload
def canonical(puzzle: list[Any] | tuple[Any, ...], *, ignore_unread: bool = False) -> list[Any]: ...
@overload
def canonical(puzzle: Array, *, ignore_unread: bool = False) -> NDArray[Any]: ...
def canonical(puzzle: PuzzleLike, *, ignore_unread: bool = False) -> object:
    """The least equivalent puzzle (minlex), for plain grids up to 9x9. No release will change it.

    A string always gives a line, so that equivalent puzzles give equal strings.

    >>> canonical("1.....2..3.....4")
    '...1.2....3.4...'
    """
    least = board_of(puzzle, ignore_unread).canonical()
    return least.write("line") if isinstance(puzzle, str) else in_kind(puzzle, least)
