// Drafts of lines, whose cells are in order.

import { extended, touch } from "../../cells.js";
import { Draft, Unfinished } from "./draft.js";
import { indexOf } from "../../grid.js";

/** These are told in words, so their cells may be anywhere. */
const MAY_JUMP = ["relation", "regex", "automaton", "follows"];

export class LineDraft extends Draft {
  instruction = "Drag along it from its start, or tap its cells in order.";
  mayJump = MAY_JUMP.includes(this.kind.key);

  /** The cells from which it can go on. */
  get ends() {
    return this.open.slice(-1);
  }

  /** @override @param {Cell} cell */
  reaches(cell) {
    return this.mayJump || !this.ends.length || this.ends.some((end) => touch(end, cell));
  }

  /** @override @param {Cell} cell */
  goesOnFrom(cell) {
    return this.ends.includes(cell);
  }

  /** @override @param {Cell[]} cells */
  tap([cell]) {
    if (cell === this.open.at(-1)) this.open.pop();
    else this.add(cell);
  }

  /** @override @param {Cell[]} trail */
  extend([first, ...rest]) {
    if (!this.cells.length) this.add(first);
    for (const cell of rest) {
      if (extended(this.open, cell).length < this.open.length) this.open.pop();
      else this.add(cell);
    }
  }

  /** @override @param {Cell} cell */
  add(cell) {
    if (!this.reaches(cell)) {
      const end = `${this.ends.at(-1)}, where the ${this.kind.name} ends`;
      throw new Error(`${cell} does not touch ${end}. Add it, or start again`);
    }
    this.open.push(cell);
  }

  /** @override */
  members() {
    if (this.isLone && !this.mayJump)
      throw new Unfinished(`the ${this.kind.name} needs more than one cell`);
    return super.members();
  }

  /** @override @returns {import("../../board.js").Mark[]} */
  marks() {
    return this.cells.map((cell, index) => ({ cell, badge: index + 1 }));
  }
}

/** The first cell is the bulb, unless several are made into one. */
export class ArrowDraft extends LineDraft {
  instruction = "Drag from its bulb, or tap the bulb and then the shaft.";

  get bulb() {
    return this.parts[0];
  }

  /** @override */
  get ends() {
    return this.open.length ? super.ends : this.bulb;
  }

  /** @override */
  get nextLabel() {
    return this.open.length ? "Make these the bulb" : "";
  }

  /** A bulb is read to the right or downward, however it was drawn. @override */
  next() {
    if (this.open.length) this.parts = [this.cells.sort((a, b) => indexOf(a) - indexOf(b)), []];
  }

  /** @override @param {Cell} cell */
  goesOnFrom(cell) {
    return this.isDragged ? super.goesOnFrom(cell) : this.cells.includes(cell);
  }

  /** @override @param {Cell[]} cells */
  tap([cell]) {
    if (this.bulb.includes(cell)) this.clear();
    else super.tap([cell]);
  }

  /** Cells that were tapped before a drag from one of them are its bulb. @override @param {Cell[]} trail */
  drag(trail) {
    if (!this.isDragged) this.next();
    super.drag(trail);
  }

  /** @override @param {Cell} cell */
  add(cell) {
    if (!this.bulb.includes(cell)) super.add(cell);
    if (this.hasNext) this.next();
  }

  /** @override */
  marks() {
    const shaft = this.open.map((cell, index) => ({ cell, badge: index + 1 }));
    return [...this.bulb.map((cell) => ({ cell, badge: "○" })), ...shaft];
  }
}
