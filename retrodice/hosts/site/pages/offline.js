// retrodice site 1: the service worker. The build fills in the version and the files.

const worker = /** @type {any} */ (self);
const OURS = `retrodice ${worker.registration.scope} `;
const CACHE = `${OURS}$version`;
const FILES = "$offline".split(" ");
const PATIENCE = 3000; // milliseconds for the network to show a newer page

const isNamedByContent = (/** @type {string} */ path) => /^(app|packs)\//.test(path);

/** @param {string} path */
async function add(path) {
  const lasting = isNamedByContent(path);
  const response =
    (lasting && (await caches.match(path))) ||
    (await fetch(path, { cache: lasting ? "force-cache" : "no-cache" }));
  if (!response.ok) throw new Error(`${path} is missing from the site`);
  // A host may redirect index.html to ./, and a page cannot be opened from a redirect.
  await (await caches.open(CACHE)).put(path, new Response(response.body, response));
}

async function dropOlderBuilds() {
  const older = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * Solver tables are not among the files, and are kept once they have been asked for.
 * @param {string} path
 */
async function fromCacheFirst(path) {
  const cache = await caches.open(CACHE);
  const cached = await cache.match(path);
  if (cached) return cached;
  const response = await fetch(path);
  if (response.ok) cache.put(path, response.clone()).catch(() => {});
  return response;
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function fromNetworkFirst(request, path) {
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([fresh.catch(() => {}), late]);
  if (response instanceof Response && response.status < 500) return response;
  return (await (await caches.open(CACHE)).match(path)) ?? fresh;
}

worker.addEventListener("install", (/** @type {any} */ event) =>
  event.waitUntil(Promise.all(FILES.map(add)).then(() => worker.skipWaiting())),
);
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(dropOlderBuilds()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const path = event.request.url.replace(worker.registration.scope, "").split(/[?#]/)[0];
  const page = [path || "index.html", `${path}.html`].find((each) => FILES.includes(each));
  if (isNamedByContent(path)) event.respondWith(fromCacheFirst(path));
  else if (page) event.respondWith(fromNetworkFirst(event.request, page));
});
