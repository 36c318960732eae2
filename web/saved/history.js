// Undo and redo. Each step holds only the members of the work that it would put back.

import { isSame } from "./text.js";

const MAX_STEPS = 500;
/** In characters, for each direction. The history is saved with every change. */
const MAX_SAVED = 100_000;

export class UndoHistory {
  /** What the last change was part of, such as typing the title. @type {string | undefined} */
  #run;

  /** @param {Partial<SavedHistory>} saved */
  constructor({ past = [], future = [], changes = 0 } = {}) {
    this.past = past;
    this.future = future;
    this.changes = changes;
  }

  /** @param {Work} before @param {Work} after @param {string} [run] */
  record(before, after, run) {
    const earlier = run && run === this.#run ? this.past.pop() : {};
    this.past = [...this.past.slice(1 - MAX_STEPS), { ...stepBack(before, after), ...earlier }];
    this.future = [];
    this.changes++;
    this.#run = run;
  }

  /** Takes the nearest step of one direction. @param {"past" | "future"} direction @param {Work} before @param {Work} after */
  travel(direction, before, after) {
    this[direction].pop();
    this[direction === "past" ? "future" : "past"].push(stepBack(before, after));
    this.#run = undefined;
  }

  /** @returns {SavedHistory} */
  saved() {
    return { past: nearest(this.past), future: nearest(this.future), changes: this.changes };
  }
}

/** @param {Work} before @param {Work} after @returns {Partial<Work>} */
function stepBack(before, after) {
  const names = /** @type {(keyof Work)[]} */ (Object.keys(before));
  const changed = names.filter((name) => !isSame(before[name], after[name]));
  return Object.fromEntries(changed.map((name) => [name, before[name]]));
}

/** As many of the last steps as can be saved. @param {Partial<Work>[]} steps */
function nearest(steps) {
  let room = MAX_SAVED;
  return steps.slice(steps.findLastIndex((step) => (room -= JSON.stringify(step).length) < 0) + 1);
}
