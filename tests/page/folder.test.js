// The static page: its workers and its store.

import assert from "node:assert/strict";
import { SMALL, folderTest, tool } from "./support.js";

/** No generator finishes this soon. */
const LONG_ORDER = { side: 16, seed: 1, kind: "killer", grade: "extreme" };
const SMALL_PUZZLE = { puzzle: { puzzle: SMALL } };

/** Runs this script first in every worker. @param {import("./support.js").Desk} desk @param {string} script */
async function startWorkersWith(desk, script) {
  const host = await desk.startHost();
  host.alter = (name, bytes) => (name.endsWith("/worker.js") ? `${script};\n${bytes}` : bytes);
}

/** Has the page list, on its body, the jobs whose workers it ends. */
function watchWorkers() {
  const { postMessage, terminate } = Worker.prototype;
  /** @type {WeakMap<Worker, string>} */
  const jobs = new WeakMap();
  Worker.prototype.postMessage = function (/** @type {{name: string}} */ message) {
    jobs.set(this, message.name);
    this.addEventListener("message", () => jobs.delete(this), { capture: true, once: true });
    postMessage.call(this, message);
  };
  Worker.prototype.terminate = function () {
    document.body.dataset.ended += ` ${jobs.get(this)}`;
    terminate.call(this);
  };
}

folderTest("a long search holds up no other job, and Stop ends its worker", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.page.evaluate(watchWorkers);
  await tab.page.evaluate(async (order) => {
    const { job } = await import(new URL("server.js", document.scripts[0].src).href);
    job("generate", "Making a puzzle", "generate", order).catch(() => {});
  }, LONG_ORDER);
  await tab.says("#running", /Making a puzzle/);
  assert.equal((await tab.ask("verdict", SMALL_PUZZLE)).verdict, "unique");
  assert((await tab.ask("draw", SMALL_PUZZLE)).picture);
  await tab.press("Stop");
  await tab.page.locator("body[data-ended~=generate]").waitFor();
  assert((await tab.ask("generate", { side: 4, seed: 1 })).puzzle);
});

folderTest(
  "an explanation outlasts a stopped search, and steps that are taken back",
  async (desk) => {
    // A worker that explains for the first time would fail, once `isFirstRefused` is set.
    await startWorkersWith(
      desk,
      `let hasExplained = false;
    addEventListener("message", ({ data }) => {
      if (data.name !== "explain") return;
      if (!hasExplained && data.body.includes("isFirstRefused")) data.name = "nothing";
      hasExplained = true;
    })`,
    );
    const puzzle = JSON.parse(tool(["show", "--demo", "hard", "--to", "json"]));
    const tab = await desk.open();
    await tab.ask("explain", { puzzle, index: 0 });
    const body = { puzzle, index: 5, isFirstRefused: true };
    await tab.page.evaluate(
      async ({ body, order }) => {
        const { job, drop } = await import(new URL("server.js", document.scripts[0].src).href);
        const search = job("generate", "", "generate", order);
        const steps = [1, 2, 3].map((index) => job("step", "", "explain", { ...body, index }));
        drop("generate");
        await Promise.allSettled([search, ...steps]);
      },
      { body, order: LONG_ORDER },
    );
    assert.equal((await tab.ask("explain", body)).index, 5);
  },
);

/** Runs `mishap` whenever the library reads the clock in a job whose request has that word. @param {string} mishap */
const onClock = (mishap) => `
  const now = performance.now.bind(performance);
  let isMarked = false;
  addEventListener("message", ({ data }) => (isMarked = String(data.body).includes("mishap")));
  performance.now = () => (isMarked ? ${mishap} : now())`;

const MISHAPS = {
  "a search ends at its time limit": ["now() * 1e5", /time limit/],
  "a panic is reported": ["NaN", /a bug: panicked at/],
  "a lack of memory is reported": ["(takeAllMemory(), now())", /needs more memory/],
};

for (const [name, [mishap, message]] of Object.entries(MISHAPS)) {
  folderTest(`${name}, and the next job works`, async (desk) => {
    const takeAllMemory = `function takeAllMemory() {
      library.memory.grow(2 ** 14 - library.memory.buffer.byteLength / 2 ** 16);
    }`;
    await startWorkersWith(desk, takeAllMemory + onClock(String(mishap)));
    const tab = await desk.open(SMALL);
    const failure = tab.ask("generate", { ...LONG_ORDER, mishap: true });
    await assert.rejects(failure, /** @type {RegExp} */ (message));
    await tab.type("r1c4", "1");
    await tab.says("#verdict", /No solution/);
  });
}

folderTest("a request over the limit is refused", async (desk) => {
  const tab = await desk.open();
  await assert.rejects(tab.ask("draw", { padding: " ".repeat(4 << 20) }), /limit of 4 MB/);
});

folderTest("the store keeps texts, and refuses a ticket that is out of date", async (desk) => {
  const tab = await desk.open();
  const first = await tab.ask("save", { ticket: null, text: "a" });
  const second = await tab.ask("save", { ticket: null, text: "b" });
  const changed = await tab.ask("save", { ticket: first, text: "c" });
  assert.equal(await tab.ask("save", { ticket: first, text: "d" }), null);
  assert.deepEqual(await tab.ask("load", { id: 1 }), { ticket: changed, text: "c" });
  await tab.ask("delete", { id: 2 });
  assert.equal(await tab.ask("load", { id: 2 }), null);
  assert.equal(await tab.ask("save", { ticket: second, text: "e" }), null);
  assert.equal((await tab.ask("works")).map((work) => work.id).join(), "1");
});

folderTest("a full store is reported, and saving goes on once there is room", async (desk) => {
  const tab = await desk.open(SMALL);
  const put = await tab.page.evaluateHandle(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
    return put;
  });
  await tab.type("r1c2", "2");
  await tab.says("#unsaved", /the browser's store is full/);
  await put.evaluate((put) => void (IDBObjectStore.prototype.put = put));
  await tab.says("#saved", /^Saved/);
  await tab.page.reload();
  await tab.holds("r1c2", "2");
});

folderTest("the page works where all storage is forbidden, and says so", async (desk) => {
  await desk.newPage();
  await desk.profile?.addInitScript(() => {
    const get = () => {
      throw new DOMException("The operation is insecure.", "SecurityError");
    };
    for (const name of ["indexedDB", "caches", "localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get });
    }
    Object.defineProperty(navigator, "serviceWorker", { get });
  });
  const tab = await desk.open();
  await tab.hand("paste", SMALL);
  await tab.says("#verdict", /One solution/);
  await tab.says("#unsaved", /does not let this page use its store/);
  await tab.shoot("forbidden");
});
