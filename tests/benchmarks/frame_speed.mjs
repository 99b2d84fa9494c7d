// The main workloads of frame_speed.cpp on the runtime for JavaScript, as JSON for speed.py.
// usage: node frame_speed.mjs PACKAGE FXGATE
import { execFileSync } from "node:child_process";
import console from "node:console";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import { URL, fileURLToPath } from "node:url";

const [packageFolder, fxgate] = process.argv.slice(2).map((argument) => path.resolve(argument));
const { createRuntime } = createRequire(path.join(packageFolder, "package.json"))("fxgate/runtime");
const runtime = await createRuntime();
const workloads = fileURLToPath(new URL("../fixtures/engine/workloads", import.meta.url));

/** That runtime reads no plists. */
function definitionOf(name) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "fxgate-"));
  execFileSync(fxgate, ["migrate", `${name}.plist`, "--out", folder], { cwd: workloads, stdio: "ignore" });
  const definition = runtime.parse(fs.readFileSync(path.join(folder, `${name}.fx.json`)));
  fs.rmSync(folder, { recursive: true });
  return definition;
}

/** Nanoseconds of CPU time for each item that `work` counts, once the pools are full and the code is compiled. */
function timeOf(work) {
  for (let i = 0; i < 300; ++i) work();
  const start = process.cpuUsage();
  const spent = () => Object.values(process.cpuUsage(start)).reduce((user, system) => user + system);
  let items = 0;
  while (spent() < 100_000) {
    for (let i = 0; i < 20; ++i) items += work();
  }
  return (1000 * spent()) / items;
}

const times = {};
for (const mode of ["gravity", "radius"]) {
  for (const [name, file, count] of [["10000", "10000", 1], ["200x200", "200", 200]]) {
    const definition = definitionOf(`${mode}_${file}`);
    const effects = Array.from({ length: count }, (_, seed) => runtime.spawn(definition, { seed }));
    const meshes = effects.map((effect) => runtime.createMesh(effect.capacity));
    for (const draws of [false, true]) {
      times[`${draws ? "frame" : "update"}/${mode}_${name}`] = timeOf(() => {
        let particles = 0;
        for (let i = 0; i < count; ++i) {
          effects[i].update(1 / 60);
          if (draws) effects[i].draw(meshes[i]);
          particles += effects[i].particleCount;
        }
        return particles;
      });
    }
  }
}
const small = definitionOf("gravity_200");
times.spawn = timeOf(() => {
  for (let i = 0; i < 100; ++i) runtime.spawn(small).release();
  return 100;
});
console.log(JSON.stringify(times));
