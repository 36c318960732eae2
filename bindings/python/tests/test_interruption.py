"""Each call here would run very long. The thread that stops it runs only if the GIL is free."""

import signal
import threading
from collections.abc import Callable

import numpy as np
import pytest

import sudoku_sat
from samples import EMPTY, HARD, python

HANGS = python("-c", "import time; time.sleep(1000)")
ENDLESS: dict[str, Callable[[], object]] = {
    "count": lambda: sudoku_sat.count(EMPTY, 10**18),
    "generate": lambda: sudoku_sat.generate(10**12),
    "generate to order": lambda: sudoku_sat.generate(1000, clues=17),
    "array": lambda: sudoku_sat.solve_many(np.zeros((20_000, 49, 49), np.uint8)),
    "list": lambda: sudoku_sat.solve_many([" ".join("0" * 49 * 49)] * 200_000),
    "count many": lambda: sudoku_sat.count_many(np.zeros((1000, 81), np.uint8), 10**18),
    "audit": lambda: sudoku_sat.audit(encoder=HANGS, timeout=None),
    "compare": lambda: sudoku_sat.compare(HARD, [], encoders=HANGS, timeout=None),
    "rate many": lambda: sudoku_sat.rate_many([HARD] * 100_000),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_stops_a_long_call(name: str) -> None:
    # A job that a shell starts in the background inherits a handler that ignores the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            ENDLESS[name]()
    finally:
        timer.cancel()
    assert sudoku_sat.count("." * 16) == 288
