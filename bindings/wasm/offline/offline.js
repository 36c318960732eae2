// The service worker, which keeps one build for use offline. It leaves all other files alone.
//
// `build` puts two constants before this text: BUILD, the folder whose name is a checksum of the
// build, and its FILES.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const FILES_ADDRESS = `${scope}${BUILD}/`;
const INDEX = `${scope}index.html`;
/** Other copies of the page may share the origin, and with it the caches. */
const CACHE_PREFIX = `sudoku-sat ${scope} `;
const CACHE = CACHE_PREFIX + BUILD;
/** In milliseconds. A host that takes longer counts as out of reach. */
const PATIENCE = 3000;

async function cacheBuild() {
  const response = await fetch(INDEX, { cache: "no-cache" });
  const index = await response.text();
  if (!index.includes(BUILD)) throw new Error("the host has files of two builds");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => FILES_ADDRESS + file));
  // Made anew, since a response that was redirected may not answer a navigation.
  await cache.put(INDEX, new Response(index, { headers: { "content-type": "text/html" } }));
  // An open tab has all its files already.
  await worker.skipWaiting();
}

async function deleteOtherBuilds() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  }
}

/** The host's, so that a new build shows at once, or else our copy. @param {Request} request */
async function latestIndex(request) {
  const fetched = fetch(request, { cache: "no-cache" });
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([fetched.catch(() => {}), silence]);
  if (response instanceof Response && response.status < 400) return response;
  return (await caches.match(INDEX, { cacheName: CACHE })) ?? fetched;
}

/** @param {Request} request */
async function cachedFile(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(cacheBuild()));
worker.addEventListener("activate", (event) => event.waitUntil(deleteOtherBuilds()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.method !== "GET") return;
  if (address === scope || address === INDEX) event.respondWith(latestIndex(request));
  else if (address.startsWith(FILES_ADDRESS)) event.respondWith(cachedFile(request));
});
