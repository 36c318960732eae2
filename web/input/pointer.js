// Turns taps and drags, of the mouse or a finger, into selections and strokes.

import { markCells, pointOf } from "../board.js";
import { cellAt, extended, joined } from "../cells.js";
import { byId } from "../dom.js";
import { hasCell, isInMargin } from "../grid.js";
import { attempt } from "../notice.js";
import { moveTo, tool } from "../pointing.js";

/** In cells. A drag takes a cell only this near its middle, so that it can pass a corner. */
const REACH = 0.46;
/** In cells. A quick drag reports few points, so the way between them is walked. */
const STRIDE = 0.05;

const board = byId("board");

/** @type {{pointer: number, tool: Tool, start: Point, last: Point, trail: Cell[]} | null} */
let drag = null;

/** @param {Point} point */
const cellUnder = ({ x, y }) => cellAt(Math.floor(y), Math.floor(x));

/** The cells whose middles a straight way passes. @param {Point} from @param {Point} to */
function* cellsAlong(from, to) {
  const strides = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / STRIDE);
  for (let stride = 1; stride <= strides; stride++) {
    const x = from.x + ((to.x - from.x) * stride) / strides;
    const y = from.y + ((to.y - from.y) * stride) / strides;
    const cell = cellUnder({ x, y });
    if (Math.hypot((x % 1) - 0.5, (y % 1) - 0.5) < REACH && hasCell(cell)) yield cell;
  }
}

board.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || drag) return;
  const start = pointOf(event);
  const cell = cellUnder(start);
  if (hasCell(cell)) moveTo(cell);
  else if (!tool.takesMargin || !isInMargin(cell)) return;
  board.setPointerCapture(event.pointerId);
  board.focus({ preventScroll: true });
  drag = { pointer: event.pointerId, tool, start, last: start, trail: [cell] };
});

board.addEventListener("pointermove", (event) => {
  if (drag?.pointer !== event.pointerId || drag.tool !== tool) return;
  const point = pointOf(event);
  const passed = [...cellsAlong(drag.last, point)];
  const trail = passed.reduce(tool.drawsLines?.() ? extended : joined, drag.trail);
  if (trail !== drag.trail) {
    moveTo(passed[passed.length - 1], tool.stroke ? undefined : trail);
    if (tool.stroke) markCells("trail", trail);
  }
  drag = { ...drag, last: point, trail };
});

for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
  board.addEventListener(ending, ({ pointerId }) => {
    if (drag?.pointer !== pointerId) return;
    const { trail, start } = drag;
    const isKept = ending === "pointerup" && drag.tool === tool;
    drag = null;
    markCells("trail", []);
    if (isKept) attempt(() => tool.stroke?.(trail, start));
  });
}

// Chromium would take a quick drag for a fling, and spend the next tap on stopping it.
board.addEventListener(
  "touchmove",
  (event) => board.classList.contains("editable") && event.preventDefault(),
  { passive: false },
);
