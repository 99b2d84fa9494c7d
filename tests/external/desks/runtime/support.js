// A game's project with the installed package in it. ci/try-package.sh names that in FXGATE_UNPACKED, and the native
// tool in FXGATE.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import process from "node:process";
import { after } from "node:test";
import { URL, fileURLToPath } from "node:url";

import { Project } from "../../pages/support.js";

export const inCheckout = (name) => fileURLToPath(new URL(`../../../../${name}`, import.meta.url));

export const project = new Project();
after(() => project.remove());
fs.mkdirSync(project.path("node_modules"));
fs.symlinkSync(process.env.FXGATE_UNPACKED, project.path("node_modules/fxgate"));
fs.cpSync(project.path("node_modules/fxgate/examples"), project.path("examples"), { recursive: true });

export const requireInProject = createRequire(project.path("game.js"));

export function node(...words) {
  return execFileSync(process.execPath, words, { cwd: project.folder, encoding: "utf8" });
}

export function tsc(...words) {
  try {
    node(inCheckout("tests/external/pages/node_modules/typescript/bin/tsc"), ...words);
  } catch (error) {
    throw new Error(error.stdout);
  }
}

/** One for an effect; for a scene, that of its logic and that of its presentation. */
export function toolHashes(...words) {
  return project.run(0, "replay-hash", ...words).match(/^[0-9a-f]{16}(?= {2})/gm);
}

/** What turrets.c prints, and its recording. */
export function playTurretsInC() {
  const program = path.resolve(process.env.FXGATE_TURRETS ?? inCheckout("build/examples/embedding/turrets"));
  const printed = execFileSync(program, ["effects/jet.fx.json", "turrets.scene.json"],
    { cwd: project.path("examples/scenes"), encoding: "utf8" });
  return { printed, recording: project.read("examples/scenes/turrets.scene.json") };
}
