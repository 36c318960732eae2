"""Compares the crate's public API with `released.txt`. `.ci/api` makes the input and runs this."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from promises import SAME_AS, Crate

RELEASED = Path(__file__).with_name("released.txt")
# Each build that `rustdoc` documents, and the smaller ones whose promises it must keep too.
BUILDS = {"none": [], "pdf": ["none"], "cli": ["none"], "default": ["none", "pdf", "cli"]}
HEADER = """\
# What the releases promised to Rust programs, under the smallest build that has it.
# `.ci/api --record` adds to this file. To remove or change a line is to break a promise.
"""


def read_released() -> dict[str, set[str]]:
    released: dict[str, set[str]] = {build: set() for build in BUILDS}
    build = "none"
    for line in RELEASED.read_text().splitlines():
        if line.startswith("[features: "):
            build = line.removeprefix("[features: ").removesuffix("]")
        elif line and not line.startswith("#"):
            released[build].add(line)
    return released


def feature_promises(metadata: Path) -> Iterator[str]:
    packages = json.loads(metadata.read_text())["packages"]
    (package,) = (package for package in packages if package["name"] == "sudoku-sat")
    features: dict[str, list[str]] = package["features"]

    def turned_on(feature: str) -> Iterator[str]:
        for other in features[feature]:
            if other in features:
                yield other
                yield from turned_on(other)

    for feature in features:
        yield f"feature {feature}"
        yield from (f"feature {feature} turns on {other}" for other in turned_on(feature))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="Cargo's metadata, and rustdoc's JSON")
    parser.add_argument("--record", action="store_true", help="add what is new to released.txt")
    arguments = parser.parse_args()

    released = read_released()
    released_names = {
        line.split(": ")[0] for lines in released.values() for line in lines if SAME_AS not in line
    }
    features = set(feature_promises(arguments.folder / "metadata.json"))
    current: dict[str, set[str]] = {}
    broken: dict[str, str] = {}
    record = HEADER
    for build, smaller in BUILDS.items():
        document = json.loads((arguments.folder / build / "sudoku_sat.json").read_text())
        current[build] = features | set(Crate(document, released_names).promises())
        promised = released[build].union(*(released[other] for other in smaller))
        for line in promised - current[build]:
            broken.setdefault(line, build)
        added = current[build].difference(*(current[other] for other in smaller))
        record += "\n".join([f"\n[features: {build}]", *sorted(added), ""])

    for line, build in sorted(broken.items()):
        print(f"gone or changed (features: {build}): {line}", file=sys.stderr)
    if broken:
        sys.exit("The released API is broken.")
    if arguments.record:
        RELEASED.write_text(record)
    print(f"All {sum(map(len, released.values()))} promises of the released API hold.")


if __name__ == "__main__":
    main()
