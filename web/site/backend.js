// Carries the page's requests to web workers that run gridwit as WebAssembly. In
// the static site, this file takes the place of page/backend.js.
//
// Each request has a worker to itself, taken from a pool of idle ones. A busy
// worker cannot be interrupted, so cancelling a request terminates its worker.

/** @import { Progress } from "./protocol.js" */

/**
 * What worker.js sends. A message with none of these fields says that the
 * WebAssembly has crashed.
 * @typedef {object} WorkerMessage
 * @property {Progress} [progress]
 * @property {Uint8Array<ArrayBuffer>} [reply]
 * @property {string} [refusal] why the request was refused, in words for the user
 */

import { TemporaryFailure } from "./task.js";

/**
 * A worker that has worked this long is not used again. It may have taken much
 * memory, and WebAssembly gives memory back only when its worker ends.
 */
const MAX_WORK_MS_FOR_REUSE = 500;

/** @type {ReturnType<typeof loadWorkerCode> | undefined} */
let workerCode;

/** @type {Worker[]} */
const idleWorkers = [];

/** @param {string} name */
async function fetchFile(name) {
  const response = await fetch(name);
  if (!response.ok) {
    throw new Error(`${name} is missing`);
  }
  return response.arrayBuffer();
}

/** Loads all that a worker needs, so that more can start without the network. */
async function loadWorkerCode() {
  const names = ["core.js", "worker.js", "core_bg.wasm"];
  const [bindings, workerScript, wasm] = await Promise.all(
    names.map(fetchFile),
  );
  const script = new Blob([bindings, workerScript], {
    type: "text/javascript",
  });
  return {
    scriptUrl: URL.createObjectURL(script),
    module: await WebAssembly.compile(wasm),
  };
}

/** Takes an idle worker from the pool, or starts a new one. */
async function acquireWorker() {
  workerCode ??= loadWorkerCode();
  const { scriptUrl, module } = await workerCode.catch((cause) => {
    // The next request tries to load it again.
    workerCode = undefined;
    throw new TemporaryFailure("The solver could not be loaded.", { cause });
  });
  const idleWorker = idleWorkers.pop();
  if (idleWorker) {
    return idleWorker;
  }
  const worker = new Worker(scriptUrl);
  worker.postMessage({ module });
  return worker;
}

/** @type {typeof import("../page/backend.js").callBackEnd} */
export async function callBackEnd(route, body, signal, onProgress) {
  const bytes = (await body?.arrayBuffer()) ?? new ArrayBuffer(0);
  const worker = await acquireWorker();
  if (signal?.aborted) {
    idleWorkers.push(worker);
    throw signal.reason;
  }
  const startedAt = performance.now();

  return new Promise((resolve, reject) => {
    function stopListening() {
      signal?.removeEventListener("abort", abandonRequest);
      worker.onmessage = null;
      worker.onerror = null;
    }

    function releaseWorker() {
      stopListening();
      if (performance.now() - startedAt < MAX_WORK_MS_FOR_REUSE) {
        idleWorkers.push(worker);
      } else {
        worker.terminate();
      }
    }

    /** Ends a crashed or cancelled request. A cancelled one's error is not shown. */
    function abandonRequest() {
      stopListening();
      worker.terminate();
      reject(
        new Error(
          "The solver stopped without an answer. The browser may have run out of memory.",
        ),
      );
    }

    /** @param {MessageEvent<WorkerMessage>} event */
    function onMessage({ data: { progress, reply, refusal } }) {
      if (progress) {
        onProgress?.(progress);
      } else if (reply) {
        releaseWorker();
        resolve(new Blob([reply]));
      } else if (refusal !== undefined) {
        releaseWorker();
        reject(new Error(refusal));
      } else {
        abandonRequest();
      }
    }

    signal?.addEventListener("abort", abandonRequest);
    worker.onerror = abandonRequest;
    worker.onmessage = onMessage;
    worker.postMessage({ route, bytes });
  });
}

// Browsers allow a service worker only over HTTPS or on localhost. Without one the
// page still works offline, until it is reloaded, so a failure is ignored.
navigator.serviceWorker?.register("offline.js").catch(() => {});
