"""A puzzle's clauses for any SAT solver, and the way back from a model."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from . import _native
from ._puzzle import PuzzleLike, board_of, in_kind

ENCODINGS = tuple(_native.encodings())
"""The names of the built-in encodings."""


class Clauses(list[list[int]]):
    """A list of clauses of DIMACS literals, which knows what its variables mean."""

    _formula: _native.Formula
    _source: PuzzleLike

    def decode(self, model: Iterable[int] | None) -> Any:  # noqa: ANN401
        """The solution that a model stands for, as the same kind of thing as the puzzle.

        No model gives `None`. One that breaks a given or a rule raises `ValueError`.
        """
        if model is None:
            return None
        return in_kind(self._source, self._formula.decode(list(model)))


def clauses(
    puzzle: PuzzleLike,
    encoding: str | os.PathLike[str] = "extended",
    *,
    presolve: bool = False,
    numbering: str = "dense",
    ignore_unread: bool = False,
) -> Clauses:
    """The puzzle's formula, as `sudoku-sat dimacs` writes it and python-sat takes it.

    `encoding` is one of `ENCODINGS`, or the `Path` of a TOML file. `presolve` keeps only what
    singles and locked candidates leave open. `numbering` is "dense", "rcd" for variables such as
    123, or a linear expression in r, c and d, each from 1, such as "81d+9r+c-90".

    >>> clauses("1.....2..3.....4")[:6]
    [[1], [26], [39], [64], [1, 2, 3, 4], [-1, -2]]
    """
    name, toml = encoding_of(encoding)
    board = board_of(puzzle, ignore_unread)
    made = Clauses()
    made._formula = _native.Formula(board, name, toml, presolve, numbering)
    made._source = puzzle
    made._formula.append_to(made)
    return made


def encoding_of(encoding: str | os.PathLike[str]) -> tuple[str, str | None]:
    """The name, and the TOML if it is not built in."""
    if isinstance(encoding, str):
        return encoding, None
    return Path(encoding).stem, Path(encoding).read_text(encoding="utf-8")


def decode(model: Iterable[int] | None, formula: Clauses | None = None) -> Any:  # noqa: ANN401
    """The solution that a model stands for, or `None` for no model.

    With the formula, this is `formula.decode(model)`. Without, it gives a line, checked only as a
    plain Sudoku. That needs a variable for each cell and digit, and the usual blocks.
    """
    if formula is not None:
        return formula.decode(model)
    if model is None:
        return None
    board = _native.decode_plain(list(model))
    if board is None:
        raise ValueError(
            "the model spells no plain Sudoku; after presolve, another numbering, the log or "
            "order encoding, or unusual regions, pass the clauses too"
        )
    return board.in_kind()
