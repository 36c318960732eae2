// Questions to the library and the store, and the Stop button. A job that is dropped stops its work.

import { byId, write } from "./dom.js";
import { Abandoned, Stopped, on } from "./notice.js";
import { send } from "./transport.js";

export { Gone } from "./notice.js";

/** In milliseconds. A job that is over sooner needs no Stop button. */
const PATIENCE = 400;

/** The running job of each lane. @type {Map<string, {control: AbortController, label: string}>} */
const running = new Map();

/** The answer as it came, for a file. */
export const askForFile = send;

/**
 * @template {keyof Answers} Name
 * @param {Name} name @param {object} body @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Name]>}
 */
export async function ask(name, body = {}, signal) {
  return JSON.parse(await (await askForFile(name, body, signal)).text());
}

/**
 * Asks in place of whatever the lane was asking. A dropped job throws, however far it had got, so
 * its answer is never seen.
 * @template T
 * @param {string} lane @param {string} label @param {(signal: AbortSignal) => Promise<T>} question
 */
export async function inLane(lane, label, question) {
  drop(lane);
  const control = new AbortController();
  const entry = { control, label: "" };
  running.set(lane, entry);
  const timer = setTimeout(() => {
    entry.label = label;
    showRunning();
  }, PATIENCE);
  try {
    return await question(control.signal).finally(() => control.signal.throwIfAborted());
  } finally {
    clearTimeout(timer);
    if (running.get(lane) === entry) running.delete(lane);
    showRunning();
  }
}

/**
 * @template {keyof Answers} Name
 * @param {string} lane @param {string} label @param {Name} name @param {object} body
 */
export function job(lane, label, name, body) {
  return inLane(lane, label, (signal) => ask(name, body, signal));
}

/** @param {string} lane */
export function drop(lane, reason = new Abandoned()) {
  running.get(lane)?.control.abort(reason);
}

/** After a change. A new puzzle and an export do not go out of date. */
export function dropAll() {
  for (const lane of running.keys()) if (lane !== "generate" && lane !== "export") drop(lane);
}

function showRunning() {
  const label = [...running.values()].findLast((entry) => entry.label)?.label;
  byId("running").hidden = !label;
  write("running-text", label ? `${label}…` : "");
}

on("stop", "click", () => {
  for (const lane of running.keys()) drop(lane, new Stopped("stopped"));
});
