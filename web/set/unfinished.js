// Warns of what is on the screen, but not yet in the puzzle that is being taken away.

import { unfinishedClue } from "./clues/in-hand.js";
import { byId, write } from "../dom.js";
import { unfinishedRegions } from "./regions.js";

/** @param {string} id the place for the warning */
export function warnOfUnfinished(id) {
  const warning = `${unfinishedRegions()} ${unfinishedClue()}`.trim();
  write(id, warning);
  byId(id).hidden = !warning;
}
