"""Random equivalents of puzzles, as for the augmentation of a data set."""

import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _cells, _native
from ._columns import Column, batch, column_beside, column_of, is_one_puzzle, native, warn_of
from ._options import whole
from ._puzzle import Puzzle, in_kind


def shuffle(
    puzzles: object,
    solutions: object = None,
    *,
    copies: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    ignore_unread: bool = False,
) -> Any:  # noqa: ANN401
    """A random equivalent of each puzzle: its digits relabelled, and its lines reordered.

    An array gives an array of the same shape and type, and a list or Series gives a list. With
    `solutions`, it gives the puzzles and the solutions, moved alike. With `copies`, each row
    becomes so many in a run. The same `seed` gives the same result, within one release.

    A row that cannot be shuffled stays as it is, with a warning. One puzzle by itself gives one,
    or a list of `copies`, and raises `ValueError` if it cannot be shuffled.

    >>> puzzle, solution = shuffle("1.....2..3.....4", "1243342143122134", seed=1)
    >>> from sudoku_sat import solve
    >>> solve(puzzle) == solution
    True
    """
    options = batch(None, jobs, ignore_unread)
    repeats = 1 if copies is None else whole("copies", copies, 1)
    # Each row adds its index to this, so seeds that are close must first be spread apart.
    first_seed = random.Random(None if seed is None else whole("seed", seed, 0)).getrandbits(64)
    is_alone = is_one_puzzle(puzzles)
    sources: list[Any] = [puzzles] if solutions is None else [puzzles, solutions]
    if is_alone:
        for source in sources:
            Puzzle(source)  # It raises with the place and the cause.
        sources = [[source] for source in sources]
    first = column_of(sources[0])
    columns = [first, *(column_beside(first, source, "solutions") for source in sources[1:])]
    columns = [_repeated(column, repeats) for column in columns]

    shuffled = _native.shuffle([native(column) for column in columns], first_seed, options)
    if not is_alone:
        warn_of(shuffled["warnings"], repeats)
    elif shuffled["unchanged"]:
        raise ValueError(shuffled["warnings"][-1][1])
    results: list[Any] = [
        _as_list(column, objects)
        if isinstance(column, list)
        else _as_array(column, digits, shuffled["unchanged"])
        for column, (digits, objects) in zip(columns, shuffled["columns"], strict=True)
    ]
    if is_alone and copies is None:
        results = [result[0] for result in results]
    return results[0] if solutions is None else tuple(results)


def _repeated(column: Column, repeats: int) -> Column:
    if isinstance(column, list):
        return [item for item in column for _ in range(repeats)]
    return column if repeats == 1 else np.repeat(column, repeats, axis=0)


def _as_list(items: list[Any], images: list[Any]) -> list[Any]:
    def image_of(item: object, image: str | _native.Board | None) -> object:
        if image is None:
            return item
        return image if isinstance(image, str) else in_kind(item, image)

    return list(map(image_of, items, images))


def _as_array(array: NDArray[Any], digits: NDArray[Any], unchanged: list[int]) -> NDArray[Any]:
    side = _cells.side_of(array.shape[1:]) or 0
    result = digits.reshape(array.shape).astype(_cells.type_for_digits(array.dtype, side))
    result[unchanged] = array[unchanged]
    return result
