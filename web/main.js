// Starts the page, and shows the chosen view afresh whenever the work or a choice changes.

import { clearMarks } from "./board.js";
import { byId, chosen, takesText, write } from "./dom.js";
import { loadMenus } from "./menus.js";
import { attempt, dismiss, on } from "./notice.js";
import { openFirst } from "./open.js";
import { prepareSat, showSat } from "./sat/sat.js";
import { dropAll } from "./server.js";
import { prepareSet, showSet } from "./set/set.js";
import { prepareSolve, showSolve } from "./solve/solve.js";
import { showUnread } from "./set/verdict.js";
import { now, onChange, redo, undo } from "./work.js";

const VIEWS = { set: showSet, solve: showSolve, sat: showSat };

function refresh() {
  dropAll();
  clearMarks();
  const { heading } = now.drawn;
  write("heading", heading ?? "");
  document.title = heading ? `${heading} – sudoku-sat` : "sudoku-sat";
  showUnread();
  byId("comparison").hidden = true;
  byId("keypad").classList.remove("small");
  for (const [name, show] of Object.entries(VIEWS)) {
    byId(name).hidden = name !== chosen("views");
    if (!byId(name).hidden) attempt(show);
  }
  // A reload comes back to the same view.
  history.replaceState(chosen("views"), "");
  document.querySelector("main")?.removeAttribute("hidden");
}

for (const id of ["views", "solve-modes", "sat-modes", "encoding", "presolve"]) {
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

attempt(async () => {
  for (const tab of byId("views").querySelectorAll("input"))
    tab.checked ||= tab.value === history.state;
  await loadMenus();
  prepareSet();
  prepareSolve();
  prepareSat();
  onChange(refresh);
  await openFirst();
});
