// Drafts of clues that lie where cells meet: on an edge, or on a corner.

import { cellAt, placeOf, shareAnEdge, touch } from "../../cells.js";
import { Draft, Unfinished } from "./draft.js";

export class EdgeDraft extends Draft {
  instruction = "Tap its edge, or drag from one of its cells to the other.";
  need = `the ${this.kind.name} needs two cells that share an edge`;

  /** @override */
  get isPartFull() {
    return this.open.length === 2;
  }

  /** @override @param {Cell} cell */
  reaches(cell) {
    return this.open.every((it) => shareAnEdge(it, cell));
  }

  /** @override @param {Cell[]} cells */
  tap(cells) {
    if (!this.open.length && cells.length === 2) this.open = cells;
    else super.tap(cells);
  }

  /** @override @param {Cell[]} trail */
  extend(trail) {
    if (trail.length > 2 || !shareAnEdge(trail[0], trail[1])) throw new Error(this.need);
    this.open = trail;
  }

  /** @override @param {Cell} cell */
  add(cell) {
    if (!this.reaches(cell)) throw new Error(this.need);
    super.add(cell);
  }

  /** @override */
  members() {
    if (!this.isFull) throw new Unfinished(this.need);
    return super.members();
  }
}

export class CornerDraft extends Draft {
  instruction = "Tap its corner, or drag across that.";
  need = `the ${this.kind.name} needs four cells around a corner`;

  /** @override */
  get isPartFull() {
    return this.open.length === 4;
  }

  /** @override @param {Cell} cell */
  reaches(cell) {
    return this.open.every((it) => it === cell || touch(it, cell));
  }

  /** @override @param {Cell[]} cells */
  tap(cells) {
    if (cells.length === 4) this.extend(cells);
    else super.tap(cells);
  }

  /** Two cells across the corner settle the other two. @override @param {Cell} cell */
  add(cell) {
    if (!this.reaches(cell)) {
      this.clear();
      throw new Error(this.need);
    }
    const places = [...this.open, cell].map(placeOf);
    const span = (/** @type {"row" | "column"} */ axis) =>
      [...new Set(places.map((place) => place[axis]))].sort((a, b) => a - b);
    this.open = span("row").flatMap((row) => span("column").map((column) => cellAt(row, column)));
  }

  /** @override */
  members() {
    if (!this.isFull) throw new Unfinished(this.need);
    return super.members();
  }
}
