// It serves what page/downloads.js has kept, and knows no versions: every file but the page has its content's
// digest in its address.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(worker.clients.claim())); // after a hard reload

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  const isPage = address === scope || address === `${scope}index.html`;
  if (request.method !== "GET" || (isPage && request.mode !== "navigate")) return;
  const kept = caches.match(isPage ? scope : address, { cacheName: scope }).catch(() => undefined);
  event.respondWith(kept.then((file) => file ?? fetch(request)));
});
