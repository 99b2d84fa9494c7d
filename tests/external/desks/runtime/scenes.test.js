// Scenes, in Node.
import assert from "node:assert/strict";
import { test } from "node:test";

import { node, project, requireInProject, toolHashes } from "./support.js";

const fx = requireInProject("fxgate/runtime");
const runtime = await fx.createRuntime();
const BARRELS = "examples/scenes/barrels.scene.json";
const JET = "effects/jet.fx.json";
const PATHS = [JET, "effects/flame.fx.json", "effects/blast.fx.json", "../effects/magic.fx.json"];
const effects = PATHS.map((path) => ({ path, definition: runtime.parse(project.read(`examples/scenes/${path}`)) }));

const barrels = (options) => runtime.createScene({ file: project.read(BARRELS), effects, ...options });
const hashesOf = (shown) => [shown.logicHash, shown.presentationHash].map(fx.formatHash);

function play(scene, frames, each = () => {}) {
  let shown;
  for (let i = 0; i < frames; ++i) each(shown = scene.update(1 / 60, 5));
  return shown;
}

test("a scene file has the tool's logic and events", () => {
  const events = [];
  const shown = play(barrels({ seed: 8 }), 720, (frame) => events.push(...frame.events.map((each) => ({ ...each }))));
  assert.equal(hashesOf(shown)[0], toolHashes(BARRELS, "--seed", 8)[0]);
  const table = project.run(0, "stats", BARRELS, "--seed", 8, "--events", "--format", "csv");
  const rows = table.replaceAll('"', "").trim().split("\n").slice(1);
  assert.ok(rows.length > 100);
  assert.equal(events.length, rows.length);
  events.forEach(({ tick, kind, subject, column, row, source, signal, value }, i) => {
    // The table has no cell for the timeline's events.
    const cell = ["started", "stopped"].includes(kind) ? "," : `${column},${row}`;
    const [, middle, last] = rows[i].match(/^\d+,(.*),([^,]*)$/);
    assert.equal([tick, kind, subject, cell, source].join(), middle);
    assert.ok(signal ? signal === last : Math.abs(value - Number(last)) < 1e-3, rows[i]);
  });
});

test("a saved state is the tool's, and the scene goes on from it", () => {
  const scene = barrels();
  play(scene, 200);
  project.run(0, "replay-hash", BARRELS, "--frames", 200, "--save-state", "state.json");
  assert.equal(scene.save(), project.read("state.json"));
  const resumed = barrels({ state: scene.save() });
  for (const each of [scene, resumed]) play(each, 100);
  assert.equal(resumed.save(), scene.save());
  assert.notEqual(scene.save(), project.read("state.json"));
});

test("a frame shows the grid, the actors, and the fire's lights, sounds and sprites", () => {
  const { fire } = JSON.parse(project.read(BARRELS));
  const scene = barrels({ profile: { ...runtime.profile("mobile"), particles: 0, particlePool: 0 } });
  const shown = play(scene, 1);
  assert.deepEqual([shown.columns, shown.rows, shown.cellSize], [fire.map[0].length, fire.map.length, fire.cellSize]);
  assert.deepEqual(shown.actors.map(({ name, column, row }) => [name, column, row]),
    fire.actors.map(({ name, cell }) => [name, ...cell]));

  const place = { x: (2.5 - shown.columns / 2) * fire.cellSize, y: (shown.rows / 2 - 2.5) * fire.cellSize };
  assert.deepEqual(scene.cell(2, 2), { material: "oil", condition: "intact", burn: 0, isScorched: false, ...place });
  assert.equal(scene.cell(-1, 0), undefined);
  scene.ignite(2, 2);
  play(scene, 8);
  assert.equal(scene.cell(2, 2).condition, "burning");
  for (const list of [shown.lights, shown.sprites])
    assert.ok(list.some(({ x, y, brightness }) => x === place.x && y === place.y && brightness > 0));
  const { effect, instance, scale, opacity } = shown.sprites[0];
  assert.deepEqual([effect, instance, scale, opacity, shown.recordedFrames], [fire.effects.burning, 0, 1, 1, 0]);
  assert.ok(shown.cues.some(({ kind, volume }) => kind === "loop" && volume > 0));
});

test("every call goes into a recording that the tool plays to the same hashes", () => {
  const scene = barrels({ record: true, profile: runtime.profile("mobile") });
  scene.camera(10, 20, 800, 600, 300);
  const [first, second] = [1, 2].map((i) => scene.spawn(JET, { x: 10 * i, y: -5, scale: 2, priority: -i }));
  play(scene, 10);
  scene.move(first, 100, 50);
  scene.aim(first, 45);
  scene.tint(first, 1, 2, 3, 0.5);
  scene.ignite(10, 4);
  play(scene, 10);
  scene.stop(first);
  scene.remove(second);
  assert.deepEqual([scene.alive(first), scene.alive(second), scene.alive(0)], [true, false, false]);
  assert.throws(() => scene.aim(second, 0), { code: "bad-argument", message: /not alive/ });
  const shown = play(scene, 100);
  assert.equal(scene.alive(first), false);
  project.write("examples/scenes/played.scene.json", scene.record());
  assert.deepEqual(hashesOf(shown), toolHashes("examples/scenes/played.scene.json"));
});

test("a tier is the first that the frame times meet", () => {
  const tiers = [10, 20, 30].map((frameMs) => ({ ...runtime.profile("desktop"), frameMs }));
  assert.deepEqual([5, 15, 99].map((ms) => tiers.indexOf(runtime.chooseTier(tiers, [ms, ms]))), [0, 1, 2]);
});

test("bad files and numbers are refused", () => {
  assert.throws(() => runtime.createScene({ file: "{", name: "a.json" }), { code: "bad-scene", message: /^a.json:1:/ });
  assert.throws(() => barrels({ effects: [] }), { code: "bad-argument", message: /not among the effects/ });
  const scene = barrels();
  assert.throws(() => scene.record(), { message: /without the option record/ });
  const jet = scene.spawn(JET);
  const desktop = runtime.profile("desktop");
  for (const call of [
    () => scene.spawn("other"), () => scene.spawn(JET, { x: NaN }), () => scene.spawn(JET, { scale: 0 }),
    () => scene.spawn(JET, { scale: NaN }), () => scene.spawn(JET, { priority: NaN }), () => scene.move(jet, NaN, 0),
    () => scene.aim(jet, NaN), () => scene.tint(jet, 1, 1, 1, NaN), () => scene.alive(NaN), () => scene.cell(NaN, 0),
    () => scene.camera(0, 0, NaN, 1, 1), () => scene.ignite(NaN, 0), () => scene.ignite(999, 0),
    () => scene.update(NaN, 1), () => scene.update(1, NaN), () => runtime.chooseTier([desktop], [NaN]),
    () => barrels({ profile: { ...desktop, particles: NaN } }), () => runtime.profile("console"),
    () => barrels({ profile: { ...desktop, cost: { base: NaN } } }),
  ]) assert.throws(call, { name: "FxgateError", code: "bad-argument" }, String(call));
  assert.equal(play(scene, 1).frame, 1);
});

test("updates and draws leave next to no garbage", (context) => {
  project.write("garbage.mjs", `
    import fs from "node:fs";
    import v8 from "node:v8";
    import { createRuntime } from "fxgate/runtime";
    const runtime = await createRuntime();
    const file = fs.readFileSync("examples/effects/fire.fx.json");
    const effects = Array.from({ length: 3 }, () => runtime.load(file));
    const scene = runtime.createScene({ effects: [{ path: "fire", definition: runtime.parse(file) }] });
    const instance = scene.spawn("fire");
    const mesh = runtime.createMesh(1000);
    const slot = { handle: 1, region: [0, 0, 0.5, 0.5], aspect: 1.5 };
    const view = { up: [0, 1, 0], findTexture: () => slot };
    function play(frames) {
      for (let frame = 0; frame < frames; ++frame) {
        for (let i = 0; i < effects.length; ++i) effects[i].update(1 / 60);
        runtime.drawAll(effects, mesh, view);
        scene.aim(instance, frame % 360);
        scene.update(1 / 60, 5);
        scene.draw(mesh, view);
        if (mesh.quads > 0 && mesh.bytes.length < mesh.byteLength) throw new Error("no vertices");
      }
    }
    play(5000);
    gc();
    const before = v8.getHeapStatistics().used_heap_size;
    play(2000);
    console.log((v8.getHeapStatistics().used_heap_size - before) / 2000);`);
  // The young generation is large enough that nothing is collected meanwhile.
  const bytes = Number(node("--expose-gc", "--min-semi-space-size=64", "--no-concurrent-recompilation", "garbage.mjs"));
  context.diagnostic(`${bytes} bytes a frame`);
  assert.ok(bytes < 200, `${bytes} bytes a frame`);
});
