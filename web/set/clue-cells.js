// The cells of a clue in the making. Its kind's fields are filled in order, by taps and drags.

import { extended } from "../cells.js";
import { indexOf, lineThrough, outline } from "../grid.js";

/** @param {Field} field */
export const holdsCells = ({ holds }) => ["cell", "pair", "cells", "cell-groups"].includes(holds);

export class ClueCells {
  /** The cells of each field, or of each group. The last list is being added to. @type {Cell[][]} */
  parts = [[]];

  /** @param {RuleKind} kind */
  constructor(kind) {
    this.kind = kind;
    this.outline = outline();
    this.fields = kind.fields.filter(holdsCells);
    this.hasGroups = this.fields.some((field) => field.holds === "cell-groups");
    this.isFromOutside = kind.gesture === "outside" || kind.gesture === "whole-line";
  }

  get open() {
    return this.parts[this.parts.length - 1];
  }

  /** Whether another field or group can follow the open one. */
  get hasNext() {
    return this.hasGroups || this.parts.length < this.fields.length;
  }

  /** How many cells settle the open part. */
  get room() {
    const holds = this.fields[this.parts.length - 1]?.holds;
    return holds === "cell" ? 1 : holds === "pair" || this.isFromOutside ? 2 : Infinity;
  }

  /** Whether no more cells are needed, or could be taken. */
  get isFull() {
    return !this.hasNext && this.open.length >= this.room;
  }

  next() {
    if (this.hasNext && this.open.length) this.parts.push([]);
  }

  /** Takes one cell, or gives back one that was taken. @param {Cell} cell */
  tap(cell) {
    if (this.isFull) this.parts = [[]];
    const at = this.kind.gesture === "line" ? this.open.indexOf(cell, -1) : this.open.indexOf(cell);
    if (at >= 0) this.open.splice(at, 1);
    else this.add(cell);
  }

  /** @param {Cell} from @param {Cell} to @returns {void} */
  step(from, to) {
    if (this.isFull) this.parts = [[]];
    if (extended(this.open, to).length < this.open.length) return void this.open.pop();
    this.lead(from);
    this.add(to);
  }

  /** A drag finishes its part. @param {Cell[]} cells @returns {boolean} whether that was the last */
  drag([first, ...rest]) {
    if (this.isFull) this.parts = [[]];
    this.lead(first);
    for (const cell of rest) this.add(cell);
    const isLast = !this.hasNext;
    this.next();
    return isLast;
  }

  /** Where a line has two parts, as an arrow has, a stroke starts in the first and goes on in the second. @param {Cell} cell */
  lead(cell) {
    const isLine = this.kind.gesture === "line";
    const last = this.open.length ? this.open : (this.parts.at(-2) ?? []);
    if (!isLine || !last.includes(cell)) this.add(cell);
    if (isLine) this.next();
  }

  /** @param {Cell} cell */
  add(cell) {
    const isRepeat = this.kind.gesture !== "line" && this.open.includes(cell);
    if (this.isFull || isRepeat) return;
    this.open.push(cell);
    if (this.open.length < this.room) return;
    if (this.isFromOutside) this.parts = [this.lineFromOutside()];
    this.next();
  }

  lineFromOutside() {
    const line = lineThrough(this.open[0], this.open[1]);
    if (this.kind.gesture === "outside") return line;
    return line.sort((a, b) => indexOf(a) - indexOf(b));
  }

  /** The members of the rule that hold cells. */
  members() {
    const members = this.fields.map(({ name, holds, is_optional }, index) => {
      const cells = this.parts[index] ?? [];
      if (!cells.length && is_optional) return [name, undefined];
      if (!cells.length)
        throw new Error(`choose the ${name} of the ${this.kind.name} on the grid first`);
      if (holds === "pair" && cells.length < 2)
        throw new Error(`the ${this.kind.name} needs two cells`);
      if (holds === "cell-groups")
        return [name, this.parts.slice(index).filter((part) => part.length)];
      return [name, holds === "cell" ? cells[0] : cells];
    });
    return Object.fromEntries(members);
  }

  /** What has been chosen, in words. */
  summary() {
    const parts = this.parts.map((cells, index) => {
      const first = this.fields.findIndex((field) => field.holds === "cell-groups");
      const isGroup = this.hasGroups && index >= first;
      const name = isGroup ? `group ${index - first + 1}` : this.fields[index].name;
      return `${name}: ${cells.join(" ") || "to be chosen"}`;
    });
    return parts.join("; ");
  }
}
