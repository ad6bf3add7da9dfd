// The types of the globals that worker.js and offline.js use. build-site defines
// VERSION and FILES, and the generated core.js defines wasm_bindgen.

declare const VERSION: string;
declare const FILES: string[];
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  call(route: string, body: Uint8Array): Uint8Array;
};
declare var reportProgress: (line: Uint8Array) => void;
