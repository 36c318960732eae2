// The SAT view's jobs. One that is stopped or fails leaves a word in its panel, and a way on.

import { byId, make } from "../dom.js";
import { formula } from "./formula.js";
import { Abandoned, Stopped, attempt } from "../notice.js";
import { Gone, job } from "../server.js";

/** What each job is called while it runs, and once it has not finished. */
const JOBS = {
  size: { doing: "Counting clauses", noun: "The count of clauses" },
  clauses: { doing: "Reading the formula", noun: "The reading of the formula" },
  trace: { doing: "Tracing the search", noun: "The trace" },
  compare: { doing: "Comparing encodings", noun: "The comparison" },
};

/**
 * Asks about the chosen formula.
 * @template {keyof typeof JOBS} Name
 * @param {Name} name @param {object} details @param {() => unknown} again asks and shows afresh
 */
export async function askAboutFormula(name, details, again) {
  const { doing, noun } = JOBS[name];
  const note = byId(`${name}-halted`);
  note.hidden = true;
  try {
    return await job(name, doing, name, { ...formula(), ...details });
  } catch (error) {
    const isStopped = error instanceof Stopped;
    if (isStopped || error instanceof Gone || !(error instanceof Abandoned)) {
      note.replaceChildren(
        make("span", {}, `${noun} ${isStopped ? "was stopped" : "has failed"}.`),
        make("button", { type: "button", onclick: () => attempt(again) }, "Start again"),
      );
      note.hidden = false;
    }
    // The panel has said all there is to say of a stop.
    throw isStopped ? new Abandoned() : error;
  }
}
