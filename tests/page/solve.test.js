// Playing, hints and the explanation.

import assert from "node:assert/strict";
import { SMALL, pageTest, tool } from "./support.js";

pageTest("a game has pencilmarks, clash marks, a check and an end", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.choose("Solve");
  await tab.says("#progress", /12 cells to go/);
  await tab.drag("r1c2", "r1c3");
  await tab.keys("p 2 4 3 3 p");
  await tab.holds("r1c2", "2 4");
  await tab.holds("r1c3", "2 4");
  await tab.type("r1c1", "3 ArrowRight 1");
  await tab.says("#advice", /r1c1 and r1c2 are both 1/);
  await tab.marks("clash", ["r1c1", "r1c2"]);

  await tab.keys("4");
  await tab.says("#progress", /11 cells to go/);
  await tab.press("Check");
  await tab.says("#advice", /1 digit to mend: r1c2/);
  await tab.marks("clash", ["r1c2"]);
  await tab.type("r1c2", "Delete 4");
  await tab.page.locator("#advice").waitFor({ state: "hidden" });
  await tab.press("Hint");
  await tab.says("#advice", /1 digit to mend: r1c2/);
  await tab.marks("clash", ["r1c2"]);

  await tab.press("Start over");
  await tab.press("Clear them");
  await tab.says("#progress", /12 cells to go/);
  await tab.press("Fill pencilmarks");
  await tab.holds("r1c3", "3 4");
  for (const [index, digit] of [..."1243342143122134"].entries()) {
    await tab.type(`r${Math.floor(index / 4) + 1}c${(index % 4) + 1}`, digit);
  }
  await tab.says("#progress", /Solved/);
});

pageTest("a hint comes in three stages", async (desk) => {
  const tab = await desk.open("--demo", "easy");
  await tab.choose("Solve");
  await tab.press("Hint");
  await tab.says("#advice", /^Look at [^.]*\.$/);
  await tab.press("Tell me more");
  await tab.says("#advice", /The technique: /);
  await tab.press("Tell me more");
  await tab.says("#advice", /^r\dc\d is \d/);
  await tab.shoot("hint");
  const [cell, , digit] = (await tab.page.locator("#advice").innerText()).split(/[ ,]/);
  await tab.press("Enter it");
  await tab.holds(cell, digit);
  await tab.press("Check");
  await tab.says("#advice", /Every digit so far is right/);
});

pageTest("the explanation is that of explain, forward and back", async (desk) => {
  const tab = await desk.open("--demo", "hard");
  const printed = tool(["explain", "--demo", "hard"]);
  await tab.choose("Solve");
  await tab.choose("Explanation");
  await tab.says("#step-title", /Step 1 of/);
  const first = await tab.page.locator("#board").innerHTML();
  await tab.press("Forward");
  await tab.says("#step-title", /Step 2 of/);
  assert(printed.includes(await tab.page.locator("#step-text").innerText()));
  assert.notEqual(await tab.page.locator("#board").innerHTML(), first);
  await tab.shoot("explanation");
  await tab.press("Back");
  await tab.says("#step-title", /Step 1 of/);
  assert.equal(await tab.page.locator("#board").innerHTML(), first);
  await tab.page.getByRole("slider").press("End");
  await tab.says("#step-title", /Solved/);
});

pageTest("several solutions allow a hint and a check, but no explanation", async (desk) => {
  const tab = await desk.open();
  await tab.choose("Solve");
  await tab.press("Hint");
  await tab.says("#advice", /r1c1 can be \d: the board has several solutions/);
  await tab.press("Enter it");
  await tab.says("#progress", /80 cells to go/);
  await tab.press("Check");
  await tab.says("#advice", /Every digit so far is right/);
  await tab.choose("Explanation");
  await tab.says("#notice", /no explanation: the puzzle has several solutions/);
});

pageTest(
  "puzzles are made to order, and a long order outlasts typing but not Stop",
  async (desk) => {
    const tab = await desk.open(SMALL);
    await tab.choose("Solve");
    await tab.page.getByText("Generate a puzzle").click();
    await tab.page.locator("#order-side").selectOption("16");
    await tab.page.locator("#order-kind").selectOption("killer");
    await tab.page.locator("#order-grade").selectOption("extreme");
    await tab.press("Generate");
    await tab.says("#running", /Making a puzzle/);
    await tab.shoot("generating");
    await tab.type("r1c2", "2");
    await tab.says("#progress", /11 cells to go/);
    await tab.says("#running", /Making a puzzle/);
    await tab.press("Stop");
    await tab.page.locator("#running").waitFor({ state: "hidden" });
    await tab.says("#progress", /11 cells to go/);

    await tab.page.locator("#order-side").selectOption("6");
    await tab.page.locator("#order-grade").selectOption("any");
    await tab.press("Generate");
    await tab.says("#progress", /[23]\d cells to go/);
    const made = await tab.exported();
    assert.equal(made.rules?.[0].rule, "cage");
    assert.equal(tool(["unique"], JSON.stringify(made)), "unique\n");
  },
);
