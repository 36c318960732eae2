// What a tap or a drag means: more of the clue in hand, a new clue, or one that is there.

import { Unfinished } from "./draft.js";
import { cellsMeeting, hasCell } from "../../grid.js";
import { drop, fresh, inHand, leave, putDown, select, selected } from "./in-hand.js";
import { attempt } from "../../notice.js";
import { standsOutside } from "./outside.js";
import { clueUnder, cluesAt, isSameRule } from "./placed.js";

/** A box that took the focus would bring up a keyboard over the grid. */
const isTouchScreen = matchMedia("(pointer: coarse)");

/** The cell of the last tap. Another tap there selects its next clue. */
let lastTapped = "";

/** Only a bad value holds up the stroke that follows. The puzzle's answer can come later. */
function turnAway() {
  const leaving = leave();
  attempt(() => leaving);
}

/** @param {Cell} cell @param {Point} [point] */
export function tap(cell, point) {
  const tapped = cellsMeeting(cell, point);
  const isAgain = cell === lastTapped;
  lastTapped = cell;
  if (selected?.isBeingDrawn) {
    if (selected.draft.isFull) selected.draft.clear();
  } else if (goesOn(cell)) select(undefined);
  else return firstTap(tapped, isAgain);
  const { draft, kind } = inHand();
  if (hasCell(cell) || standsOutside(kind)) draft.tap(tapped);
  return draft.isFull && finish(true);
}

/** Whether a tap belongs to the new clue. @param {Cell} cell */
function goesOn(cell) {
  const { draft, kind } = fresh;
  const isTaken = draft.cells.includes(cell);
  if (!fresh.hasCells || draft.isFull || !hasCell(cell) || selected?.isTyped) return false;
  if (isTaken) return !selected;
  // Its value comes last, so this is the next clue.
  if (fresh.isTyped && fresh.awaitsValue) return false;
  if (!draft.isLone) return true;
  const isInKin = cluesAt([cell], kind).some((clue) => isAreaOf(kind, clue));
  // A dot says why it cannot take the cell, unless there is something to select instead.
  const objects = kind.gesture === "edge" && !selected && !cluesAt([cell], kind).length;
  return !isInKin && (draft.reaches(cell) || objects);
}

/** Two areas of one kind seldom overlap. @param {RuleKind} kind @param {{kind: RuleKind} | undefined} clue */
const isAreaOf = (kind, clue) => kind.gesture === "area" && clue?.kind.key === kind.key;

/** It selects a clue that is there, and also starts a new one, until the next tap shows which was meant. @param {Cell[]} tapped @param {boolean} isAgain */
function firstTap(tapped, isAgain) {
  const clues = cluesAt(tapped, fresh.kind);
  const place = clues.findIndex(({ rule }) => isSameRule(rule, selected?.original?.rule));
  const clue = clues[isAgain ? place + 1 : 0];
  turnAway();
  const { draft, kind } = fresh;
  if (draft.fields.length && (hasCell(tapped[0]) || standsOutside(kind))) draft.tap(tapped);
  if (draft.isFull) return finish(true);
  if (isAreaOf(kind, clue)) draft.clear();
  return select(clue);
}

/** Makes the clue in hand ready for a drag or a step, and gives its draft. @param {Cell} from */
function draftFrom(from) {
  lastTapped = "";
  if (!inHand().isBeingDrawn && inHand().isTyped) turnAway();
  if (!inHand().isBeingDrawn) select(undefined);
  if (!fresh.draft.fields.length && !selected)
    throw new Error(`the ${fresh.kind.name} is not drawn on the grid; press Add`);
  if (inHand().draft.goesOnFrom(from)) return inHand().draft;
  if (selected) selected.draft.clear();
  else turnAway();
  return inHand().draft;
}

/** @param {Cell[]} stroke */
export function drag(stroke) {
  const trail = standsOutside(selected?.isBeingDrawn ? selected.kind : fresh.kind)
    ? stroke
    : stroke.filter(hasCell);
  if (trail.length < 2) return tap(trail[0]);
  const draft = draftFrom(trail[0]);
  draft.drag(trail);
  draft.isDragged = true;
  return draft.isFinished && finish(false);
}

/** @param {Cell} from @param {Cell} to */
export function step(from, to) {
  const draft = draftFrom(from);
  draft.extend([from, to]);
  draft.isDragged = true;
  return draft.isFull && finish(false);
}

/** A clue that has its cells is put down, unless it waits for a value. @param {boolean} wasTapped */
function finish(wasTapped) {
  const clue = inHand();
  const isValued = Boolean(clue.box?.value);
  const asksForOld = clue.awaitsValue ? !isValued : wasTapped;
  const old = !selected && asksForOld && drawnAgain();
  if (old) {
    drop();
    select(old);
  } else if (!clue.awaitsValue) return putDown();
  // The form is shown first.
  if (inHand().kind.usual_number === null && !wasTapped && !isTouchScreen.matches)
    queueMicrotask(() => inHand().box?.focus({ preventScroll: true }));
  return null;
}

/** The clue that the new one is another drawing of, if there is one. */
function drawnAgain() {
  const { kind, draft } = fresh;
  try {
    const old = clueUnder({ rule: kind.key, ...draft.members() });
    const hasDirection = kind.gesture !== "area" && kind.gesture !== "edge";
    return hasDirection && old?.cells[0] !== draft.cells[0] ? undefined : old;
  } catch (error) {
    if (error instanceof Unfinished) return undefined;
    throw error;
  }
}
