"""Encodings, encoders and solvers, measured on the same puzzles."""

import json
import os
from collections.abc import Iterable
from typing import Any

from . import _native
from ._clauses import ENCODINGS, encoding_of
from ._columns import column_of, is_one_puzzle
from ._options import seconds
from ._puzzle import PuzzleLike, board_of, warn
from ._read import read


class Comparison(list[dict[str, Any]]):
    """The figures of each pair of encoding and solver, as `sudoku-sat compare --to json` has them.

    `pandas.DataFrame` takes it as it is. It prints as a table.
    """

    runs: list[dict[str, Any]]
    """Each pair's run on each puzzle, as with `--each`."""
    failures: list[str]
    """Why a solver or an encoder has no figures."""
    _forms: dict[str, str]
    _plot: str

    def to(self, form: str) -> str:
        """The figures as they were measured, as table, csv, markdown or latex."""
        if form not in self._forms:
            names = ", ".join(sorted(self._forms))
            raise ValueError(f"the form is {form!r}, expected one of {names}")
        return self._forms[form]

    def svg(self) -> str:
        """A cactus plot, as an SVG document."""
        return self._plot

    def _repr_markdown_(self) -> str:
        return self.to("markdown")

    def __str__(self) -> str:
        return self.to("table").rstrip()


def compare(
    puzzles: Iterable[object] | PuzzleLike | os.PathLike[str],
    encodings: Iterable[str | os.PathLike[str]] | os.PathLike[str] = ENCODINGS,
    solvers: Iterable[str] = "varisat",
    *,
    encoders: Iterable[str] = (),
    numbering: Iterable[str] | None = None,
    presolve: Iterable[str | bool] | bool = "off",
    timeout: float | None = 60,
    ignore_unread: bool = False,
) -> Comparison:
    """Measures each encoding with each solver, on one puzzle, on many, or on those in a file.

    An encoding is one of `ENCODINGS`, or the `Path` of a TOML file. A solver is "varisat",
    "batsat", a heuristic of the teaching solver such as "dlis", or a command such as "minisat".
    `presolve` is "off", "givens" or "on". Each of these is one choice, or a list of them.

    `encoders` are the commands of programs that read a puzzle as a line, and write DIMACS. Their
    `numbering`, once for all or once for each, is as in `clauses`, and by default is worked out.

    A run counts as a time-out after `timeout` seconds. A solver or an encoder that fails or gives
    a wrong answer is left out, with a warning. If none is left, it raises `RuntimeError`.

    >>> figures = compare("1.....2..3.....4", ["minimal", "extended"])
    >>> [(pair["encoding"], pair["clauses"]) for pair in figures]
    [('minimal', 308), ('extended', 452)]
    """
    commands: list[str] = _listed(encoders)
    numberings: list[str | None] = _listed(numbering)
    if len(numberings) == 1:
        numberings *= len(commands)
    if len(numberings) != len(commands) or (numbering is not None and not commands):
        raise ValueError("give the numbering once for all the encoders, or once for each")
    words: dict[object, str] = {False: "off", True: "on"}
    options: _native.CompareOptions = {
        "encodings": list(map(encoding_of, _listed(encodings))),
        "encoders": list(zip(commands, numberings, strict=True)),
        "solvers": _listed(solvers),
        "presolve": [words.get(choice, choice) for choice in _listed(presolve)],
        "timeout": seconds(timeout),
    }
    measured = _native.compare(_boards(puzzles, ignore_unread), options)

    comparison = Comparison(json.loads(measured["figures"]))
    comparison.runs = json.loads(measured["runs"])
    comparison.failures = measured["failures"]
    comparison._forms = measured["forms"]
    comparison._plot = measured["plot"]
    if not comparison and comparison.failures:
        raise RuntimeError("\n".join(comparison.failures))
    if not comparison:
        raise ValueError("there is nothing to compare: it takes a puzzle, an encoding and a solver")
    for warning in measured["warnings"]:
        warn(warning)
    for failure in comparison.failures:
        warn(f"left out: {failure}")
    return comparison


def _listed(choices: Any) -> list[Any]:  # noqa: ANN401
    is_one = isinstance(choices, str) or not isinstance(choices, Iterable)
    return [choices] if is_one else list(choices)


def _boards(puzzles: Any, ignore_unread: bool) -> list[_native.Board]:  # noqa: ANN401
    """A bad puzzle raises, since figures for only some of a set would mislead."""
    if isinstance(puzzles, str | os.PathLike):
        puzzles = read(puzzles)
    boards = []
    for index, puzzle in enumerate([puzzles] if is_one_puzzle(puzzles) else column_of(puzzles)):
        try:
            boards.append(board_of(puzzle, ignore_unread))
        except ValueError as error:
            raise ValueError(f"the puzzle at index {index}: {error}") from None
    return boards
