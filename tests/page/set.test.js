// Givens, regions and the verdict.

import assert from "node:assert/strict";
import { SMALL, pageTest } from "./support.js";

pageTest("each change has its verdict, and can be undone and redone", async (desk) => {
  const tab = await desk.open();
  await tab.says("#verdict", /Several solutions\s+81 cells can still vary/);
  await tab.page.locator("#size").selectOption("4");
  await tab.press("New empty grid");
  await tab.says("#verdict", /16 cells/);
  await tab.type("r1c1", "1");
  await tab.holds("r1c2", "2 3 4");
  await tab.type("r2c3", "2 ArrowDown ArrowLeft 3 ArrowDown ArrowRight ArrowRight 4");
  await tab.says("#verdict", /One solution/);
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
});

pageTest("redundant givens and clues are marked", async (desk) => {
  const rules = [{ rule: "odd", cell: "r2c1" }];
  const tab = await desk.open(JSON.stringify({ puzzle: "12....2..3.....4", rules }));
  await tab.press("Find redundant clues");
  await tab.says("#verdict", /could go alone: .*r1c2 = 2.*at r2c1/);
  await tab.says("#clue-list", /r2c1\s*redundant/);
  await tab.page.locator('.spare [data-cell="r1c2"]').waitFor();
  await tab.shoot("redundant");
});

pageTest("two keystrokes make one number in a large grid", async (desk) => {
  const tab = await desk.open("puzzles/16x16.txt");
  await tab.type("r1c1", "1 2 ArrowRight 1 0 ArrowRight 1 7");
  await tab.holds("r1c1", "12");
  await tab.holds("r1c2", "10");
  await tab.holds("r1c3", "7");
  await tab.shoot("large");
});

pageTest("painted regions hold once each has its cells", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.choose("Regions");
  await tab.drag("r1c2", "r1c3");
  await tab.says("#unfinished", /region 1 has 5, region 2 has 3/);
  await tab.shoot("regions");
  assert.equal((await tab.exported()).regions, undefined);
  await tab.type("r2c2", "2");
  await tab.page.locator("#unfinished").waitFor({ state: "hidden" });
  assert.equal((await tab.exported()).regions?.join(" "), "1,1,1,2 1,2,2,2 3,3,4,4 3,3,4,4");
  await tab.press("Use the usual blocks");
  await tab.says("#spoken", /r2c2, region 1/);
  assert.equal((await tab.exported()).regions, undefined);
});

pageTest("a late answer is not shown for a newer puzzle", async (desk) => {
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

pageTest("a verdict that is stopped says so, and can be asked again", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.says("#verdict", /One solution/);
  await tab.page.route("**/verdict", () => {}, { times: 1 });
  await tab.type("r1c4", "3");
  await tab.press("Stop");
  await tab.says("#verdict", /Not known\s+Stopped/);
  await tab.press("Check again");
  await tab.says("#verdict", /One solution/);
});
