// The Clues tool: what its keys and buttons do.

import { byId } from "../../dom.js";
import { numberOfLetter } from "./fields.js";
import { showForm } from "./form.js";
import {
  drop,
  fresh,
  inHand,
  landed,
  leave,
  putDown,
  remove,
  renew,
  select,
  selected,
} from "./in-hand.js";
import { showClueList } from "./list.js";
import { on } from "../../notice.js";
import { chosenKind, fillPalette } from "./palette.js";
import { cluesAt } from "./placed.js";
import { cursor, tool } from "../../pointing.js";
import { drag, step, tap } from "./strokes.js";

/** @type {Tool} */
export const clueTool = {
  // The form gives the help, which follows the clue in hand.
  help: "",
  takesMargin: true,
  drawsLines: () => (selected?.isBeingDrawn ? selected : fresh).kind.gesture !== "area",
  stroke: (trail, point) => shown(() => (trail.length > 1 ? drag(trail) : tap(trail[0], point))),
  step: (from, to) => shown(() => step(from, to)),
  text: (character) => onceLanded(() => typeOn(character)),
  keys: {
    Enter: () => onceLanded(finishPart),
    Escape: () => shown(drop),
    Delete: () => onceLanded(removeHere),
    Backspace: () => onceLanded(inHand().isBeingTyped ? takeBack : removeHere),
  },
  keypad: [
    ...[..."1234567890"].map((label) => ({ label, press: () => onceLanded(() => type(label)) })),
    { label: "×", name: "Erase", press: () => clueTool.keys?.Backspace() },
    { label: "✓", name: "Finish", press: () => shown(putDown) },
  ],
  moved: showClueList,
};

export function showClueTool() {
  fillPalette();
  renew();
  showForm();
}

/** Keeps what was meant, before another tool is taken up. */
export const leaveClueTool = () => tool === clueTool && leave();

/** Does something with the clue in hand, and shows it both at once and afterwards. @param {() => unknown} action */
async function shown(action) {
  const show = () => {
    if (tool === clueTool) showForm();
    showClueList();
  };
  try {
    const done = action();
    show();
    await done;
  } finally {
    show();
  }
}

/** With nothing in hand, a key is about the clue at the cursor, which may be on its way. @param {() => unknown} action */
async function onceLanded(action) {
  if (!selected && !fresh.hasCells) await landed;
  return shown(action);
}

/** The first character replaces the value. With nothing in hand, that of a clue at the cursor. @param {string} character */
function type(character) {
  if (!selected && !fresh.hasCells)
    select(cluesAt([cursor], fresh.kind).find(({ kind }) => kind.key === fresh.kind.key));
  if (!inHand().box && !inHand().isBeingDrawn) select(undefined);
  const { box, isBeingTyped, kind } = inHand();
  if (!box) return null;
  const isWhole = numberOfLetter(kind, character) !== undefined;
  box.value = (isBeingTyped && !isWhole ? box.value : "") + character;
  noteTyping();
  return isWhole && selected && putDown();
}

/** The rest of what is typed goes straight to the box. @param {string} character */
function typeOn(character) {
  const saving = type(character);
  const { box } = inHand();
  showForm();
  if (saving || !box) return saving;
  box.focus();
  return box.setSelectionRange(box.value.length, box.value.length);
}

function takeBack() {
  const { box } = inHand();
  if (box) box.value = box.value.slice(0, -1);
}

function noteTyping() {
  inHand().isTyped = Boolean(selected) || fresh.hasCells;
}

function finishPart() {
  const { draft, box, awaitsValue, isBeingDrawn, isTyped } = inHand();
  if (isBeingDrawn && draft.hasNext && draft.open.length) return draft.next();
  const asksForValue = isBeingDrawn ? awaitsValue && !box?.value : !isTyped;
  return box && asksForValue ? box.focus() : putDown();
}

function removeHere() {
  const isDrawing = fresh.hasCells && !fresh.draft.isLone;
  const clue = selected?.original ?? (isDrawing ? null : cluesAt([cursor], fresh.kind)[0]);
  return clue ? remove(clue.rule) : drop();
}

function redraw() {
  if (!selected?.original) return;
  fresh.draft.clear();
  selected.draft.load(selected.original.rule);
  selected.isBeingDrawn = true;
}

function takeApart() {
  const rule = selected?.original?.rule;
  return rule && remove(rule, /** @type {Rule[]} */ (rule.rules));
}

/** Each of these hands the keyboard back to the grid. @param {string} id @param {string} type @param {() => unknown} action */
function onControl(id, type, action) {
  on(id, type, () =>
    shown(() => {
      const done = action();
      byId("board").focus({ preventScroll: true });
      return done;
    }),
  );
}

onControl("clue", "submit", putDown);
onControl("next-part", "click", () => inHand().draft.next());
onControl("drop-cells", "click", () => (selected ? selected.draft.clear() : drop()));
onControl("redraw-clue", "click", redraw);
onControl("split-clue", "click", takeApart);
onControl("remove-clue", "click", removeHere);
on("clue", "input", () => shown(noteTyping));
on("clue", "keydown", (event) => {
  if (!(event instanceof KeyboardEvent) || event.key !== "Escape") return null;
  byId("board").focus();
  return shown(drop);
});
on("palette", "change", () =>
  shown(() => {
    try {
      return leave();
    } finally {
      drop();
      renew();
    }
  }),
);
// On a small screen the palette is far from the grid. The arrows make clicks too, but with no detail.
on("palette", "click", (event) => {
  const isPicked = event instanceof MouseEvent && event.detail > 0;
  if (isPicked && event.target instanceof HTMLInputElement && chosenKind().gesture !== "everywhere")
    byId("board").scrollIntoView({ block: "nearest" });
});
