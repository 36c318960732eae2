// The work in hand. Every change goes through here, one at a time.

import { byId } from "./dom.js";
import { UndoHistory } from "./saved/history.js";
import { dismiss, on } from "./notice.js";
import { newSlot, save, useSlot } from "./saved/autosave.js";
import { Gone, ask, dropAll } from "./server.js";
import { isSame } from "./saved/text.js";

/** @typedef {{work: Work, drawn: Answers["draw"]}} State */
/** @typedef {Partial<Progress> & Extras} Beginning */

/** @type {State} */
export let now;
let steps = new UndoHistory();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let listener = () => {};
/** @type {((beginning: Beginning) => void)[]} */
const beginActions = [];

/** @param {() => void} action */
export function onChange(action) {
  listener = action;
}

/** The action runs just before other work is shown. @param {(beginning: Beginning) => void} action */
export function onBegin(action) {
  beginActions.push(action);
}

/** @param {() => unknown} action */
function inTurn(action) {
  const done = queue.then(action);
  queue = done.catch(() => {});
  return done;
}

/** The work, once every change so far has been made. */
export const settledWork = () => queue.then(() => now.work);

/** @param {State} state */
function show(state) {
  now = state;
  dropAll();
  byId("undo", HTMLButtonElement).disabled = !steps.past.length;
  byId("redo", HTMLButtonElement).disabled = !steps.future.length;
  listener();
}

/** Fails if the library refuses the puzzle. @param {Work} work @returns {Promise<State>} */
async function stateOf(work) {
  const { puzzle } = work;
  try {
    const drawn = isSame(puzzle, now?.work.puzzle) ? now.drawn : await ask("draw", { puzzle });
    return { work: { ...work, puzzle: drawn.puzzle }, drawn };
  } catch (error) {
    throw error instanceof Gone ? new Error("no answer came, so nothing was changed") : error;
  }
}

/** @param {State} state */
function keep(state) {
  save(state.work, steps.saved());
  show(state);
}

/**
 * Edits a copy of the work, and keeps it if the library accepts it. Changes of the same `run`, one
 * after another, are undone together.
 * @param {(work: Work) => void} edit @param {string} [run]
 */
export function change(edit, run) {
  return inTurn(async () => {
    const work = structuredClone(now.work);
    edit(work);
    const state = await stateOf(work);
    if (isSame(state.work, now.work)) return;
    steps.record(now.work, state.work, run);
    dismiss();
    keep(state);
  });
}

/**
 * Turns to other work. The old stays saved, and can be had again under Open. Work that comes with
 * a slot is not saved until it changes.
 * @param {Puzzle} puzzle @param {Beginning} beginning @param {Slot} [slot]
 */
export function begin(puzzle, beginning = {}, slot) {
  return inTurn(async () => {
    const { entries = [], notes = [], painting, origin = null } = beginning;
    const cells = puzzle.puzzle.flat();
    const state = await stateOf({
      puzzle,
      entries: cells.map((_, index) => entries[index] ?? 0),
      notes: cells.map((_, index) => notes[index] ?? []),
      painting: painting?.length ? painting : null,
      origin,
    });
    steps = new UndoHistory(beginning.history);
    dismiss();
    useSlot(slot ?? newSlot(), state.work, steps.saved());
    for (const action of beginActions) action(beginning);
    if (slot) show(state);
    else keep(state);
  });
}

/** @param {"past" | "future"} direction */
function travel(direction) {
  return inTurn(async () => {
    const step = steps[direction].at(-1);
    if (!step) return;
    const state = await stateOf({ ...now.work, ...step });
    steps.travel(direction, now.work, state.work);
    keep(state);
  });
}

export const undo = () => travel("past");
export const redo = () => travel("future");

on("undo", "click", undo);
on("redo", "click", redo);
