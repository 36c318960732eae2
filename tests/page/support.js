// Starts a server and a tab for each test, and works the page as a person would.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SMALL = "1.....2..3.....4";
export const BINARY = process.env.SUDOKU_SAT ?? join(ROOT, "target/debug/sudoku-sat");
/** In milliseconds. Only a hang lasts this long. */
const HANG = 60_000;

const folders = (process.env.PATH ?? "").split(delimiter);
const executablePath =
  process.env.CHROMIUM ?? folders.map((it) => join(it, "chromium")).find(existsSync);
assert(executablePath, "install chromium, or name it in CHROMIUM");
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/** Runs the tool, and returns its output. @param {string[]} words @param {string} [input] */
export const tool = (words, input) =>
  execFileSync(BINARY, words, { input, cwd: ROOT, encoding: "utf8" });

/** Repeats a check until it passes. @param {() => unknown} check */
export async function eventually(check) {
  for (const end = Date.now() + HANG; ; await pause(20)) {
    try {
      return void (await check());
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** A state directory, with the servers and tabs that use it. */
export class Desk {
  folder = mkdtempSync(join(tmpdir(), "sudoku-sat-"));
  /** Script errors, breaches of the security policy, and requests to anywhere else. @type {string[]} */
  faults = [];
  /** @type {(() => unknown)[]} */
  cleanUps = [];

  /** @param {string[]} words */
  async serve(...words) {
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

  /** @param {string} address @param {import("playwright-core").BrowserContextOptions} options */
  async visit(address, options = {}) {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 860 },
      ...options,
    });
    this.cleanUps.push(() => context.close());
    context.setDefaultTimeout(HANG);
    const page = await context.newPage();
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

/** @param {string} name @param {(desk: Desk) => Promise<unknown>} body */
export function pageTest(name, body) {
  test(name, async () => {
    const desk = new Desk();
    try {
      await body(desk);
      assert.deepEqual(desk.faults, []);
    } finally {
      for (const cleanUp of desk.cleanUps.reverse()) await cleanUp();
      rmSync(desk.folder, { recursive: true });
    }
  });
}

export class Tab {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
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
        const event =
          type === "paste"
            ? new ClipboardEvent(type, { clipboardData: data, bubbles: true })
            : new DragEvent(type, { dataTransfer: data, bubbles: true });
        document.body.dispatchEvent(event);
      },
      { type, content },
    );
  }

  /** @param {string} button */
  async download(button) {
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
