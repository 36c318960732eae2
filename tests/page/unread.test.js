// Puzzles with parts that were not read.

import assert from "node:assert/strict";
import { pageTest } from "./support.js";

const NOTE = /Not read: .*typed rules alone/;

/** An empty 4x4 from f-puzzles, with a grey cell that no typed rule accounts for. */
const SHADED = JSON.stringify({
  size: 4,
  grid: [0, 1, 2, 3].map((row) => [row ? {} : { c: "#A8A8A8" }, {}, {}, {}]),
});

pageTest("what was not read stays beside the verdict, and in the work", async (desk) => {
  const tab = await desk.open();
  await tab.hand("paste", SHADED);
  await tab.says("#unread", NOTE);
  await tab.says("#verdict", /Several solutions/);
  const { unread, drawings } = await tab.exported();
  assert(unread && drawings);

  await tab.type("r2c2", "3");
  await tab.holds("r2c2", "3");
  await tab.says("#saved", /Saved/);
  await tab.page.reload();
  await tab.holds("r2c2", "3");
  await tab.says("#unread", NOTE);
  await tab.shoot("unread");
  const kept = await tab.exported();
  assert.deepEqual([kept.unread, kept.drawings], [unread, drawings]);

  await tab.choose("Solve");
  await tab.says("#unread", NOTE);
});

pageTest("a setter can say that every rule is typed, and take that back", async (desk) => {
  const tab = await desk.open(SHADED);
  await tab.press("I have typed every rule");
  await tab.page.locator("#unread").waitFor({ state: "hidden" });
  const { unread, drawings } = await tab.exported();
  assert(!unread && drawings);
  await tab.press("Undo");
  await tab.says("#unread", NOTE);
});
