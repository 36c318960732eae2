// By keyboard alone, and by touch in a narrow window.

import assert from "node:assert/strict";
import { SMALL, chromiumTest, pageTest, tool } from "./support.js";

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
  await tab.says("#clue-list", /^Cage at r2c2 sum 7, 2 cells\s+Remove$/);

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

chromiumTest("it works by touch, and every view fits a narrow window", async (desk) => {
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

for (const [name, order] of Object.entries({
  killer: "--kind killer --difficulty easy",
  large: "--size 16 --difficulty easy",
})) {
  chromiumTest(
    `a phone shows all of a ${name} game at once, with keys for a thumb`,
    async (desk) => {
      const puzzle = JSON.parse(tool(`generate ${order} --seed 1 --to json`.split(" ")));
      const { address } = await desk.serve(
        JSON.stringify({ ...puzzle, title: "A long title. ".repeat(5) }),
      );
      const tab = await desk.visit(address, {
        viewport: { width: 390, height: 720 },
        hasTouch: true,
      });
      await tab.choose("Solve");
      await tab.says("#progress", /cells to go/);
      for (const [button, words] of /** @type {const} */ ([
        ["Hint", /Look at/],
        ["Tell me more", /technique/],
        ["Tell me more", / is \d/],
      ])) {
        await tab.press(button);
        await tab.says("#advice", words);
        const keys = "#keypad button, #play-buttons > :visible";
        for (const part of await tab.page.locator(`#board, #advice, ${keys}`).all()) {
          const { x, y, width, height } = (await part.boundingBox()) ?? assert.fail("not shown");
          assert(x >= 0 && x + width <= 390 && y >= 0 && y + height <= 720, await part.innerText());
        }
        for (const key of await tab.page.locator(keys).all()) {
          const { width, height } = (await key.boundingBox()) ?? assert.fail("not shown");
          assert(Math.min(width, height) >= 44, await key.innerText());
        }
      }
      assert.equal(await tab.page.evaluate(() => scrollY), 0);
      await tab.shoot(`phone-${name}`);
    },
  );
}
