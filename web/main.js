// Starts the page, and shows the chosen view afresh whenever the work or a choice changes.

import { clearMarks } from "./board.js";
import { byId, chosen, takesText, write } from "./dom.js";
import "./input/keyboard.js";
import "./input/keypad.js";
import "./input/pointer.js";
import { loadMenus } from "./menus.js";
import { Abandoned, Stopped, attempt, dismiss, on, tell } from "./notice.js";
import { openFirst } from "./open.js";
import { rememberPlace } from "./saved/place.js";
import { prepareSat, showSat } from "./sat/sat.js";
import { Gone, dropAll } from "./server.js";
import { prepareSet, showSet } from "./set/set.js";
import { isBlank, prepareSolve, showSolve } from "./solve/solve.js";
import "./share.js";
import { showUnread } from "./set/verdict.js";
import { prepareWelcome } from "./welcome.js";
import { cause } from "./words.js";
import { now, onChange, redo, undo } from "./work.js";

const VIEWS = { set: showSet, solve: showSolve, sat: showSat };

/** In milliseconds. */
const RETRY = 1500;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

/** A view that fails is never left stuck. @param {() => unknown} show */
async function showView(show) {
  try {
    await show();
  } catch (error) {
    if (error instanceof Gone) retry = setTimeout(refresh, RETRY);
    else if (error instanceof Stopped) tell(cause(error), false, refresh);
    else if (!(error instanceof Abandoned)) tell(cause(error), true, refresh);
  }
}

function refresh() {
  clearTimeout(retry);
  dropAll();
  clearMarks();
  const { heading } = now.drawn;
  write("heading", heading ?? "");
  document.title = heading ? `${heading} – sudoku-sat` : "sudoku-sat";
  showUnread();
  byId("welcome").hidden = true;
  byId("comparison").hidden = true;
  byId("keypad").classList.remove("small");
  for (const [name, show] of Object.entries(VIEWS)) {
    byId(name).hidden = name !== chosen("views");
    if (!byId(name).hidden) showView(show);
  }
  rememberPlace(!isBlank());
  document.querySelector("main")?.removeAttribute("hidden");
}

for (const id of ["views", "solve-modes", "sat-modes"]) {
  on(id, "change", () => {
    dismiss();
    if (now) refresh();
  });
}

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  const isShortcut = (event.ctrlKey || event.metaKey) && (key === "z" || key === "y");
  if (!isShortcut || takesText(event.target)) return;
  event.preventDefault();
  attempt(key === "y" || event.shiftKey ? redo : undo);
});

try {
  await loadMenus();
  prepareSet();
  prepareSolve();
  prepareSat();
  prepareWelcome(refresh);
  onChange(refresh);
  const isFirstVisit = await openFirst();
  byId("welcome").hidden = !isFirstVisit;
} catch (error) {
  tell(`the page could not start: ${cause(error)}`, true, () => location.reload());
}
// Until now, a press up there would have been lost.
byId("header").inert = false;
