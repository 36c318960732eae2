"""`Puzzle`, and the way from whatever stands for one to the compiled half and back."""

from __future__ import annotations

import json
import os
import sys
import warnings
from collections.abc import Mapping, Sequence
from types import FrameType
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _cells
from ._native import Board

# What an array has where `rows` has `None`.
NO_DIGIT = -1


class Array(Protocol):
    """A numpy array, or anything that can become one."""

    def __array__(self) -> NDArray[Any]: ...


class Puzzle:
    """A puzzle with its rules. It never changes, and draws itself in a notebook.

    It is made from text in any form, a link, a dict of JSON, a list or an array. Two are equal if
    their givens, pencilmarks and rules are. With `ignore_unread`, every question about it is about
    its typed rules alone, and any form may leave out what was not read.

    >>> Puzzle("1.....2..3.....4").rows[0]
    [1, 0, 0, 0]
    """

    _board: Board

    def __init__(self, source: PuzzleLike, *, ignore_unread: bool = False) -> None:
        self._board = board_of(source, ignore_unread)

    @property
    def size(self) -> int:
        """The side of the grid, or the longer side of a rectangle."""
        return self._board.side

    @property
    def rows(self) -> list[list[int | None]]:
        """The digits at face value. A hole is `None`, and a blank is 0 unless that is a digit,
        when it is `None` too.
        """
        return self._board.rows

    @property
    def digits(self) -> range:
        """The digits that a cell may hold."""
        lowest, highest = self._board.values
        return range(lowest, highest + 1)

    @property
    def layers(self) -> dict[str, list[Any]]:
        """What a solution has beside its digits, such as a shading: by name, rows or a list."""
        return dict(json.loads(self._board.layers or "{}"))

    @property
    def rules(self) -> list[str]:
        """The name of each variant rule and clue."""
        return self._board.rules

    @property
    def unread(self) -> list[str]:
        """The name of each part that may be a rule, and was not read as one."""
        return self._board.unread

    @property
    def title(self) -> str:
        """The title, or the empty string."""
        return self._board.title

    @property
    def author(self) -> str:
        """Who set it, or the empty string."""
        return self._board.author

    def to(self, form: str) -> str:
        """The puzzle as line, grid, term, json, prolog, facts, hp, fpuzzles, sudokupad or iss.

        A form that would lose rules, regions or pencilmarks raises `ValueError`.
        """
        return self._board.write(form)

    def svg(self) -> str:
        """A picture of the puzzle and its rules, as an SVG document.

        A puzzle with fog raises `ValueError`, since the picture would show what the fog hides,
        unless it was made with `ignore_unread`.
        """
        return self._board.svg()

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except ValueError:
            return None  # A notebook then shows the text of `repr`.

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Puzzle cannot become an array without a copy")
        rows = [[NO_DIGIT if cell is None else cell for cell in row] for row in self.rows]
        return np.array(rows, dtype=dtype)

    def __str__(self) -> str:
        """A line if that holds the whole puzzle, or else JSON."""
        return self._board.shortest()

    def __repr__(self) -> str:
        return f"Puzzle({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return self._board == other._board if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self._board.digits))


PuzzleLike: TypeAlias = str | Puzzle | Mapping[str, Any] | Sequence[Any] | Array


def puzzle_of(board: Board) -> Puzzle:
    puzzle = Puzzle.__new__(Puzzle)
    puzzle._board = board
    return puzzle


def warn(message: str) -> None:
    """Warns at the line that called into this package."""
    package = os.path.dirname(__file__)
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame is not None and os.path.dirname(frame.f_code.co_filename) == package:
        level += 1
        frame = frame.f_back
    warnings.warn(message, stacklevel=level)


def board_of(source: object, ignore_unread: bool = False, like: Board | None = None) -> Board:
    """Bare digits take the shape and the rules of `like`, if they have its size."""
    if isinstance(source, Puzzle):
        return source._board.ignoring_unread() if ignore_unread else source._board
    if isinstance(source, str | Mapping):
        board = Board(
            source if isinstance(source, str) else json.dumps(dict(source)), ignore_unread
        )
        for warning in board.warnings:
            warn(warning)
        return board
    if not isinstance(source, list | tuple) and not hasattr(source, "__array__"):
        found = type(source).__name__
        raise TypeError(f"a puzzle is a string, list, array, dict or Puzzle, not {found}")
    if like is not None and not like.is_ordinary:
        return like.read_reply(json.dumps({"solution": source}, default=_cells.as_list))
    if not isinstance(source, list | tuple):
        array = _cells.integers(source)
        if _cells.side_of(array.shape) is None:
            raise ValueError(
                f"the array has shape {array.shape}, expected one like (9, 9) or (81,)"
            )
        source = array.tolist()
    assert isinstance(source, list | tuple)
    side, digits = _cells.digits_of(source)
    if like is not None and like.side == side:
        return like.with_digits(digits)
    return Board.from_digits(side, digits)


def in_kind(source: object, board: Board) -> Any:  # noqa: ANN401
    """The board as the same kind of thing as `source`, which `board_of` has accepted."""
    if isinstance(source, str):
        return board.in_kind()
    if isinstance(source, Puzzle | Mapping):
        return puzzle_of(board)
    if isinstance(source, list | tuple):
        is_nested = _cells.is_row(source[0])
        return _cells.rows_of(board.digits, board.side) if is_nested else board.digits
    array = _cells.integers(source)
    dtype = _cells.type_for_digits(array.dtype, board.side)
    return np.array(board.digits, dtype=dtype).reshape(array.shape)
