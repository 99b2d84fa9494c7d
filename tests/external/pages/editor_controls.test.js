// The editor's inspector and timeline, driven as an artist would, and judged by the file that is saved.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, it } from "node:test";

import { editorSuite, eventually } from "./editor_support.js";
import { examples } from "./support.js";

const kFile = "a.fx.json";

describe("the editor's controls", () => {
  const atDesk = editorSuite();
  const slider = (desk, name) => desk.page.getByRole("slider", { name, exact: true });
  const group = (desk, name) => desk.page.getByRole("group", { name, exact: true });
  const choose = (desk, name, option) => group(desk, name).getByRole("button", { name: option, exact: true }).click();

  async function openEmitter(desk, members) {
    const emitter = { id: "a", maxParticles: 100, rate: 20, speed: 100, size: 20, ...members };
    desk.project.write(kFile, { version: 2, emitters: [emitter] });
    await desk.open(kFile);
  }

  async function savedEmitters(desk) {
    await desk.save();
    return JSON.parse(desk.project.read(kFile)).emitters;
  }

  async function typeText(desk, name, text) {
    await desk.page.getByRole("textbox", { name, exact: true }).fill(text);
    await desk.page.keyboard.press("Enter");
  }

  it("turns a line into a curve, and edits its keys and handles", atDesk(async (desk) => {
    await openEmitter(desk, { size: { start: [30, 50], end: 0 } });
    await choose(desk, "Size over life", "Curve");
    await desk.button("Add a key to Size").click();
    const line = [{ t: 0, v: 40 }, { t: 0.5, v: 20 }, { t: 1, v: 0 }];
    assert.deepEqual((await savedEmitters(desk))[0].size, { keys: line, scale: [0.75, 1.25] });

    // The outer keys stand at the graph's corners, and so give its scale.
    const [first, last] = await Promise.all([1, 3].map((n) => slider(desk, `Size key ${n}`).boundingBox()));
    const [width, height] = [last.x - first.x, last.y - first.y];
    await desk.drag(slider(desk, "Size key 2"), -width / 4, -height / 4);
    await choose(desk, "Size segment", "Bézier");
    await desk.drag(slider(desk, "Size handle out of key 2"), -width, (height * 3) / 8);
    await slider(desk, "Size key 1").press("Delete");
    assert.deepEqual((await savedEmitters(desk))[0].size.keys,
      [{ t: 0.25, v: 30, interp: "bezier", handles: [0, 0.5, 0.58, 1] }, { t: 1, v: 0 }]);

    for (let step = 0; step < 4; step++) await desk.button("Undo").click();
    assert.deepEqual((await savedEmitters(desk))[0].size.keys, line);
  }));

  it("adds, moves and colours the stops of a gradient", atDesk(async (desk) => {
    await openEmitter(desk, { color: { start: [1, 0, 0, 1], end: [0, 0, 1, 0] } });
    await choose(desk, "Color over life", "Gradient");
    await group(desk, "Color gradient").click();
    await slider(desk, "Color stop 2").press("PageUp");
    await slider(desk, "Color stop 3").click();
    await typeText(desk, "Color stop hex", "#3c0");
    await slider(desk, "Color stop 1").click();
    await desk.button("Pick Color stop").click();
    await slider(desk, "Hue").click();
    assert.deepEqual((await savedEmitters(desk))[0].color.keys.map(({ t, v }) => [t, v.map((c) => +c.toFixed(1))]),
      [[0, [0, 1, 1, 1]], [0.6, [0.5, 0, 0.5, 0.5]], [1, [0.2, 0.8, 0, 0]]]);
  }));

  it("keeps the form of a random value, and sets blends and bursts", atDesk(async (desk) => {
    await openEmitter(desk, { life: [1, 2], drag: 3 });
    await desk.type("Life maximum", "2,5");
    await desk.page.getByLabel("Speed randomness").selectOption("spread");
    await desk.type("Speed spread", 30);
    await desk.button("Reset Drag").click();
    await desk.button("Add to Bursts").click();
    await desk.type("Bursts 1 Cycles", 3);
    await choose(desk, "Blend presets", "Additive");
    await desk.button("Blend factors").click();
    await desk.page.getByLabel("Blend source").selectOption("dst-color");
    const [{ life, speed, drag, bursts, blend }] = await savedEmitters(desk);
    assert.deepEqual([life, speed, drag], [[1, 2.5], { base: 100, spread: 30 }, undefined]);
    assert.deepEqual([bursts[0].cycles, bursts[0].interval > 0, blend], [3, true, ["dst-color", "one"]]);
  }));

  it("sets only the keys of a plist that change", atDesk(async (desk) => {
    desk.copy("effects/legacy", ".");
    const before = desk.project.read("comet.plist").split("\n");
    await desk.open("comet.plist");
    await desk.type("Size start spread", 5);
    await desk.page.getByRole("switch", { name: "Size ends as it starts" }).click();
    await desk.type("Color start opacity", 50);
    await choose(desk, "Blend presets", "Alpha");
    await desk.save();
    const bare = (line) => line.replace(/<.*?>/g, "").trim();
    const changed = desk.project.read("comet.plist").split("\n")
      .flatMap((line, i) => (line === before[i] ? [] : [[bare(before[i - 1]), Number(bare(line))]]));
    assert.deepEqual(Object.fromEntries(changed),
      { blendFuncDestination: 771, finishParticleSize: -1, startColorAlpha: 0.5, startParticleSizeVariance: 5 });
  }));

  it("copies a dropped image beside the effect", atDesk(async (desk) => {
    await openEmitter(desk, {});
    const png = fs.readFileSync(path.join(examples, "effects/textures/star.png"));
    const dataTransfer = await desk.page.evaluateHandle((bytes) => {
      const dropped = new globalThis.DataTransfer();
      dropped.items.add(new globalThis.File([new Uint8Array(bytes)], "mine.png"));
      return dropped;
    }, [...png]);
    await group(desk, "Texture image").dispatchEvent("drop", { dataTransfer });
    await desk.page.getByRole("img", { name: "mine.png" }).waitFor();
    const [{ texture }] = await savedEmitters(desk);
    assert.deepEqual(fs.readFileSync(desk.project.path(texture.file)), png);
  }));

  it("refuses a bad value at its control, and keeps the good ones", atDesk(async (desk) => {
    await openEmitter(desk, { shape: "cone", shapeParams: [20] });
    const refusalAt = (label) => desk.page.locator(".control", { has: desk.field(label) }).getByRole("alert");
    await desk.type("Speed", 150);
    for (const [text, reason] of [["many", /not a number/], ["1.5", /whole number/], ["-2", /at least 0/]]) {
      await desk.type("Burst", text);
      assert.match(await refusalAt("Burst").textContent(), reason);
    }
    await desk.page.keyboard.press("Escape");
    await refusalAt("Burst").waitFor({ state: "detached" });

    // Only the tool knows this bound.
    await desk.type("Measures half angle", 200);
    assert.match(await refusalAt("Measures half angle").textContent(), /180/);
    await eventually(async () => assert.equal(await desk.field("Measures half angle").inputValue(), "20"));
    const [{ speed, burst, shapeParams }] = await savedEmitters(desk);
    assert.deepEqual([speed, burst, shapeParams], [150, undefined, [20]]);
  }));

  it("adds, copies, reorders, delays and deletes emitters on the timeline", atDesk(async (desk) => {
    await openEmitter(desk, { duration: 2, tag: "ours" });
    const names = desk.page.getByRole("list", { name: "Emitters" }).locator(".timeline-name");
    const lists = (...ids) => eventually(async () => assert.deepEqual(await names.allTextContents(), ids));
    await desk.button("Copy the emitter").click();
    await lists("a", "a-2");
    await desk.button("Add an emitter").click();
    await lists("a", "a-2", "emitter");
    await desk.button("Move the emitter up").click();
    await lists("a", "emitter", "a-2");
    await desk.drag(names.last(), 0, -2 * (await desk.page.locator("li.timeline-row").first().boundingBox()).height);
    await lists("a-2", "a", "emitter");
    await desk.button("a").click();
    await desk.button("Delete the emitter").click();
    await lists("a-2", "emitter");

    // The bar is two seconds long.
    const bar = slider(desk, "Delay of a-2");
    await desk.drag(bar, (await bar.boundingBox()).width / 4, 0);
    await slider(desk, "Duration of a-2").press("ArrowLeft");
    const [copy, added, ...others] = await savedEmitters(desk);
    assert.deepEqual([copy.id, copy.tag, copy.delay, copy.duration], ["a-2", "ours", 0.5, 1.9]);
    assert.deepEqual([added.id, others], ["emitter", []]);
  }));
});
