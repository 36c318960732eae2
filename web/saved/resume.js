// Saved work: finding it, resuming it, and keeping up with other tabs.

import { attempt, tell } from "../notice.js";
import { currentPlace } from "./place.js";
import { isAllSaved, slot } from "./autosave.js";
import { ask } from "../server.js";
import { extrasOf, isSameWork } from "./text.js";
import { cause } from "../words.js";
import { begin } from "../work.js";

/** @typedef {{id: number, seconds: number, stored: StoredWork | null, isBehind: boolean}} Found */

/**
 * The latest first, but for a copy from a tab that was behind, which gives way to the next.
 * @returns {AsyncGenerator<Found>}
 */
export async function* savedWorks() {
  /** @type {Found[]} */
  const copies = [];
  for (const { id, seconds } of await ask("works")) {
    const stored = await ask("load", { id }).catch(() => null);
    const { history, behind } = extrasOf(stored?.text ?? "");
    const isBehind = Number(history?.changes) <= Number(behind);
    if (isBehind) copies.push({ id, seconds, stored, isBehind });
    else yield* [{ id, seconds, stored, isBehind }, ...copies.splice(0)];
  }
  yield* copies;
}

/** @param {number} id */
export async function load(id) {
  const stored = await ask("load", { id });
  if (!stored) throw new Error(`there is no saved work ${id} here`);
  return stored;
}

/** The text is read as any other input is. @param {StoredWork} stored @param {Place} [place] */
export async function resume({ ticket, text }, place) {
  const { puzzle, progress } = await ask("read", new Blob([text])).catch((error) => {
    throw new Error(`work ${ticket.id} cannot be read: ${cause(error)}`);
  });
  const extras = extrasOf(text);
  const beginning = { ...extras, ...progress, place: place ?? extras.place };
  await begin(puzzle, beginning, { ticket, text, behind: extras.behind });
}

/** Resumes the latest work that can be read, and says whether there was any. @param {string} [origin] what it must have begun from */
export async function resumeLatest(origin) {
  try {
    for await (const { stored } of savedWorks()) {
      if (!stored || (origin && extrasOf(stored.text).origin !== origin)) continue;
      const isResumed = await resume(stored).then(
        () => true,
        () => false,
      );
      if (isResumed) return true;
    }
  } catch {
    // A store that cannot be listed is reported when the first save fails.
  }
  return false;
}

/** A tab that is returned to takes up what other tabs have done to its work. */
async function catchUp() {
  const { ticket, text } = slot;
  if (!ticket || document.hidden) return;
  const stored = await ask("load", { id: ticket.id }).catch(() => null);
  const isUnchangedHere = slot.ticket === ticket && isAllSaved();
  if (!stored || !isUnchangedHere || isSameWork(stored.text, text)) return;
  await resume(stored, currentPlace());
  tell("this work was changed elsewhere, and this tab has caught up");
}

for (const type of ["focus", "visibilitychange"]) addEventListener(type, () => attempt(catchUp));
