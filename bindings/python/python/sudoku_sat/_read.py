"""Every puzzle in a file or a text."""

import os
from pathlib import Path

from . import _native
from ._puzzle import Puzzle, puzzle_of, warn


def read(
    source: str | bytes | os.PathLike[str],
    *,
    column: str | None = None,
    skip_bad: bool = False,
    ignore_unread: bool = False,
) -> list[Puzzle]:
    """The puzzles in a file, in text or in bytes, whatever their form.

    A string is a path, unless it looks like puzzles and no such file exists. `column` names the
    column or key that holds the puzzle. A bad record raises `ValueError`, or with `skip_bad` gets a
    warning and is left out.

    >>> read("1.....2..3.....4\\n.....1..1.43.31.")
    [Puzzle('1.....2..3.....4'), Puzzle('.....1..1.43.31.')]
    """
    place = ""
    if isinstance(source, bytes):
        data = source
    elif isinstance(source, str) and _is_text(source):
        data = source.encode()
    else:
        data = Path(source).read_bytes()
        place = f"{os.fspath(source)}: "

    puzzles = []
    for found in _native.read(data, column, not skip_bad, ignore_unread):
        if not isinstance(found, str):
            for warning in found.warnings:
                warn(place + warning)
            puzzles.append(puzzle_of(found))
        elif skip_bad:
            warn(place + found)
        else:
            raise ValueError(place + found)
    return puzzles


def _is_text(source: str) -> bool:
    return not source or (not os.path.exists(source) and _native.looks_like_a_puzzle(source))
