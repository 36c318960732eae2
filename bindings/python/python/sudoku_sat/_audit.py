"""Whether someone's formula, or all that their encoder writes, means Sudoku."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import _native
from ._generate import MAX_SIDE, blank_board
from ._options import seconds, whole
from ._puzzle import PuzzleLike, board_of, warn


@dataclass(frozen=True)
class AuditReport:
    """What an audit found. It prints as the command's account, and is true only if it is right."""

    verdict: str
    """One of "right", "too weak", "too strong", "too weak and too strong" and "unknown"."""
    fault: str | None
    """What is wrong, in one sentence."""
    size: int
    variables: int
    clauses: int
    numbering: str | None
    families: list[str]
    """What the formula states outright, such as "row: at most one"."""
    encoding: str | None
    """The built-in encoding that has just the same clauses."""
    allowed: list[list[int | None]] | None
    """A grid that the formula allows, though it is no solution."""
    forbidden: list[list[int | None]] | None
    """A solution that the formula forbids."""
    lines: list[int]
    """The lines of clauses to blame for a lost solution. In a list, line 1 is the first clause."""
    text: str = field(repr=False)
    trials: dict[str, AuditReport] = field(default_factory=dict, repr=False)
    """For an encoder, the audit of each puzzle. Then only `verdict`, `fault` and `text` are of them
    all, and the rest is of the empty grid.
    """

    def __bool__(self) -> bool:
        return self.verdict == "right"

    def __str__(self) -> str:
        return self.text.rstrip()


def audit(
    formula: Iterable[Iterable[int]] | str | bytes | os.PathLike[str] | None = None,
    puzzle: PuzzleLike | None = None,
    *,
    encoder: str | None = None,
    rules: Iterable[str | Mapping[str, Any]] = (),
    size: int | None = None,
    numbering: str | None = None,
    timeout: float | None = 60,
    ignore_unread: bool = False,
) -> AuditReport:
    """Proves that a formula's models are a Sudoku's solutions, or finds where it goes wrong.

    The formula is a list of clauses, python-sat's `CNF`, a path, or DIMACS text. It is held to the
    `puzzle`, or else its positive units are the givens. `rules` adds variant rules, as in
    `generate`. The `size` and the `numbering`, which is as in `clauses`, are worked out by default.
    If none fits, it raises `ValueError`.

    In place of a formula, `encoder` is the command of a program that reads a puzzle as a line, and
    writes DIMACS. It is tried on several puzzles. If it fails, that raises `RuntimeError`.

    What is not settled in `timeout` seconds for each formula has the verdict "unknown". If not even
    the numbering is, it raises `TimeoutError`.

    >>> from sudoku_sat import clauses
    >>> audit([*clauses("." * 16), [-1, -26]]).fault
    'line 449 forbids a solution: r1c1 = 1 and r2c3 = 2 exclude each other'
    """
    if size is not None and puzzle is not None:
        raise ValueError("the puzzle has its own size, so give only one of them")
    board = None if puzzle is None else board_of(puzzle, ignore_unread)
    size = None if size is None else whole("size", size, 1, MAX_SIDE)
    rules = [rules] if isinstance(rules, str) else list(rules)
    side = board.side if board is not None and rules else size
    options: _native.AuditOptions = {
        "puzzle": board,
        "rules": blank_board(side or 9, rules, None),
        "size": size,
        "numbering": numbering,
        "timeout": seconds(timeout),
    }
    if formula is None and encoder is not None:
        findings = _native.audit_encoder((encoder, None), options)
        for warning in findings["warnings"]:
            warn(warning)
        trials = {name: AuditReport(**fields) for name, fields in findings["trials"]}
        return AuditReport(**findings["overall"], trials=trials)
    if formula is None or encoder is not None:
        raise TypeError("audit takes either a formula or an encoder")
    if not isinstance(formula, str | bytes | os.PathLike):
        # A list has no header to warn of.
        return AuditReport(**_native.audit(_dimacs(formula), options)[0])
    fields, warnings = _native.audit(_contents(formula), options)
    for warning in warnings:
        warn(warning)
    return AuditReport(**fields)


def _contents(source: str | bytes | os.PathLike[str]) -> bytes:
    """A string is a path, unless it has a line end."""
    if isinstance(source, str) and "\n" in source:
        return source.encode()
    return source if isinstance(source, bytes) else Path(source).read_bytes()


def _dimacs(clauses: Iterable[Iterable[int]]) -> bytes:
    """A line for each clause, and no header, so that a line's number is its clause's."""
    lines = []
    for index, clause in enumerate(clauses):
        try:
            literals = list(map(operator.index, clause))
        except TypeError:
            found = f"{clause!r:.40}"
            raise TypeError(f"the clause at index {index} is {found}, expected integers") from None
        if 0 in literals[:-1]:
            raise ValueError(f"the clause at index {index} has a 0, which is no literal")
        # Many encoders end each clause as DIMACS does.
        lines.append(" ".join(map(str, literals if literals[-1:] == [0] else [*literals, 0])))
    return "\n".join(lines).encode()
