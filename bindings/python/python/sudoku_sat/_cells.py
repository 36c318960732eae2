"""Lists and arrays to digits, and back."""

import math
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

SMALLEST_SIDE = 4


def side_of(shape: Sequence[int]) -> int | None:
    """The side of a grid that is laid out flat or as a square."""
    if len(shape) == 2 and shape[0] == shape[1]:
        return shape[0]
    if len(shape) == 1 and math.isqrt(shape[0]) ** 2 == shape[0]:
        return math.isqrt(shape[0])
    return None


def is_one_hot(array: NDArray[Any]) -> bool:
    """Whether the array, or each of its rows, has a flag for each cell and digit of a grid.

    The shape alone may not tell: the 729 flags of a 9x9 are as many as the cells of a 27x27.
    """
    sizes = (array.size, math.prod(array.shape[1:]))
    if array.dtype.kind not in "biuf" or not any(map(_is_cube_of_a_side, sizes)):
        return False
    return bool(array.size and array.max() == 1 and array.min() == 0)


def _is_cube_of_a_side(number: int) -> bool:
    side: int = round(number ** (1 / 3))
    return side >= SMALLEST_SIDE and side * side * side == number


def integers(array: object) -> NDArray[Any]:
    """A plain array of integers, in which a masked cell is blank."""
    numbers = array.filled(0) if isinstance(array, np.ma.MaskedArray) else np.asarray(array)
    if numbers.dtype.kind not in "iu":
        raise TypeError(f"the array holds {numbers.dtype}, expected integers with 0 for a blank")
    return np.asarray(numbers)


def type_for_digits(dtype: np.dtype[Any], side: int) -> np.dtype[Any]:
    """The caller's type, unless the top digit would not fit in it."""
    return dtype if side <= np.iinfo(dtype).max else np.dtype(np.int16)


def as_list(array: object) -> object:
    """An array, or one of its numbers, as JSON can hold it. A masked cell is `None`."""
    return np.asanyarray(array).tolist()


def is_row(item: object) -> bool:
    return isinstance(item, list | tuple) or (isinstance(item, np.ndarray) and item.ndim > 0)


def digits_of(grid: Sequence[Any]) -> tuple[int, list[int]]:
    """The side and the digits of a flat list, or of a list of rows."""
    if grid and is_row(grid[0]):
        side = len(grid)
        for number, row in enumerate(grid, 1):
            if not is_row(row) or len(row) != side:
                found = f"has {len(row)} cells" if is_row(row) else "is no list"
                raise ValueError(f"row {number} {found}, expected {side} cells in each row")
        cells = [cell for row in grid for cell in row]
    else:
        side = math.isqrt(len(grid))
        cells = list(grid)
        if side * side != len(cells):
            raise ValueError(f"{len(cells)} cells, expected a square number such as 81")
    return side, [_digit(cell, index, side) for index, cell in enumerate(cells)]


def _digit(cell: Any, index: int, side: int) -> int:  # noqa: ANN401
    try:
        digit = 0 if cell is None else operator.index(cell)
    except TypeError:
        digit = -1
    if not 0 <= digit <= side:
        place = f"r{index // side + 1}c{index % side + 1}"
        raise ValueError(f"{place} is {cell!r:.40}, expected 1 to {side}, or 0 for a blank")
    return digit


def rows_of(digits: list[int], side: int) -> list[list[int]]:
    return [digits[start : start + side] for start in range(0, len(digits), side)]
