// Runs calls on the WebAssembly core. It is put behind core.js, which defines wasm_bindgen.

/** The core calls this. @param {Uint8Array} line */
self.reportProgress = (line) =>
  postMessage({ progress: JSON.parse(new TextDecoder().decode(line)) });

/** @type {Promise<unknown>} */
let ready;

/** @param {MessageEvent<{module: WebAssembly.Module} | {route: string, bytes: ArrayBuffer}>} event */
self.onmessage = async ({ data }) => {
  if ("module" in data) {
    ready = wasm_bindgen({ module_or_path: data.module });
    return;
  }
  try {
    await ready;
    postMessage({
      reply: wasm_bindgen.call(data.route, new Uint8Array(data.bytes)),
    });
  } catch (thrown) {
    // Anything but a refusal is a trap, after which the module is unsound.
    postMessage({ refusal: typeof thrown === "string" ? thrown : undefined });
  }
};
