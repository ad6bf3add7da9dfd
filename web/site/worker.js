// A web worker that runs requests on gridwit's WebAssembly.
//
// backend.js joins this script to the end of core.js, the generated bindings that
// define `wasm_bindgen`. Its first message to a worker is the compiled module, and
// each later one is a request.

/**
 * The WebAssembly calls this during a search.
 * @param {Uint8Array} line a `Progress` as JSON
 */
self.reportProgress = (line) => {
  const progress = JSON.parse(new TextDecoder().decode(line));
  postMessage({ progress });
};

/**
 * Resolves once the module has been instantiated.
 * @type {Promise<unknown>}
 */
let moduleReady;

/** @param {MessageEvent<{module: WebAssembly.Module} | {route: string, bytes: ArrayBuffer}>} event */
self.onmessage = async ({ data }) => {
  if ("module" in data) {
    moduleReady = wasm_bindgen({ module_or_path: data.module });
    return;
  }
  try {
    await moduleReady;
    const reply = wasm_bindgen.call(data.route, new Uint8Array(data.bytes));
    postMessage({ reply });
  } catch (thrown) {
    // A refusal is thrown as a string. Anything else is a crash, after which the
    // module must not be used again. An empty message says so.
    postMessage(typeof thrown === "string" ? { refusal: thrown } : {});
  }
};
