// The site's service worker. It caches one release's files, whole, so that the site works with no network.
//
// A newer release is fetched beside this one. It takes over once every tab is closed, or when a page asks it to.

/** @type {ServiceWorkerGlobalScope} */
const worker = /** @type {any} */ (self);

// Other sites on this host have caches too.
const PREFIX = `dss ${worker.registration.scope} `;
const CACHE = PREFIX + Object.values(HASHES).join("");

/**
 * Fetches whichever files the cache lacks: all of them at first, and again if the browser has emptied it. A host that
 * is halfway through an update fails the hashes, and the browser tries again later.
 */
async function fillCache() {
  const cache = await caches.open(CACHE);
  const missing = [];
  for (const [name, hash] of Object.entries(HASHES)) {
    const request = new Request(name, { cache: "no-cache", integrity: `sha256-${hash}` });
    if (!(await cache.match(name))) missing.push(request);
  }
  await cache.addAll(missing);
}

async function dropEarlierReleases() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function serve(request) {
  const path = request.url.split(/[?#]/)[0];
  const cached = await caches.match(path === worker.registration.scope ? "index.html" : path, { cacheName: CACHE });
  // Some hosts send index.html on to its folder, and a browser opens no page that remembers that.
  return cached ? new Response(cached.body, cached) : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(fillCache()));
worker.addEventListener("activate", (event) => event.waitUntil(dropEarlierReleases()));
worker.addEventListener("message", (event) => event.data === "take over" && worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  event.respondWith(serve(event.request));
  if (event.request.mode === "navigate") event.waitUntil(fillCache().catch(console.warn));
});
