// Serves one whole version of the site from a cache. A new one waits until every tab has closed, or the user asks for it.

/**
 * TypeScript's library for pages has no service worker's scope.
 * @type {{
 *   registration: ServiceWorkerRegistration,
 *   skipWaiting(): void,
 *   clients: {claim(): Promise<void>},
 *   addEventListener(type: string, listener: (event: {request: Request, waitUntil(work: Promise<unknown>): void, respondWith(answer: Promise<Response>): void}) => void): void,
 * }}
 */
const worker = /** @type {any} */ (self);
const { scope } = worker.registration;
/** One origin may have several copies of the site. */
const PREFIX = `curtainfire ${scope} `;
const CACHE = PREFIX + SITE_VERSION;

async function fetchAll() {
  try {
    await (await caches.open(CACHE)).addAll(SITE_FILES.map((name) => new Request(name, { cache: "no-cache" })));
  } catch (error) {
    // Left empty, it would later pass for the version before.
    await caches.delete(CACHE);
    throw error;
  }
}

/** The version before this one stays, because a tab that is still running it may yet ask for its editor. */
async function deleteOld() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "");
  const name = address === scope ? "index.html" : address;
  return (await caches.match(name, { cacheName: CACHE })) ?? (await caches.match(name)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(fetchAll()));
worker.addEventListener("activate", (event) => event.waitUntil(deleteOld()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
