// The service worker that keeps the site for use without a network. build-site puts VERSION and FILES before it.

const scope = /** @type {ServiceWorkerGlobalScope} */ (
  /** @type {unknown} */ (self)
);
/** Several sites may share an origin. */
const PREFIX = `gridwit ${scope.registration.scope} `;

scope.oninstall = (event) => {
  // Past the browser's own cache, so that the files are all of one version.
  const requests = ["./", ...FILES].map(
    (file) => new Request(file, { cache: "no-cache" }),
  );
  event.waitUntil(
    caches
      .open(PREFIX + VERSION)
      .then((cache) => cache.addAll(requests))
      .then(() => scope.skipWaiting()),
  );
};

scope.onactivate = (event) => {
  const isOld = (/** @type {string} */ name) =>
    name.startsWith(PREFIX) && name !== PREFIX + VERSION;
  event.waitUntil(
    caches
      .keys()
      .then((names) =>
        Promise.all(names.filter(isOld).map((name) => caches.delete(name))),
      ),
  );
};

scope.onfetch = (event) => {
  const kept = caches.match(event.request, {
    cacheName: PREFIX + VERSION,
    ignoreSearch: true,
  });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
};
