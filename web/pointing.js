// The tool in hand and the cursor. The mouse, touch, the keyboard and the keypad all work on these.

import { markCells } from "./board.js";
import { cellAt } from "./cells.js";
import { byId, write } from "./dom.js";
import { cellBeneath, givenAt, hasCell, indexOf, nearest, outline } from "./grid.js";
import { attempt } from "./notice.js";
import { now } from "./work.js";

/** @type {Tool} */
export let tool = { help: "" };
export let cursor = cellAt(0, 0);
export let selection = [cursor];
/** The cells that the cursor last followed. */
let shownOutline = "";

/** Tells of each `tool` that is taken up or shown afresh, and of each `move` of the cursor. */
export const hand = new EventTarget();

/** @param {Tool} next */
export function useTool(next) {
  if (next !== tool || outline() !== shownOutline || !hasCell(cursor)) {
    tool = next;
    shownOutline = outline();
    putCursor(nearest(cursor));
  }
  byId("board").classList.toggle("editable", Boolean(tool.digit ?? tool.stroke));
  write("keys", tool.help);
  hand.dispatchEvent(new Event("tool"));
  showCursor();
}

/** Places the cursor, and shows nothing yet. @param {Cell} cell */
export function putCursor(cell) {
  cursor = cell;
  selection = [cell];
  hand.dispatchEvent(new Event("move"));
}

/** @param {Cell} cell @param {Cell[]} selected */
export function moveTo(cell, selected = [cell]) {
  putCursor(cell);
  selection = [...new Set(selected)];
  showCursor();
  attempt(() => tool.moved?.());
}

/** @param {{cells: Cell[]}} clue */
export const isAtCursor = ({ cells }) => cells.some((cell) => cellBeneath(cell) === cursor);

function showCursor() {
  markCells("cursor", [cursor]);
  if (!tool.stroke) markCells("chosen", selection.length > 1 ? selection : []);
  const index = indexOf(cursor);
  const given = givenAt(index);
  const clues = now.drawn.clues.filter((clue) => isAtCursor(clue));
  const parts = [
    cursor,
    given !== null && `given ${given}`,
    tool.describe?.(index),
    ...clues.map((it) => it.name),
  ];
  write("spoken", parts.filter(Boolean).join(", "));
}
