// The editor's picture: held to `fxgate render`, and under the transport, the handles and the motion of the emitter.
import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, it } from "node:test";

import { difference, editorSuite, eventually } from "./editor_support.js";
import { effect } from "./support.js";

/** The middle of what differs from the corner, in pixels from the picture's middle, with y up. */
function inkCentre({ width, height, bytes }) {
  const sums = [0, 0, 0];
  for (let at = 0; at < bytes.length; at += 4) {
    if (bytes[at] < bytes[0] + 40) continue;
    [1, ((at / 4) % width) + 0.5 - width / 2, height / 2 - Math.floor(at / 4 / width) - 0.5]
      .forEach((part, index) => { sums[index] += part; });
  }
  return [sums[1] / sums[0], sums[2] / sums[0]];
}

function assertNear(actual, expected, slack) {
  assert.ok(expected.every((part, index) => Math.abs(actual[index] - part) <= slack), `${actual} is not ${expected}`);
}

const kView = { zoom: 2, center: [0, 40] };

/** One particle that stands still for ten seconds. */
const kDot = effect({ id: "dot", maxParticles: 4, rate: 0, burst: 1, life: 10, speed: 0, size: 30 });

describe("the editor's preview", () => {
  const atDesk = editorSuite();

  for (const [file, sidecar, view, words] of [
    ["fire.fx.json", "fire", {}, []],
    ["smoke.fx.json", "smoke", { background: "#d8dbe0" }, ["--background", "light"]],
    ["legacy/comet.plist", "legacy/comet.plist", {}, []],
    ["legacy/petals.plist", "legacy/petals.plist", { target: "creator-3" }, ["--target", "creator-3"]],
    ["fire.fx.json", "fire", { yaw: 30, pitch: 20 }, ["--view", "angled"]],
  ]) {
    it(`draws ${file} ${words.join(" ")} as render does`, atDesk(async (desk) => {
      desk.copy("effects", ".");
      desk.keepView(`${sidecar}.editor.json`, { ...kView, ...view });
      await desk.open(file);
      await desk.goToFrame(70);
      await desk.assertDrawsAsRender(kView, 70, file, ...words);
    }));
  }

  it("draws linear colour, any blend, and an edit as render does", atDesk(async (desk) => {
    const emitter = { id: "a", size: 60, color: [1, 0.5, 0.25, 0.4], blend: ["one-minus-dst-color", "src-color"] };
    const file = effect(emitter, { colorSpace: "linear" });
    file.emitters.push({ ...file.emitters[0], id: "b", blend: "premultiplied" });
    desk.project.write("a.fx.json", file);
    desk.keepView("a.editor.json", kView);
    await desk.open("a.fx.json");
    await desk.goToFrame(40);
    await desk.type("Speed", 160);
    await desk.assertDrawsAsRender(kView, 40, "a.fx.json", "--set", "a.speed=160");
  }));

  it("draws the frame that it names while it plays", atDesk(async (desk) => {
    const emitter = { id: "dot", maxParticles: 1, rate: 0, burst: 1, life: 30, angle: 0, speed: 60, size: 30 };
    desk.project.write("dot.fx.json", effect(emitter));
    await desk.open("dot.fx.json");
    await desk.button("Restart").click();
    // The dot moves one unit a frame, so its first corner tells which frame is drawn.
    await desk.page.evaluate(() => {
      const { prototype } = globalThis.WebGL2RenderingContext;
      const { bufferData } = prototype;
      globalThis.places = [];
      prototype.bufferData = function (target, data, usage) {
        if (data.length === 96) globalThis.places.push(new Float32Array(data.slice().buffer)[0] + 15);
        bufferData.call(this, target, data, usage);
      };
    });
    await desk.button("Play").click();
    await desk.page.waitForFunction(() => globalThis.places.at(-1) > 60);
    await desk.button("Pause").click();
    const frame = Number(await desk.page.getByTestId("frame").textContent());
    await eventually(async () => {
      const places = await desk.page.evaluate(() => globalThis.places);
      assertNear([places.at(-1)], [frame], 1.01);
      assert.ok(places.slice(2).every((place, index) => place >= places[index + 1]), String(places));
    });
  }));

  it("leaves free particles behind, and takes grouped ones along", atDesk(async (desk) => {
    desk.project.write("dot.fx.json", kDot);
    desk.keepView("dot.editor.json", { zoom: 1, handles: true });
    await desk.open("dot.fx.json");
    await desk.button("Play").click();
    await desk.drag(desk.page.getByLabel("Move the emitter", { exact: true }), -120, 50);
    await desk.button("Pause").click();
    await eventually(async () => assertNear(inkCentre(await desk.picture()), [0, 0], 1.5));
    await desk.page.getByLabel("Stage").getByRole("button", { name: "Motion" }).click();
    await desk.button("Grouped").click();
    await desk.page.keyboard.press("Escape");
    await eventually(async () => assertNear(inkCentre(await desk.picture()), [-120, -50], 1.5));
    assert.equal(await desk.button("Save").isDisabled(), true);
  }));

  it("runs the emitter along a path at a steady speed", atDesk(async (desk) => {
    desk.project.write("dot.fx.json", kDot);
    const path = [[0, 0, 0], [100, 0, 0], [100, 100, 0], [0, 100, 0]];
    desk.keepView("dot.editor.json", { zoom: 1, positionType: "grouped", path, pathSeconds: 2 });
    await desk.open("dot.fx.json");
    // 45 sixtieths of a second at 200 units a second.
    await desk.goToFrame(46);
    await eventually(async () => assertNear(inkCentre(await desk.picture()), [100, 50], 1.5));
  }));

  it("pans, orbits, and shows a screenshot behind the effect, the right way up", atDesk(async (desk) => {
    desk.project.write("dot.fx.json", effect({ ...kDot.emitters[0], position: [0, 0, 100] }));
    desk.keepView("dot.editor.json", { zoom: 1 });
    await desk.open("dot.fx.json");
    const pane = desk.page.getByRole("figure", { name: "Preview" });
    await desk.drag(pane, 40, -30);
    await eventually(async () => assertNear(inkCentre(await desk.picture()), [40, 30], 1.5));
    // Two pixels are a degree, so z then points right.
    await desk.page.keyboard.down("Alt");
    await desk.drag(pane, 180, 0);
    await desk.page.keyboard.up("Alt");
    await eventually(async () => assertNear(inkCentre(await desk.picture()), [140, 30], 1.5));

    await desk.button("Hide dot").click();
    desk.project.run(0, "render", "dot.fx.json", "--size", 200, "--zoom", 1, "--center", "-50,-20", "--view", "front",
      "--out", "game.png");
    await desk.button("Backdrop").click();
    await desk.page.locator(".drop-sheet input[type=file]").setInputFiles(desk.project.path("game.png"));
    await desk.button("Backdrop").click();
    await eventually(async () => assertNear(inkCentre(await desk.picture()), [90, 50], 1.5));
  }));

  it("triggers, hides, and counts the quads on a pixel", atDesk(async (desk) => {
    desk.project.write("dot.fx.json", kDot);
    desk.keepView("dot.editor.json", { zoom: 1, overdraw: true });
    await desk.open("dot.fx.json");
    const middle = async () => {
      const { width, height, bytes } = await desk.picture();
      const at = 4 * (Math.floor(height / 2) * width + Math.floor(width / 2));
      return [...bytes.subarray(at, at + 3)];
    };
    const legend = await desk.page.locator(".legend span").evaluateAll((spans) =>
      spans.map((span) => span.style.borderColor.match(/\d+/g).map(Number)));
    await eventually(async () => assertNear(await middle(), legend[0], 1));
    await desk.button("Trigger").click();
    await eventually(async () => assertNear(await middle(), legend[1], 1));
    await desk.button("Hide dot").click();
    await eventually(async () => assert.ok((await middle()).every((level) => level < 20)));
    await desk.button("Undo").click();
    await eventually(async () => assertNear(await middle(), legend[1], 1));
  }));

  it("edits shape and direction by their handles", atDesk(async (desk) => {
    desk.project.write("a.fx.json", effect({ id: "a", shape: "circle", shapeParams: [40], angle: [60, 120] }));
    desk.keepView("a.editor.json", { zoom: 2, handles: true });
    await desk.open("a.fx.json");
    await desk.drag(desk.page.getByLabel("Handle: radius"), 60, 0);
    // The arrow is 96 pixels long.
    await desk.drag(desk.page.getByLabel("Handle: direction"), -96, 96);
    await desk.save();
    const { shapeParams, angle } = JSON.parse(desk.project.read("a.fx.json")).emitters[0];
    assertNear([...shapeParams, ...angle], [70, 150, 210], 1);
  }));

  it("shows the saved version and the baseline beside an edit, and follows a texture", atDesk(async (desk) => {
    desk.copy("effects", ".");
    desk.keepView("fire.editor.json", { zoom: 1, beside: "saved" });
    await desk.open("fire.fx.json");
    await desk.goToFrame(50);
    const apart = async () => difference(await desk.picture(0), await desk.picture(1)).mean;
    await eventually(async () => assert.equal(await apart(), 0));
    await desk.button("Export").click();
    await desk.button("Record the baseline").click();
    await desk.page.getByText("Wrote baselines/fire.fx.json.baseline").waitFor();
    desk.project.run(0, "replay-hash", "--check", "fire.fx.json");
    await desk.type("Rate", 0);
    await eventually(async () => assert.ok((await apart()) > 3));
    const saved = await desk.picture(1);
    await desk.save();
    await eventually(async () => assert.equal(await apart(), 0));
    await desk.page.getByLabel("Side by side").selectOption("baseline");
    await eventually(async () => assert.equal(difference(await desk.picture(1), saved).mean, 0));

    const before = await desk.picture();
    fs.copyFileSync(desk.project.path("textures/ring.png"), desk.project.path("textures/flame.png"));
    await eventually(async () => assert.ok(difference(await desk.picture(), before).mean > 3));
  }));
});
