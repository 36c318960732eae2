"""Solve, count, rate, explain and generate Sudoku, and make, audit and compare SAT formulas.

A puzzle is a string in any form that the `sudoku-sat` command reads, a list or an array with 0 for
a blank, or a `Puzzle`. A grid comes back as the same kind of thing.

>>> solve("1.....2..3.....4")
'1243342143122134'

Bad input raises `ValueError`. A `timeout` is in seconds for each puzzle, and raises `TimeoutError`.

A puzzle with drawings or words that were not read raises `InDoubt`, unless its typed rules settle
the answer. `ignore_unread=True` asks about the typed rules alone.
"""

from ._audit import AuditReport, audit
from ._bulk import count_many, rate_many, solve_many
from ._clauses import ENCODINGS, Clauses, clauses, decode
from ._compare import Comparison, compare
from ._generate import Unfinished, generate
from ._native import InDoubt
from ._puzzle import Puzzle, PuzzleLike
from ._questions import canonical, count, faults, is_unique, solve, verify
from ._read import read
from ._scoring import score_many, verify_many
from ._shuffle import shuffle
from ._steps import Rating, Step, explain, rate

__all__ = [
    "ENCODINGS",
    "AuditReport",
    "Clauses",
    "Comparison",
    "InDoubt",
    "Puzzle",
    "PuzzleLike",
    "Rating",
    "Step",
    "Unfinished",
    "audit",
    "canonical",
    "clauses",
    "compare",
    "count",
    "count_many",
    "decode",
    "explain",
    "faults",
    "generate",
    "is_unique",
    "rate",
    "rate_many",
    "read",
    "score_many",
    "shuffle",
    "solve",
    "solve_many",
    "verify",
    "verify_many",
]
