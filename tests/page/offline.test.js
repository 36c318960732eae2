// The static page: what it asks of its host, and its copy for use offline.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { FOLDER, SMALL, eventually, folderTest } from "./support.js";

const MAX_GZIPPED_BYTES = 2_500_000;
const SERVICE_WORKER = "sudoku-sat-offline.js";

const buildName = () => readdirSync(FOLDER ?? "").find((it) => /^sudoku-sat-\w+$/.test(it)) ?? "";

/** Waits until this build, and no other, can open offline. @param {import("./support.js").Tab} tab @param {string} build */
function isCached(tab, build) {
  return eventually(async () => {
    const names = await tab.page.evaluate(async () => {
      await navigator.serviceWorker.ready;
      return caches.keys();
    });
    assert.equal(names.map((name) => name.split(" ").at(-1)).join(), build);
  });
}

/** @param {import("./support.js").Tab} tab */
async function useEveryView(tab) {
  await tab.says("#verdict", /One solution/);
  await tab.choose("Solve");
  await tab.press("Hint");
  await tab.says("#advice", /\w/);
  await tab.choose("SAT");
  await tab.says("#formula-size", /64 variables/);
  await tab.press("Export");
  assert.match(await tab.download("PDF"), /^%PDF-/);
}

folderTest("nothing is asked of the host after loading", async (desk) => {
  const tab = await desk.open(SMALL);
  await isCached(tab, buildName());
  const host = await desk.startHost();
  host.requests = [];
  await useEveryView(tab);
  // The browser itself looks for a newer build, when it likes.
  assert.equal(host.requests.filter((name) => name !== SERVICE_WORKER).join(), "");
});

folderTest("after one visit, the page opens with no host", async (desk) => {
  const host = await desk.startHost();
  host.cacheControl = "no-store";
  const first = await desk.open(SMALL);
  await isCached(first, buildName());
  await first.page.close();
  await host.stop();
  await useEveryView(await desk.visit(`${host.address}index.html?from=a-link`));
});

folderTest("a new build replaces the cached one, and keeps the work", async (desk) => {
  const build = buildName();
  const host = await desk.startHost();
  const rename = (/** @type {string} */ text) => text.replaceAll(build, "sudoku-sat-new");
  const tab = await desk.open(SMALL);
  await isCached(tab, build);

  host.locate = (name) => name.replace("sudoku-sat-new", build);
  host.alter = (name, bytes) => (name.includes("/") ? bytes : rename(String(bytes)));
  const showsNewBuild = async () => {
    const later = await desk.visit(host.address);
    assert.match(await later.page.evaluate(() => document.scripts[0].src), /sudoku-sat-new/);
    await later.holds("r4c4", "4");
  };
  await showsNewBuild();
  await isCached(tab, "sudoku-sat-new");
  await host.stop();
  await showsNewBuild();
  await useEveryView(tab);
});

folderTest("other files of the host are not the page's business", async (desk) => {
  const tab = await desk.open();
  await isCached(tab, buildName());
  await tab.page.goto(`${desk.host?.address}syllabus.html`);
  assert.equal(await tab.page.title(), "Not found");
});

folderTest("a module that is missing is reported", async (desk) => {
  const host = await desk.startHost();
  host.cacheControl = "no-store";
  host.locate = (name) => name.replace(".wasm", ".lost");
  const page = await desk.newPage();
  await page.goto(host.address);
  await page.getByText("could not start: library.wasm gave status 404").waitFor();
});

folderTest("the module is small, and comes with its notices", async () => {
  const read = (/** @type {string} */ name) => readFileSync(join(FOLDER ?? "", buildName(), name));
  const size = gzipSync(read("library.wasm")).length;
  assert(size <= MAX_GZIPPED_BYTES, `the module has ${size} bytes, gzipped`);
  for (const name of ["varisat", "batsat", "Bitstream", "WHATWG"]) {
    assert(read("LICENSES.txt").includes(name), name);
  }
});
