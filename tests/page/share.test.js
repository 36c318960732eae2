// Addresses that hold a puzzle, and the first visit.

import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import { SMALL, pageTest, tool } from "./support.js";

/** `SMALL` under the title "Kept". People keep such addresses. */
const KEPT = "#z=eJyrVioorarKSVWyio421DEAwVidaBBtBGUZI4kZ6JjExuoolWSWgHQoeacWlCjVAgBjPxH7";

/** @param {string | Buffer} text */
const packed = (text) => `#z=${deflateSync(text).toString("base64url")}`;

/** @param {import("./support.js").Tab} tab @param {string} hash */
const go = (tab, hash) => tab.page.evaluate((it) => void (location.hash = it), hash);

pageTest("Share gives the puzzle without the entries, and a second visit resumes", async (desk) => {
  const setter = await desk.open();
  await setter.hand("paste", tool(["show", "puzzles/killer.json", "--to", "json"]));
  await setter.says("#heading", /killer/);
  const puzzle = await setter.exported();
  await setter.choose("Solve");
  await setter.type("r1c1", "1");
  await setter.press("Share");
  await setter.says("#share", /holds the whole puzzle/);
  await setter.shoot("share");
  const address = await setter.page.locator("#address").inputValue();

  const player = await desk.visit(address);
  await player.says("#progress", /cells to go/);
  assert.deepEqual(await player.exported(), puzzle);
  await player.type("r2c2", "3");
  await player.holds("r2c2", "3");
  await player.says("#saved", /Saved/);
  await player.page.goto("about:blank");
  await player.page.goto(address);
  await player.says("#notice", /opened this puzzle before/);
  await player.holds("r2c2", "3");
});

pageTest("what follows the # is text, under the limits, whenever it changes", async (desk) => {
  const tab = await desk.open();
  await go(tab, KEPT);
  await tab.says("#heading", /^Kept$/);
  const title = '<img id="markup" src="x">';
  await go(tab, `#${encodeURIComponent(JSON.stringify({ puzzle: SMALL, title }))}`);
  await tab.says("#heading", /^<img id/);
  assert.equal(await tab.page.locator("#markup").count(), 0);

  for (const [hash, words] of /** @type {const} */ ([
    [packed(Buffer.alloc(20 << 20, " ")), /limit of 4 MB/],
    [KEPT.slice(0, -9), /damaged, or was cut short/],
    [packed(".".repeat(36 ** 2)), /up to 25x25/],
    ["#%E0%A4%A", /damaged/],
    ["#puzzles/killer.json", /The input/],
    ["#999", /no saved work 999/],
  ])) {
    await go(tab, hash);
    await tab.says("#notice", words);
    await tab.says("#heading", /^<img id/);
  }
  await go(tab, `#${SMALL}`);
  await tab.page.locator("#heading").waitFor({ state: "hidden" });
});

pageTest("a first visit offers three ways in, and a later one does not", async (desk) => {
  const tab = await desk.open();
  await tab.shoot("welcome");
  await tab.press("Set a puzzle");
  await tab.says("#verdict", /Several solutions/);
  assert(await tab.page.locator("#welcome").isHidden());

  const player = await desk.open();
  await player.press("Solve or get a hint");
  await player.shoot("no-puzzle");
  await player.press("Play an easy one");
  await player.says("#progress", /^[2-6]\d cells to go/);
  await player.says("#saved", /Saved/);
  await player.page.goto(player.page.url().split("#")[0]);
  await player.says("#progress", /^[2-6]\d cells to go/);
  assert(await player.page.locator("#welcome").isHidden());
});

pageTest("the third way in traces a puzzle", async (desk) => {
  const tab = await desk.open();
  await tab.press("See how SAT does it");
  await tab.says("#trace-title", /\w/);
});
