// By keyboard alone, and by touch in a narrow window.

import assert from "node:assert/strict";
import { SMALL, pageTest } from "./support.js";

const MAX_TABS = 40;

/** @param {import("./support.js").Tab} tab @param {string} selector */
async function tabTo(tab, selector, key = "Tab") {
  for (let presses = 0; presses < MAX_TABS; presses++) {
    if (await tab.page.evaluate((it) => document.activeElement?.matches(it), selector)) return;
    await tab.keys(key);
  }
  assert.fail(`${key} does not reach ${selector}`);
}

pageTest("a puzzle is set, played and studied by keyboard alone", async (desk) => {
  const tab = await desk.open(SMALL);
  await tabTo(tab, "#board");
  await tab.keys("ArrowRight 2");
  await tab.says("#spoken", /r1c2, given 2/);
  await tabTo(tab, "#tools input");
  await tab.keys("ArrowRight ArrowRight");
  await tabTo(tab, "#board", "Shift+Tab");
  await tab.keys("ArrowDown Shift+ArrowLeft Enter 7 Enter");
  await tab.says("#clue-list", /Cage at r2c2/);
  await tabTo(tab, "#find-rule");
  await tab.page.keyboard.type("thermometer");
  await tab.keys("Tab Space");
  await tab.says("#clue-name", /^Thermometer/);
  await tabTo(tab, "#board", "Shift+Tab");
  await tab.keys("Space ArrowDown Space Enter");
  await tab.says("#clue-list", /Thermometer from r2c1/);
  await tab.says("#verdict", /One solution/);
  await tab.keys("Delete");
  await tab.says("#clue-list", /^Cage at r2c2\s+Remove$/);

  await tabTo(tab, "#views input", "Shift+Tab");
  await tab.keys("ArrowRight");
  await tabTo(tab, "#board");
  await tab.keys("4");
  await tab.says("#progress", /10 cells/);
  await tab.keys("h");
  await tab.says("#advice", /Look at/);
  await tabTo(tab, "#views input", "Shift+Tab");
  await tab.keys("ArrowRight");
  await tabTo(tab, "#board");
  await tab.keys("ArrowDown");
  await tab.says("#clauses-title", /r4c1 is in \d+ clauses/);
});

pageTest("it works by touch, and every view fits a narrow window", async (desk) => {
  const { address } = await desk.serve("--demo", "easy");
  const tab = await desk.visit(address, {
    viewport: { width: 340, height: 700 },
    hasTouch: true,
    isMobile: true,
  });
  const { page } = tab;
  const { x, y } = await tab.middleOf("r1c1");
  await page.touchscreen.tap(x, y);
  await page.getByRole("button", { name: "3", exact: true }).tap();
  await tab.says("#spoken", /r1c1, given 3/);

  await page.getByRole("radio", { name: "Clues" }).tap();
  await page.getByRole("radio", { name: "Thermometer", exact: true }).tap();
  const finger = await page.context().newCDPSession(page);
  await finger.send("Input.dispatchTouchEvent", {
    type: "touchStart",
    touchPoints: [await tab.middleOf("r1c1")],
  });
  await finger.send("Input.dispatchTouchEvent", {
    type: "touchMove",
    touchPoints: [await tab.middleOf("r1c3")],
  });
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await tab.says("#clue-list", /Thermometer from r1c1/);

  const modes = {
    Set: "#if-unique",
    Solve: "#progress",
    Explanation: "#step-text",
    SAT: "#clauses-title",
    Trace: "#trace-title",
    Compare: "#solver",
  };
  for (const [name, sign] of Object.entries(modes)) {
    await tab.choose(name);
    await tab.says(sign, /\w/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340, name);
    await tab.shoot(`narrow-${name}`);
  }
});
