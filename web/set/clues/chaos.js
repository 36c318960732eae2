// Regions that are to be found, and the clues that count their cells.

import { Draft } from "./draft.js";
import { lineThrough } from "../../grid.js";
import { removeRegions } from "../regions.js";

const KINDS = ["chaos", "chaos-arrow", "chaos-count"];

/** Each stroke from its cell is an arm, which runs on to the edge of the grid. */
export class ChaosArrowDraft extends Draft {
  instruction = "Tap its cell for all four arms, or drag from it each way that it points.";

  /** @override */
  get hasNext() {
    return false;
  }

  /** @override */
  get isFull() {
    return false;
  }

  /** @override @param {Cell} cell */
  reaches(cell) {
    return this.goesOnFrom(cell);
  }

  /** @override @param {Cell} cell */
  goesOnFrom(cell) {
    return this.cells[0] === cell;
  }

  /** @override @param {Cell[]} cells */
  tap([cell]) {
    this.parts = [[cell]];
  }

  /** @override @param {Cell[]} trail */
  extend([from, to]) {
    const line = lineThrough(from, to);
    const others = this.parts.slice(1).filter((arm) => arm[1] !== to);
    this.parts = [[from], ...others, line.slice(line.indexOf(from))];
  }

  /** Another arm may always follow. @override @param {Cell[]} trail */
  drag(trail) {
    this.extend(trail);
  }
}

/** It is about the region of its own cell. */
export class ChaosCountDraft extends Draft {
  instruction = "Tap its cell to count all around it, or go on to the cells to count.";

  /** @override */
  members() {
    const { cell, cells } = super.members();
    return { cell, cells: cells && [...new Set([cell, ...cells])] };
  }
}

/** The first of these rules makes the regions unknown, so the old ones go. @param {Work} work @param {Rule} rule */
export function prepareFor(work, rule) {
  const rules = work.puzzle.rules ?? [];
  if (!KINDS.includes(rule.rule) || rules.some((it) => it.rule === "chaos")) return;
  removeRegions(work);
  if (rule.rule !== "chaos") work.puzzle.rules = [...rules, { rule: "chaos" }];
}
