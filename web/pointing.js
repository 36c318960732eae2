// Turns the mouse, touch, the keyboard and the keypad into calls of the tool in hand.

import { cellUnder, markCells } from "./board.js";
import { cellAt, extended } from "./cells.js";
import { byId, make, write } from "./dom.js";
import { beyond, cellBeneath, givenAt, grid, indexOf, nearest, outline } from "./grid.js";
import { attempt } from "./notice.js";
import { now } from "./work.js";

/** In cells. A drag takes a cell only this near its middle, so that it can pass a corner. */
const REACH = 0.46;
/** In pixels. A quick drag reports few points, so the way between them is walked. */
const STRIDE = 4;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const board = byId("board");

/** @type {Tool} */
let tool = { help: "" };
export let cursor = cellAt(0, 0);
let selection = [cursor];
/** The number that the last keystroke typed, which the next may lengthen. @type {number | null} */
let typed = null;
/** The digits and the cells that the keypad and the cursor last followed. */
let shownSetting = "";
/** @type {{pointer: number, x: number, y: number, trail: Cell[]} | null} */
let drag = null;

const digits = () => tool.digits?.() ?? grid();

/** For a tool that is about to be used. @param {Cell} cell */
export function putCursor(cell) {
  cursor = cell;
  shownSetting = "";
}

/** @param {Tool} next */
export function useTool(next) {
  const keypad = byId("keypad");
  const isSameTool = next === tool;
  tool = next;
  const { lowest, highest } = digits();
  const setting = `${lowest} ${highest} ${outline()}`;
  if (!isSameTool || setting !== shownSetting) {
    shownSetting = setting;
    cursor = nearest(cursor);
    selection = [cursor];
    typed = null;
    drag = null;
    const places = Array.from({ length: highest - lowest + 1 }, (_, index) => index + 1);
    keypad.replaceChildren(...[...places, 0].map(keyFor));
  }
  keypad.hidden = !tool.digit;
  board.classList.toggle("editable", Boolean(tool.digit ?? tool.stroke));
  write("keys", tool.help);
  showCursor();
}

/** @param {number} digit */
function keyFor(digit) {
  const onclick = () => {
    typed = null;
    attempt(() => tool.digit?.(selection, digit, 0));
  };
  return make(
    "button",
    { onclick, tabIndex: -1, ariaLabel: digit ? null : "Erase" },
    digit ? String(digit - 1 + digits().lowest) : "×",
  );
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

/** @param {Cell} cell @param {Cell[]} selected */
function moveTo(cell, selected = [cell]) {
  cursor = cell;
  selection = [...new Set(selected)];
  typed = null;
  showCursor();
  attempt(() => tool.moved?.());
}

/** A 0 that is no digit, and no part of one, clears. @param {number} key */
function type(key) {
  const { lowest, highest } = digits();
  const placeOf = (/** @type {number} */ value) => Math.max(0, value - lowest + 1);
  const start = typed && 10 * typed + key <= highest ? typed : null;
  const value = 10 * (start ?? 0) + key;
  const isTooLow = value > 0 && value < lowest;
  if (value > highest) throw new Error(`the digits of this grid go up to ${highest}`);
  if (isTooLow && 10 * value > highest)
    throw new Error(`the digits of this grid start at ${lowest}`);
  typed = value;
  return isTooLow ? null : tool.digit?.(selection, placeOf(value), start ? placeOf(start) : 0);
}

/** What a key does here, if anything. @param {KeyboardEvent} event */
function actionOf({ key, shiftKey }) {
  const own = tool.keys?.[key] ?? tool.keys?.[key.toLowerCase()];
  if (own) return own;
  if (key in ARROWS) {
    return () => {
      const from = cursor;
      const [to] = beyond(cursor, ...ARROWS[key]);
      if (!to) return null;
      moveTo(to, shiftKey && !tool.stroke ? [...selection, to] : [to]);
      return shiftKey && tool.step?.(from, to);
    };
  }
  if (key === " ") return () => tool.stroke?.([cursor]);
  if (tool.digit && /^\d$/.test(key)) return () => type(Number(key));
  if (key !== "Delete" && key !== "Backspace") return null;
  return () => {
    typed = null;
    return tool.digit?.(selection, 0, 0);
  };
}

board.addEventListener("keydown", (event) => {
  const action = !event.ctrlKey && !event.metaKey && !event.altKey && actionOf(event);
  if (!action) return;
  event.preventDefault();
  attempt(action);
});

board.addEventListener("pointerdown", ({ button, pointerId, clientX: x, clientY: y }) => {
  const cell = cellUnder(x, y)?.cell;
  if (button !== 0 || drag || !cell) return;
  board.setPointerCapture(pointerId);
  board.focus({ preventScroll: true });
  drag = { pointer: pointerId, x, y, trail: [cell] };
  moveTo(cell);
});

board.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
  if (drag?.pointer !== pointerId) return;
  const strides = Math.ceil(Math.hypot(x - drag.x, y - drag.y) / STRIDE);
  let trail = drag.trail;
  for (let stride = 1; stride <= strides; stride++) {
    const share = stride / strides;
    const under = cellUnder(drag.x + (x - drag.x) * share, drag.y + (y - drag.y) * share);
    if (under && under.distance < REACH) trail = extended(trail, under.cell);
  }
  if (trail !== drag.trail) {
    moveTo(trail[trail.length - 1], tool.stroke ? undefined : trail);
    if (tool.stroke) markCells("chosen", trail);
  }
  drag = { pointer: pointerId, x, y, trail };
});

for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
  board.addEventListener(ending, ({ pointerId }) => {
    if (drag?.pointer !== pointerId) return;
    const { trail } = drag;
    drag = null;
    if (tool.stroke) markCells("chosen", []);
    if (ending === "pointerup") attempt(() => tool.stroke?.(trail));
  });
}

// The grid keeps the keyboard while the keypad is used.
byId("keypad").addEventListener("mousedown", (event) => event.preventDefault());
