// Turns the mouse, touch, the keyboard and the keypad into calls of the tool in hand.

import { cellUnder, markCells } from "./board.js";
import { cellAt, extended, indexOf, placeOf, shifted } from "./cells.js";
import { byId, make, write } from "./dom.js";
import { attempt } from "./notice.js";
import { now, side } from "./work.js";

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
/** The number that the last keystroke typed, which the next may lengthen. */
let typed = 0;
/** @type {{pointer: number, x: number, y: number, trail: Cell[]} | null} */
let drag = null;

/** @param {Tool} next */
export function useTool(next) {
  const { row, column } = placeOf(cursor);
  const keypad = byId("keypad");
  if (next !== tool || keypad.childElementCount !== side() + 1) {
    cursor = cellAt(Math.min(row, side() - 1), Math.min(column, side() - 1));
    tool = next;
    selection = [cursor];
    typed = 0;
    drag = null;
    const digits = Array.from({ length: side() }, (_, index) => index + 1);
    keypad.replaceChildren(...[...digits, 0].map(keyFor));
  }
  keypad.hidden = !tool.digit;
  board.classList.toggle("editable", Boolean(tool.digit ?? tool.stroke));
  write("keys", tool.help);
  showCursor();
}

/** @param {number} digit */
function keyFor(digit) {
  const onclick = () => {
    typed = 0;
    attempt(() => tool.digit?.(selection, digit, 0));
  };
  return make(
    "button",
    { onclick, tabIndex: -1, ariaLabel: digit ? null : "Erase" },
    digit ? String(digit) : "×",
  );
}

function showCursor() {
  markCells("cursor", [cursor]);
  if (!tool.stroke) markCells("chosen", selection.length > 1 ? selection : []);
  const index = indexOf(cursor, side());
  const given = now.work.puzzle.puzzle.flat()[index];
  const clues = now.drawn.clues.filter((clue) => clue.cells.includes(cursor));
  const parts = [
    cursor,
    given && `given ${given}`,
    tool.describe?.(index),
    ...clues.map((it) => it.name),
  ];
  write("spoken", parts.filter(Boolean).join(", "));
}

/** @param {Cell} cell @param {Cell[]} selected */
function moveTo(cell, selected = [cell]) {
  cursor = cell;
  selection = [...new Set(selected)];
  typed = 0;
  showCursor();
  attempt(() => tool.moved?.());
}

/** @param {number} key */
function type(key) {
  const longer = 10 * typed + key;
  const replaces = longer <= side() ? typed : 0;
  const digit = replaces ? longer : key;
  if (digit > side()) throw new Error(`the digits of this grid go up to ${side()}`);
  typed = digit;
  return tool.digit?.(selection, digit, replaces);
}

/** What a key does here, if anything. @param {KeyboardEvent} event */
function actionOf({ key, shiftKey }) {
  const own = tool.keys?.[key] ?? tool.keys?.[key.toLowerCase()];
  if (own) return own;
  if (key in ARROWS) {
    return () => {
      const from = cursor;
      const to = shifted(cursor, ...ARROWS[key], side());
      if (!to) return null;
      moveTo(to, shiftKey && !tool.stroke ? [...selection, to] : [to]);
      return shiftKey && tool.step?.(from, to);
    };
  }
  if (key === " ") return () => tool.stroke?.([cursor]);
  if (tool.digit && /^\d$/.test(key)) return () => type(Number(key));
  if (key !== "Delete" && key !== "Backspace") return null;
  return () => {
    typed = 0;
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
