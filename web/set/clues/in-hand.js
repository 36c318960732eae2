// The clues in hand: a new one of the palette's kind, and any that is selected, which comes first.

import { Clue } from "./clue.js";
import { Unfinished } from "./draft.js";
import { outline } from "../../grid.js";
import { chosenKind } from "./palette.js";
import { isSameRule, placeClue, placedClues, removeClue } from "./placed.js";
import { now, onBegin } from "../../work.js";

/** @type {Clue} */
export let fresh;
/** @type {Clue | null} */
export let selected = null;
/** Settles once the last clue that was put down is in the puzzle, or refused. @type {Promise<unknown>} */
export let landed = Promise.resolve();
/** The kind and the grid that the new clue is for. */
let setting = "";

export const inHand = () => selected ?? fresh;

/** Follows the palette and the puzzle, which may have changed under them. */
export function renew() {
  const kind = chosenKind();
  const offersClues = kind.fields.some(({ holds }) => holds === "rules");
  const clues = offersClues && now.work.puzzle.rules;
  const next = JSON.stringify([kind.key, kind.usual_number, outline(), clues]);
  if (next !== setting) fresh = new Clue(kind);
  setting = next;
  const rule = selected?.original?.rule;
  if (rule && !placedClues().some((clue) => isSameRule(clue.rule, rule))) selected = null;
}

/** @param {import("./placed.js").PlacedClue | undefined} clue */
export function select(clue) {
  selected = clue ? new Clue(clue.kind, clue) : null;
}

/** Lets go of both, and keeps nothing. */
export function drop() {
  selected = null;
  if (fresh.hasCells) fresh = fresh.successor();
}

/** Puts the clue in hand into the puzzle. The next can be begun while it is on its way. */
export function putDown() {
  const clue = inHand();
  const rule = clue.rule();
  selected = null;
  fresh = fresh.successor();
  const placing = placeClue(rule, clue.original?.rule).catch((error) => {
    // It comes back, so that only what was wrong need be mended.
    const isFree = !selected && !fresh.hasCells;
    if (isFree && clue.original) selected = clue;
    else if (isFree && clue.awaitsValue && clue.kind.key === fresh.kind.key) fresh = clue;
    throw error;
  });
  landed = placing.catch(() => {});
  return placing;
}

/** Turns away from the clue in hand. It is kept if it was meant, and has all that it needs. */
export function leave() {
  try {
    if (inHand().isMeant) return putDown();
  } catch (error) {
    if (!(error instanceof Unfinished)) throw error;
  }
  if (fresh.isTyped) return drop();
  // A value that was typed ahead waits for its cells.
  selected = null;
  return fresh.draft.clear();
}

/** @param {Rule} rule @param {Rule[]} [replacements] */
export function remove(rule, replacements) {
  drop();
  return removeClue(rule, replacements);
}

/** What is on the screen but not in the puzzle, as a sentence, if anything is. */
export function unfinishedClue() {
  const clue = setting && inHand();
  if (!clue || !(clue.isMeant || clue.draft.cells.length > 1)) return "";
  return clue.original
    ? `Your change to ${clue.original.name} is left out, since it is not saved yet.`
    : `The new ${clue.kind.name} is left out, since it is not added yet.`;
}

onBegin(() => {
  selected = null;
  setting = "";
});
