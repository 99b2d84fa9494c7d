// `fxgate/runtime` for browsers and bundlers.
import { type Runtime, type WasmSource, download, startRuntime } from "./runtime.js";

export * from "./api.js";

/** By default it fetches the fxgate.wasm that lies beside this script. */
export async function createRuntime(wasm?: WasmSource): Promise<Runtime> {
  return startRuntime(wasm ?? new URL("./fxgate.wasm", import.meta.url), download);
}
