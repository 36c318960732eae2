// Encodings measured on this puzzle: a table, and the cactus plot.

import { byId, download, make, parseSvg, write } from "../dom.js";
import { formula } from "./formula.js";
import { menus } from "../menus.js";
import { on } from "../notice.js";
import { useTool } from "../pointing.js";
import { job } from "../server.js";
import { grouped } from "../words.js";

/** @type {[string, (figures: Figures) => string][]} */
const COLUMNS = [
  ["Variables", (it) => grouped(it.variables)],
  ["Clauses", (it) => grouped(it.clauses)],
  ["By propagation alone", (it) => `${it.solved_by_propagation} of ${it.puzzles}`],
  ["Encoding, ms", (it) => it.encode_ms.toFixed(2)],
  ["Median solve, ms", (it) => it.median_ms.toFixed(2)],
  ["Worst solve, ms", (it) => it.worst_ms.toFixed(2)],
  ["Time-outs", (it) => String(it.timeouts)],
];

/** @type {Tool} */
const tool = {
  help: "Each encoding is timed on this puzzle, and on shuffled copies unless it is a variant.",
};

const choices = byId("compared");
let plot = "";

export function showCompare() {
  useTool(tool);
  if (choices.childElementCount) return;
  for (const { name } of menus.encodings) {
    choices.append(
      make("label", {}, make("input", { type: "checkbox", value: name, checked: true }), name),
    );
  }
}

/** @param {Figures[]} figures */
function showTable(figures) {
  const titles = ["Encoding", ...COLUMNS.map(([title]) => title)];
  const rows = figures.map((it) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, it.encoding),
      ...COLUMNS.map(([, cell]) => make("td", {}, cell(it))),
    ),
  );
  const head = make("tr", {}, ...titles.map((title) => make("th", { scope: "col" }, title)));
  byId("figures").replaceChildren(make("thead", {}, head), make("tbody", {}, ...rows));
}

on("compare", "submit", async () => {
  const encodings = [...choices.querySelectorAll("input")]
    .filter((box) => box.checked)
    .map((box) => box.value);
  const solver = byId("solver", HTMLSelectElement).value;
  byId("comparison").hidden = true;
  const answer = await job("compare", "Comparing encodings", "compare", {
    ...formula(),
    encodings,
    solver,
  });
  const copies = answer.figures[0].puzzles - 1;
  write(
    "comparison-title",
    `This puzzle${copies ? ` and ${copies} shuffled` : ""}, solved by ${solver}`,
  );
  showTable(answer.figures);
  plot = answer.plot;
  byId("plot").replaceChildren(parseSvg(plot));
  byId("comparison").hidden = false;
  byId("comparison").scrollIntoView({ block: "nearest" });
});
on("save-plot", "click", () => download(new Blob([plot], { type: "image/svg+xml" }), "cactus.svg"));
