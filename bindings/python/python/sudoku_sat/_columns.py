"""Whatever holds many puzzles, as the compiled half takes it, and the way back."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _cells
from ._options import seconds, threads
from ._puzzle import Puzzle, board_of, warn

if TYPE_CHECKING:
    from ._native import Batch

# In the order of `Status` in the compiled half.
STATUSES = ("solved", "unsolvable", "invalid", "unknown", "unsolved", "multiple")
MAX_WARNINGS = 10
# What the compiled half gets for a number that no digit can be.
OUT_OF_RANGE = 2**16 - 1

Column: TypeAlias = NDArray[Any] | list[Any]
"""An array of integers with a square grid in each row, or a list of anything."""


def batch(timeout: float | None, jobs: int | None, ignore_unread: bool) -> Batch:
    return {"timeout": seconds(timeout), "threads": threads(jobs), "ignores_unread": ignore_unread}


def is_one_puzzle(source: object) -> bool:
    """A square of numbers is one grid, unless each of its rows could be one, as in 81 x 81."""
    if isinstance(source, str | Mapping | Puzzle):
        return True
    if not isinstance(source, list | tuple | np.ndarray) or len(source) == 0:
        return False
    if not _cells.is_row(source[0]):
        return _are_cells(source)
    side = len(source)
    has_grids = (_cells.side_of([side]) or 0) >= _cells.SMALLEST_SIDE
    return not has_grids and len(source[0]) == side and _are_cells(source[0])


def _are_cells(items: Iterable[object]) -> bool:
    """`None` is a blank, but with no number beside it, it is a missing row."""
    cells = (item is None or isinstance(item, int | np.integer) for item in items)
    return all(cells) and any(item is not None for item in items)


def column_of(source: Iterable[object], name: str = "puzzles") -> Column:
    if isinstance(source, str | bytes | Mapping | Puzzle):
        found = type(source).__name__
        raise TypeError(f"expected many {name}, not one {found}; read takes a file or a text")
    if not hasattr(source, "__array__"):
        return list(source)
    array = np.asanyarray(source)
    # A column of nothing but missing values is one of floats.
    if array.ndim == 1 and array.dtype.kind in "OUTf":
        return list(array.tolist())
    if not _cells.side_of(array.shape[1:]) or array.shape == (9, 9):
        raise ValueError(f"the array has shape {array.shape}, expected (N, 81), (N, 9, 9) or such")
    if _cells.is_one_hot(array):
        raise ValueError(
            f"the array has shape {array.shape} and only 0 and 1, so it is one-hot; "
            "expected digits, in (N, 81), (N, 9, 9) or such"
        )
    return _cells.integers(array)


def column_beside(other: Column, source: Any, name: str) -> Column:  # noqa: ANN401
    """A column with as many rows as the other. One grid stands for all the rows."""
    if is_one_puzzle(source):
        return [source] * len(other)
    column = column_of(source, name)
    if len(column) != len(other):
        raise ValueError(f"there are {len(column)} {name}, expected {len(other)}: one for each row")
    return column


def flat(array: NDArray[Any], dtype: np.dtype[Any]) -> NDArray[Any]:
    """The array in this type and in C order, with each grid in one row."""
    cells = math.prod(array.shape[1:])
    return np.require(array, dtype.newbyteorder("="), ["C", "A"]).reshape(len(array), cells)


def native(column: Column, convert: Callable[[Any], object] = board_of) -> Column:
    """An array becomes one of 8 or 16 bits. In a list, what is no string is converted."""
    if isinstance(column, list):
        if set(map(type, column)) <= {str}:
            return column
        return [item if isinstance(item, str) else _converted(item, convert) for item in column]
    if column.dtype == np.uint8:
        return flat(column, column.dtype)
    if column.size and (int(column.min()) < 0 or int(column.max()) > OUT_OF_RANGE):
        # The largest unsigned numbers wrap round to negative ones here, which is as good.
        wide = column.astype(np.int64)
        column = np.where((wide < 0) | (wide > OUT_OF_RANGE), OUT_OF_RANGE, wide)
    return flat(column, np.dtype(np.uint16))


def _converted(item: object, convert: Callable[[Any], object]) -> object:
    """`None` for a missing value. What cannot be converted stays, and its row is invalid."""
    is_nan = isinstance(item, float) and math.isnan(item)
    if item is None or is_nan or type(item).__name__ == "NAType":
        return None
    try:
        return convert(item)
    except (TypeError, ValueError):
        return item


def as_reply(board: object) -> object:
    """Bare digits are read as a reply is, in the terms of their own puzzle."""
    if isinstance(board, Puzzle | Mapping):
        return board_of(board)
    return json.dumps({"solution": board}, default=_cells.as_list)


def statuses_like(column: Column, codes: NDArray[np.uint8]) -> Column:
    if isinstance(column, list):
        return list(np.take(np.array(STATUSES, dtype=object), codes).tolist())
    return np.take(STATUSES, codes)


def values_like(column: Column, values: NDArray[Any], is_known: NDArray[np.bool_]) -> Column:
    """A list has `None` for what is not known."""
    if isinstance(column, list):
        objects = values.astype(object)
        objects[~is_known] = None
        return list(objects.tolist())
    return values


def warn_of(warnings: list[tuple[int, str]], copies: int = 1) -> None:
    """Each warning has the index of its row. A row that was repeated warns once."""
    warnings = [(row // copies, text) for row, text in warnings if row % copies == 0]
    for index, text in warnings[:MAX_WARNINGS]:
        warn(f"the puzzle at index {index}, {text}")
    if len(warnings) > MAX_WARNINGS:
        warn(f"and {len(warnings) - MAX_WARNINGS} more warnings")
