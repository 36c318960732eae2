"""New puzzles."""

import json
import secrets
from collections.abc import Iterable, Mapping
from typing import Any, overload

from . import _native
from ._options import seconds, threads, whole
from ._puzzle import PuzzleLike, board_of

MAX_SIDE = 256
# The command line's names that stand for other rules.
SHORTHANDS = {
    "diagonal": ["rising-diagonal", "falling-diagonal"],
    "strict-kropki": ["non-consecutive", "negative-ratio"],
    "strict-xv": ["negative-xv"],
}


class Unfinished(TimeoutError):
    """`generate` gave up before it had made every puzzle."""

    made: list[str]
    """Those that it did make."""


@overload
def generate(
    count: None = None,
    *,
    seed: int | None = ...,
    size: int | None = ...,
    symmetry: str = ...,
    difficulty: str | None = ...,
    clues: int | tuple[int, int] | None = ...,
    pattern: PuzzleLike | None = ...,
    rating: float | tuple[float, float] | None = ...,
    kind: str | None = ...,
    rules: Iterable[str | Mapping[str, Any]] = ...,
    timeout: float | None = ...,
    jobs: int | None = ...,
) -> str: ...
@overload
def generate(
    count: int,
    *,
    seed: int | None = ...,
    size: int | None = ...,
    symmetry: str = ...,
    difficulty: str | None = ...,
    clues: int | tuple[int, int] | None = ...,
    pattern: PuzzleLike | None = ...,
    rating: float | tuple[float, float] | None = ...,
    kind: str | None = ...,
    rules: Iterable[str | Mapping[str, Any]] = ...,
    timeout: float | None = ...,
    jobs: int | None = ...,
) -> list[str]: ...
def generate(
    count: int | None = None,
    *,
    seed: int | None = None,
    size: int | None = None,
    symmetry: str = "none",
    difficulty: str | None = None,
    clues: int | tuple[int, int] | None = None,
    pattern: PuzzleLike | None = None,
    rating: float | tuple[float, float] | None = None,
    kind: str | None = None,
    rules: Iterable[str | Mapping[str, Any]] = (),
    timeout: float | None = None,
    jobs: int | None = None,
) -> str | list[str]:
    """A puzzle with one solution, or a list of `count` different ones.

    Each is a line, or JSON if it has rules or regions. The options are those of `sudoku-sat
    generate`, and a seed gives the same puzzles as there. `clues` and `rating` take a number, or a
    pair for a range. `rules` takes names such as "anti-knight", or dicts of JSON.

    Options that no puzzle can meet raise `ValueError`. If a puzzle is not made within `timeout`, or
    there are too few such puzzles, it raises `Unfinished`.
    """
    pattern_board = None if pattern is None else board_of(pattern)
    if size is None:
        size = 9 if pattern_board is None else pattern_board.side
    options: _native.GenerateOptions = {
        "blank": blank_board(whole("size", size, 1, MAX_SIDE), rules, kind),
        "seed": secrets.randbits(32) if seed is None else whole("seed", seed, 0),
        "symmetry": symmetry,
        "difficulty": difficulty,
        "clues": None,
        "pattern": pattern_board,
        "rating": None if rating is None else _ends("rating", rating),
        "kind": kind,
        "timeout": seconds(timeout),
    }
    if clues is not None:
        fewest, most = (whole("clues", end, 0, MAX_SIDE**2) for end in _ends("clues", clues))
        options["clues"] = (fewest, most)
    wanted = 1 if count is None else whole("count", count, 0)
    made, failure = _native.generate(options, wanted, threads(jobs))
    if failure is not None:
        error = Unfinished(failure)
        error.made = made
        raise error
    return made[0] if count is None else made


def _ends(name: str, given: object) -> tuple[Any, Any]:
    ends: Any = given if isinstance(given, tuple | list) else (given, given)
    if len(ends) != 2 or not ends[0] <= ends[1]:
        raise ValueError(f"{name} is {given!r}, expected a number or a rising pair")
    return ends[0], ends[1]


def blank_board(
    side: int, rules: Iterable[str | Mapping[str, Any]], kind: str | None
) -> _native.Board:
    objects: list[dict[str, Any]] = []
    for rule in [rules] if isinstance(rules, str) else rules:
        if isinstance(rule, str):
            objects += [{"rule": name} for name in SHORTHANDS.get(rule, [rule])]
        else:
            objects.append(dict(rule))
    blank: dict[str, Any] = {"puzzle": [[0] * side] * side, "rules": objects}
    # A jigsaw needs no blocks, so its side may be prime.
    if kind == "jigsaw" and all(side % factor for factor in range(2, side)):
        blank["regions"] = []
    try:
        return _native.Board(json.dumps(blank))
    except ValueError as error:
        # The line is one of text that the caller never saw.
        raise ValueError(str(error).partition(": ")[2]) from None
