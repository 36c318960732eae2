// Givens, regions and the verdict.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { SMALL, pageTest, serverTest } from "./support.js";

pageTest("each change has its verdict, and can be undone and redone", async (desk) => {
  const tab = await desk.open();
  await tab.says("#verdict", /Several solutions\s+81 cells can still vary/);
  await tab.page.locator("#size").selectOption("4");
  await tab.press("New empty grid");
  await tab.says("#verdict", /16 cells/);
  await tab.type("r1c1", "1");
  await tab.holds("r1c2", "2 3 4");
  // The cursor moves on, as when a puzzle is copied in.
  await tab.keys("0 . Space 0 4 Backspace . 2 0 0 3 0 0 0 0 0 4");
  await tab.says("#verdict", /One solution/);
  assert.equal((await tab.exported()).puzzle.flat().join(""), SMALL.replaceAll(".", "0"));
  await tab.page.getByLabel("Show the solution").check();
  await tab.holds("r1c3", "4");

  await tab.type("r1c4", "1");
  await tab.says("#verdict", /No solution\s+r1c1 = 1 and r1c4 = 1 cannot hold together/);
  await tab.marks("clash", ["r1c1", "r1c4"]);
  await tab.press("Undo");
  await tab.says("#verdict", /One solution/);
  await tab.marks("clash", []);
  await tab.keys("Control+Shift+z");
  await tab.says("#verdict", /No solution/);

  await tab.type("r1c4", "7");
  await tab.says("#notice", /go up to 4/);
  await tab.holds("r1c4", "1");

  await tab.hand("paste", SMALL);
  await tab.says("#verdict", /One solution/);
  await tab.holds("r1c3", "");
  await tab.type("r1c2", "3 2");
  await tab.holds("r1c2", "2");
});

pageTest("redundant givens, clues and rules are marked", async (desk) => {
  const rules = [{ rule: "odd", cell: "r2c1" }, { rule: "disjoint" }];
  const tab = await desk.open(JSON.stringify({ puzzle: "12343412214343..", rules }));
  await tab.press("Find redundant clues");
  await tab.says("#verdict", /could go alone: .*r1c2 = 2.*at r2c1/);
  await tab.says("#clue-list", /r2c1\s*redundant[^]*Disjoint-groups rule\s*redundant/);
  await tab.page.locator('.spare [data-cell="r1c2"]').waitFor();
  await tab.shoot("redundant");
});

pageTest("two quick keystrokes make one number in a large grid", async (desk) => {
  const tab = await desk.open("puzzles/16x16.txt");
  await tab.type("r1c1", "1 2 ArrowRight 1 0 ArrowRight 1 7");
  await tab.holds("r1c1", "12");
  await tab.holds("r1c2", "10");
  await tab.holds("r1c3", "7");
  await tab.type("r1c4", "1");
  await pause(2000);
  await tab.keys("5");
  await tab.holds("r1c4", "5");
  await tab.page.getByLabel("Move on").check();
  await tab.keys("1 6 1 Space 3 1 8");
  for (const [index, digit] of ["16", "1", "3", "1", "8"].entries())
    await tab.holds(`r1c${4 + index}`, digit);
  await tab.shoot("large");
});

pageTest("keys reach the grid after a click on a control", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.page.getByLabel("Show the solution").check();
  await tab.keys("ArrowRight 2");
  await tab.says("#spoken", /r1c2, given 2/);
  await tab.press("Undo");
  await tab.keys("ArrowDown");
  await tab.marks("cursor", ["r2c2"]);
  await tab.choose("Solve");
  await tab.keys("ArrowLeft 3");
  await tab.holds("r2c1", "3");
  await tab.press("Export");
  await tab.keys("ArrowDown Escape ArrowRight");
  await tab.marks("cursor", ["r2c2"]);
});

pageTest("the title on the screen is the one that is exported, and is replaced", async (desk) => {
  const tab = await desk.open(SMALL);
  const title = tab.page.getByLabel("Title");
  await tab.page.getByText("Title and rules text").click();
  await title.pressSequentially("Typed in haste");
  assert.equal((await tab.exported()).title, "Typed in haste");
  await title.focus();
  await tab.hand("drop", [...Buffer.from(JSON.stringify({ puzzle: SMALL, title: "New" }))]);
  await tab.says("#heading", /^New$/);
  await tab.keys("End s");
  await tab.says("#heading", /^News$/);
});

pageTest("painted regions hold once each has its cells", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.choose("Regions");
  await tab.drag("r1c2", "r1c3");
  await tab.says("#unfinished", /region 1 has 5, region 2 has 3/);
  await tab.shoot("regions");
  await tab.press("Export");
  await tab.says("#export-warning", /painted regions are left out/);
  await tab.press("Close");
  await tab.type("r2c2", "2");
  await tab.page.locator("#unfinished").waitFor({ state: "hidden" });
  assert.equal((await tab.exported()).regions?.join(" "), "1,1,1,2 1,2,2,2 3,3,4,4 3,3,4,4");
  await tab.press("Use the usual blocks");
  await tab.says("#spoken", /r2c2, region 1/);
  assert.equal((await tab.exported()).regions, undefined);

  await tab.hand("paste", JSON.stringify({ puzzle: ".".repeat(49), regions: [] }));
  await tab.says("#verdict", /49 cells/);
  await tab.drag("r1c1", "r1c7");
  await tab.drag("r2c1", "r2c3");
  await tab.says("#unfinished", /: region 2 has 3\./);
});

serverTest("a late answer is not shown for a newer puzzle", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.says("#verdict", /One solution/);
  /** @type {Promise<import("playwright-core").Route>} */
  const held = new Promise((resolve) => tab.page.route("**/verdict", resolve, { times: 1 }));
  await tab.type("r1c4", "1");
  const route = await held;
  const dropped = tab.page.waitForEvent("requestfailed", (it) => it === route.request());
  await tab.keys("3");
  await dropped;
  await route.fulfill({ json: { verdict: "unsolvable", solved: null } });
  await tab.holds("r1c4", "3");
  await tab.says("#verdict", /One solution/);
});

serverTest("a verdict that is stopped says so, and can be asked again", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.says("#verdict", /One solution/);
  await tab.page.route("**/verdict", () => {}, { times: 1 });
  await tab.type("r1c4", "3");
  await tab.press("Stop");
  await tab.says("#verdict", /Not known\s+Stopped/);
  await tab.press("Check again");
  await tab.says("#verdict", /One solution/);
});
