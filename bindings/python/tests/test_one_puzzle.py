import json
import pickle
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest

import sudoku_sat
from samples import (
    CLASH,
    EMPTY,
    HARD,
    HARD_SOLUTION,
    KILLER,
    NO_TIME,
    SMALL,
    SMALL_SOLUTION,
    array_of,
    digits,
)
from sudoku_sat import Puzzle


def test_a_solution_is_the_same_kind_of_thing_as_its_puzzle() -> None:
    rows, solved = array_of(HARD).reshape(9, 9), array_of(HARD_SOLUTION).reshape(9, 9)
    assert sudoku_sat.solve(HARD) == HARD_SOLUTION
    assert sudoku_sat.solve(digits(HARD)) == digits(HARD_SOLUTION)
    assert sudoku_sat.solve([digit or None for digit in digits(HARD)]) == digits(HARD_SOLUTION)
    assert sudoku_sat.solve(rows.tolist()) == solved.tolist()
    assert sudoku_sat.solve(Puzzle(HARD)) == Puzzle(HARD_SOLUTION)
    assert sudoku_sat.solve(Puzzle(HARD).to("term")) == Puzzle(HARD_SOLUTION).to("term")
    answer = sudoku_sat.solve(np.asfortranarray(rows, dtype=np.int8))
    assert answer is not None
    np.testing.assert_array_equal(answer, solved.astype(np.int8), strict=True)


def test_no_solution_is_none() -> None:
    assert sudoku_sat.solve(CLASH) is None
    assert sudoku_sat.solve(digits("12....3....4....")) is None


@pytest.mark.parametrize(
    ("puzzle", "error", "message"),
    [
        ("", ValueError, "no puzzle"),
        (HARD[1:], ValueError, "line 1.*80"),
        (f"{HARD}\n{HARD}", ValueError, "line 2: a second puzzle"),
        ("\ud800", ValueError, "surrogate"),
        ([0] * 80, ValueError, "80 cells"),
        ([0] * 80 + [265], ValueError, "r9c9 is 265"),
        ([0] * 80 + [1.5], ValueError, "r9c9 is 1.5"),
        ([[0] * 4] * 3 + [[0]], ValueError, "row 4 has 1 cells"),
        (np.full((4, 4), -255), ValueError, "r1c1 is -255"),
        (np.zeros((2, 81), int), ValueError, r"shape \(2, 81\)"),
        (np.zeros(81), TypeError, "float64"),
        (None, TypeError, "not NoneType"),
    ],
)
def test_bad_input_is_named(puzzle: Any, error: type[Exception], message: str) -> None:  # noqa: ANN401
    with pytest.raises(error, match=message):
        sudoku_sat.solve(puzzle)


def test_a_limit_raises_timeout_error() -> None:
    with pytest.raises(TimeoutError):
        sudoku_sat.count(EMPTY, 10**18, timeout=0.02)
    with pytest.raises(TimeoutError):
        sudoku_sat.solve(np.zeros((25, 25), int), timeout=NO_TIME)
    for question in (sudoku_sat.rate, sudoku_sat.explain):
        with pytest.raises(TimeoutError):
            question(HARD, timeout=NO_TIME)
    assert sudoku_sat.solve(HARD, timeout=float("inf")) == HARD_SOLUTION
    with pytest.raises(ValueError, match="timeout is nan"):
        sudoku_sat.solve(HARD, timeout=float("nan"))


def test_counting() -> None:
    assert [sudoku_sat.count(one) for one in (CLASH, HARD, EMPTY)] == [0, 1, 1000]
    assert [sudoku_sat.is_unique(one) for one in (CLASH, HARD, EMPTY)] == [False, True, False]
    assert sudoku_sat.count(EMPTY, 300_000) == 300_000
    with pytest.raises(ValueError, match="limit is 0"):
        sudoku_sat.count(HARD, 0)


def test_verifying() -> None:
    assert sudoku_sat.verify(HARD_SOLUTION)
    assert sudoku_sat.verify(f"For {SMALL}, I get {SMALL_SOLUTION}.", SMALL)
    assert not sudoku_sat.verify(HARD)
    assert not sudoku_sat.verify(SMALL_SOLUTION, HARD)
    assert len(sudoku_sat.faults(digits(SMALL_SOLUTION), "2" + "." * 15)) == 1
    assert any("cage" in fault for fault in sudoku_sat.faults(SMALL_SOLUTION, KILLER))
    with pytest.raises(ValueError, match="holds no grid"):
        sudoku_sat.faults("I give up", SMALL)
    assert sudoku_sat.verify("I give up", SMALL) is False
    assert sudoku_sat.verify("", SMALL) is False
    with pytest.raises(ValueError, match="line 1"):
        sudoku_sat.verify("I give up", "123")


def test_an_array_verifies_against_a_puzzle_with_no_blocks() -> None:
    jigsaw = Puzzle(sudoku_sat.generate(kind="jigsaw", size=5, seed=1))
    assert sudoku_sat.verify(np.array(sudoku_sat.solve(jigsaw)), jigsaw)


def test_a_rating_is_a_number_with_details() -> None:
    rating = pickle.loads(pickle.dumps(sudoku_sat.rate("." + HARD_SOLUTION[1:])))
    assert (rating, rating.ep, rating.ed) == (1.0, 1.0, 1.0)
    assert rating.hardest_step
    with pytest.raises(ValueError, match="several solutions"):
        sudoku_sat.rate(EMPTY)
    with pytest.raises(ValueError, match="4x4"):
        sudoku_sat.rate(SMALL)


def test_the_steps_lead_to_the_solution() -> None:
    puzzle = sudoku_sat.generate(seed=3, difficulty="expert")
    steps, grid = sudoku_sat.explain(puzzle), Puzzle(puzzle).rows
    for step in steps:
        for row, column, digit in step.placed:
            grid[row - 1][column - 1] = digit
    assert sudoku_sat.verify(grid, puzzle)
    assert "expert" in {step.grade for step in steps}
    assert steps[0] in sudoku_sat.explain(puzzle, available=True)
    kept = sudoku_sat.explain(puzzle, technique=steps[0].technique)
    assert {step.technique for step in kept} == {steps[0].technique}
    with pytest.raises(ValueError, match="uniqueness=True"):
        sudoku_sat.explain(puzzle, technique="bug")


def test_equivalent_puzzles_have_one_canonical_form() -> None:
    turned = np.rot90(array_of(HARD).reshape(9, 9))
    assert sudoku_sat.canonical(turned).ravel().tolist() == digits(sudoku_sat.canonical(HARD))
    assert sudoku_sat.canonical(Puzzle(HARD).to("grid")) == sudoku_sat.canonical(HARD)
    with pytest.raises(ValueError, match="cage"):
        sudoku_sat.canonical(KILLER)


def test_a_puzzle_survives_links_text_and_pickle() -> None:
    killer = Puzzle(KILLER)
    assert (killer.size, killer.title, len(killer.rules)) == (4, KILLER["title"], 6)
    copies = [Puzzle(killer.to(form)) for form in ("json", "fpuzzles", "sudokupad", "iss")]
    assert {killer, Puzzle(str(killer)), pickle.loads(pickle.dumps(killer)), *copies} == {killer}
    assert killer != Puzzle("." * 16)
    with pytest.raises(ValueError, match="cannot hold"):
        killer.to("line")


def test_a_puzzle_draws_itself_and_its_title_stays_text() -> None:
    assert Puzzle(KILLER)._repr_svg_() == Puzzle(KILLER).svg()
    words = set(ElementTree.fromstring(Puzzle(KILLER).svg()).itertext())
    assert {"A <small> killer", "9"} <= words
    solved = sudoku_sat.solve(Puzzle(SMALL))
    assert solved is not None
    assert solved.svg() != Puzzle(SMALL_SOLUTION).svg()


def test_a_doubt_of_the_reader_is_a_warning_at_the_callers_line() -> None:
    with pytest.warns(UserWarning, match="line 1") as caught:
        sudoku_sat.solve(f"{HARD} {HARD_SOLUTION[::-1]}")
    assert caught[0].filename == __file__


def test_reading(tmp_path: Path) -> None:
    file = tmp_path / "data.csv"
    file.write_text(f"id,quiz\n1,{HARD}\n2,oops\n3,{SMALL}\n")
    with pytest.raises(ValueError, match=r"data\.csv: line 3"):
        sudoku_sat.read(file)
    with pytest.warns(UserWarning, match="line 3"):
        kept = sudoku_sat.read(str(file), column="quiz", skip_bad=True)
    assert kept == [Puzzle(HARD), Puzzle(SMALL)]
    with pytest.raises(ValueError, match=r"id.*quiz"):
        sudoku_sat.read(file, column="question")
    assert sudoku_sat.read(json.dumps(KILLER).encode()) == [Puzzle(KILLER)]
    with pytest.raises(FileNotFoundError):
        sudoku_sat.read("missing.txt")
