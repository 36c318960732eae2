// Questions to the server. A job that is dropped closes its connection, which stops its work.

import { byId, write } from "./dom.js";
import { Abandoned, Stopped, on } from "./notice.js";

/** In milliseconds. A job that is over sooner needs no Stop button. */
const PATIENCE = 400;
const HEARTBEAT = 3000;
const SILENCE = 20_000;

/** Thrown when no server answers. The banner says so. */
export class Gone extends Abandoned {}

/** The running job of each lane. @type {Map<string, {control: AbortController, label: string}>} */
const running = new Map();

/**
 * The answer as it came, for a file.
 * @param {string} name @param {object} body @param {AbortSignal} [signal]
 */
export async function askForFile(name, body, signal) {
  let response, answer;
  try {
    const sent = body instanceof Blob ? body : JSON.stringify(body);
    response = await fetch(name, { method: "POST", body: sent, signal });
    answer = await response.blob();
  } catch {
    signal?.throwIfAborted();
  }
  // A later server on the same port has another token.
  byId("gone").hidden = Boolean(answer) && response?.status !== 403;
  if (!answer || response?.status === 403) throw new Gone("the server has gone");
  if (!response?.ok) throw new Error(await answer.text());
  return answer;
}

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

/** Notices a server that has ended, or that is suspended and so never answers. */
async function listenForLife() {
  await ask("ping", {}, AbortSignal.timeout(SILENCE)).catch(() => (byId("gone").hidden = false));
  setTimeout(listenForLife, HEARTBEAT);
}

listenForLife();
