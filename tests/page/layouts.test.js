// Other digits and shapes, holes, overlapping grids, and layers.

import assert from "node:assert/strict";
import { SMALL, eventually, pageTest } from "./support.js";

const SHADING = '#board path[fill="#35507a"]';
const SAMURAI = { corners: ["r1c1", "r1c13", "r7c7", "r13c1", "r13c13"] };

/** An empty grid as JSON. @param {number} rows @param {number} columns @param {object} members */
function blank(rows, columns, members) {
  const puzzle = Array.from({ length: rows }, () => Array(columns).fill(null));
  return JSON.stringify({ puzzle, size: [rows, columns], ...members });
}

pageTest("clicks and keys find the cells of a rectangle, and pass its holes", async (desk) => {
  const tab = await desk.open(blank(4, 6, { holes: ["r1c1", "r3c4"] }));
  await tab.marks("cursor", ["r1c2"]);
  await tab.type("r3c3", "5 6 ArrowLeft ArrowLeft");
  await tab.marks("cursor", ["r3c3"]);
  await tab.type("r3c6", "ArrowDown ArrowDown ArrowRight 1");
  await tab.holds("r3c3", "5");
  await tab.holds("r3c5", "6");
  await tab.holds("r4c6", "1");
  await tab.drag("r3c4");
  await tab.marks("cursor", ["r4c6"]);
  await tab.says("#verdict", /can still vary/);
  await tab.shoot("rectangle");
  await tab.choose("Solve");
  await tab.type("r2c6", "3");
  await tab.holds("r2c6", "3");
  await tab.says("#progress", /18 cells to go/);
  await tab.choose("SAT");
  await tab.drag("r4c5");
  await tab.says("#clauses-title", /r4c5 is in \d+ clauses/);
  await tab.choose("Trace");
  await tab.press("Next decision");
  await tab.says("#trace-title", /level 1/);
  assert.deepEqual((await tab.exported()).holes, ["r1c1", "r3c4"]);
});

pageTest("a samurai is played across its gaps", async (desk) => {
  const tab = await desk.open(blank(21, 21, { grids: SAMURAI }));
  await tab.choose("Solve");
  await tab.type("r1c9", "7 ArrowRight 7");
  await tab.holds("r1c13", "7");
  await tab.type("r21c21", "1 2");
  await tab.holds("r21c21", "2");
  await tab.says("#progress", /366 cells to go/);
  assert.equal(await tab.page.locator("#keypad button").count(), 10);
  await tab.shoot("samurai");
});

pageTest("the digits can be chosen, and 0 is then typed as one", async (desk) => {
  const tab = await desk.open("1.....2..3......");
  const useDigits = async (/** @type {string} */ lowest, /** @type {string} */ highest) => {
    await tab.page.locator("#lowest").fill(lowest);
    await tab.page.locator("#highest").fill(highest);
    await tab.press("Use these digits");
  };
  await tab.choose("Solve");
  await tab.type("r1c2", "2");
  await tab.holds("r1c2", "2");
  await tab.choose("Set");
  await useDigits("0", "2");
  await tab.says("#notice", /0 to 2/);
  await useDigits("0", "3");
  await tab.says("#keypad", /0\s+1\s+2\s+3\s+×/);
  await tab.type("r4c4", "0");
  await tab.says("#verdict", /One solution/);
  await tab.shoot("digits");
  await useDigits("1", "4");
  await tab.says("#notice", /0 is given/);
  const { puzzle, digits } = await tab.exported();
  assert.deepEqual([digits, puzzle[0], puzzle[3][3]], [[0, 3], [1, null, null, null], 0]);

  await tab.choose("Solve");
  await tab.holds("r1c2", "2");
  await tab.type("r1c3", "0");
  await tab.holds("r1c3", "0");
  await tab.says("#saved", /Saved/);
  await tab.page.reload();
  await tab.holds("r1c3", "0");
  await tab.type("r1c3", "Delete");
  await tab.holds("r1c3", "");
});

pageTest("layers, automata and labels are shown, and outlast an edit", async (desk) => {
  const tied = ["r1c1", "r1c2", "r1c3", "r1c4", "r2c1", "r3c1", "r4c1", "r3c3"];
  const shades = tied.map((cell) => ({ rule: "allowed", cell: `shade.${cell}`, digits: [1] }));
  const members = {
    layers: [{ name: "total", size: 1, digits: [3, 7] }],
    automata: { odd: { start: [0], accept: [0], steps: [[0, [1, 3], 0]] } },
    rules: [
      { rule: "yin-yang" },
      { rule: "connected", layer: "shade", digits: [1], size: 9 },
      ...shades,
      { rule: "allowed", cell: "shade.r2c3", digits: [1] },
      { rule: "follows", automaton: "odd", cells: ["r1c1", "r3c2"], label: "<i>odd</i> pair" },
      { rule: "sum", cells: ["r1c1", "r1c3", "total.1"], sum: 0, weights: [1, 1, -1] },
    ],
  };
  const tab = await desk.open(JSON.stringify({ puzzle: SMALL, ...members }));
  const before = await tab.exported();
  await tab.says("#clue-list", /\(<i>odd<\/i> pair\)/);
  await tab.type("r1c2", "2");
  await tab.holds("r1c2", "2");
  await tab.says("#verdict", /One solution/);
  await tab.page.getByLabel("Show the solution").check();
  await tab.holds("r1c5", "5 total (3 to 7)");
  await tab.page.locator(SHADING).waitFor();
  await tab.shoot("layers");
  await tab.says("#saved", /Saved/);
  await tab.page.reload();
  assert.deepEqual({ ...(await tab.exported()), puzzle: [] }, { ...before, puzzle: [] });

  await tab.choose("Solve");
  await tab.press("Hint");
  await tab.says("#advice", /\w/);
  await tab.type("r1c3", "4 ArrowRight 3 ArrowDown 1 ArrowDown 2 ArrowLeft 1 ArrowDown 3");
  await tab.keys("ArrowLeft 1 ArrowLeft 2 ArrowUp 4 ArrowUp 3 ArrowRight 4");
  await tab.says("#progress", /Solved/);
  await tab.holds("r1c5", "5 total (3 to 7)");
  await tab.choose("Explanation");
  await tab.says("#step-title", /Step 1 of/);
  await tab.choose("SAT");
  await tab.choose("Trace");
  await tab.says("#trace-title", /Step 0 of/);
  await tab.type("r1c1", "End");
  await tab.says("#trace-ending", /this is a solution/);
  await tab.holds("r1c5", "5 total (3 to 7)");
});

pageTest("a setter adds yin-yang and a loop, and their layers go with them", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.choose("Clues");
  await tab.choose("Yin-yang rule");
  await tab.press("Add");
  await tab.says("#verdict", /Every digit is settled, but a layer/);
  await tab.choose("Loop");
  await tab.page.getByLabel("No touching").check();
  await tab.page.getByLabel("No diagonal touching").check();
  await tab.press("Add");
  await tab.says("#clue-list", /Loop/);
  await tab.shoot("loop");
  assert.deepEqual((await tab.exported()).rules, [
    { rule: "yin-yang" },
    { rule: "loop", no_touching: true, no_diagonal_touching: true },
  ]);
  await tab.press("Remove the yin-yang rule in the layer shade");
  await tab.press("Remove the loop in the layer loop");
  await tab.says("#verdict", /One solution/);
});

pageTest("regions to be found take the blocks away, and have their clues", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.choose("Clues");
  await tab.choose("Chaos arrow");
  await tab.drag("r2c3");
  await tab.press("Add");
  await tab.drag("r3c2", "r3c3");
  await tab.drag("r3c2", "r2c2");
  await tab.press("Add");
  await tab.choose("Chaos count");
  await tab.drag("r4c4");
  await tab.press("Add");
  await tab.drag("r1c1", "r1c2");
  await tab.press("Add");
  await eventually(async () => assert.equal(await tab.page.locator("#clue-list li").count(), 5));
  await tab.says("#verdict", /solution/);
  await tab.shoot("chaos");
  const { rules, regions, block } = await tab.exported();
  assert.deepEqual([regions, block], [[], undefined]);
  const arms = [
    ["r3c2", "r3c3", "r3c4"],
    ["r3c2", "r2c2", "r1c2"],
  ];
  assert.deepEqual(rules, [
    { rule: "chaos" },
    { rule: "chaos-arrow", cell: "r2c3" },
    { rule: "chaos-arrow", cell: "r3c2", arms },
    { rule: "chaos-count", cell: "r4c4" },
    { rule: "chaos-count", cell: "r1c1", cells: ["r1c1", "r1c2"] },
  ]);
});
