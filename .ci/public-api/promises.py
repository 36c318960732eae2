"""Lists what a crate promises, from rustdoc's JSON, as lines of the form `public path: promise`.

A line stays true when the API grows, and none names a private module. So an API is compatible with
an older one if it has all of its lines.
"""

from collections.abc import Iterator
from dataclasses import replace

from syntax import Json, Syntax, listed, tagged

# No program on stable Rust can name these.
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}
SAME_AS = ": the same as "
PRELUDE = {"Box", "Option", "String", "Vec"}


def outside_name(path: list[str]) -> str:
    """A name for an item that we do not export, without the private modules around it."""
    if path[-1] in PRELUDE or path[1:] == ["result", "Result"]:
        return path[-1]
    if path[0] in ("alloc", "core", "std") and len(path) > 2:
        return f"{path[1]}::{path[-1]}"
    return f"{path[0]}::{path[-1]}"


def is_exhaustive(item: Json) -> bool:
    return "non_exhaustive" not in item["attrs"]


class Crate:
    def __init__(self, document: Json, released_names: set[str]) -> None:
        self.items: dict[int, Json] = {int(id_): item for id_, item in document["index"].items()}
        self.exports = dict(self.exports_of(document["root"], ""))
        names = {int(id_): outside_name(it["path"]) for id_, it in document["paths"].items()}

        # An item keeps the name that it was recorded under, whatever re-exports it gains.
        def preference(path: str) -> tuple[bool, int, str]:
            return path not in released_names, path.count("::"), path

        for path in sorted(self.exports, key=preference, reverse=True):
            names[self.exports[path]] = path
        aliases = {
            id_: alias["type"]
            for id_, item in self.items.items()
            if (alias := item["inner"].get("type_alias")) and not alias["generics"]["params"]
        }
        self.syntax = Syntax(names, aliases)

    def exports_of(self, module: int, prefix: str) -> Iterator[tuple[str, int]]:
        for id_ in self.items[module]["inner"]["module"]["items"]:
            name = self.items[id_]["name"]
            if use := self.items[id_]["inner"].get("use"):
                if use["is_glob"]:
                    yield from self.exports_of(use["id"], prefix)
                    continue
                name = use["name"]
                id_ = use["id"]
            yield prefix + name, id_
            if "module" in self.items[id_]["inner"]:
                yield from self.exports_of(id_, f"{prefix}{name}::")

    def promises(self) -> Iterator[str]:
        for path, id_ in self.exports.items():
            name = self.syntax.names[id_]
            if path == name:
                yield from self.of_item(path, self.items[id_], self.syntax)
            else:
                yield f"{path}{SAME_AS}{name}"

    def of_item(self, path: str, item: Json, syntax: Syntax) -> Iterator[str]:
        kind, it = tagged(item["inner"])
        match kind:
            case "module":
                yield f"{path}: mod"
            case "function":
                qualifiers = [word for word in ("async", "unsafe") if it["header"][f"is_{word}"]]
                start = " ".join([f"{path}:", *qualifiers, "fn"])
                yield syntax.generic(it["generics"], start, syntax.signature(it["sig"]))
                if it["header"]["is_const"]:
                    yield f"{path}: callable in a const"
            case "constant" | "assoc_const":
                yield f"{path}: const {syntax.type(it['type'])}"
            case "type_alias":
                yield syntax.generic(
                    it["generics"], f"{path}: type", f" = {syntax.type(it['type'])}"
                )
            case "struct":
                yield syntax.generic(it["generics"], f"{path}: struct")
                yield from self.of_fields(path, item, it["kind"])
                yield from self.of_impls(path, it["impls"])
            case "enum":
                yield syntax.generic(it["generics"], f"{path}: enum")
                yield from self.of_variants(path, item)
                yield from self.of_impls(path, it["impls"])
            case _:
                raise ValueError(f"{path} is a {kind}, which this check does not know yet")

    def of_variants(self, path: str, item: Json) -> Iterator[str]:
        enum = item["inner"]["enum"]
        variants = [self.items[id_] for id_ in enum["variants"]]
        if is_exhaustive(item) and not enum["has_stripped_variants"]:
            yield f"{path}: has only {listed(sorted(variant['name'] for variant in variants))}"
        for variant in variants:
            name = f"{path}::{variant['name']}"
            yield f"{name}: variant"
            yield from self.of_fields(name, variant, variant["inner"]["variant"]["kind"])

    def of_fields(self, path: str, item: Json, layout: Json) -> Iterator[str]:
        kind, it = tagged(layout)
        if it is None:
            ids = []
            literal = "its name alone"
        elif kind == "tuple":
            ids = it
            literal = f"({listed('_' for _ in ids)})"
        else:
            ids = it["fields"] + ([None] if it["has_stripped_fields"] else [])
            names = sorted(self.items[id_]["name"] for id_ in it["fields"])
            literal = f"{{ {listed(names)} }}"
        for field in (self.items[id_] for id_ in ids if id_ is not None):
            yield f"{path}.{field['name']}: {self.syntax.type(field['inner']['struct_field'])}"
        if is_exhaustive(item) and None not in ids:
            yield f"{path}: built from {literal}"

    def of_impls(self, path: str, ids: list[int]) -> Iterator[str]:
        for impl in (self.items[id_]["inner"]["impl"] for id_ in ids):
            if impl["blanket_impl"] or impl["is_negative"]:
                continue
            syntax = replace(self.syntax, self_type=self.syntax.type(impl["for"]))
            members = [self.items[id_] for id_ in impl["items"]]
            if impl["trait"] is None:
                header = syntax.generic(impl["generics"], "impl", f" {syntax.self_type}")
                within = "" if header == f"impl {path}" else f", in {header}"
                for member in members:
                    lines = self.of_item(f"{path}::{member['name']}", member, syntax)
                    yield from (line + within for line in lines)
            elif impl["trait"]["path"].split("::")[-1] not in UNSTABLE_TRAITS:
                target = "" if syntax.self_type == path else f" for {syntax.self_type}"
                trait = f" {syntax.path(impl['trait'])}{target}"
                header = syntax.generic(impl["generics"], f"{path}: impl", trait)
                yield header
                for member in members:
                    if associated := member["inner"].get("assoc_type"):
                        yield f"{header}, with {member['name']} = {syntax.type(associated['type'])}"
