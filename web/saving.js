// Autosave. The address names the tab's work, so that a reload finds it.

import { byId, write } from "./dom.js";
import { Gone, ask } from "./server.js";
import { tell } from "./notice.js";
import { cause } from "./words.js";

/** In milliseconds. */
const RETRY = 3000;

/** A file of saved work, which has no ticket until it is first saved. @typedef {{ticket: Ticket | null}} Slot */

/** @type {Slot} */
let slot = { ticket: null };
/** The latest work of each slot that is not yet on disk. @type {Map<Slot, Work>} */
const waiting = new Map();
let isSaving = false;

/** The number of the work that the address names. */
export function namedWork() {
  const id = /^#(\d{1,9})$/.exec(location.hash)?.[1];
  return id ? Number(id) : null;
}

/** From now on, saves to this file, or to a new one. @param {Ticket | null} ticket */
export function useSlot(ticket) {
  slot = { ticket };
  showSlot();
}

/** @param {Work} work */
export function save(work) {
  waiting.set(slot, work);
  flush();
}

function showSlot() {
  history.replaceState(history.state, "", slot.ticket ? `#${slot.ticket.id}` : location.pathname);
  write("saved", waiting.size ? "Saving…" : slot.ticket ? "Saved" : "");
}

async function flush() {
  if (isSaving || !waiting.size) return;
  isSaving = true;
  write("saved", "Saving…");
  try {
    while (waiting.size) await saveOldest();
    byId("unsaved").hidden = true;
    showSlot();
  } catch (error) {
    write("saved", "Not saved");
    write("unsaved", `Your work is not being saved: ${cause(error)}. Export it to keep it.`);
    byId("unsaved").hidden = error instanceof Gone;
    setTimeout(flush, RETRY);
  }
  isSaving = false;
}

async function saveOldest() {
  const [[target, work]] = waiting;
  const { puzzle, ...progress } = work;
  const old = target.ticket;
  target.ticket = await ask("save", { ticket: old, puzzle, progress });
  if (waiting.get(target) === work) waiting.delete(target);
  if (old && old.id !== target.ticket.id) {
    tell(
      "this tab now saves to a copy, so that the other version is kept too. Both are under Open",
    );
  }
}

addEventListener("beforeunload", (event) => {
  if (waiting.size) event.preventDefault();
});
