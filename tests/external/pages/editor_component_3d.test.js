// A 3D component of Creator in the editor, whose controls are its own fields.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, it } from "node:test";

import { editorSuite } from "./editor_support.js";
import { examples } from "./support.js";

describe("the editor with a 3D component", () => {
  const atDesk = editorSuite();

  /** Gives the file's lines that `work` has changed. */
  async function edited(desk, name, work) {
    fs.cpSync(path.join(examples, "../tests/fixtures/creator"), desk.project.folder, { recursive: true });
    const file = `assets/${name}.prefab`;
    const before = desk.project.read(file).split("\n");
    await desk.open(`${file}#${name}`);
    await work();
    await desk.save();
    return desk.project.read(file).split("\n").filter((line, i) => line !== before[i]).map((line) => line.trim());
  }

  it("saves a number, an angle in degrees and a colour, each on its own line", atDesk(async (desk) => {
    const lines = await edited(desk, "3d-e26-shape-cone-ping-pong", async () => {
      await desk.type("Capacity", 77);
      await desk.type("Angle", 45);
      await desk.type("Color opacity", 20);
    });
    assert.deepEqual(lines.map((line) => line.replace(/,$/, "")).sort(),
      [`"_angle": ${Math.PI / 4}`, '"_capacity": 77', '"a": 51']);
  }));

  it("scales a burst's curve of counts, and adds no burst", atDesk(async (desk) => {
    const lines = await edited(desk, "3d-e04-burst-repeats", async () => {
      await desk.type("Bursts 1 Count", 13);
      assert.equal(await desk.button("Add to Bursts").count(), 0);
    });
    assert.match(lines.join(), /^"multiplier": 13,?$/);
  }));
});
