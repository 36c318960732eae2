// Stands in for `web/transport.js`: the library answers in workers, and the browser keeps the work.

import * as store from "./store.js";
import { run, startWorkers } from "./workers.js";

/** In milliseconds. On a slow line, the page opens before it has its fonts and its offline copy. */
const TIME_TO_CACHE = 3000;
const FONTS = ["DejaVuSans.ttf", "DejaVuSans-Bold.ttf"];

/** What `serve` answers without the library. @type {Record<string, (body: any) => unknown>} */
const OWN_ANSWERS = { start: () => null, ...store };

/** @type {Send} */
export async function send(name, body, signal) {
  if (name in OWN_ANSWERS) return new Blob([JSON.stringify(await OWN_ANSWERS[name](body))]);
  const bytes = body instanceof Blob ? await body.arrayBuffer() : JSON.stringify(body);
  const isPdf = "form" in body && body.form === "pdf";
  return run({ name, body: bytes, fonts: isPdf ? await loadFonts() : undefined }, signal);
}

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url)).catch(() => null);
  if (!response) throw new Error(`the host cannot be reached for ${name}`);
  if (!response.ok) throw new Error(`${name} gave status ${response.status}`);
  return response.arrayBuffer();
}

/** @type {ArrayBuffer[] | undefined} */
let fonts;
const loadFonts = async () => (fonts ??= await Promise.all(FONTS.map(download)));

/** @param {ArrayBuffer} library */
async function compile(library) {
  try {
    // Streaming would need the host to know WebAssembly's media type.
    return await WebAssembly.compile(library);
  } catch (error) {
    throw new Error(`it needs a browser that runs WebAssembly with SIMD (${error})`);
  }
}

/** Has `offline.js` copy this build's files, and waits for that. */
async function cacheFiles() {
  const registration = await navigator.serviceWorker.register("sudoku-sat-offline.js", {
    updateViaCache: "none",
  });
  if (await caches.match(import.meta.url)) return;
  if (!registration.installing) await registration.update();
  const worker = registration.installing;
  while (worker && worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

export async function connect() {
  const [library, script] = await Promise.all(["library.wasm", "worker.js"].map(download));
  // Plain HTTP and some private windows allow no offline copy. The page then works online only.
  const cached = loadFonts()
    .then(cacheFiles)
    .catch(() => {});
  const patience = new Promise((resolve) => setTimeout(resolve, TIME_TO_CACHE));
  startWorkers(await compile(library), script);
  await Promise.race([cached, patience]);
}
