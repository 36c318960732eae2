"""The names that the release promised. More may be added, and these may not change."""

import inspect
from operator import attrgetter

import pytest

import sudoku_sat
from samples import HARD_SOLUTION, SMALL

# What follows the star is given by keyword.
SIGNATURES = {
    "Clauses.decode": "self, model, *",
    "Puzzle": "source, *",
    "Puzzle.svg": "self, *",
    "Puzzle.to": "self, form, *",
    "Step": "technique, grade, text, placed, eliminated, eureka, *",
    "canonical": "puzzle, *",
    "clauses": "puzzle, encoding='extended', *, presolve=False",
    "count": "puzzle, limit=1000, *, timeout=None",
    "decode": "model, formula=None, *",
    "explain": "puzzle, *, available=False, technique=None, uniqueness=False, timeout=None",
    "faults": "board, puzzle=None, *",
    "generate": "count=None, *, seed=None, size=None, symmetry='none', difficulty=None, "
    "clues=None, pattern=None, rating=None, kind=None, rules=(), timeout=None, jobs=None",
    "is_unique": "puzzle, *, timeout=None",
    "rate": "puzzle, *, timeout=None",
    "read": "source, *, column=None, skip_bad=False",
    "solve": "puzzle, *, timeout=None",
    "solve_many": "puzzles, *, timeout=None, jobs=None",
    "verify": "board, puzzle=None, *",
}
OTHER_NAMES = {"ENCODINGS", "Clauses", "PuzzleLike", "Rating", "Unfinished"}


def spelt(parameter: inspect.Parameter) -> str:
    has_default = parameter.default is not parameter.empty
    return f"{parameter.name}={parameter.default!r}" if has_default else parameter.name


def test_every_name_is_exported() -> None:
    for name in OTHER_NAMES | {name for name in SIGNATURES if "." not in name}:
        assert name in sudoku_sat.__all__
        assert hasattr(sudoku_sat, name)


@pytest.mark.parametrize("name", SIGNATURES)
def test_parameters_keep_their_names_places_and_defaults(name: str) -> None:
    released = SIGNATURES[name].split(", ")
    star = released.index("*")
    released.remove("*")
    parameters = inspect.signature(attrgetter(name)(sudoku_sat)).parameters.values()
    by_place = [spelt(it) for it in parameters if it.kind is it.POSITIONAL_OR_KEYWORD]
    assert by_place[:star] == released[:star]
    assert set(released) <= {spelt(it) for it in parameters}
    assert {it.name for it in parameters if it.default is it.empty} <= set(released)


def test_classes_keep_their_bases_and_attributes() -> None:
    assert issubclass(sudoku_sat.Clauses, list)
    assert issubclass(sudoku_sat.Rating, float)
    assert issubclass(sudoku_sat.Unfinished, TimeoutError)
    for instance, attributes in [
        (sudoku_sat.Puzzle(SMALL), "size rows rules title author __array__ _repr_svg_"),
        (sudoku_sat.rate("." + HARD_SOLUTION[1:]), "ep ed hardest_step"),
    ]:
        assert set(attributes.split()) <= set(dir(instance))


def test_the_encodings_keep_their_names() -> None:
    released = (
        "minimal efficient extended triads sequential commander product binary bimander ladder "
        "totalizer log order"
    )
    assert set(released.split()) <= set(sudoku_sat.ENCODINGS)
