"""The wheel has a licence notice for each crate in its compiled module."""

import re
import subprocess
from pathlib import Path

from sudoku_sat import _native

MODULE = Path(_native.__file__)
PARTS = re.split(
    r"^==== (\S+) v(\S+) .*$",
    (MODULE.parent / "THIRD-PARTY-NOTICES.txt").read_text(encoding="utf-8"),
    flags=re.MULTILINE,
)
NOTICES = {f"{PARTS[at]}-{PARTS[at + 1]}": PARTS[at + 2] for at in range(1, len(PARTS), 3)}


def test_every_dependency_has_a_notice() -> None:
    command = "cargo tree --package sudoku-sat-python --edges normal,no-proc-macro --prefix none"
    tree = subprocess.check_output(command.split(), cwd=Path(__file__).parent, text=True)
    crates = re.findall(r"^(?!sudoku-sat)(\S+) v(\S+)", tree, re.MULTILINE)
    assert {f"{name}-{version}" for name, version in crates} == set(NOTICES)


def test_every_crate_that_the_module_names_has_a_notice() -> None:
    """A panic's message holds the path of its source, so this does not rest on cargo's word."""
    sources = rb"registry/src/[^/]+/([\w.+-]+)/src/"
    named = {crate.decode() for crate in re.findall(sources, MODULE.read_bytes())}
    assert any(crate.startswith("varisat-") for crate in named)
    assert named <= set(NOTICES)


def test_every_notice_grants_a_licence() -> None:
    grant = re.compile("permission|redistribution", re.IGNORECASE)
    assert [crate for crate, text in NOTICES.items() if not grant.search(text)] == []
