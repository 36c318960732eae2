// A clue that is being made or changed: its cells from the grid, and the rest from a form.

import { CornerDraft, EdgeDraft } from "./borders.js";
import { ChaosArrowDraft, ChaosCountDraft } from "./chaos.js";
import { Draft } from "./draft.js";
import { inputsFor } from "./fields.js";
import { ArrowDraft, LineDraft } from "./lines.js";
import { OutsideDraft } from "./outside.js";

/** By the key of a kind, or else by its gesture. @type {Record<string, typeof Draft>} */
const DRAFTS = {
  arrow: ArrowDraft,
  quadruple: CornerDraft,
  "chaos-arrow": ChaosArrowDraft,
  "chaos-count": ChaosCountDraft,
  line: LineDraft,
  edge: EdgeDraft,
  outside: OutsideDraft,
  "whole-line": OutsideDraft,
};

export class Clue {
  /** Whether a value has been typed for these very cells. */
  isTyped = false;

  /** @param {RuleKind} kind @param {import("./placed.js").PlacedClue} [original] */
  constructor(kind, original) {
    this.kind = kind;
    this.original = original;
    this.inputs = inputsFor(kind, original?.rule);
    this.draft = new (DRAFTS[kind.key] ?? DRAFTS[kind.gesture] ?? Draft)(kind);
    /** Whether taps and drags go to the draft. Otherwise it keeps the original's cells. */
    this.isBeingDrawn = !original;
  }

  /** The box that typing on the grid goes to. */
  get box() {
    return this.inputs.find((input) => input.box)?.box;
  }

  get hasCells() {
    return this.draft.cells.length > 0;
  }

  /** Whether more typing goes on with the value, which may have come ahead of the cells. */
  get isBeingTyped() {
    return this.isTyped || (this.awaitsValue && !this.hasCells && Boolean(this.box?.value));
  }

  /** Whether it would be a loss to drop it. */
  get isMeant() {
    return this.isTyped || this.draft.isDragged;
  }

  /** Whether a new clue of its kind is of little use until a value is typed. */
  get awaitsValue() {
    const isWanted = (/** @type {Field} */ field) => !field.is_optional || field.holds === "number";
    const isValued = Boolean(this.original) || this.kind.usual_number !== null;
    return !isValued && this.inputs.some(({ field }) => isWanted(field));
  }

  /** An empty one of its kind. A usual number, once changed, holds for those that follow. */
  successor() {
    const next = new Clue(this.kind);
    if (this.kind.usual_number !== null) next.inputs = this.inputs;
    return next;
  }

  /** @returns {Rule} */
  rule() {
    const cells = this.isBeingDrawn ? this.draft.members() : {};
    const values = Object.fromEntries(this.inputs.map(({ field, read }) => [field.name, read()]));
    return { ...this.original?.rule, rule: this.kind.key, ...cells, ...values };
  }
}
