// The one place for errors and passing news.

import { byId, write } from "./dom.js";
import { cause, sentence } from "./words.js";

/** Thrown by a job whose answer is no longer wanted, which is no news. */
export class Abandoned extends Error {}

/** Thrown by a job that the user has stopped. */
export class Stopped extends Abandoned {}

/** Thrown when no server answers. The banner says so. */
export class Gone extends Abandoned {}

const notice = byId("notice");

/** @param {string} text @param {() => unknown} [retry] what "Try again" does, if it is offered */
export function tell(text, isError = false, retry) {
  byId("retry").hidden = !retry;
  byId("retry").onclick = () => {
    dismiss();
    retry?.();
  };
  // All that is outside an open dialog is out of reach.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? byId("messages")).append(notice);
  notice.classList.toggle("error", isError);
  notice.hidden = false;
  write("notice-text", sentence(text));
}

export function dismiss() {
  notice.hidden = true;
}

/** Runs an action, and tells of its failure. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Abandoned)) tell(cause(error), true);
  }
}

/** @param {string} id @param {string} type @param {(event: Event) => unknown} action */
export function on(id, type, action) {
  byId(id).addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    attempt(() => action(event));
  });
}

on("dismiss", "click", dismiss);
