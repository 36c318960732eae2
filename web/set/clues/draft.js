// The cells of a clue in the making. Its kind's fields are filled in order, by taps and drags.

import { joined, touch } from "../../cells.js";

/** @param {Field} field */
export const holdsCells = ({ holds }) => ["cell", "pair", "cells", "cell-groups"].includes(holds);

/** Thrown for a clue that still lacks cells or a value. */
export class Unfinished extends Error {}

/** Cells anywhere. The drafts of other shapes extend this one. */
export class Draft {
  /** The cells of each field, or of each group. The last list is being added to. @type {Cell[][]} */
  parts = [[]];
  /** Taps may be stray, but a drag is meant. */
  isDragged = false;
  /** Whether a drag has finished the last part. */
  isFinished = false;
  instruction = "Drag over its cells, or tap them one by one.";

  /** @param {RuleKind} kind */
  constructor(kind) {
    this.kind = kind;
    this.fields = kind.fields.filter(holdsCells);
    this.hasGroups = this.fields.some((field) => field.holds === "cell-groups");
  }

  get cells() {
    return this.parts.flat();
  }

  get open() {
    return this.parts[this.parts.length - 1];
  }

  set open(cells) {
    this.parts[this.parts.length - 1] = cells;
  }

  /** Whether another field or group can follow the open one. */
  get hasNext() {
    return this.hasGroups || this.parts.length < this.fields.length;
  }

  /** The words on the button that calls `next`, if it has one. @returns {string} */
  get nextLabel() {
    return this.hasNext ? "Next part" : "";
  }

  /** Whether the open part can take no more cells. */
  get isPartFull() {
    return this.fields[this.parts.length - 1]?.holds === "cell" && this.open.length > 0;
  }

  get isFull() {
    return !this.hasNext && this.isPartFull;
  }

  /** Whether it is one tap, and so perhaps no clue at all. */
  get isLone() {
    return this.cells.length === 1 && !this.isDragged && !this.isFull;
  }

  clear() {
    this.parts = [[]];
    this.isDragged = false;
    this.isFinished = false;
  }

  next() {
    if (this.hasNext && this.open.length) this.parts.push([]);
  }

  /** Whether a cell lies where the next one may. Those of a cage hang together. @param {Cell} cell */
  reaches(cell) {
    return !this.kind.name.endsWith("cage") || this.cells.some((it) => touch(it, cell));
  }

  /** Whether a drag from a cell goes on with this clue. @param {Cell} cell */
  goesOnFrom(cell) {
    if (this.isFull) return false;
    return this.open.includes(cell) || (this.parts.length > 1 && !this.isFinished);
  }

  /**
   * Takes the cell that was tapped, or gives it back.
   * @param {Cell[]} cells that cell, and then any others that meet where it was tapped
   */
  tap([cell]) {
    if (this.open.includes(cell)) this.open = this.open.filter((it) => it !== cell);
    else this.add(cell);
  }

  /** Takes the cells of a drag, or of a step with Shift. @param {Cell[]} trail */
  extend(trail) {
    if (!this.open.includes(trail[0])) this.open = [];
    for (const cell of trail) this.add(cell);
  }

  /** A drag finishes its part. @param {Cell[]} trail */
  drag(trail) {
    this.extend(trail);
    this.isFinished = !this.hasNext;
    if (!this.isFinished) this.next();
  }

  /** @param {Cell} cell */
  add(cell) {
    if (this.isFull) return;
    this.open = joined(this.open, cell);
    if (this.isPartFull) this.next();
  }

  /** Takes the cells of a clue that is to be changed. @param {Rule} rule */
  load(rule) {
    this.parts = this.fields.flatMap(({ name, holds }) => {
      const cells = structuredClone(rule[name] ?? []);
      return /** @type {Cell[][]} */ (holds === "cell-groups" ? cells : [[cells].flat()]);
    });
    this.isDragged = true;
    this.isFinished = !this.hasNext;
    this.next();
  }

  /** The members of the rule that hold cells. */
  members() {
    const members = this.fields.map(({ name, holds, is_optional }, index) => {
      const cells = this.parts[index] ?? [];
      if (!cells.length && is_optional) return [name, undefined];
      if (!cells.length)
        throw new Unfinished(`choose the ${name} of the ${this.kind.name} on the grid first`);
      if (holds === "cell-groups")
        return [name, this.parts.slice(index).filter((part) => part.length)];
      return [name, holds === "cell" ? cells[0] : cells];
    });
    return Object.fromEntries(members);
  }

  /** The cells as they are shown, with the number of their part. @returns {import("../../board.js").Mark[]} */
  marks() {
    const hasParts = this.parts.length > 1;
    return this.parts.flatMap((part, index) =>
      part.map((cell) => ({ cell, badge: hasParts ? index + 1 : undefined })),
    );
  }

  /** What has been chosen, in words. */
  summary() {
    const first = this.fields.findIndex((field) => field.holds === "cell-groups");
    const parts = this.parts.map((cells, index) => {
      const isGroup = this.hasGroups && index >= first;
      const name = isGroup ? `group ${index - first + 1}` : this.fields[index].name;
      return `${name}: ${cells.join(" ") || "to be chosen"}`;
    });
    return parts.join("; ");
  }
}
