// Autosave. The address names the tab's work, so that a reload finds it.

import { byId, write } from "../dom.js";
import { tell } from "../notice.js";
import { Gone, ask } from "../server.js";
import { extrasOf, isSame, isSameWork, textOf } from "./text.js";
import { cause } from "../words.js";

/** In milliseconds. */
const RETRY = 3000;

/** @typedef {{work: Work, history: SavedHistory, place?: Place}} Snapshot */

/** @returns {Slot} */
export const newSlot = () => ({ ticket: null, text: "" });

export let slot = newSlot();
/** @type {Snapshot} */
let latest;
/** What each slot has yet to save. @type {Map<Slot, Snapshot>} */
const waiting = new Map();
/** The slots among those where more than the place has changed. @type {Set<Slot>} */
const changed = new Set();
let isSaving = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

export const isAllSaved = () => !waiting.size;

/** From now on, saves to this slot. @param {Slot} next @param {Work} work @param {SavedHistory} history */
export function useSlot(next, work, history) {
  slot = next;
  latest = { work, history };
  showSlot();
}

/** With no arguments, it makes the work the latest as it is. @param {Work} work @param {SavedHistory} history */
export function save(work = latest.work, history = latest.history) {
  latest = { ...latest, work, history };
  changed.add(slot);
  write("saved", "Saving…");
  enqueue();
}

/** @param {Place} place @param {boolean} isWorthASlot whether to save work that has not been saved yet */
export function savePlace(place, isWorthASlot) {
  if (isSame(place, latest.place)) return;
  const hasMoved = Boolean(latest.place);
  latest = { ...latest, place };
  if (waiting.has(slot) || (hasMoved && (slot.ticket || isWorthASlot))) enqueue();
}

/** Leaves the slot of work that is about to be deleted. */
export function stopSaving() {
  waiting.delete(slot);
  changed.delete(slot);
}

export function showSlot() {
  const hash = slot.ticket ? `#${slot.ticket.id}` : "";
  if (location.hash !== hash) {
    history.replaceState(null, "", location.pathname + location.search + hash);
  }
  write("saved", changed.size ? "Saving…" : slot.ticket ? "Saved" : "");
}

function enqueue() {
  waiting.set(slot, latest);
  flush();
}

async function flush() {
  if (isSaving) return;
  isSaving = true;
  clearTimeout(retry);
  try {
    while (waiting.size) await saveOldest();
    byId("unsaved").hidden = true;
    showSlot();
  } catch (error) {
    write("saved", "Not saved");
    write("unsaved-text", `Your work is not being saved: ${cause(error)}.`);
    byId("unsaved").hidden = error instanceof Gone;
    retry = setTimeout(flush, RETRY);
  }
  isSaving = false;
}

async function saveOldest() {
  const [[target, snapshot]] = waiting;
  const { work, ...extras } = snapshot;
  const text = textOf(work, { ...extras, behind: target.behind });
  const ticket = await ask("save", { ticket: target.ticket, text });
  if (ticket) Object.assign(target, { ticket, text });
  else if (await settleConflict(target)) return;
  if (waiting.get(target) !== snapshot) return;
  waiting.delete(target);
  changed.delete(target);
}

/**
 * Someone else has changed or deleted the slot's work. Says whether to save again.
 * @param {Slot} target
 */
async function settleConflict(target) {
  const id = target.ticket?.id;
  const theirs = await ask("load", { id }).catch(() => null);
  if (theirs && isSameWork(theirs.text, target.text)) {
    target.ticket = theirs.ticket;
    return true;
  }
  if (!changed.has(target)) return false;
  target.ticket = null;
  if (theirs) {
    target.behind = extrasOf(theirs.text).history?.changes;
    tell("this work was changed elsewhere, so this tab saves to a copy. Both are under Open");
  }
  return true;
}

addEventListener("beforeunload", (event) => {
  if (changed.size) event.preventDefault();
});
