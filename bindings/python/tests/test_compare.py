import pickle
from pathlib import Path
from typing import Any

import pandas as pd
import pytest

from samples import SAMPLE_ENCODER, SMALL, array_of, digits, python
from sudoku_sat import ENCODINGS, Puzzle, clauses, compare

CLASH = "11" + "." * 14


def test_each_choice_gets_a_row_and_each_puzzle_a_run() -> None:
    figures = compare(
        [SMALL, CLASH], ["minimal", "triads"], ["varisat", "dlis"], presolve=[False, "givens"]
    )
    assert len(pd.DataFrame(figures).groupby(["encoding", "solver", "presolve"])) == 8
    runs = pd.DataFrame(figures.runs)
    assert runs.groupby("puzzle")["status"].agg(set).tolist() == [{"solved"}, {"unsolvable"}]
    assert runs["clauses"][0] == len(clauses(SMALL, "minimal"))
    copy = pickle.loads(pickle.dumps(figures))
    assert len(copy.to("csv").splitlines()) == 9
    assert "\\begin{tabular}" in copy.to("latex")
    assert copy.svg().startswith("<svg")


def test_puzzles_come_in_any_container(tmp_path: Path) -> None:
    assert [pair["encoding"] for pair in compare(SMALL)] == list(ENCODINGS)
    path = tmp_path / "two.txt"
    path.write_text(f"{SMALL}\n{SMALL}\n")
    for one in (Puzzle(SMALL), digits(SMALL), array_of(SMALL).reshape(4, 4)):
        assert compare(one, "log")[0]["puzzles"] == 1
    for two in (path, str(path), array_of(SMALL, SMALL), pd.Series([SMALL, SMALL])):
        assert compare(two, "log")[0]["puzzles"] == 2


def test_an_encoder_that_fails_costs_only_its_rows() -> None:
    encoders = [python(SAMPLE_ENCODER), python("-c", "1/0")]
    with pytest.warns(UserWarning, match="(?s)left out: .*ZeroDivisionError"):
        figures = compare(SMALL, "minimal", encoders=encoders, numbering="dense")
    assert [pair["encoding"] for pair in figures] == ["minimal", encoders[0]]
    assert figures[0]["clauses"] == figures[1]["clauses"]
    assert len(figures.failures) == 1


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"puzzles": [SMALL, "oops"]}, ValueError, "index 1"),
        ({"puzzles": []}, ValueError, "nothing to compare"),
        ({"encodings": "best"}, ValueError, "expected one of"),
        ({"solvers": "logic"}, ValueError, "logic is not one"),
        ({"solvers": "no-such-solver"}, RuntimeError, "no-such-solver"),
        ({"presolve": "some"}, ValueError, "off, givens, on"),
        ({"numbering": "rcd"}, ValueError, "encoders"),
    ],
)
def test_bad_input_is_named(
    arguments: dict[str, Any], error: type[Exception], message: str
) -> None:
    with pytest.raises(error, match=message):
        compare(**{"puzzles": SMALL, **arguments})
