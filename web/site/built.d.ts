// What build-site and the binder put before the workers' scripts.

declare const VERSION: string;
declare const FILES: string[];
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  call(route: string, body: Uint8Array): Uint8Array;
};
declare var reportProgress: (line: Uint8Array) => void;
