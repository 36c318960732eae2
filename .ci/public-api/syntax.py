"""Writes the types in rustdoc's JSON as Rust. A form that it does not know is an error."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

Json = Any


def tagged(value: Json) -> tuple[str, Json]:
    """The name and the content of a variant, as serde writes it."""
    if isinstance(value, str):
        return value, None
    ((name, content),) = value.items()
    return name, content


def listed(parts: Iterable[str]) -> str:
    return ", ".join(parts)


def angled(parts: list[str]) -> str:
    return f"<{listed(parts)}>" if parts else ""


@dataclass(frozen=True)
class Syntax:
    names: dict[int, str]
    # An alias and `Self` are spelt out, since a caller cannot tell them from what they stand for.
    aliases: dict[int, Json]
    self_type: str = "Self"

    def type(self, type_: Json) -> str:
        kind, it = tagged(type_)
        match kind:
            case "resolved_path" if it["id"] in self.aliases:
                return self.type(self.aliases[it["id"]])
            case "resolved_path":
                return self.path(it)
            case "generic" | "primitive":
                return self.self_type if it == "Self" else str(it)
            case "borrowed_ref":
                lifetime = f"{it['lifetime']} " if it["lifetime"] not in (None, "'_") else ""
                return f"&{lifetime}{'mut ' if it['is_mutable'] else ''}{self.type(it['type'])}"
            case "tuple":
                return f"({listed(map(self.type, it))}{',' if len(it) == 1 else ''})"
            case "slice":
                return f"[{self.type(it)}]"
            case "array":
                return f"[{self.type(it['type'])}; {it['len']}]"
            case "impl_trait":
                return f"impl {self.bounds(it)}"
            case "dyn_trait":
                traits = sorted(self.path(bound["trait"]) for bound in it["traits"])
                return "dyn " + " + ".join(filter(None, [*traits, it["lifetime"]]))
            case "function_pointer":
                return f"fn{self.signature(it['sig'])}"
            case "qualified_path":
                return f"<{self.type(it['self_type'])}>::{it['name']}"
        raise ValueError(f"unknown kind of type: {type_}")

    def path(self, path: Json) -> str:
        name = self.names[path["id"]]
        if path["args"] is None:
            return name
        kind, it = tagged(path["args"])
        if kind == "parenthesized":
            return name + self.call(map(self.type, it["inputs"]), it["output"])
        arguments = [self.argument(argument) for argument in it["args"]]
        for constraint in it["constraints"]:
            arguments.append(
                f"{constraint['name']} = {self.argument(constraint['binding']['equality'])}"
            )
        return name + angled([argument for argument in arguments if argument != "'_"])

    def argument(self, argument: Json) -> str:
        kind, it = tagged(argument)
        if kind == "type":
            return self.type(it)
        return str(it if kind == "lifetime" else it["expr"])

    def bounds(self, bounds: list[Json]) -> str:
        return " + ".join(sorted(map(self.bound, bounds)))

    def bound(self, bound: Json) -> str:
        kind, it = tagged(bound)
        match kind:
            case "trait_bound":
                return ("?" if it["modifier"] == "maybe" else "") + self.path(it["trait"])
            case "outlives":
                return str(it)
            case "use":
                return f"use<{listed(tagged(captured)[1] for captured in it)}>"
        raise ValueError(f"unknown kind of bound: {bound}")

    def call(self, inputs: Iterable[str], output: Json) -> str:
        return f"({listed(inputs)})" + (f" -> {self.type(output)}" if output else "")

    def signature(self, signature: Json) -> str:
        """The names of parameters are no promise, but a receiver is."""
        inputs = (
            ("self: " if name == "self" else "") + self.type(type_)
            for name, type_ in signature["inputs"]
        )
        return self.call(inputs, signature["output"])

    def generic(self, generics: Json, before: str, after: str = "") -> str:
        """Puts the parameters between two texts, and all their bounds in a `where` clause."""
        parameters: list[str] = []
        clauses: list[str] = []
        for parameter in generics["params"]:
            name = parameter["name"]
            kind, it = tagged(parameter["kind"])
            if kind == "lifetime":
                parameters.append(name)
                clauses += (f"{name}: {other}" for other in it["outlives"])
            elif kind == "const":
                parameters.append(f"const {name}: {self.type(it['type'])}")
            elif not it["is_synthetic"]:
                parameters.append(
                    name + (f" = {self.type(it['default'])}" if it["default"] else "")
                )
                clauses += (f"{name}: {self.bound(bound)}" for bound in it["bounds"])
        for predicate in generics["where_predicates"]:
            it = predicate["bound_predicate"]
            clauses += (f"{self.type(it['type'])}: {self.bound(bound)}" for bound in it["bounds"])
        where = f" where {listed(sorted(clauses))}" if clauses else ""
        return before + angled(parameters) + after + where
