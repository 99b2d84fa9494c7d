// What resolves in the package, and its types as a game sees them.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { inCheckout, node, project, requireInProject, toolHashes, tsc } from "./support.js";

const wasm = requireInProject.resolve("fxgate/runtime/fxgate.wasm");

test("import and require give one module", () => {
  project.write("both.mjs", `
    import { createRequire } from "node:module";
    import { FxgateError, createRuntime } from "fxgate/runtime";
    const required = createRequire(import.meta.url)("fxgate/runtime");
    console.log(required.FxgateError === FxgateError, (await createRuntime()).profile("mobile").name);`);
  assert.equal(node("both.mjs"), "true mobile\n");
});

test("the manual's program prints the tool's hash", () => {
  const page = project.read("node_modules/fxgate/docs/reference/runtime-javascript.md");
  const [, program] = page.match(/^```js\n([^]*?)^```/m);
  project.write("manual.mjs", program);
  assert.equal(node("manual.mjs"), `${toolHashes("examples/effects/fire.fx.json")}\n`);
});

test("the host may hand in the module", async () => {
  const { createRuntime } = requireInProject("fxgate/runtime");
  const bytes = fs.readFileSync(wasm);
  for (const source of [wasm, pathToFileURL(wasm), bytes, new Uint8Array(bytes).buffer, new WebAssembly.Module(bytes)])
    assert.equal((await createRuntime(source)).counters().effects, 0);
  await assert.rejects(createRuntime(project.path("missing.wasm")), /missing\.wasm/);
});

test("the package's other files resolve", () => {
  for (const [name, file = name] of [
    ["package.json"], ["package", "package.json"], ["bin/fxgate.js"], ["bin/fxgate", "bin/fxgate.js"],
    ["schemas/effect-3.schema.json"], ["schemas/effect-3.schema", "schemas/effect-3.schema.json"],
    ["examples/effects/fire.fx.json"],
  ]) {
    const wanted = fs.realpathSync(project.path(`node_modules/fxgate/${file}`));
    assert.equal(requireInProject.resolve(`fxgate/${name}`), wanted);
  }
});

test("the module is small, asks for no system, and has its notices beside it", async () => {
  const bytes = fs.readFileSync(wasm);
  assert.ok(bytes.length < 1.2e6, `${bytes.length} bytes`);
  assert.deepEqual(WebAssembly.Module.imports(new WebAssembly.Module(bytes)).map(({ name }) => name).sort(),
    ["emscripten_notify_memory_growth", "findTexture", "write"]);
  const runtime = await requireInProject("fxgate/runtime").createRuntime();
  assert.ok(runtime.createMesh(1).bytes.buffer instanceof ArrayBuffer);
  const linked = ["fast_float", "fmt", "highway", "RapidJSON", "utfcpp", "xxHash", "Emscripten", "musl", "LLVM"];
  for (const file of ["NOTICES.txt", "runtime/NOTICES.txt"]) {
    for (const library of linked)
      assert.match(project.read(`node_modules/fxgate/${file}`), new RegExp(`^=+\n${library}.*\n=+\n\n[^]{200}`, "m"));
  }
});

test("the types serve a game in Node, which has no DOM", () => {
  const game = `
    import { type Effect, type ErrorCode, FxgateError, createRuntime } from "fxgate/runtime";
    export async function play(file: Buffer): Promise<bigint> {
      const runtime = await createRuntime(new URL("file:///fxgate.wasm"));
      const effect: Effect = runtime.load(file, { origin: [1, 2, 3] });
      const mesh = runtime.createMesh(effect.capacity);
      effect.draw(mesh, { findTexture: ({ name }) => ({ handle: name.length }) });
      // @ts-expect-error: a mesh is no definition.
      runtime.spawn(mesh);
      // @ts-expect-error: the memory is not the game's.
      void effect.heap;
      // @ts-expect-error: a frame is read-only.
      runtime.createScene().update(1, 1).stage = 0;
      return effect.frameHash();
    }
    export const codeOf = (error: unknown): ErrorCode | null => error instanceof FxgateError ? error.code : null;`;
  for (const name of ["game.mts", "game.cts"]) project.write(name, game);
  tsc("game.mts", "game.cts", "--noEmit", "--strict", "--module", "node16", "--target", "es2022", "--lib", "es2022",
    "--types", "node", "--typeRoots", inCheckout("tests/external/pages/node_modules/@types"));
});
