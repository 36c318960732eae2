"""Other digits, rectangles, holes and layers."""

import pickle
from collections.abc import Mapping

import numpy as np

import sudoku_sat
from sudoku_sat import Puzzle

FROM_ZERO = {"puzzle": "0.....1..2.....3", "digits": [0, 3]}
FROM_ZERO_ROWS = [[0, 1, 3, 2], [2, 3, 1, 0], [3, 2, 0, 1], [1, 0, 2, 3]]
HOLED_RECTANGLE = {
    "puzzle": [".23456", "456123", "231564", "56423."],
    "size": [4, 6],
    "holes": ["r1c1"],
}
WITH_A_TOTAL = {
    "puzzle": "1.....2..3.....4",
    "layers": [{"name": "total", "size": 1, "digits": [3, 7]}],
    "rules": [{"rule": "equal-sums", "groups": [["total.1"], ["r1c2", "r1c3"]]}],
}


def solved(source: Mapping[str, object]) -> Puzzle:
    solution = sudoku_sat.solve(Puzzle(source))
    assert solution is not None
    return solution


def test_digits_are_at_face_value() -> None:
    puzzle = Puzzle(FROM_ZERO)
    assert puzzle.digits == range(4)
    assert puzzle.rows[0] == [0, None, None, None]
    assert solved(FROM_ZERO).rows == FROM_ZERO_ROWS
    assert sudoku_sat.solve(str(puzzle)) == "0132231032011023"
    for step in sudoku_sat.explain(puzzle):
        for row, column, digit in step.placed:
            assert FROM_ZERO_ROWS[row - 1][column - 1] == digit


def test_a_board_of_any_type_is_checked_at_face_value() -> None:
    assert sudoku_sat.verify(FROM_ZERO_ROWS, FROM_ZERO)
    assert sudoku_sat.verify(np.array(FROM_ZERO_ROWS).ravel(), FROM_ZERO)
    assert sudoku_sat.verify("I get 0132231032011023.", FROM_ZERO)
    assert not sudoku_sat.verify(FROM_ZERO_ROWS[::-1], FROM_ZERO)


def test_a_hole_holds_nothing() -> None:
    solution = solved(HOLED_RECTANGLE)
    assert solution.rows[0] == [None, 2, 3, 4, 5, 6]
    assert np.array(solution)[:, 0].tolist() == [-1, 4, 2, 5]
    assert sudoku_sat.verify(np.array(solution), HOLED_RECTANGLE)
    assert solution.svg().startswith("<svg")


def test_a_solution_keeps_its_layers() -> None:
    assert Puzzle(WITH_A_TOTAL).layers == {}
    solution = solved(WITH_A_TOTAL)
    for copy in (solution, pickle.loads(pickle.dumps(solution)), Puzzle(str(solution))):
        assert copy.layers == {"total": [6]}
        assert copy == solution
        assert sudoku_sat.verify(copy, WITH_A_TOTAL)
    assert not sudoku_sat.verify(Puzzle(str(solution).replace("[6]", "[7]")), WITH_A_TOTAL)
