// Makes numbers of the digits that are typed, and moves the cursor on for a tool that wants that.

import { grid, inReadingOrder } from "../grid.js";
import { cursor, hand, moveTo, selection, tool } from "../pointing.js";

/** In milliseconds. A digit that comes later than this starts a new number. */
const PAUSE = 1500;

/** The number that the next keystroke may lengthen. @type {{value: number, timer: number} | null} */
let open = null;

export const digits = () => tool.digits?.() ?? grid();

export const movesOn = () => Boolean(tool.movesOn?.()) && selection.length === 1;

function forget() {
  clearTimeout(open?.timer);
  open = null;
}

/** Ends the number, and goes to the next cell. */
export function moveOn() {
  forget();
  if (movesOn()) moveTo(inReadingOrder(cursor, 1));
}

/** Enters a whole number, by its place among the digits, or 0 for a blank. @param {number} digit */
export function enter(digit, replaces = 0) {
  const entered = tool.digit?.(selection, digit, replaces);
  moveOn();
  return entered;
}

export function erase() {
  forget();
  return tool.digit?.(selection, 0, 0);
}

/** As in text, it takes back what was last typed. */
export function backspace() {
  if (movesOn() && !open) moveTo(inReadingOrder(cursor, -1));
  return erase();
}

/** A 0 that is no digit, and no part of one, clears. @param {number} key */
export function type(key) {
  const { lowest, highest } = digits();
  const placeOf = (/** @type {number} */ value) => Math.max(0, value - lowest + 1);
  if (open && 10 * open.value + key > highest) moveOn();
  const start = open?.value ?? 0;
  const value = 10 * start + key;
  const replaces = start && placeOf(start);
  const canGrow = value > 0 && 10 * value <= highest;
  const isTooLow = value > 0 && value < lowest;
  forget();
  if (value > highest) throw new Error(`the digits of this grid go up to ${highest}`);
  if (isTooLow && !canGrow) throw new Error(`the digits of this grid start at ${lowest}`);
  if (!canGrow) return enter(placeOf(value), replaces);
  open = { value, timer: window.setTimeout(isTooLow ? forget : moveOn, PAUSE) };
  return isTooLow ? null : tool.digit?.(selection, placeOf(value), replaces);
}

hand.addEventListener("move", forget);
