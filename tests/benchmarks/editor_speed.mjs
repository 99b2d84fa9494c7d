// Measures the editor in Chromium: how soon a change shows, what a frame costs, and how soon a library is usable.
// usage: node tests/benchmarks/editor_speed.mjs [FOLDER]    after ci/checks/pages.sh has installed its packages
// The library is copies of FOLDER (default: the examples). Draw calls are counted and dropped: without a GPU they
// would be filled on the cores that are being measured.
/* global WebGL2RenderingContext, KeyboardEvent, window, requestAnimationFrame */
import console from "node:console";
import fs from "node:fs";
import path from "node:path";
import { performance } from "node:perf_hooks";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";

import { Desk, kPausedPage, launchBrowserWithGl } from "../external/pages/editor_support.js";
import { effect, examples } from "../external/pages/support.js";

const kFrameMs = 1000 / 60;

/** In the page. `drawn.take` is the request whose answer was drawn last. */
function watchDraws() {
  const drawn = (window.drawn = { count: 0, take: "", onDraw() {} });
  const { fetch } = window;
  let answered = "";
  window.fetch = async (address, request) => {
    const response = await fetch(address, request);
    if (address === "api/frame") answered = request.body;
    return response;
  };
  WebGL2RenderingContext.prototype.drawArrays = () => {};
  WebGL2RenderingContext.prototype.drawElements = () => {
    Object.assign(drawn, { count: drawn.count + 1, take: answered }).onDraw();
  };
}

/** In the page. Milliseconds from a key on the field to the drawing of a frame with the new value. */
async function timeChanges(field) {
  const times = [];
  for (let change = 0; change < 200; ++change) {
    await new Promise(requestAnimationFrame);
    const stepsIn = (take) => JSON.stringify(JSON.parse(take).take.steps);
    const before = stepsIn(window.drawn.take);
    const start = performance.now();
    field.dispatchEvent(new KeyboardEvent("keydown", { key: change % 20 < 10 ? "ArrowUp" : "ArrowDown" }));
    await new Promise((shown) => { window.drawn.onDraw = () => stepsIn(window.drawn.take) !== before && shown(); });
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b);
}

function toolMs(pid) {
  const tasks = `/proc/${pid}/task`;
  const nanoseconds = (task) => Number(fs.readFileSync(`${tasks}/${task}/schedstat`, "utf8").split(" ")[0]);
  return fs.readdirSync(tasks).reduce((sum, task) => sum + nanoseconds(task), 0) / 1e6;
}

async function measurePlay(desk, browser) {
  const size = { keys: [{ t: 0, v: 4, interp: "bezier", handles: [0.3, 0, 0.6, 1] }, { t: 1, v: 12 }] };
  desk.project.write("a.fx.json", effect({ id: "a", maxParticles: 2000, rate: 1000, life: 2, size }));
  await desk.page.addInitScript(watchDraws);
  await desk.open("a.fx.json");
  await desk.button("Play").click();
  await sleep(3000);
  const tab = await desk.page.context().newCDPSession(desk.page);
  const whole = await browser.newBrowserCDPSession();
  await tab.send("Performance.enable", { timeDomain: "threadTicks" });
  const sample = async () => {
    const { metrics } = await tab.send("Performance.getMetrics");
    const { processInfo } = await whole.send("SystemInfo.getProcessInfo");
    const others = processInfo.filter(({ type }) => type !== "GPU").reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    return [await desk.page.evaluate(() => window.drawn.count), toolMs(desk.tool.pid),
      1000 * metrics.find(({ name }) => name === "TaskDuration").value, 1000 * others];
  };
  const first = await sample();
  await sleep(10000);
  const [frames, ...spent] = (await sample()).map((now, index) => now - first[index]);
  const [tool, page, all] = spent.map((ms) => ms / frames);
  console.log(`2,000 particles, ${frames} frames: tool ${tool.toFixed(2)} ms and page ${page.toFixed(2)} ms, `
    + `${((tool + page) / 4).toFixed(2)} of the goal of 4 ms; Chromium without its GPU process ${all.toFixed(2)} ms`);

  const times = await desk.field("Speed").evaluate(timeChanges);
  const inFrames = (share) => (times[Math.floor(share * (times.length - 1))] / kFrameMs).toFixed(2);
  console.log(`frames until a change is drawn: median ${inFrames(0.5)}, 95% ${inFrames(0.95)}, worst ${inFrames(1)}`);
}

async function measureLibrary(desk) {
  const folder = process.argv[2] ?? path.join(examples, "effects");
  fs.cpSync(folder, desk.project.path("0"), { recursive: true });
  const each = JSON.parse(desk.project.run(null, "validate", "--format", "json")).summary.effects;
  for (let copy = 1; copy * each < 1000; ++copy) fs.cpSync(folder, desk.project.path(`${copy}`), { recursive: true });
  const start = performance.now();
  const since = () => `${((performance.now() - start) / 1000).toFixed(2)} s`;
  await desk.open();
  const count = await desk.button(/^All/).textContent();
  console.log(`${count.slice(3)} effects are listed and searchable ${since()} after the tool was started`);
  await desk.page.locator(".card").nth(17).locator(".thumbnail:not(.waiting)").waitFor();
  console.log(`  the first 18 have their pictures, findings and costs after ${since()}`);
  await desk.page.getByText(/^Checking/).waitFor({ state: "detached", timeout: 600000 });
  console.log(`  all have after ${since()}`);
}

const browser = await launchBrowserWithGl();
for (const measure of [measurePlay, measureLibrary]) {
  const desk = new Desk(await browser.newPage(kPausedPage));
  await measure(desk, browser);
  await desk.page.close();
  await desk.tool.stop();
  desk.project.remove();
}
await browser.close();
