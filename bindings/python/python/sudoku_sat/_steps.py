"""Solving as a person would: the steps, and how hard they are."""

from dataclasses import dataclass

from . import _native
from ._options import seconds
from ._puzzle import PuzzleLike, board_of


class Rating(float):
    """A rating on the scale of Sudoku Explainer 1.2.1. It is a number, with details."""

    ep: float
    """The highest rating up to the first placement."""
    ed: float
    """The rating of the first step."""
    hardest_step: str
    """The name of the step that sets the rating."""


@dataclass(frozen=True)
class Step:
    """One deduction. A candidate is a row and a column, counted from 1, and a digit.

    What it settles in a layer is told only in its text.
    """

    technique: str
    grade: str
    """The grade of this technique, from easy to extreme."""
    text: str
    placed: list[tuple[int, int, int]]
    eliminated: list[tuple[int, int, int]]
    eureka: str | None
    """A chain in Eureka notation."""

    def __str__(self) -> str:
        return f"{self.technique}: {self.text}"


def rate(
    puzzle: PuzzleLike, *, timeout: float | None = None, ignore_unread: bool = False
) -> Rating:
    """Rates a classic 9x9 puzzle. One without exactly one solution raises `ValueError`."""
    fields = _native.rate(board_of(puzzle, ignore_unread), seconds(timeout))
    rating = Rating(fields["score"])
    rating.ep = fields["ep"]
    rating.ed = fields["ed"]
    rating.hardest_step = fields["hardest_step"]
    return rating


def explain(
    puzzle: PuzzleLike,
    *,
    available: bool = False,
    technique: str | None = None,
    uniqueness: bool = False,
    timeout: float | None = None,
    ignore_unread: bool = False,
) -> list[Step]:
    """The steps that solve a puzzle. One without exactly one solution raises `ValueError`.

    `available` lists every step that the position allows, and takes none. `technique` keeps to one,
    such as "x-wing". `uniqueness` allows those that assume that the solution is unique.
    """
    board = board_of(puzzle, ignore_unread)
    steps = _native.explain(board, available, technique, uniqueness, seconds(timeout))
    return [Step(**fields) for fields in steps]
