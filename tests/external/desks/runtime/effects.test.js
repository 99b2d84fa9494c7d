// Effects and meshes, in Node.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { TextEncoder } from "node:util";

import { project, requireInProject, toolHashes } from "./support.js";

const fx = requireInProject("fxgate/runtime");
const runtime = await fx.createRuntime();
const FIRE = "examples/effects/fire.fx.json";

const refused = (call, code, message) => assert.throws(call, (error) => {
  assert.ok(error instanceof fx.FxgateError, error);
  assert.equal(error.code, code);
  assert.match(error.message, message);
  return true;
}, String(call));
const near = (got, wanted) =>
  assert.ok(wanted.every((value, i) => Math.abs(got[i] - value) < 1e-3), `${got} is not ${wanted}`);

/** One white particle of size 10 that stands at the origin. */
function dot(changes = {}) {
  const emitter = { id: "点", maxParticles: 100, rate: 0, burst: 1, life: 100, speed: 0, size: 10, ...changes };
  return JSON.stringify({ version: 2, emitters: [emitter] });
}

function played(file, options, frames = 1) {
  const effect = runtime.load(file, options);
  for (let i = 0; i < frames; ++i) effect.update(1 / 60);
  return effect;
}

function hashOf(effect, frames = effect.replayFrames()) {
  let hash = fx.REPLAY_HASH_START;
  for (let i = 0; i < frames; ++i) {
    effect.update(1 / 60);
    hash = runtime.replayHash(hash, effect.frameHash());
  }
  return fx.formatHash(hash);
}

function drawn(effect, view, layout) {
  const mesh = runtime.createMesh(effect.capacity, layout);
  effect.draw(mesh, view);
  return mesh;
}

test("every example effect reaches the tool's hash", () => {
  const files = fs.readdirSync(project.path("examples"), { recursive: true })
    .filter((name) => name.endsWith(".fx.json")).map((name) => `examples/${name}`);
  assert.ok(files.length > 15);
  for (const file of files)
    assert.deepEqual([hashOf(runtime.load(fs.readFileSync(project.path(file))))], toolHashes(file), file);
});

test("seeds, restarts and changed values play as in the tool", () => {
  const definition = runtime.parse(project.read(FIRE));
  const effect = runtime.spawn(definition, { seed: 4000000000 });
  assert.deepEqual([hashOf(effect)], toolHashes(FIRE, "--seed", 4000000000));
  effect.restart(0);
  assert.deepEqual([hashOf(effect)], toolHashes(FIRE, "--seed", 0));

  const key = `${definition.describe().emitters[0]}.speed`;
  const wanted = toolHashes(FIRE, "--set", `${key}=12`);
  const derived = definition.derive(key, "12");
  assert.deepEqual([hashOf(runtime.spawn(derived))], wanted);
  for (const change of [(each) => each.set(key, "12"), (each) => each.redefine(derived)]) {
    const changed = runtime.spawn(definition);
    change(changed);
    const copy = changed.copyDefinition();
    changed.release();
    assert.deepEqual([hashOf(runtime.spawn(copy))], wanted);
  }
});

test("dumps are the tool's", () => {
  for (const [file, header, method] of [[FIRE, fx.DUMP_HEADER, "dump"],
    ["examples/effects/version-3/explosion.fx.json", fx.FULL_DUMP_HEADER, "dumpFull"]]) {
    project.run(0, "replay-hash", file, "--frames", 10, "--dump", `${method}.csv`);
    const effect = runtime.load(project.read(file));
    const rows = Array.from({ length: 10 }, (_, i) => { effect.update(1 / 60); return effect[method](i + 1); });
    assert.equal(header + rows.join(""), project.read(`${method}.csv`));
  }
});

test("a snapshot goes on in another runtime", async () => {
  const effect = played(project.read(FIRE), {}, 30);
  const other = await fx.createRuntime();
  const snapshot = effect.save();
  assert.equal(hashOf(other.restore(snapshot), 50), hashOf(effect, 50));
  refused(() => other.restore(snapshot.subarray(0, 99)), "bad-snapshot", /snapshot/);
  refused(() => effect.draw(other.createMesh(1)), "bad-argument", /another runtime/);
});

test("a definition describes itself", () => {
  const bytes = new TextEncoder().encode(dot({ texture: { file: "火.png" }, premultiplyTexture: true }));
  assert.deepEqual(runtime.parse(bytes.buffer, "a.fx.json").describe(), {
    name: "a.fx.json", capacity: 100, emitters: ["点"],
    textures: [{ name: "火.png", isFile: true, premultiply: true, effect: "a.fx.json" }],
  });
});

test("the controls do what they say", () => {
  const effect = played(dot({ rotation: 30, color: [1, 0.5, 0.25, 0.75] }), { origin: [1, 2, 3] });
  assert.deepEqual(effect.particles(), [{
    emitter: "点", id: 0, x: 1, y: 2, z: 3, size: 10, height: 10, rotation: 30, r: 1, g: 0.5, b: 0.25, a: 0.75, cell: 0,
  }]);
  effect.pause();
  effect.trigger("点");
  effect.update(1 / 60);
  assert.equal(effect.particleCount, 1);
  effect.resume();
  effect.update(1 / 60);
  assert.equal(effect.particleCount, 2);
  effect.setParticleLimit(0);
  assert.equal(effect.bounds(), undefined);
  effect.setParticleLimit(null);
  effect.reload(dot({ burst: 7 }));
  effect.trigger();
  effect.update(1 / 60);
  assert.equal(effect.particleCount, 7);

  const still = played(dot());
  still.move(20, 30, 40, "点");
  assert.deepEqual(still.bounds(), { min: [15, 25, 40], max: [25, 35, 40] });
  still.setTransform(new Float32Array([2, 0, 0, 0, 0, 4, 0, 0, 0, 0, 1, 0, 100, 200, 0, 1]));
  assert.deepEqual(still.bounds(), { min: [90, 180, 0], max: [110, 220, 0] });
  still.setTint(1, 0.5, 0);
  still.setOpacity(0.25);
  assert.deepEqual([...drawn(still).bytes.subarray(20, 24)], [255, 127, 0, 63]);

  const hits = played(dot(), { worldSpace: true });
  hits.triggerAt(5, 6, 7);
  hits.update(1 / 60);
  assert.deepEqual(hits.particles().map(({ x, y, z }) => [x, y, z]), [[0, 0, 0], [5, 6, 7]]);

  const jet = runtime.load(dot({ burst: 0, rate: 10, life: 2, speed: 100, angle: 0 }));
  jet.aim(90);
  jet.setRateScale(3);
  jet.prewarm(1);
  assert.ok(Math.abs(jet.particleCount - 30) <= 1);
  assert.ok(jet.particles().every(({ x }) => Math.abs(x) < 1e-3) && jet.bounds().max[1] > 90);
  jet.stop();
  assert.equal(jet.finished, false);
  jet.update(3);
  assert.equal(jet.finished, true);
});

test("interpolation draws between two steps", () => {
  const [stepped, smooth] = [false, true].map((interpolate) => {
    const effect = played(dot({ speed: 600, angle: 0 }), { interpolate }, 3);
    effect.update(1 / 120);
    return drawn(effect).floats[0];
  });
  near([stepped - smooth], [5]);
});

test("a quad has its corners, its region and its batch", () => {
  const effect = played(dot({ texture: { file: "a.png" }, blend: "additive" }));
  const asked = [];
  const findTexture = (texture) => asked.push({ ...texture }) && { handle: 9, region: [0.5, 0.25, 0.25, 0.5] };
  const mesh = drawn(effect, { findTexture, right: [0, 0, 1] });
  const texture = { name: "a.png", isFile: true, premultiply: false, effect: "effect" };
  assert.deepEqual(asked, [texture]);
  assert.deepEqual(mesh.batches, [{
    firstQuad: 0, quads: 1, texture, handle: 9, blendSource: 0x302, blendDestination: 1, softParticle: false,
    linearColor: false,
  }]);
  assert.equal(mesh.byteLength, 96);
  near(mesh.floats.subarray(0, 5), [0, -5, -5, 0.5, 0.75]);
  near(mesh.floats.subarray(18, 23), [0, 5, 5, 0.75, 0.25]);
  assert.deepEqual([...fx.quadIndices(2)], [0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7]);

  const layout = { stride: 32, color: 0, uv: 16, position: 24, colorFormat: "float", flat: true, flipV: true };
  near(drawn(effect, undefined, layout).floats.subarray(0, 8), [1, 1, 1, 1, 0, 0, -5, -5]);
  refused(() => drawn(effect, undefined, { ...layout, stride: 28 }), "bad-argument", /within its stride/);
});

test("many effects share a batch, up to the mesh's capacity", () => {
  const definition = runtime.parse(dot());
  const effects = Array.from({ length: 5000 }, () => runtime.spawn(definition));
  for (const effect of effects) effect.update(1 / 60);
  const mesh = runtime.createMesh(4999);
  runtime.drawAll(effects, mesh);
  assert.deepEqual(mesh.batches.map(({ quads }) => quads), [4999]);
  runtime.drawAll([], mesh);
  assert.deepEqual([mesh.quads, mesh.batches], [0, []]);
});

test("a mesh outlives the growth of the memory", () => {
  const mesh = drawn(played(dot()));
  const view = mesh.bytes;
  const before = view.slice();
  assert.equal(mesh.bytes, view);
  runtime.createMesh(Math.ceil(view.buffer.byteLength / 96)).release();
  assert.equal(view.length, 0);
  assert.deepEqual(mesh.bytes, before);
  assert.equal(mesh.floats[0], -5);
});

test("release frees, and later uses throw", async () => {
  const own = await fx.createRuntime();
  const definition = own.parse(dot());
  const effect = own.spawn(definition);
  const mesh = own.createMesh(1);
  const scene = own.createScene();
  assert.equal(own.counters().effects, 1);
  for (const each of [definition, effect, mesh, scene, effect]) each.release();
  assert.deepEqual(own.counters(), { effects: 0, pools: 0, poolBytes: 0 });
  for (const call of [
    () => own.spawn(definition), () => definition.describe(), () => effect.update(1), () => effect.finished,
    () => own.drawAll([effect], own.createMesh(1)), () => own.drawAll([], mesh), () => mesh.bytes,
    () => scene.update(1, 1), () => own.createScene({ effects: [{ path: "a", definition }] }),
  ]) refused(call, "released", /has been released/);
  refused(() => own.spawn(own.createMesh(1)), "bad-argument", /no definition/);

  const probe = own.createMesh(1);
  const round = () => [own.load(dot().padEnd(50000)), own.createMesh(500), own.createScene(), own.parse(dot())]
    .forEach((each) => each.release());
  round();
  const size = probe.bytes.buffer.byteLength;
  for (let i = 0; i < 1000; ++i) round();
  assert.equal(probe.bytes.buffer.byteLength, size);
});

test("findTexture may throw, but not call the runtime", () => {
  const effect = played(dot());
  const mesh = drawn(effect);
  assert.throws(() => effect.draw(mesh, { findTexture() { throw new RangeError("mine"); } }), RangeError);
  assert.equal(mesh.quads, 0);
  refused(() => effect.draw(mesh, { findTexture: () => effect.release() }), "bad-argument", /may not call/);
  effect.draw(mesh);
  assert.equal(mesh.quads, 1);
});

test("failures carry the runtime's code and words", () => {
  project.write("bad.fx.json", dot({ maxParticles: 0 }));
  const [line] = project.run(1, "validate", "bad.fx.json").split("\n");
  assert.throws(() => runtime.parse(project.read("bad.fx.json"), "bad.fx.json"),
    (error) => error.code === "bad-effect" && error.message.trim() === line);
  refused(() => runtime.parse("[".repeat(100000)), "bad-effect", /error\[/);
  refused(() => runtime.parse(JSON.parse(dot())), "bad-argument", /must be a string/);
  refused(() => runtime.createMesh(22369000), "no-memory", /memory/);
  refused(() => runtime.createMesh(2 ** 31), "no-memory", /memory/);
  const effect = played(dot());
  refused(() => effect.triggerAt(0, 0), "bad-argument", /world space/);
  for (const call of [() => effect.trigger("x"), () => effect.stop("x"), () => effect.move(0, 0, 0, "x")])
    refused(call, "bad-argument", /no emitter "x"/);
});

test("a NaN is refused everywhere, and changes nothing", () => {
  const effect = played(dot(), { worldSpace: true });
  const mesh = runtime.createMesh(1);
  const before = effect.save();
  const slot = (found) => ({ findTexture: () => found });
  for (const call of [
    (n) => effect.update(n), (n) => effect.prewarm(n), (n) => effect.restart(n), (n) => effect.move(0, n),
    (n) => effect.triggerAt(n, 0), (n) => effect.aim(n), (n) => effect.setTint(1, n, 1), (n) => effect.setOpacity(n),
    (n) => effect.setRateScale(n), (n) => effect.setParticleLimit(n), (n) => effect.setTransform(Array(16).fill(n)),
    (n) => effect.replayFrames(n), (n) => effect.dump(n), (n) => effect.draw(mesh, { up: [0, n, 0] }),
    (n) => effect.draw(mesh, slot({ handle: n })), (n) => effect.draw(mesh, slot({ handle: 1, aspect: n })),
    (n) => effect.draw(mesh, slot({ handle: 1, region: [0, 0, n, 1] })), (n) => runtime.createMesh(n),
    (n) => runtime.load(dot(), { seed: n }), (n) => runtime.load(dot(), { origin: [n, 0, 0] }),
    (n) => runtime.load(dot(), { simulation: n }),
  ]) for (const number of [NaN, Infinity]) refused(() => call(number), "bad-argument", /./);
  assert.deepEqual(effect.save(), before);
});
