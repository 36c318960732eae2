// Coming back to saved work, on any host.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, SMALL, Tab, eventually, pageTest, tool } from "./support.js";

/** Another tab of the same browser. @param {Tab} tab */
async function beside(tab, address = tab.page.url().split("#")[0]) {
  const page = await tab.page.context().newPage();
  await page.goto(address);
  await page.locator("#board svg").waitFor();
  return new Tab(page);
}

/** @param {Tab} tab @param {Cell} cell @param {string} digit */
async function enter(tab, cell, digit) {
  await tab.type(cell, digit);
  await tab.holds(cell, digit);
  await tab.says("#saved", /Saved/);
}

pageTest("a game comes back in its view and place, with its undo", async (desk) => {
  const tab = await desk.open();
  await tab.hand("paste", SMALL);
  await tab.holds("r1c1", "1");
  await tab.choose("Solve");
  await enter(tab, "r1c2", "2");
  await enter(tab, "r1c3", "4");
  await tab.press("Undo");
  await tab.holds("r1c3", "");
  await tab.drag("r3c3");
  await tab.keys("p");
  await enter(tab, "r3c3", "1");
  await tab.press("Undo");
  await tab.holds("r3c3", "");
  await tab.says("#saved", /Saved/);

  const later = await beside(tab);
  await later.says("#progress", /11 cells/);
  await later.marks("cursor", ["r3c3"]);
  assert(await later.page.locator("#pencil").isChecked());
  await later.press("Redo");
  await later.holds("r3c3", "1");
  await later.press("Undo");
  await later.press("Undo");
  await later.says("#progress", /12 cells/);
});

pageTest("Start over asks first", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.choose("Solve");
  await enter(tab, "r1c2", "2");
  await tab.press("Start over");
  await tab.press("Cancel");
  await enter(tab, "r1c3", "4");
  await tab.says("#progress", /10 cells/);
});

pageTest("a game is whole in an export, and in every file that has been saved", async (desk) => {
  const tab = await desk.open();
  for (const [name, cell, marks] of [
    ["page-work.json", "r1c3", "3 4"],
    ["page/work-1.json", "r2c2", "1 3"],
    ["page/work-2.json", "r1c3", "3 4"],
  ]) {
    await tab.hand("drop", [...readFileSync(join(ROOT, "tests/stored", name))]);
    await tab.holds(cell, marks);
    await tab.says("#progress", /1[15] cells to go/);
  }
  const game = JSON.stringify(await tab.exported());
  assert.match(tool(["play", game], "clear 0 1\n"), /Cleared row 0, column 1\n/);
  await tab.hand("paste", SMALL);
  await tab.holds("r1c2", "");
  await tab.hand("paste", game);
  await tab.holds("r1c2", "2");
  await tab.holds("r1c3", "3 4");

  await tab.press("Export");
  await tab.page.getByLabel("Keep my entries").uncheck();
  assert(!("page" in JSON.parse(await tab.download("JSON"))));
});

pageTest("Open shows all the work with its progress, and deletes on request", async (desk) => {
  const tab = await desk.open();
  await tab.hand("paste", SMALL);
  await tab.holds("r1c1", "1");
  await tab.choose("Solve");
  await enter(tab, "r1c2", "2");
  for (let number = 1; number <= 51; number++) {
    await tab.hand("paste", JSON.stringify({ puzzle: SMALL, title: `Game ${number}` }));
    await tab.says("#heading", new RegExp(`^Game ${number}$`));
  }
  await tab.says("#saved", /Saved/);
  await tab.press("Open");
  await tab.says("#works li:nth-child(52)", /4x4, 4 givens[^]*1 of 12 cells filled/);
  await tab.says("#works li:first-child", /Game 51[^]*Not started; open in this tab/);
  assert.equal(await tab.page.locator("#works svg").count(), 52);
  await tab.shoot("works");
  for (const number of [50, 51]) {
    await tab.press(`Delete Game ${number}: 4x4, 4 givens, 0 clues`);
    await tab.press("Delete it");
  }
  await tab.holds("r1c1", "");
  await tab.press("Open 4x4, 4 givens, 0 clues");
  await tab.says("#progress", /11 cells/);
  await tab.says("#saved", /Saved/);
  await tab.press("Open");
  await tab.says("#works li:first-child", /1 of 12 cells filled/);
  await tab.says("#works li:nth-child(2)", /Game 49/);
});

pageTest("a stale tab catches up, or else saves a copy that is not the latest", async (desk) => {
  const first = await desk.open();
  await first.hand("paste", SMALL);
  await first.holds("r1c1", "1");
  await first.choose("Solve");
  await enter(first, "r1c2", "2");
  const stale = await beside(first, first.page.url());
  await enter(first, "r1c3", "4");
  await stale.page.evaluate(() => dispatchEvent(new Event("focus")));
  await stale.says("#notice", /caught up/);
  await stale.holds("r1c3", "4");

  // Here, nothing tells the tab that it is returned to.
  await enter(first, "r1c4", "3");
  await enter(first, "r2c1", "3");
  await enter(stale, "r4c1", "2");
  await stale.says("#notice", /saves to a copy/);
  await eventually(() => assert.notEqual(stale.page.url(), first.page.url()));
  const later = await beside(first);
  await later.says("#progress", /^8 cells/);
  await later.press("Open");
  await later.says("#works li:nth-child(2)", /3 of 12 cells filled; a copy from a tab/);
});
