// `fxgate/runtime` for Node. Its modules are loaded on demand, so a bundle that brings the bytes needs none.
import { type Runtime, type WasmSource, download, startRuntime } from "./runtime.js";

export * from "./api.js";

async function read(address: string | URL): Promise<Uint8Array | ArrayBuffer> {
  const text = address.toString();
  if (/^(https?|data|blob):/.test(text)) return download(address);
  const { readFile } = await import("node:fs/promises");
  return readFile(text.startsWith("file:") ? new URL(text) : text);
}

/** By default it reads the package's fxgate.wasm. A string may be a path. */
export async function createRuntime(wasm?: WasmSource): Promise<Runtime> {
  return startRuntime(wasm ?? `${__dirname}/../fxgate.wasm`, read);
}
