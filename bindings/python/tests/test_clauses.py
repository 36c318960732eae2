import copy
from collections.abc import Callable
from pathlib import Path

import pytest
from pysat.formula import CNF
from pysat.solvers import Minisat22

import sudoku_sat
from samples import CLASH, HARD, HARD_SOLUTION, KILLER, SMALL, SMALL_SOLUTION, digits
from sudoku_sat import clauses, decode


def model_of(formula: list[list[int]]) -> list[int] | None:
    with Minisat22(bootstrap_with=formula) as solver:
        model: list[int] | None = solver.get_model() if solver.solve() else None
    return model


@pytest.mark.parametrize("encoding", sudoku_sat.ENCODINGS)
@pytest.mark.parametrize("presolve", [False, True])
def test_each_encoding_goes_through_python_sat(encoding: str, presolve: bool) -> None:
    formula = clauses(HARD, encoding=encoding, presolve=presolve)
    model = model_of(formula)
    assert formula.decode(model) == decode(model, formula) == HARD_SOLUTION
    if presolve or encoding in ("log", "order"):
        with pytest.raises(ValueError, match="pass the clauses"):
            decode(model)
    else:
        assert decode(model) == HARD_SOLUTION


def test_the_textbook_formula_has_its_published_size() -> None:
    formula = CNF(from_clauses=clauses("." * 81))
    assert (formula.nv, len(formula.clauses)) == (729, 11988)


def test_variants_lists_and_copies() -> None:
    formula = copy.deepcopy(clauses(KILLER))
    assert formula.decode(model_of(formula)) == sudoku_sat.solve(KILLER)
    formula = clauses(digits(SMALL))
    assert formula.decode(model_of(formula)) == digits(SMALL_SOLUTION)
    assert decode(model_of(formula)) == SMALL_SOLUTION


def test_no_model_and_a_wrong_one() -> None:
    assert decode(model_of(clauses(CLASH))) is None
    with pytest.raises(ValueError, match="not a solution"):
        clauses("2" + "." * 15).decode(model_of(clauses(SMALL)))


def test_an_encoding_by_name_or_from_a_file(tmp_path: Path) -> None:
    file = tmp_path / "mine.toml"
    houses = "{ at_least_one = false, at_most_one = true }"
    file.write_text(
        "[clauses]\ncells = { at_least_one = true, at_most_one = false }\n"
        f"rows = {houses}\ncolumns = {houses}\nblocks = {houses}\n"
    )
    assert clauses(HARD, file) == clauses(HARD, "minimal")
    with pytest.raises(ValueError, match=r"expected one of.*triads"):
        clauses(HARD, "best")


@pytest.mark.parametrize(
    ("numbering", "variable"),
    [
        ("rcd", lambda r, c, d: 100 * r + 10 * c + d),
        ("81d+9r+c-90", lambda r, c, d: 81 * d + 9 * r + c - 90),
    ],
)
def test_a_numbering_renames_the_variables(numbering: str, variable: Callable[..., int]) -> None:
    def renamed(literal: int) -> int:
        index = abs(literal) - 1
        name = variable(index // 81 + 1, index // 9 % 9 + 1, index % 9 + 1)
        return name if literal > 0 else -name

    formula = copy.deepcopy(clauses(HARD, numbering=numbering))
    assert formula == [list(map(renamed, clause)) for clause in clauses(HARD)]
    assert formula.decode(model_of(formula)) == HARD_SOLUTION


@pytest.mark.parametrize("numbering", ["best", "r+c+d"])
def test_a_numbering_that_cannot_be_is_refused(numbering: str) -> None:
    with pytest.raises(ValueError, match="numbering"):
        clauses(HARD, numbering=numbering)
