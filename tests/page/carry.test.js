// Puzzles in and out.

import assert from "node:assert/strict";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT, SMALL, pageTest, tool } from "./support.js";

const KILLER = "puzzles/killer.json";

pageTest(
  "links, text and files come in, and bad input leaves the puzzle as it was",
  async (desk) => {
    const tab = await desk.open();
    await tab.hand("paste", tool(["show", KILLER, "--to", "sudokupad"]));
    await tab.says("#clue-list", /Cage at r1c1/);
    await tab.says("#verdict", /One solution/);
    await tab.shoot("killer");

    await tab.hand("drop", [...gzipSync(`${SMALL}\n${SMALL}\n`)]);
    await tab.says("#notice", /Only the first puzzle/);
    await tab.hand("paste", "[[1, 2, 3, 4], [1, 2]]");
    await tab.says("#notice", /The input, line 1/);
    await tab.press("Open");
    await tab.page
      .locator("#file")
      .setInputFiles({ name: "huge", mimeType: "text/plain", buffer: Buffer.alloc(5 << 20) });
    await tab.says("#open #notice", /limit of 4 MB/);
    await tab.says("#works", /4x4, 4 givens[^]*A small killer/);
    await tab.shoot("open");
    await tab.press("Close");
    assert.equal((await tab.exported()).puzzle.flat().join(""), SMALL.replaceAll(".", "0"));

    await tab.press("Open");
    await tab.page.locator("#file").setInputFiles(join(ROOT, "puzzles/jigsaw.json"));
    await tab.page.locator("#open").waitFor({ state: "hidden" });
    assert((await tab.exported()).regions);
  },
);

pageTest("what is taken away is what the commands write", async (desk) => {
  const tab = await desk.open(KILLER);
  await tab.press("Export");
  assert.equal(
    tool(["show", "--to", "json"], await tab.download("JSON")),
    tool(["show", KILLER, "--to", "json"]),
  );
  assert.equal(await tab.download("SVG"), tool(["show", KILLER, "--to", "svg"]));
  assert.match(await tab.download("PDF"), /^%PDF-[^]*%%EOF\s*$/);
  await tab.press("f-puzzles link");
  await tab.page.locator("#link").waitFor();
  assert.equal(
    await tab.page.locator("#link").inputValue(),
    tool(["show", KILLER, "--to", "fpuzzles"]).trim(),
  );
  await tab.shoot("export");
});

pageTest("a link that would lose a rule is refused", async (desk) => {
  const rules = [{ rule: "regex", cells: ["r1c1", "r1c2"], pattern: "1." }];
  const tab = await desk.open(JSON.stringify({ puzzle: SMALL, rules }));
  await tab.press("Export");
  await tab.press("f-puzzles link");
  await tab.says("#notice", /would leave out the .* from r1c1/);
  assert(await tab.page.locator("#link").isHidden());
});

pageTest("titles and rules text stay text", async (desk) => {
  const markup = '</text><b id="bold">&amp;</b>';
  const puzzle = {
    puzzle: SMALL,
    title: markup,
    rules_text: markup,
  };
  const tab = await desk.open();
  await tab.hand("paste", JSON.stringify(puzzle));
  await tab.says("#heading", new RegExp(`^${markup}$`));
  assert((await tab.page.locator("#key").textContent())?.includes(markup));
  await tab.page.getByText("Title and rules text").click();
  await tab.page.getByLabel("Author").pressSequentially("A <i>");
  await tab.says("#heading", /, by A <i>$/);
  await tab.says("#saved", /Saved/);
  await tab.press("Open");
  await tab.says("#works", new RegExp(markup));
  assert.equal(await tab.page.locator("#bold, i").count(), 0);
});
