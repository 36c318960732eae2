// Drafts of clues that stand in the margin, and look along a row, a column or a diagonal.

import { headingOf, moved, placeOf, touch } from "../../cells.js";
import { Draft, Unfinished } from "./draft.js";
import { grid, hasCell, isInMargin, lineThrough } from "../../grid.js";

/** @param {RuleKind} kind */
export const standsOutside = ({ gesture }) => gesture === "outside" || gesture === "whole-line";

/** Whether the clue that looks along these cells stands at a place. @param {Cell[]} cells @param {Cell} place */
export function standsAt([first, second], place) {
  return second ? moved(first, headingOf(second, first)) === place : touch(first, place);
}

/** The way into the grid from the margin, which slants at a corner. @param {Cell} place @returns {Heading} */
function inwardFrom(place) {
  const { row, column } = placeOf(place);
  const along = (/** @type {number} */ at, /** @type {number} */ length) =>
    Number(at < 0) - Number(at >= length);
  return [along(row, grid().rows), along(column, grid().columns)];
}

export class OutsideDraft extends Draft {
  isSlanted = this.kind.key === "little-killer";
  instruction = this.isSlanted
    ? "Drag from the margin along its diagonal."
    : "Tap the margin where it is to stand, or drag inward from there.";
  need = `the ${this.kind.name} looks along ${this.isSlanted ? "a diagonal" : "a row or a column"}`;

  /** Until then, it holds just the place that it starts from. @override */
  get isPartFull() {
    return this.isFinished;
  }

  /** @override @param {Cell} cell */
  reaches(cell) {
    return hasCell(cell) && this.open.every((it) => touch(it, cell));
  }

  /** @override @param {Cell[]} cells */
  tap([cell]) {
    const [first] = this.open;
    if (first === cell) this.clear();
    else if (first && hasCell(cell)) this.extend([first, cell]);
    else if (this.suits(inwardFrom(cell))) this.aim(cell, inwardFrom(cell));
    else this.open = [cell];
  }

  /** Only the ends count, since a hand does not keep to a diagonal. @override @param {Cell[]} trail */
  extend(trail) {
    const [first] = trail;
    const last = trail[trail.length - 1];
    const heading = [inwardFrom(first), headingOf(first, last), headingOf(first, trail[1])];
    const found = heading.find((it) => this.suits(it));
    if (!found) throw new Error(this.need);
    this.aim(first, found);
  }

  /** @param {Heading} heading */
  suits(heading) {
    return heading.filter(Boolean).length === (this.isSlanted ? 2 : 1);
  }

  /** @param {Cell} from @param {Heading} heading */
  aim(from, heading) {
    this.open = lineThrough(from, moved(from, heading));
    this.isFinished = this.open.length > 0;
  }

  /** @override */
  members() {
    if (!this.isFull) throw new Unfinished(`${this.need}: drag inward from the margin first`);
    return super.members();
  }

  /** The place where it will stand comes first. @override */
  marks() {
    const [first, second] = this.open;
    const place = second && moved(first, headingOf(second, first));
    return [...(place && isInMargin(place) ? [{ cell: place }] : []), ...super.marks()];
  }
}
