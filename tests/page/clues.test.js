// Drawing clues of every kind.

import assert from "node:assert/strict";
import { SMALL, eventually, pageTest } from "./support.js";

/** @param {import("./support.js").Tab} tab @param {number} number */
const hasClues = (tab, number) =>
  eventually(async () => assert.equal(await tab.page.locator("#clue-list li").count(), number));

pageTest("each way of drawing gives the rule that was meant", async (desk) => {
  const tab = await desk.open();
  await tab.choose("Clues");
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

pageTest("a bad clue is refused, and a clashing one lights up", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.choose("Clues");
  await tab.press("Add");
  await tab.says("#notice", /Choose the cells of the cage/);
  await tab.drag("r2c1", "r2c2");
  await tab.keys("x Enter");
  await tab.says("#notice", /sum of the cage: "x" is not a whole number/);
  await tab.keys("Backspace 9 Enter");
  await tab.says("#verdict", /No solution\s+The cage at r2c1 cannot hold/);
  await tab.marks("clash", ["r2c1", "r2c2"]);
  await tab.says("#clue-list", /clashes/);
  await tab.shoot("clash");
  await tab.press("Remove the cage at r2c1");
  await tab.says("#verdict", /One solution/);

  await tab.page.getByLabel("Find a rule").fill("skyscr");
  assert.equal(await tab.page.locator("#palette label:visible").count(), 2);
  await tab.choose("Skyscraper clue");
  await tab.drag("r1c1", "r2c2");
  await tab.keys("2 Enter");
  await tab.says("#notice", /must cover one whole row or column/);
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

/** These need other digits, or change the regions. `layouts.test.js` adds the latter. */
const NOT_FOR_A_CLASSIC_GRID = /^(doppelganger|chaos)/;

pageTest("every rule of the library can be added from the palette", async (desk) => {
  const automata = { any: { start: [0], accept: [0], steps: [[0, [1], 0]] } };
  const tab = await desk.open(JSON.stringify({ puzzle: ".".repeat(81), automata }));
  const answer = await tab.page.request.post(new URL("draw", tab.page.url()).href, {
    data: { puzzle: await tab.exported() },
  });
  const { kinds } = /** @type {Answers["draw"]} */ (await answer.json());
  await tab.choose("Clues");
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
    else if (takesCells) await tab.drag("r1c1", has("pair") ? "r1c2" : "r1c4");
    if (has("cell-groups") || (has("cells") === 2 && gesture === "area"))
      await tab.drag("r5c1", "r5c4");
    const hasValue = await tab.page.locator("#clue-fields input").count();
    if (!takesCells || has("cell-groups") || (hasValue && usual_number === null))
      await tab.press("Add");
    await tab.says("#clue-list", new RegExp(name, "i"));
    await hasClues(tab, 1);
    await tab.page.locator("#clue-list button").click();
    await hasClues(tab, 0);
  }
});
