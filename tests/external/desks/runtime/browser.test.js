// The WebGL example of the installed package, in Chromium: as the manual builds it, and bundled.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import path from "node:path";
import process from "node:process";
import { after, test } from "node:test";
import { URL } from "node:url";

import { launchBrowser } from "../../pages/support.js";
import { inCheckout, playTurretsInC, project, toolHashes, tsc } from "./support.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const FIRE = "../effects/fire.fx.json";

fs.cpSync(project.path("node_modules/fxgate/runtime"), project.path("runtime"), { recursive: true });
tsc("--project", "examples/webgl");

// No headers that would allow shared memory, and no media type for WebAssembly.
const server = http.createServer((request, response) => {
  const file = project.path(new URL(request.url, "http://127.0.0.1").pathname);
  if (!fs.existsSync(file)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream" });
  response.end(fs.readFileSync(file));
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const browser = await launchBrowser(["--disable-gpu", "--enable-unsafe-swiftshader"]);
after(async () => { await browser.close(); server.close(); });

async function playToEnd(address) {
  const page = await browser.newPage({ viewport: { width: 992, height: 760 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /^WebGL|GL_INVALID/.test(message.text()) && faults.push(message.text()));
  await page.goto(`http://127.0.0.1:${server.address().port}/${address}`);
  await page.waitForSelector("body[data-ended]", { state: "attached", timeout: 120000 });
  assert.deepEqual(faults, []);
  return { page, log: await page.locator("#log").textContent() };
}

/** The mean red, green and blue of a part of the canvas. */
function meanColor(page, ...box) {
  return page.locator("canvas").evaluate((canvas, [x, y, width, height]) => {
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(canvas, -x, -y);
    const sums = [0, 0, 0, 0];
    context.getImageData(0, 0, width, height).data.forEach((byte, i) => { sums[i % 4] += byte; });
    return sums.slice(0, 3).map((sum) => sum / width / height);
  }, box);
}

test("the turrets play as in C, and the tool replays their recording", async () => {
  const inC = playTurretsInC();
  const { page, log } = await playToEnd("examples/webgl/index.html?speed=30");
  if (process.env.FXGATE_SCREENSHOT) await page.screenshot({ path: process.env.FXGATE_SCREENSHOT });
  assert.equal(log, inC.printed);
  assert.match(log, /stage [1-3]/);

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#recording")]);
  const file = "examples/scenes/browser.scene.json";
  await download.saveAs(project.path(file));
  assert.deepEqual(toolHashes(file), log.match(/^[0-9a-f]{16}/gm));
  assert.ok(project.read(file) === inC.recording, "the recordings differ");

  const [left, right] = await Promise.all([0, 500].map((x) => meanColor(page, x, 0, 460, 540)));
  assert.ok(left[2] > 2 && left[2] > 1.5 * left[0], `the left team is not blue: ${left}`);
  assert.ok(right[0] > 2 && right[0] > 2 * right[2], `the right team is not orange: ${right}`);
});

test("an effect reaches the tool's hash, and shows", async () => {
  const { page, log } = await playToEnd(`examples/webgl/index.html?speed=30&effect=${FIRE}`);
  assert.equal(log, `${toolHashes("examples/effects/fire.fx.json")}  ${FIRE}\n`);
  assert.ok((await meanColor(page, 460, 230, 40, 40))[0] > 100);
  assert.deepEqual(await meanColor(page, 0, 0, 100, 100), [0, 0, 0]);
});

test("textures stand upright, and blends mix as their formulas say", async () => {
  const blank = await browser.newPage();
  const png = await blank.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
    const context = canvas.getContext("2d");
    context.fillStyle = "#00ff0080";
    context.fillRect(0, 0, 8, 8);
    return canvas.toDataURL().split(",")[1];
  });
  fs.writeFileSync(project.path("corner.png"), png, "base64");
  const square = (id, x, size, more) =>
    ({ id, maxParticles: 1, rate: 0, burst: 1, life: 1000, speed: 0, position: [x, 0, 0], size, ...more });
  const texture = { file: "corner.png" };
  project.write("blends.fx.json", { version: 2, emitters: [
    square("ground", 0, 800, { color: [0.8, 0.2, 0, 1] }), square("alpha", -200, 100, { texture }),
    square("additive", 0, 100, { texture, blend: "additive" }),
    square("premultiplied", 200, 100, { texture, blend: "premultiplied" }),
  ] });
  const { page } = await playToEnd("examples/webgl/index.html?speed=300&effect=/blends.fx.json");
  const ground = [204, 51, 0];
  const covered = [102, 51 / 2 + 128, 0];
  for (const [x, y, wanted] of [
    [-225, 25, covered], [-25, 25, [204, 51 + 128, 0]], [175, 25, covered], [-225, -25, ground], [-175, 25, ground],
  ]) {
    const color = await meanColor(page, 480 + x, 270 - y, 2, 2);
    assert.ok(color.every((value, i) => Math.abs(value - wanted[i]) <= 2), `at ${x}, ${y}: ${color} is not ${wanted}`);
  }
});

test("esbuild bundles it, with the module as a file or as bytes", async () => {
  const esbuild = createRequire(inCheckout("lib/editor/web/"))("esbuild");
  project.write("bundled.js", `
    import { REPLAY_HASH_START, createRuntime, formatHash } from "fxgate/runtime";
    import wasm from "fxgate/runtime/fxgate.wasm";
    import file from "./examples/effects/fire.fx.json";
    const runtime = await createRuntime(wasm);
    const effect = runtime.load(JSON.stringify(file));
    let hash = REPLAY_HASH_START;
    for (let left = effect.replayFrames(); left > 0; --left) {
      effect.update(1 / 60);
      hash = runtime.replayHash(hash, effect.frameHash());
    }
    document.querySelector("#log").append(formatHash(hash));
    document.body.dataset.ended = "";`);
  for (const loader of ["file", "binary"]) {
    const { warnings } = await esbuild.build({
      absWorkingDir: project.folder, entryPoints: ["bundled.js"], outdir: loader, bundle: true, minify: true,
      format: "esm", target: "es2022", loader: { ".wasm": loader },
    });
    assert.deepEqual(warnings, []);
    project.write(`${loader}/index.html`, "<pre id=log></pre><script type=module src=bundled.js></script>");
    assert.deepEqual([(await playToEnd(`${loader}/index.html`)).log], toolHashes("examples/effects/fire.fx.json"));
  }
});
