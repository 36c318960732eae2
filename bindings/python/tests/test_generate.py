from typing import Any

import pytest

import sudoku_sat
from samples import SMALL
from sudoku_sat import Puzzle, generate


def test_a_seed_gives_the_same_different_puzzles() -> None:
    puzzles = generate(300, seed=7, jobs=1)
    assert puzzles == generate(300, seed=7, jobs=3)
    assert generate(seed=7) == puzzles[0]
    assert len(set(puzzles)) == 300
    assert all(map(sudoku_sat.is_unique, puzzles))
    assert generate(0) == []


def test_orders_are_kept() -> None:
    blanks = [cell == "." for cell in generate(seed=1, clues=30, symmetry="rotational")]
    assert (blanks.count(False), blanks) == (30, blanks[::-1])
    assert 4.0 <= sudoku_sat.rate(generate(seed=1, rating=(4.0, 4.5))) <= 4.5
    patterned = generate(seed=1, pattern=SMALL)
    assert [cell == "." for cell in patterned] == [cell == "." for cell in SMALL]


def test_a_variant_keeps_its_rules() -> None:
    diagonal = generate(seed=1, size=6, rules=["diagonal"])
    killer = generate(seed=1, size=6, kind="killer")
    assert len(Puzzle(diagonal).rules) == 2
    assert "cage" in Puzzle(killer).rules[0]
    assert sudoku_sat.is_unique(diagonal)
    assert sudoku_sat.is_unique(killer)


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"clues": 16}, "17"),
        ({"clues": (30, 20)}, "rising pair"),
        ({"rating": float("nan")}, "rating is nan"),
        ({"kind": "samurai"}, "killer"),
        ({"rules": ["anti-queen"]}, "anti-queen"),
        ({"size": 7}, "7"),
        ({"seed": -1}, "seed is -1"),
        ({"size": 4, "rules": ["anti-king"]}, "no grid"),
    ],
)
def test_an_impossible_order_is_refused(order: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        generate(**order)


def test_giving_up_keeps_what_was_made() -> None:
    with pytest.raises(sudoku_sat.Unfinished, match="repeats") as caught:
        generate(300, seed=1, size=4, clues=16)
    assert len(caught.value.made) == 288
    with pytest.raises(TimeoutError):
        generate(seed=1, clues=17, timeout=0.05)
