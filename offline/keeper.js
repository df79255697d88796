// The site's service worker. It keeps one release's files, whole, so that the site works with no network.
//
// A newer release is fetched beside this one, and takes over only once every tab is closed. So no game meets it.

/** @type {ServiceWorkerGlobalScope} */
const keeper = /** @type {any} */ (self);

// Other sites on this host have caches too.
const PREFIX = `dss ${keeper.registration.scope} `;
const CACHE = PREFIX + Object.values(HASHES).join("");

/** A host that is halfway through an update fails the hashes, and the browser tries again later. */
async function fetchAll() {
  const requests = Object.entries(HASHES).map(
    ([name, hash]) => new Request(name, { cache: "no-cache", integrity: `sha256-${hash}` }),
  );
  await (await caches.open(CACHE)).addAll(requests);
}

async function dropEarlierReleases() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await keeper.clients.claim();
}

/** @param {Request} request */
async function serve(request) {
  const path = request.url.split(/[?#]/)[0];
  const kept = await caches.match(path === keeper.registration.scope ? "index.html" : path, { cacheName: CACHE });
  // Some hosts send index.html on to its folder, and a browser opens no page that remembers that.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

keeper.addEventListener("install", (event) => event.waitUntil(fetchAll()));
keeper.addEventListener("activate", (event) => event.waitUntil(dropEarlierReleases()));
keeper.addEventListener("fetch", (event) => event.respondWith(serve(event.request)));
