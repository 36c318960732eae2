// Where the user is: the view, its modes and the cursor. They are saved with the work.

import { byId, choose, chosen } from "../dom.js";
import { cursor, putCursor } from "../pointing.js";
import { savePlace } from "./autosave.js";
import { isPlayed } from "./text.js";
import { now, onBegin } from "../work.js";

const CHOICES = ["views", "tools", "solve-modes", "sat-modes", "encoding", "presolve"];

const pencil = byId("pencil", HTMLInputElement);

/** The place of a new game. @type {Place} */
export const PLAYING = { choices: { views: "solve", "solve-modes": "play" }, pencil: false };

/** @returns {Place} */
export function currentPlace() {
  const choices = Object.fromEntries(CHOICES.map((id) => [id, chosen(id)]));
  return { choices, cursor, pencil: pencil.checked };
}

/** What a place leaves unsaid stays as it is. @param {Place} place */
export function goTo(place) {
  for (const id of CHOICES) choose(id, place.choices?.[id]);
  if (place.cursor && /^r\d+c\d+$/.test(place.cursor)) putCursor(place.cursor);
  pencil.checked = place.pencil ?? pencil.checked;
}

export function rememberPlace(isWorthASlot = false) {
  if (now) savePlace(currentPlace(), isWorthASlot);
}

onBegin((beginning) => goTo(beginning.place ?? (isPlayed(beginning) ? PLAYING : {})));
for (const type of ["keyup", "pointerup", "change"]) addEventListener(type, () => rememberPlace());
