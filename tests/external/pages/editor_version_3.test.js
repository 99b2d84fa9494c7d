// What effect version 3 has brought to the editor: sub-emitters, trails, second curves and the short spellings.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { editorSuite, eventually } from "./editor_support.js";

const kFile = "a.fx.json";
const kWhole = { zoom: 1, center: [0, 80] };
/** For particles so small that `render` would otherwise take several samples a pixel, which a GPU does not. */
const kCloseUp = { zoom: 4, center: [0, 260] };

describe("the editor with version 3", () => {
  const atDesk = editorSuite();
  const byRole = (desk, role, name) => desk.page.getByRole(role, { name, exact: true });
  const choose = (desk, name, option) =>
    byRole(desk, "group", name).getByRole("button", { name: option, exact: true }).click();
  const select = (desk, id) => desk.page.getByTitle(id, { exact: true }).click();
  const heading = (desk, name) => byRole(desk, "region", name).getByRole("heading").getByRole("button");

  async function openEmitter(desk, version, members, ...others) {
    const emitter = { id: "a", maxParticles: 20, rate: 10, angle: [0, 180], speed: 150, size: 20, ...members };
    desk.project.write(kFile, { version, emitters: [emitter, ...others] });
    await desk.open(kFile);
  }

  async function saved(desk) {
    await desk.save();
    return JSON.parse(desk.project.read(kFile));
  }

  function lists(desk, ...ids) {
    const names = byRole(desk, "list", "Emitters").locator(".timeline-name");
    return eventually(async () => assert.deepEqual(await names.allTextContents(), ids));
  }

  for (const [name, frame, view] of [["slash", 20, kWhole], ["explosion", 40, kWhole], ["rocket", 100, kCloseUp]]) {
    it(`draws ${name} as render does`, atDesk(async (desk) => {
      desk.copy("effects", ".");
      desk.keepView(`version-3/${name}.editor.json`, view);
      await desk.open(`version-3/${name}.fx.json`);
      await desk.goToFrame(frame);
      await desk.assertDrawsAsRender(view, frame, `version-3/${name}.fx.json`);
    }));
  }

  it("gives a trail with one click, which plays on while its parent is hidden", atDesk(async (desk) => {
    desk.keepView("a.editor.json", kWhole);
    await openEmitter(desk, 2, { size: 40 });
    await desk.button("Add a trail to a").click();
    await lists(desk, "a-trail", "a");
    const file = await saved(desk);
    assert.deepEqual([file.version, file.emitters[0].parent, file.emitters[0].facing], [3, "a", "trail"]);
    await desk.button("Solo a-trail").click();
    await desk.goToFrame(60);
    file.emitters[1].tint = [1, 1, 1, 0];
    desk.project.write("b.fx.json", file);
    await desk.assertDrawsAsRender(kWhole, 60, "b.fx.json");
  }));

  it("renames, copies and deletes an emitter with its family", atDesk(async (desk) => {
    await openEmitter(desk, 2, {}, { id: "b", maxParticles: 10, rate: 5 });
    await desk.button("Add a sub-emitter to a").click();
    await desk.page.getByText("At each death in a").waitFor();
    await select(desk, "b");
    await desk.page.getByText("Emitter: b").waitFor();
    await heading(desk, "Sub-emitter").click();
    await choose(desk, "Parent", "a-burst");
    await desk.page.getByText("At each death in a-burst").waitFor();
    await select(desk, "a");
    await byRole(desk, "textbox", "Name").fill("shell");
    await desk.page.keyboard.press("Enter");
    await lists(desk, "shell", "a-burst", "b");
    await desk.button("Copy the emitter").click();
    await lists(desk, "shell", "a-burst", "b", "shell-2", "a-burst-2", "b-2");
    await select(desk, "a-burst");
    await desk.button("Delete the emitter").click();
    await lists(desk, "shell", "shell-2", "a-burst-2", "b-2");
    const { emitters } = await saved(desk);
    assert.deepEqual(emitters.map(({ parent }) => parent), [undefined, undefined, "shell-2", "a-burst-2"]);
    assert.deepEqual([emitters[3].rate, emitters[3].burst > 0], [undefined, true]);
  }));

  it("folds what is not in use, and raises the version only for what needs it", atDesk(async (desk) => {
    await openEmitter(desk, 2, { duration: 1, shape: "cone", shapeParams: [20, 30], drag: 1 });
    assert.equal(await heading(desk, "Flipbook").getAttribute("aria-expanded"), "false");
    await desk.button("Reset Drag").click();
    await desk.button("Add to Planes").click();
    await desk.button("Add to Bursts").click();
    await desk.drag(desk.page.getByLabel("Handle: base radius"), 20, 0);
    assert.equal((await saved(desk)).version, 2);

    await byRole(desk, "switch", "Planes 1 Kills on contact").click();
    await byRole(desk, "switch", "Bursts 1 Count curve").click();
    await byRole(desk, "switch", "Height").click();
    await byRole(desk, "switch", "Loop").click();
    await desk.page.getByLabel("a loops").waitFor();
    await heading(desk, "Flipbook").click();
    await desk.type("Tiles across", 4);
    await byRole(desk, "switch", "Tile shown").click();
    await desk.type("Measures length", 50);
    const { version, emitters: [{ planes, bursts, height, cell, shapeParams }] } = await saved(desk);
    assert.deepEqual([version, planes[0].kills, bursts[0].countCurve.keys.length, height, cell, shapeParams[2]],
      [3, true, 2, 20, { start: 0, end: 4 }, 50]);

    await byRole(desk, "switch", "Bursts 1 Count curve").click();
    assert.equal("countCurve" in (await saved(desk)).emitters[0].bursts[0], false);
  }));

  it("keeps hex colours and short vectors, and edits a second curve", atDesk(async (desk) => {
    const line = [{ t: 0, v: 10 }, { t: 1, v: 20 }];
    await openEmitter(desk, 3, {
      color: { keys: [{ t: 0, v: "#ff0000" }, { t: 1, v: "#0000ff00" }] }, size: { keys: line }, tint: "#FFCC00",
      gravity: [0, -50], position: [40, 0], shapeScale: [2, 3],
    });
    assert.equal(await byRole(desk, "textbox", "Color stop hex").inputValue(), "FF0000");
    assert.equal(await desk.field("Shape scale z").inputValue(), "1");
    await desk.type("Color stop opacity", 20);
    await desk.button("Add a stop to Color").click();
    await desk.type("Material tint opacity", 40);
    await desk.type("Gravity x", 7);
    await desk.drag(desk.page.getByLabel("Handle: position"), 0, -30);
    await desk.button("Options for Size").click();
    await byRole(desk, "switch", "Size second curve").click();
    await choose(desk, "Size outside the keys", "To and fro");
    await choose(desk, "Size is read at", "A random place");
    await desk.page.keyboard.press("Escape");
    await choose(desk, "Size curves", "Second");
    await desk.type("Size key value", 35);
    const [{ color, size, tint, gravity, position }] = (await saved(desk)).emitters;
    assert.deepEqual(color.keys.map(({ v }) => v), ["#ff000033", "#8000801a", "#0000ff00"]);
    assert.deepEqual([tint, gravity, position.length, position[1] > 0], ["#FFCC0066", [7, -50], 2, true]);
    assert.deepEqual(size, { keys: line, otherKeys: [{ t: 0, v: 35 }, line[1]], mode: "ping-pong", readAt: "random" });
  }));

  it("turns a shape and opens its arc by their handles", atDesk(async (desk) => {
    desk.keepView("a.editor.json", { zoom: 1, handles: true });
    const shape = { shape: "circle", shapeParams: [60], arc: 90, shapeRotation: [0, 0, 90] };
    await openEmitter(desk, 3, { ...shape, angle: undefined });
    // The arc now runs from the top to the left, and the line of the rotation, 130 pixels long, points left.
    await desk.drag(desk.page.getByLabel("Handle: arc"), 60, 60);
    await desk.drag(desk.page.getByLabel("Handle: rotation"), 260, 0);
    const [{ arc, shapeRotation }] = (await saved(desk)).emitters;
    assert.ok(Math.abs(arc - 180) <= 1 && Math.abs(shapeRotation[2] + 90) <= 1, `${arc}, ${shapeRotation}`);
  }));
});
