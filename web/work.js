// The work in hand, and its history. Every change goes through here, one at a time.

import { byId } from "./dom.js";
import { dismiss, on } from "./notice.js";
import { save, useSlot } from "./saving.js";
import { ask, dropAll } from "./server.js";

const MAX_UNDO = 500;

/** @typedef {{work: Work, drawn: Answers["draw"]}} State */

/** @type {State} */
export let now;
/** @type {State[]} */
let past = [];
/** @type {State[]} */
let future = [];
/** What the last change was part of, such as typing the title. @type {string | undefined} */
let lastRun;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let listener = () => {};

/** @param {() => void} action */
export function onChange(action) {
  listener = action;
}

/** @param {() => unknown} action */
function inTurn(action) {
  const done = queue.then(action);
  queue = done.catch(() => {});
  return done;
}

/** @param {State} state */
function show(state) {
  now = state;
  dropAll();
  byId("undo", HTMLButtonElement).disabled = !past.length;
  byId("redo", HTMLButtonElement).disabled = !future.length;
  listener();
}

/** @param {unknown} a @param {unknown} b */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * Edits a copy of the work, and keeps it if the server accepts it. Changes of the same `run`, one
 * after another, are undone together.
 * @param {(work: Work) => void} edit @param {string} [run]
 */
export function change(edit, run) {
  return inTurn(async () => {
    const work = structuredClone(now.work);
    edit(work);
    const { puzzle } = work;
    const drawn = isSame(puzzle, now.work.puzzle) ? now.drawn : await ask("draw", { puzzle });
    work.puzzle = drawn.puzzle;
    if (isSame(work, now.work)) return;
    if (!run || run !== lastRun) past = [...past.slice(1 - MAX_UNDO), now];
    future = [];
    lastRun = run;
    dismiss();
    save(work);
    show({ work, drawn });
  });
}

/**
 * Turns to other work. The old stays in its own file, and can be had again under Open.
 * @param {Puzzle} puzzle @param {Partial<Progress>} progress @param {Ticket | null} ticket
 */
export function begin(puzzle, progress = {}, ticket = null) {
  return inTurn(async () => {
    const drawn = await ask("draw", { puzzle });
    const cells = drawn.puzzle.puzzle.flat();
    const work = {
      puzzle: drawn.puzzle,
      entries: cells.map((_, index) => progress.entries?.[index] ?? 0),
      notes: cells.map((_, index) => progress.notes?.[index] ?? []),
      painting: progress.painting?.length === cells.length ? progress.painting : null,
      origin: progress.origin ?? null,
    };
    // What a tab starts with is not worth a file until it is changed.
    const isWorthSaving = Boolean(now) && !ticket;
    past = [];
    future = [];
    lastRun = undefined;
    dismiss();
    useSlot(ticket);
    if (isWorthSaving) save(work);
    show({ work, drawn });
  });
}

/** @param {State[]} from @param {State[]} to */
function travel(from, to) {
  const state = from.pop();
  if (!state) return;
  to.push(now);
  lastRun = undefined;
  save(state.work);
  show(state);
}

export const undo = () => inTurn(() => travel(past, future));
export const redo = () => inTurn(() => travel(future, past));

on("undo", "click", undo);
on("redo", "click", redo);
