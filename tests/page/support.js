// Starts a server and a tab for each test, and works the page as a person would.
//
// The page is that of `serve`, unless PAGE_FOLDER names what `bindings/wasm/build` has written.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { IS_FIREFOX, launch, takeDownload } from "./browser.js";
import { Host } from "./host.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SMALL = "1.....2..3.....4";
export const BINARY = process.env.SUDOKU_SAT ?? join(ROOT, "target/debug/sudoku-sat");
export const FOLDER = process.env.PAGE_FOLDER;
/** In milliseconds. Only a hang lasts this long. */
const HANG = Number(process.env.PAGE_HANG ?? 60_000);

const browser = await launch();
after(() => browser.close());

/** Runs the tool, and returns its output. @param {string[]} words @param {string} [input] */
export const tool = (words, input) =>
  execFileSync(BINARY, words, { input, cwd: ROOT, encoding: "utf8" });

/** Repeats a check until it passes. @template T @param {() => T} check */
export async function eventually(check) {
  for (const end = Date.now() + HANG; ; await pause(20)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** @typedef {import("playwright-core").BrowserContext} Context */

/** A state directory, with the servers and tabs that use it. */
export class Desk {
  folder = mkdtempSync(join(tmpdir(), "sudoku-sat-"));
  /** Script errors, breaches of the security policy, and requests to anywhere else. @type {string[]} */
  faults = [];
  /** @type {(() => unknown)[]} */
  cleanUps = [];

  /** For the static folder. @type {Host | undefined} */
  host;
  /** It holds the static page's store, so tabs share it. @type {Context | undefined} */
  profile;
  /** What the next tab of the static page is to find in its store. @type {string | undefined} */
  seed;

  /** The static page has no FILE, so there the puzzle becomes the latest saved work. @param {string[]} words */
  async serve(...words) {
    if (FOLDER) {
      if (words.length) this.seed = tool(["show", ...words, "--to", "json"]);
      return this.startHost();
    }
    const env = { ...process.env, XDG_STATE_HOME: this.folder };
    const child = spawn(BINARY, ["serve", ...words], {
      env,
      cwd: ROOT,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const ended = once(child, "exit");
    const stop = () => (child.kill(), ended);
    this.cleanUps.push(stop);
    for await (const address of createInterface(child.stdout)) return { address, stop };
    throw new Error("the server printed no address");
  }

  async startHost() {
    this.host ??= await new Host(FOLDER ?? "").start();
    this.cleanUps.push(this.host.stop);
    return this.host;
  }

  /** @param {import("playwright-core").BrowserContextOptions} options */
  async newPage(options = {}) {
    const viewport = options.viewport ?? { width: 1280, height: 860 };
    const context = this.profile ?? (await browser.newContext({ ...options, viewport }));
    if (!this.profile) this.cleanUps.push(() => context.close());
    if (FOLDER) this.profile = context;
    context.setDefaultTimeout(HANG);
    const page = await context.newPage();
    if (page.viewportSize()?.width !== viewport.width) await page.setViewportSize(viewport);
    return page;
  }

  /** @param {import("playwright-core").Page} page @param {string} text */
  async store(page, text) {
    const index = readFileSync(join(this.host?.folder ?? "", "index.html"), "utf8");
    const files = this.host?.address + (/src="(.*)start\.js"/.exec(index)?.[1] ?? "");
    await page.goto(`${files}icon.svg`);
    await page.evaluate(
      async ({ files, text }) => (await import(`${files}store.js`)).save({ ticket: null, text }),
      { files, text },
    );
  }

  /** @param {string} address @param {import("playwright-core").BrowserContextOptions} options */
  async visit(address, options = {}) {
    const page = await this.newPage(options);
    if (this.seed) await this.store(page, this.seed);
    this.seed = undefined;
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on(
      "console",
      (line) => line.text().includes("Content Security") && this.faults.push(line.text()),
    );
    page.on(
      "request",
      (it) => it.url().includes(new URL(address).origin) || this.faults.push(it.url()),
    );
    await page.goto(address);
    await page.locator("#board svg").waitFor();
    return new Tab(page);
  }

  /** @param {string[]} words */
  async open(...words) {
    return this.visit((await this.serve(...words)).address);
  }
}

/** @typedef {(name: string, body: (desk: Desk) => Promise<unknown>) => void} Test */

/** @type {Test} */
export const pageTest = (name, body) => testUnless(false, name, body);
/** For files on disk, FILE, a stopped server, and requests held by `page.route`. @type {Test} */
export const serverTest = (name, body) => testUnless(!!FOLDER && "needs serve", name, body);
/** @type {Test} */
export const folderTest = (name, body) => testUnless(!FOLDER && "needs PAGE_FOLDER", name, body);
/** For touch, the clipboard, and whatever else Firefox cannot be driven to do. @type {Test} */
export const chromiumTest = (name, body) => testUnless(IS_FIREFOX && "needs Chromium", name, body);

/** @param {string | false} skip @param {string} name @param {Parameters<Test>[1]} body */
function testUnless(skip, name, body) {
  test(name, { skip }, (context) =>
    runOnNewDesk(body).catch((error) => {
      if (!process.env.PAGE_RETRY) throw error;
      context.diagnostic(`TRIED TWICE, since at first: ${error.stack}`);
      return runOnNewDesk(body);
    }),
  );
}

/** @param {Parameters<Test>[1]} body */
async function runOnNewDesk(body) {
  const desk = new Desk();
  try {
    await body(desk);
    assert.deepEqual(desk.faults, []);
  } finally {
    for (const cleanUp of desk.cleanUps.reverse()) await cleanUp();
    rmSync(desk.folder, { recursive: true });
  }
}

export class Tab {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * Asks the library, as the script does.
   * @template {keyof Answers} Name
   * @param {Name} name @param {object} body @returns {Promise<Answers[Name]>}
   */
  ask(name, body = {}) {
    return this.page.evaluate(
      async ({ name, body }) => {
        const { ask } = await import(new URL("server.js", document.scripts[0].src).href);
        return ask(name, body);
      },
      { name, body },
    );
  }

  /** @param {string} name */
  press = (name) => this.page.getByRole("button", { name, exact: true }).click();

  /** @param {string} name */
  choose = (name) => this.page.getByRole("radio", { name, exact: true }).check();

  /** @param {string} keys separated by spaces */
  async keys(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  /** @param {string} selector @param {RegExp} pattern */
  says(selector, pattern) {
    const element = this.page.locator(selector);
    return eventually(async () => {
      assert(await element.isVisible(), `${selector} is not shown`);
      assert.match(await element.innerText(), pattern);
    });
  }

  /** @param {string} layer @param {Cell[]} cells */
  marks(layer, cells) {
    const marks = this.page.locator(`.marks .${layer} > g`);
    return eventually(async () => {
      const marked = await marks.evaluateAll((all) => all.map((it) => it.dataset.cell));
      assert.deepEqual(marked.sort(), cells);
    });
  }

  /** The text that the library drew in a cell. @param {Cell} cell @param {string} expected */
  holds(cell, expected) {
    const [row, column] = cell.slice(1).split("c").map(Number);
    return eventually(async () => {
      const text = await this.page.locator("#board svg").evaluate(
        (svg, [row, column]) => {
          const { left, top, cell } = svg.dataset;
          const place = (/** @type {unknown} */ at, /** @type {unknown} */ start) =>
            Math.ceil((Number(at) - Number(start)) / Number(cell));
          const isHere = (/** @type {Element} */ it) =>
            place(it.getAttribute("x"), left) === column &&
            place(it.getAttribute("y"), top) === row;
          return [...svg.querySelectorAll(":scope > text")]
            .filter(isHere)
            .map((it) => it.textContent);
        },
        [row, column],
      );
      assert.equal(text.join(" "), expected);
    });
  }

  /** The middle of a cell, in the window. @param {Cell} cell */
  middleOf(cell) {
    return this.page.locator("#board").evaluate((board, [row, column]) => {
      board.scrollIntoView({ block: "nearest" });
      const matrix = /** @type {SVGGElement} */ (board.querySelector(".marks")).getScreenCTM();
      const { x, y } = new DOMPoint(column - 0.5, row - 0.5).matrixTransform(matrix ?? undefined);
      return { x, y };
    }, cell.slice(1).split("c").map(Number));
  }

  /** With one cell, a click. @param {Cell[]} cells */
  async drag(...cells) {
    for (const [index, cell] of cells.entries()) {
      const { x, y } = await this.middleOf(cell);
      await this.page.mouse.move(x, y);
      if (!index) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** @param {Cell} cell @param {string} keys */
  async type(cell, keys) {
    await this.drag(cell);
    await this.keys(keys);
  }

  /** @param {"paste" | "drop"} type @param {string | number[]} content text, or the bytes of a file */
  hand(type, content) {
    return this.page.evaluate(
      ({ type, content }) => {
        const data = new DataTransfer();
        if (typeof content === "string") data.setData("text/plain", content);
        else data.items.add(new File([new Uint8Array(content)], "dropped"));
        // Firefox's own constructors drop the data.
        const event = new Event(type, { bubbles: true });
        Object.assign(event, { [type === "paste" ? "clipboardData" : "dataTransfer"]: data });
        document.body.dispatchEvent(event);
      },
      { type, content },
    );
  }

  /** @param {string} button */
  async download(button) {
    if (IS_FIREFOX) return this.press(button).then(() => eventually(takeDownload));
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFileSync(await file.path(), "utf8");
  }

  /** The puzzle as Export gives it. @returns {Promise<Puzzle>} */
  async exported() {
    await this.press("Export");
    const text = await this.download("JSON");
    await this.press("Close");
    return JSON.parse(text);
  }

  /** Saves a screenshot, if SCREENSHOTS names a folder. @param {string} name */
  async shoot(name) {
    if (!process.env.SCREENSHOTS) return;
    mkdirSync(process.env.SCREENSHOTS, { recursive: true });
    await this.page.screenshot({
      path: join(process.env.SCREENSHOTS, `${name}.png`),
      fullPage: true,
    });
  }
}
