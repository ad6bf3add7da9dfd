// Carries calls to workers that run gridwit as WebAssembly. A worker cannot be interrupted, so a stop ends it.

/** @import { Progress } from "./api.js" */

import { Unreachable } from "./task.js";

/** A worker never gives memory back, so one that has worked this many milliseconds is not kept. */
const LONG_WORK = 500;

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} is missing`);
  return response.arrayBuffer();
}

/** All that a new worker needs, so that one can be started without the network. */
async function load() {
  const [glue, script, code] = await Promise.all(
    ["core.js", "worker.js", "core_bg.wasm"].map(fetched),
  );
  const address = URL.createObjectURL(
    new Blob([glue, script], { type: "text/javascript" }),
  );
  return { address, module: await WebAssembly.compile(code) };
}

/** @type {ReturnType<typeof load> | undefined} */
let loading;
/** @type {Worker[]} */
const idle = [];

async function hire() {
  const { address, module } = await (loading ??= load()).catch((cause) => {
    loading = undefined;
    throw new Unreachable("The solver could not be loaded.", { cause });
  });
  const rested = idle.pop();
  if (rested) return rested;
  const worker = new Worker(address);
  worker.postMessage({ module });
  return worker;
}

/** @type {typeof import("../page/backend.js").call} */
export async function call(route, body, signal, listen) {
  const bytes = (await body?.arrayBuffer()) ?? new ArrayBuffer(0);
  const [worker, began] = [await hire(), performance.now()];
  if (signal?.aborted) idle.push(worker);
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    /** @param {boolean} isSound */
    const release = (isSound) => {
      signal?.removeEventListener("abort", stop);
      worker.onmessage = worker.onerror = null;
      if (isSound && performance.now() - began < LONG_WORK) idle.push(worker);
      else worker.terminate();
    };
    const stop = () => {
      release(false);
      reject(
        new Error(
          "The solver stopped without an answer. The browser may have run out of memory.",
        ),
      );
    };
    signal?.addEventListener("abort", stop);
    worker.onerror = stop;
    /** @param {MessageEvent<{progress?: Progress, reply?: Uint8Array<ArrayBuffer>, refusal?: string}>} event */
    worker.onmessage = ({ data: { progress, reply, refusal } }) => {
      if (progress) return listen?.(progress);
      if (!reply && refusal === undefined) return stop();
      release(true);
      if (reply) resolve(new Blob([reply]));
      else reject(new Error(refusal));
    };
    worker.postMessage({ route, bytes });
  });
}

// Browsers offer this only over HTTPS. Without it the page still works offline, until it is reloaded.
navigator.serviceWorker?.register("offline.js").catch(() => {});
