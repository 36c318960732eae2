// Drawing, selecting and changing clues of every kind.

import assert from "node:assert/strict";
import { SMALL, chromiumTest, eventually, pageTest } from "./support.js";

/** @typedef {import("./support.js").Tab} Tab */

/** @param {Tab} tab @param {number} number */
const hasClues = (tab, number) =>
  eventually(async () => assert.equal(await tab.page.locator("#clue-list li").count(), number));

/** @param {Tab} tab @param {string} cells separated by spaces */
async function tapEach(tab, cells) {
  for (const cell of cells.split(" ")) await tab.drag(cell);
}

/** Taps the edge or the corner where two cells meet. @param {Tab} tab @param {Cell} one @param {Cell} other */
async function tapBetween(tab, one, other) {
  const from = await tab.middleOf(one);
  const to = await tab.middleOf(other);
  await tab.page.mouse.click(0.55 * from.x + 0.45 * to.x, 0.55 * from.y + 0.45 * to.y);
}

/** An empty 9x9, with the Clues tool in hand. @param {import("./support.js").Desk} desk @param {object} members */
async function openForClues(desk, members = {}) {
  const tab = await desk.open(JSON.stringify({ puzzle: ".".repeat(81), ...members }));
  await tab.choose("Clues");
  return tab;
}

/** The puzzle's rules, each as its values in a line. @param {Tab} tab @param {string[]} expected */
async function hasRules(tab, expected) {
  await hasClues(tab, expected.length);
  const { rules = [] } = await tab.exported();
  const spell = (/** @type {unknown} */ value) => [value].flat().join(" ");
  const lines = rules.map((rule) => Object.values(rule).map(spell).filter(Boolean).join(", "));
  assert.deepEqual(lines, expected);
}

pageTest("each way of drawing gives the rule that was meant", async (desk) => {
  const tab = await openForClues(desk);
  await tab.drag("r1c1", "r1c2", "r2c2");
  await tab.keys("1 2 Enter");
  await tab.choose("Thermometer");
  await tab.drag("r4c1", "r6c3", "r6c4", "r6c3");
  await tab.choose("Arrow");
  await tab.drag("r9c1", "r9c3");
  await tab.drag("r8c6");
  await tab.drag("r8c7");
  await tab.drag("r8c7", "r6c9");
  await tab.choose("Ratio dot");
  await tab.drag("r2c5");
  await tab.drag("r2c6");
  await tab.choose("Clone");
  await tab.drag("r4c5", "r4c6");
  await tab.drag("r5c7", "r5c8");
  await tab.choose("Little killer");
  await tab.drag("r1c7", "r2c8");
  await tab.keys("1 5 Enter");
  await hasClues(tab, 7);
  await tab.says("#verdict", /cells can still vary/);
  await tab.shoot("clues");
  assert.deepEqual((await tab.exported()).rules, [
    { rule: "cage", cells: ["r1c1", "r1c2", "r2c2"], sum: 12 },
    { rule: "thermometer", cells: ["r4c1", "r5c2", "r6c3"] },
    { rule: "arrow", bulb: ["r9c1"], shaft: ["r9c2", "r9c3"] },
    { rule: "arrow", bulb: ["r8c6", "r8c7"], shaft: ["r7c8", "r6c9"] },
    { rule: "ratio", cells: ["r2c5", "r2c6"], value: 2 },
    { rule: "clone", cells: ["r4c5", "r4c6"], copies: ["r5c7", "r5c8"] },
    { rule: "little-killer", cells: ["r1c7", "r2c8", "r3c9"], sum: 15 },
  ]);
});

pageTest("a stray click joins no clue, and no clue runs into the next", async (desk) => {
  const rules = [{ rule: "thermometer", cells: ["r1c1", "r1c2"] }];
  const tab = await openForClues(desk, { rules });
  await tab.choose("Thermometer");
  await tab.type("r1c2", "Delete");
  await hasClues(tab, 0);
  await tab.drag("r3c1", "r3c2");
  await tab.drag("r2c5");
  await tab.drag("r3c5", "r3c6");
  await tapEach(tab, "r9c9 r1c7 r1c8");
  await tab.press("Add");

  await tab.choose("Cage");
  await tab.drag("r9c9");
  await tab.drag("r5c1", "r5c3", "r5c2", "r6c2");
  await tab.keys("2 0");
  await tab.drag("r7c1", "r7c2");
  await tab.drag("r8c1", "r8c2");
  await tab.keys("9 Enter");
  await tapEach(tab, "r9c9 r9c1 r9c2");
  await tab.keys("4");
  await tab.press("Add");
  await tapEach(tab, "r9c4 r9c5");
  for (const key of ["1", "2", "Erase", "3"]) await tab.press(key);
  await tapEach(tab, "r9c6 r9c7");
  for (const key of ["7", "Finish"]) await tab.press(key);
  await hasRules(tab, [
    "thermometer, r3c1 r3c2",
    "thermometer, r3c5 r3c6",
    "thermometer, r1c7 r1c8",
    "cage, r5c1 r5c2 r5c3 r6c2, 20",
    "cage, r7c1 r7c2",
    "cage, r8c1 r8c2, 9",
    "cage, r9c1 r9c2, 4",
    "cage, r9c4 r9c5, 13",
    "cage, r9c6 r9c7, 7",
  ]);
});

pageTest("a clue is selected, changed and removed on the grid", async (desk) => {
  const rules = [
    { rule: "cage", cells: ["r1c1", "r1c2"], sum: 5, label: "mine" },
    { rule: "whispers", cells: ["r1c2", "r2c2"], gap: 5 },
    { rule: "difference", cells: ["r1c1", "r2c1"], value: 1 },
    { rule: "anti-king" },
  ];
  const tab = await openForClues(desk, { rules });
  await tab.drag("r1c2", "r1c1");
  await tab.marks("selected", ["r1c1", "r1c2"]);
  await tab.keys("8 Enter");
  await tab.says("#clue-list", /Cage at r1c1 \(mine\) sum 8, 2 cells/);
  await tab.drag("r1c2");
  await tab.press("Change its cells");
  await tab.drag("r1c3");
  await tab.press("Save");
  await tab.says("#clue-list", /3 cells/);
  await tapEach(tab, "r1c2 r1c2");
  await tab.says("#clue-name", /Whispers line from r1c2/);
  await tab.shoot("selected");
  await tab.keys("4 Enter");
  await tab.says("#clue-list", /gap 4/);
  await tapBetween(tab, "r1c1", "r2c1");
  await tab.press("Remove");
  await hasClues(tab, 3);
  await tab.press("Anti-king rule");
  await tab.keys("Delete");
  await hasRules(tab, ["cage, r1c1 r1c2 r1c3, 8, mine", "whispers, r1c2 r2c2, 4"]);

  await tab.keys("ArrowRight Space 9");
  await tab.press("Export");
  await tab.says("#export-warning", /change to the cage at r1c1 is left out/);
});

pageTest("dots lie on edges, arrows are tapped in, and the margin takes clues", async (desk) => {
  const tab = await openForClues(desk);
  await tab.choose("Difference dot");
  await tapEach(tab, "r1c1 r3c3");
  await tab.says("#notice", /share an edge/);
  await tab.drag("r4c4", "r5c5");
  await tapBetween(tab, "r1c1", "r1c2");
  await tab.drag("r2c1", "r2c2");
  await tab.choose("XV mark");
  await tab.drag("r2c1", "r2c2");
  await tab.keys("v");
  await tab.says("#clue-list", /sum V/);
  await tab.page.getByLabel("Sum (X or V)").fill("V");
  await tab.drag("r3c1", "r3c2");
  await tab.choose("Quadruple");
  await tapBetween(tab, "r5c5", "r4c4");
  await tab.keys("1 2 Enter");
  await tab.choose("Arrow");
  await tapEach(tab, "r7c1 r7c2 r8c3");
  await tab.press("Add");
  await tapEach(tab, "r7c6 r7c5");
  await tab.press("Make these the bulb");
  await tab.type("r8c7", "Shift+ArrowRight Enter");

  await tab.choose("Sandwich");
  await tab.drag("r10c9", "r9c9");
  await tab.keys("5");
  await tab.choose("X-sum");
  await tab.type("r6c0", "1 Enter");
  await tab.choose("Little killer");
  await tab.drag("r3c10", "r2c9");
  await tab.keys("9 Enter");
  await tab.shoot("margin");
  await hasRules(tab, [
    "difference, r1c1 r1c2, 1",
    "xv, r2c1 r2c2, 5",
    "xv, r3c1 r3c2, 5",
    "quadruple, r4c4 r4c5 r5c4 r5c5, 1 2",
    "arrow, r7c1, r7c2 r8c3",
    "arrow, r7c5 r7c6, r8c7 r8c8",
    "sandwich, r9c9 r8c9 r7c9 r6c9 r5c9 r4c9 r3c9 r2c9 r1c9, 5",
    "x-sum, r6c1 r6c2 r6c3 r6c4 r6c5 r6c6 r6c7 r6c8 r6c9, 1",
    "little-killer, r2c9 r1c8, 9",
  ]);
  await tab.type("r10c9", "Delete");
  await hasClues(tab, 8);
});

chromiumTest("a finger sets clues, with no keyboard and no scrolling", async (desk) => {
  const { address } = await desk.serve(SMALL);
  const phone = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
  const tab = await desk.visit(address, phone);
  const finger = await tab.page.context().newCDPSession(tab.page);
  /** @param {Cell[]} cells */
  async function touch(...cells) {
    for (const [index, cell] of cells.entries()) {
      const touchPoints = [await tab.middleOf(cell)];
      const type = index ? "touchMove" : "touchStart";
      await finger.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  /** @param {string[]} names */
  async function tapKeys(...names) {
    for (const name of names) {
      const box = await tab.page.getByRole("button", { name, exact: true }).boundingBox();
      assert(box && box.y + box.height <= phone.viewport.height);
      await tab.page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
    }
  }
  await tab.choose("Clues");
  await touch("r1c1", "r1c4");
  await tapKeys("1", "0");
  await touch("r2c1", "r2c2");
  await tapKeys("7", "Finish");
  await hasClues(tab, 2);
  await touch("r2c2");
  await tapKeys("Erase");
  await tab.choose("Sandwich");
  await touch("r3c5");
  await tapKeys("0", "Finish");
  await tab.says("#clue-list", /Sandwich/);
  await tab.shoot("narrow-clues");
  await hasRules(tab, ["cage, r1c1 r1c2 r1c3 r1c4, 10", "sandwich, r3c4 r3c3 r3c2 r3c1, 0"]);
});

pageTest("a bad clue is refused, and a clashing one lights up", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.choose("Clues");
  await tab.press("Add");
  await tab.says("#notice", /Choose the cells of the cage/);
  await tab.drag("r2c1", "r2c2");
  await tab.keys("x Enter");
  await tab.says("#notice", /sum of the cage: "x" is not a whole number/);
  await tab.keys("Backspace - 3 Enter");
  await tab.says("#notice", /^The sum of the cage: -3 is less than 0/);
  await tab.keys("Backspace Backspace 9 Enter");
  await tab.says("#verdict", /No solution\s+The cage at r2c1 cannot hold/);
  await tab.marks("clash", ["r2c1", "r2c2"]);
  await tab.says("#clue-list", /clashes/);
  await tab.shoot("clash");
  await tab.press("Remove the cage at r2c1");
  await tab.says("#verdict", /One solution/);

  const usualNames = {
    kropki: /Difference dot\s+Ratio dot/,
    german: /^Most used\s+Whispers line$/,
    "Killer Sudoku": /Cage[^]*Little killer/,
    antiknight: /Anti-knight rule$/,
    jigsaw: /Regions tool/,
    skyscr: /^Outside the grid\s+Skyscraper clue\s+Hidden skyscraper clue$/,
  };
  for (const [name, found] of Object.entries(usualNames)) {
    await tab.page.getByLabel("Find a rule").fill(name);
    await tab.says("#palette", found);
  }
  await tab.choose("Skyscraper clue");
  await tab.drag("r1c1", "r2c2");
  await tab.says("#notice", /looks along a row or a column/);
  assert.equal((await tab.exported()).rules, undefined);
});

/** Values that suit a 9x9, by the name of the field. @type {Record<string, string>} */
const VALUES = {
  clue: "12",
  digits: "1 2",
  pairs: "1 2, 2 1",
  pattern: "1.*",
  start: "0",
  accept: "0",
  steps: "[[0, [1], 0]]",
  automaton: "any",
};

/** Where a drag from r1c1 ends, for the kinds that do not lie along a row. @type {Record<string, Cell>} */
const ENDS = { quadruple: "r2c2", "little-killer": "r2c2" };

/** These need other digits, or change the regions. `layouts.test.js` adds the latter. */
const NOT_FOR_A_CLASSIC_GRID = /^(doppelganger|chaos)/;

pageTest("every rule of the library can be added, selected and removed", async (desk) => {
  const automata = { any: { start: [0], accept: [0], steps: [[0, [1], 0]] } };
  const tab = await openForClues(desk, { automata });
  const { kinds } = await tab.ask("draw", { puzzle: await tab.exported() });
  assert.equal(await tab.page.locator("#palette input").count(), kinds.length);
  const pick = (/** @type {string} */ key) => tab.page.locator(`#palette [value="${key}"]`).check();
  for (const { key, name, fields, gesture, usual_number } of kinds) {
    if (NOT_FOR_A_CLASSIC_GRID.test(key)) continue;
    const has = (/** @type {string} */ type) =>
      fields.filter((field) => field.holds === type).length;
    if (has("rules")) {
      await pick("odd");
      await tab.drag("r5c5");
      await hasClues(tab, 1);
    }
    await pick(key);
    await tab.says("#clue-name", new RegExp(name, "i"));
    if (has("rules")) await tab.page.locator("#clue-fields input").check();
    for (const field of fields.filter((it) => !it.is_optional && usual_number === null)) {
      const box = tab.page.locator(`#clue-fields [name="${field.name}"]`);
      if (await box.count()) await box.fill(VALUES[field.name] ?? "3");
    }
    const takesCells = gesture !== "everywhere";
    if (takesCells && has("cell") && !has("cells")) await tab.drag("r1c1");
    else if (takesCells) await tab.drag("r1c1", ENDS[key] ?? (has("pair") ? "r1c2" : "r1c4"));
    if (has("cell-groups") || (has("cells") === 2 && gesture === "area"))
      await tab.drag("r5c1", "r5c4");
    const awaitsValue = fields.some(
      ({ holds, is_optional }) => !/cell|pair/.test(holds) && (!is_optional || holds === "number"),
    );
    if (!takesCells || has("cell-groups") || (awaitsValue && usual_number === null))
      await tab.press("Add");
    await tab.says("#clue-list", new RegExp(name, "i"));
    await hasClues(tab, 1);
    if (takesCells) await tab.drag("r1c1");
    else await tab.page.locator("#clue-list .name").click();
    await tab.press("Remove");
    await hasClues(tab, 0);
  }
});
