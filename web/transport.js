// Requests to `serve`. One that is taken back closes its connection, which stops its work.
//
// The static page has another file in this one's place, from `bindings/wasm/web`.

import { byId } from "./dom.js";
import { Gone } from "./notice.js";

/** In milliseconds. */
const HEARTBEAT = 3000;
const SILENCE = 20_000;

/** @param {string} name @param {Blob | string} body @param {AbortSignal} [signal] */
async function post(name, body, signal) {
  try {
    const response = await fetch(name, { method: "POST", body, signal });
    // A later server on the same port has another token.
    return response.status === 403 ? null : { ok: response.ok, answer: await response.blob() };
  } catch {
    return null;
  }
}

/** Notices a server that has ended, or that is suspended and so never answers. */
async function isAlive() {
  const hasAnswered = Boolean(await post("ping", "{}", AbortSignal.timeout(SILENCE)));
  byId("gone").hidden = hasAnswered;
  return hasAnswered;
}

/** @type {Send} */
export async function send(name, body, signal) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  let outcome = await post(name, sent, signal);
  if (!outcome && !signal?.aborted) {
    if (!(await isAlive())) throw new Gone("the server has gone");
    // Only a request was lost. At worst, a save that is made twice leaves a copy.
    outcome = await post(name, sent, signal);
  }
  signal?.throwIfAborted();
  if (!outcome) throw new Error("the connection to the server broke; try again");
  byId("gone").hidden = true;
  if (!outcome.ok) throw new Error(await outcome.answer.text());
  return outcome.answer;
}

async function listenForLife() {
  await isAlive();
  setTimeout(listenForLife, HEARTBEAT);
}

export async function connect() {
  setTimeout(listenForLife, HEARTBEAT);
}
