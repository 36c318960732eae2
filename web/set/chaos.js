// Regions that are to be found, and the clues that count their cells.

import { ClueCells } from "./clue-cells.js";
import { lineThrough } from "../grid.js";
import { removeRegions } from "./regions.js";

const KINDS = ["chaos", "chaos-arrow", "chaos-count"];

/** @type {Record<string, string>} */
export const CHAOS_INSTRUCTIONS = {
  "chaos-arrow":
    "Tap its cell for all four arms, or drag from it each way that it points. Then Add.",
  "chaos-count": "Tap its cell to count all around it, or go on to the cells to count. Then Add.",
};

/** A chaos arrow: each stroke from its cell is an arm, which runs on to the edge of the grid. */
class ArrowCells extends ClueCells {
  /** @override @param {Cell} cell */
  tap(cell) {
    this.parts = [[cell]];
  }

  /** @override @param {Cell} from @param {Cell} to */
  step(from, to) {
    if (this.parts[0][0] !== from) this.tap(from);
    const line = lineThrough(from, to);
    const others = this.parts.filter((arm) => arm[1] !== to);
    this.parts = [...others, line.slice(line.indexOf(from))];
  }

  /** @override @param {Cell[]} cells */
  drag([from, to]) {
    this.step(from, to);
    return false;
  }

  /** @override */
  get hasNext() {
    return false;
  }

  /** @override */
  get isFull() {
    return false;
  }
}

/** A chaos count, which is about the region of its own cell. */
class CountCells extends ClueCells {
  /** @override */
  members() {
    const { cell, cells } = super.members();
    return { cell, cells: cells && [...new Set([cell, ...cells])] };
  }
}

/** @param {RuleKind} kind */
export function cellsFor(kind) {
  if (kind.key === "chaos-arrow") return new ArrowCells(kind);
  return kind.key === "chaos-count" ? new CountCells(kind) : new ClueCells(kind);
}

/** The first of these rules makes the regions unknown, so the old ones go. @param {Work} work @param {Rule} rule */
export function prepareFor(work, rule) {
  const rules = work.puzzle.rules ?? [];
  if (!KINDS.includes(rule.rule) || rules.some((it) => it.rule === "chaos")) return;
  removeRegions(work);
  if (rule.rule !== "chaos") work.puzzle.rules = [...rules, { rule: "chaos" }];
}
