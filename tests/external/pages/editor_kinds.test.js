// Scenes and shaders in the editor, with their pictures held to `fxgate render`.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, it } from "node:test";

import { difference, editorSuite, eventually } from "./editor_support.js";
import { effect, examples } from "./support.js";

function reading(desk, name) {
  return desk.page.locator(".readings div").filter({ has: desk.page.getByText(name, { exact: true }) }).locator("dd");
}

function assertReads(desk, name, text) {
  return eventually(async () => assert.equal(await reading(desk, name).textContent(), text));
}

/** Labels repeat from group to group. */
async function typeIn(desk, group, label, text) {
  const field = desk.page.locator(".inspector-group").filter({ has: desk.button(new RegExp(`^${group}`)) })
    .getByRole("spinbutton", { name: label, exact: true });
  await field.click();
  await field.fill(String(text));
  await desk.page.keyboard.press("Enter");
}

function assertShows(desk, wanted, mostMean) {
  return eventually(async () => {
    const { inked, mean } = difference(await desk.picture(), wanted);
    assert.ok(inked > 10000 && mean < mostMean, `${inked} pixels differ by ${mean}`);
  });
}

describe("a scene in the editor", () => {
  const atDesk = editorSuite();

  /** Nothing spreads, and each fire has ten particles. The right crate's centre is at x 80, y 40. */
  async function openRoom(desk, flame = {}, top = {}) {
    desk.project.write("flame.fx.json", effect({ maxParticles: 10, rate: 0, burst: 10, life: 9, ...flame }, top));
    desk.project.write("room.scene.json", `{
  "version": 1,
  "fire": {
    "cellSize": 40,
    "effects": {"burning": "flame.fx.json"},
    "rules": {"spreadChance": 0},
    "map": ["c.#.c", "hh.gB", "#ooo#"],
    "actors": [{"cell": [3, 0], "fear": 0}],
    "ignite": [{"cell": [0, 0]}]
  }
}
`);
    desk.keepView("room.scene.json.editor.json", { zoom: 2 });
    await desk.open("room.scene.json");
    await desk.goToFrame(20);
    await assertReads(desk, "Fires", "1");
  }

  it("ignites by click, and saves nothing of that", atDesk(async (desk) => {
    await openRoom(desk);
    const { x, y, width, height } = await desk.page.locator(".pane").boundingBox();
    await desk.page.mouse.click(x + width / 2 + 160, y + height / 2 - 80);
    await assertReads(desk, "Fires", "2");
    await assertReads(desk, "Particles granted", "20 / 800");
    assert.ok(await desk.button("Save").isDisabled());
    await desk.button("Restart").click();
    await assertReads(desk, "Fires", "1");
  }));

  it("saves a slider into one line, and a trial into none", atDesk(async (desk) => {
    await openRoom(desk);
    const before = fs.readFileSync(desk.project.path("room.scene.json"), "utf8");
    await typeIn(desk, "Particle counts", "flame", 25);
    await assertReads(desk, "Particles asked", "25 / 800");
    assert.ok(await desk.button("Save").isDisabled());
    await desk.type("Spread chance", 0.9);
    await eventually(async () => assert.ok(Number(await reading(desk, "Fires").textContent()) > 1));
    await desk.save();
    assert.equal(fs.readFileSync(desk.project.path("room.scene.json"), "utf8"),
      before.replace('"spreadChance": 0', '"spreadChance": 0.9'));
  }));

  it("tells the governor's stage in words", atDesk(async (desk) => {
    await openRoom(desk);
    await assertReads(desk, "Governor", "full detail");
    await desk.type("Frame budget", 5);
    await assertReads(desk, "Governor", "less emission far away");
  }));

  // Beside linear particles, the page blends the grid's lights in linear space too.
  for (const [colorSpace, mostMean] of [["srgb", 2], ["linear", 8]]) {
    it(`draws the grid and ${colorSpace} particles as render does`, atDesk(async (desk) => {
      // A device without a vignette, which the editor leaves out.
      desk.project.write("fxgate.toml", 'profile = "mobile"\n');
      await openRoom(desk, {}, { colorSpace });
      const wanted = await desk.rendered("room.scene.json", "--frame", 20, "--zoom", 2, "--center", "0,0");
      // Without the caption at the foot.
      const end = 4 * wanted.width * (wanted.height - 40);
      wanted.bytes.fill(wanted.bytes.subarray(0, 4), end);
      await assertShows(desk, wanted, mostMean);
    }));
  }
});

describe("a shader in the editor", () => {
  const atDesk = editorSuite();
  // At a round zoom the edges of a shader's cells lie on pixels' centres, and each driver takes its own side.
  const kZoom = 1.93;

  async function openShader(desk, file, frame, view = {}) {
    desk.keepView(`${file}.editor.json`, { zoom: kZoom, ...view });
    await desk.open(file);
    await desk.goToFrame(frame);
  }

  async function assertDrawsAsRender(desk, file, frame, ...words) {
    const wanted = await desk.rendered(file, "--frame", frame, "--frames", frame, "--zoom", kZoom, ...words);
    await assertShows(desk, wanted, 0.6);
    return wanted;
  }

  for (const file of fs.readdirSync(path.join(examples, "shaders")).filter((name) => name.endsWith(".effect"))) {
    it(`draws ${file} as render does`, atDesk(async (desk) => {
      desk.copy(`shaders/${file}`);
      await openShader(desk, file, 5);
      await assertDrawsAsRender(desk, file, 5);
    }));
  }

  it("follows a slider, a decay and a hit, and saves none", atDesk(async (desk) => {
    const file = "hit-shake.effect";
    desk.copy(`shaders/${file}`);
    await openShader(desk, file, 8);
    const usual = await assertDrawsAsRender(desk, file, 8);
    const reach = ["--set", "reach=40", "--bounds", 64];
    await typeIn(desk, "Properties", "reach", 40);
    const wider = await assertDrawsAsRender(desk, file, 8, ...reach);
    await typeIn(desk, "Decay", "amplitude", 2);
    const slower = await assertDrawsAsRender(desk, file, 8, ...reach, "--decay", "amplitude=2s");
    await desk.button("Hit").click();
    await assertDrawsAsRender(desk, file, 9, ...reach, "--decay", "amplitude=1");
    assert.ok(difference(usual, wider).mean > 10 && difference(wider, slower).mean > 10);
    assert.ok(await desk.button("Save").isDisabled());
  }));

  it("draws Creator 2's passes with their depth, wrapping, switches and extensions", atDesk(async (desk) => {
    const file = "two.effect";
    desk.copy("effects/textures/ring.png");
    desk.project.write(file, `// fxgate: --set pattern=ring.png
CCEffect %{
  techniques:
  - passes:
    - vert: vs
      frag: fs
      depthStencilState: { depthTest: true, depthWrite: true }
      properties: { pattern: { value: white }, shift: { value: [0, 0, 1, 0] } }
    - vert: vs
      frag: fs
      depthStencilState: { depthTest: true }
      blendState: { targets: [{ blend: true, blendDst: one }] }
      properties: { pattern: { value: white }, shift: { value: [30, 20, 0, 0] } }
}%
CCProgram vs %{
  precision highp float;
  #include <cc-global>
  uniform Place { vec4 shift; };
  in vec3 a_position;
  in vec2 a_uv0;
  out vec2 v_uv;
  void main() { v_uv = a_uv0; gl_Position = cc_matViewProj * vec4(a_position + shift.xyz, 1.0); }
}%
CCProgram fs %{
  #if RINGS
    #extension GL_OES_standard_derivatives : enable
  #endif
  precision highp float;
  in vec2 v_uv;
  uniform sampler2D texture;
  uniform sampler2D pattern;
  void main() {
    gl_FragColor = texture2D(texture, v_uv);
    #if RINGS
      gl_FragColor.rgb *= texture2D(pattern, 3.0 * v_uv).a + 50.0 * fwidth(v_uv.x);
    #endif
  }
}%
`);
    await openShader(desk, file, 1);
    const plain = await assertDrawsAsRender(desk, file, 1);
    await desk.page.getByRole("switch", { name: "RINGS" }).click();
    assert.ok(difference(plain, await assertDrawsAsRender(desk, file, 1, "--define", "RINGS")).mean > 10);
  }));

  it("moves the sprite against the camera", atDesk(async (desk) => {
    const file = "uv-shake.effect";
    desk.copy(`shaders/${file}`);
    await openShader(desk, file, 3, { center: [20 / kZoom, 30 / kZoom] });
    const wanted = await desk.rendered(file, "--frame", 3, "--frames", 3, "--zoom", kZoom);
    // 20 pixels to the left and 30 down.
    wanted.bytes.copyWithin(4 * (30 * wanted.width - 20), 0);
    await assertShows(desk, wanted, 0.6);
  }));
});
