from itertools import combinations, product
from pathlib import Path
from typing import Any

import pytest
from pysat.formula import CNF

from samples import KILLER, SAMPLE_ENCODER, SMALL, python
from sudoku_sat import audit, clauses, verify

EMPTY = "." * 16


def own_clauses(has_blocks: bool = True) -> list[list[int]]:
    """The minimal encoding of a 4x4, as a student writes it, with variables such as 123."""
    cells = list(product(range(1, 5), repeat=2))
    made = [[100 * r + 10 * c + d for d in range(1, 5)] for r, c in cells]
    for (r, c), (y, x) in combinations(cells, 2):
        share_a_block = (r + 1) // 2 == (y + 1) // 2 and (c + 1) // 2 == (x + 1) // 2
        if r == y or c == x or (has_blocks and share_a_block):
            made += [[-(100 * r + 10 * c + d), -(100 * y + 10 * x + d)] for d in range(1, 5)]
    return made


def test_a_right_formula_in_each_form(tmp_path: Path) -> None:
    cnf = CNF(from_clauses=own_clauses())
    path = tmp_path / "mine.cnf"
    cnf.to_file(str(path))
    ended = [[*clause, 0] for clause in cnf]
    report = audit(own_clauses())
    assert report
    assert (report.size, report.numbering, report.clauses) == (4, "rcd", len(cnf.clauses))
    assert "row: at most one" in report.families
    for formula in (cnf, ended, path, str(path), path.read_text(), path.read_bytes()):
        assert audit(formula) == report


def test_a_weak_formula_comes_with_a_grid() -> None:
    report = audit(own_clauses(has_blocks=False))
    assert not report
    assert report.verdict == "too weak"
    assert report.allowed is not None
    assert not verify(report.allowed)


def test_a_strong_formula_comes_with_its_clause() -> None:
    formula = own_clauses()
    formula.insert(7, [-111, -232])
    report = audit(formula)
    assert (report.verdict, report.lines) == ("too strong", [8])
    assert report.forbidden is not None
    assert (report.forbidden[0][0], report.forbidden[1][2]) == (1, 2)
    assert verify(report.forbidden)


def test_the_puzzle_and_the_rules_are_what_it_is_held_to() -> None:
    assert audit(clauses(SMALL), SMALL).encoding == "extended"
    assert audit(clauses(KILLER), KILLER)
    assert audit(clauses(EMPTY), SMALL).verdict == "too weak"
    assert audit(own_clauses(), rules="anti-knight").verdict == "too weak"
    assert audit(own_clauses(), rules=["diagonal"], size=4).verdict == "too weak"
    assert audit(
        clauses({"puzzle": EMPTY, "rules": [{"rule": "anti-knight"}]}), rules="anti-knight"
    )


def test_an_encoder_is_tried_on_several_puzzles(tmp_path: Path) -> None:
    report = audit(encoder=python(SAMPLE_ENCODER), size=4)
    assert (report.verdict, report.encoding) == ("right", "minimal")
    assert len(report.trials) > 3
    forgetful = tmp_path / "forgetful.py"
    forgetful.write_text(Path(SAMPLE_ENCODER).read_text().replace('cell != "."', "False"))
    assert audit(encoder=python(str(forgetful)), size=4).verdict == "too weak"
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        audit(encoder=python("-c", "1/0"))


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({}, TypeError, "either a formula or an encoder"),
        ({"formula": [[1]], "encoder": "cat"}, TypeError, "either a formula or an encoder"),
        ({"formula": [[1], 2]}, TypeError, "index 1 is 2"),
        ({"formula": [[1, 0, 2]]}, ValueError, "index 0 has a 0"),
        ({"formula": [[1, 2]]}, ValueError, "numbering"),
        ({"formula": [[2**40]]}, ValueError, "line 1"),
        ({"formula": "p cnf 1 1\noops\n"}, ValueError, "line 2"),
        ({"formula": "no-such.cnf"}, FileNotFoundError, "no-such.cnf"),
        ({"formula": [[1]], "puzzle": SMALL, "size": 4}, ValueError, "only one"),
    ],
)
def test_bad_input_is_named(
    arguments: dict[str, Any], error: type[Exception], message: str
) -> None:
    with pytest.raises(error, match=message):
        audit(**arguments)
