// The replies that only the Set view reads.

interface Puzzle {
  layers?: unknown[];
}

interface Field {
  name: string;
  holds:
    | "cell"
    | "pair"
    | "cells"
    | "cell-groups"
    | "number"
    | "numbers"
    | "number-groups"
    | "flag"
    | "text"
    | "rules"
    | "json";
  is_optional: boolean;
  bounds: [number, number] | null;
}

interface RuleKind {
  key: string;
  name: string;
  other_names: string[];
  meaning: string;
  gesture: "everywhere" | "area" | "line" | "edge" | "outside" | "whole-line";
  fields: Field[];
  usual_number: number | null;
}

interface Answers {
  draw: {
    puzzle: Puzzle;
    grid: Grid;
    picture: Picture;
    heading: string | null;
    unread: string | null;
    clues: { name: string; label: string | null; cells: Cell[] }[];
    regions: (number | null)[];
    kinds: RuleKind[];
  };
  verdict: { verdict: "unique" | "multiple" | "unsolvable"; solved: Picture | null };
  reason: Finding;
  candidates: { picture: Picture; open: number; candidates: number[][] };
  redundant: Finding;
}
