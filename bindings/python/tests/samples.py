"""Puzzles that several files of tests use."""

import shlex
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
HARD_SOLUTION = "812753649943682175675491283154237896369845721287169534521974368438526917796318452"
SMALL = "1.....2..3.....4"
SMALL_SOLUTION = "1243342143122134"
CLASH = "11" + "." * 79
EMPTY = "." * 81
KILLER = {
    "title": "A <small> killer",
    "size": 4,
    "killercage": [
        {"cells": ["R1C1", "R2C1", "R3C1"], "value": "7"},
        {"cells": ["R1C2", "R2C2"], "value": "4"},
        {"cells": ["R1C3", "R1C4", "R2C3"], "value": "8"},
        {"cells": ["R2C4", "R3C4", "R4C4"], "value": "9"},
        {"cells": ["R3C2", "R3C3", "R4C3"], "value": "7"},
        {"cells": ["R4C1", "R4C2"], "value": "5"},
    ],
}
SAMPLE_ENCODER = str(Path(__file__).parents[3] / "examples" / "encoder.py")
# Too short for any search to begin.
NO_TIME = 1e-9


def python(*arguments: str) -> str:
    """The command that runs this interpreter."""
    return shlex.join([sys.executable, *arguments])


def digits(line: str) -> list[int]:
    return [int(cell) for cell in line.replace(".", "0")]


def array_of(*lines: str) -> NDArray[np.int64]:
    return np.array([digits(line) for line in lines], dtype=np.int64)
