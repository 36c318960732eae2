// Hands keys to the tool, from wherever the focus is, unless a control has a better claim to them.

import { byId, takesText } from "../dom.js";
import { beyond } from "../grid.js";
import { attempt } from "../notice.js";
import { backspace, enter, erase, moveOn, movesOn, type } from "./numbers.js";
import { cursor, moveTo, selection, tool } from "../pointing.js";

/** @type {Record<string, Heading>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const board = byId("board");

/** Whether the focus is where a click left it, and not where Tab took it. */
let wasClicked = false;

/** A control that was reached with Tab keeps the keys that work it. @param {KeyboardEvent} event */
function isForGrid({ target, key }) {
  if (target === board) return true;
  if (takesText(target) || document.querySelector("dialog[open]") || !board.offsetParent)
    return false;
  if (wasClicked || target === document.body) return true;
  return /^\S$/.test(key) && !(target instanceof HTMLSelectElement);
}

/** @param {string} key @param {boolean} isShifted */
function followArrow(key, isShifted) {
  const from = cursor;
  const [to] = beyond(cursor, ...ARROWS[key]);
  if (!to) return null;
  moveTo(to, isShifted && !tool.stroke ? [...selection, to] : [to]);
  return isShifted && tool.step?.(from, to);
}

/** What a key does here, if anything. @param {KeyboardEvent} event */
function actionOf({ key, shiftKey }) {
  const own = tool.keys?.[key] ?? tool.keys?.[key.toLowerCase()];
  if (own) return own;
  if (key in ARROWS) return () => followArrow(key, shiftKey);
  if (key === " " && tool.stroke) return () => tool.stroke?.([cursor]);
  if (key.length === 1 && tool.text) return () => tool.text?.(key);
  if (!tool.digit) return null;
  if (/^\d$/.test(key)) return () => type(Number(key));
  if (key === " " && movesOn()) return moveOn;
  if (key === "." && movesOn()) return () => enter(0);
  if (key === "Backspace") return backspace;
  return key === "Delete" ? erase : null;
}

/** @param {KeyboardEvent} event */
function handOver(event) {
  // Some keys that browsers make up, as when they fill in a form, have no name.
  if (!event.key || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Tab") wasClicked = false;
  const action = isForGrid(event) && actionOf(event);
  if (!action) return;
  event.preventDefault();
  board.focus({ preventScroll: true });
  attempt(action);
}

addEventListener("keydown", handOver, { capture: true });
addEventListener("pointerdown", () => (wasClicked = true));
