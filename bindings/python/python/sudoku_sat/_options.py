"""Checks of the numbers that several functions take."""

import operator
import os

LARGEST = 2**64 - 1
MAX_JOBS = 4096


def whole(name: str, value: int, least: int, most: int = LARGEST) -> int:
    """The value, if it is an integer in this range."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} is {value!r}, expected an integer") from None
    if not least <= number <= most:
        raise ValueError(f"{name} is {number}, expected {least} to {most}")
    return number


def seconds(timeout: float | None) -> float | None:
    if timeout is not None and not timeout > 0:
        raise ValueError(f"timeout is {timeout}, expected a number of seconds above 0")
    return timeout


def threads(jobs: int | None) -> int:
    if jobs is not None:
        return whole("jobs", jobs, 1, MAX_JOBS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
