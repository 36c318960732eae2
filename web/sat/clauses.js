// The clauses that speak of the cell at the cursor.

import { byId, make, write } from "../dom.js";
import { formula } from "./formula.js";
import { cursor, useTool } from "../pointing.js";
import { job } from "../server.js";
import { count, grouped } from "../words.js";

/** @type {Tool} */
const tool = { help: "Click a cell, or use the arrows, to read its clauses.", moved: listClauses };

export function showClauses() {
  useTool(tool);
  write("clauses-title", "");
  byId("clause-groups").replaceChildren();
  return listClauses();
}

async function listClauses() {
  const cell = cursor;
  const { groups, shown, total } = await job("clauses", "Reading the formula", "clauses", {
    ...formula(),
    cell,
  });
  const cut = shown < total ? `; here are the first ${grouped(shown)}` : "";
  write(
    "clauses-title",
    total ? `${cell} is in ${count(total, "clause")}${cut}` : `${cell} is in no clause`,
  );
  byId("clause-groups").replaceChildren(...groups.map(group));
}

/** @param {Answers["clauses"]["groups"][number]} group */
function group({ says, clauses }) {
  const rows = clauses.map(({ literals, words }) =>
    make("li", {}, make("span", {}, words), make("code", {}, `${literals.join(" ")} 0`)),
  );
  const size = make("span", { className: "quiet" }, ` (${grouped(clauses.length)})`);
  return make("details", {}, make("summary", {}, says, size), make("ul", {}, ...rows));
}
