// `fxgate edit` on a scratch project, and its page in a browser with WebGL.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { URLSearchParams } from "node:url";

import { Project, binary, examples, launchBrowser } from "./support.js";

/** It starts paused, which also spares the processor the drawing. */
export const kPausedPage = { viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" };

export function launchBrowserWithGl() {
  return launchBrowser(["--disable-gpu", "--enable-unsafe-swiftshader"]);
}

export async function startTool(project, ...words) {
  const child = spawn(binary, ["edit", ...words, "--no-open", "--port", "0"], {
    cwd: project.folder, stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(child, "exit");
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  assert.match(String(address), /^http:/);
  return { address, pid: child.pid, stop: () => child.kill() && ended };
}

/** Tries `check` until it passes, since the page and the tool work in their own time. */
export async function eventually(check) {
  for (const end = Date.now() + 15000; ; await sleep(40)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** A project, the tool on it, and the page. */
export class Desk {
  project = new Project();
  /** Errors, dialogs, and requests for anything but the tool. */
  faults = [];

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(20000);
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("dialog", (dialog) => this.faults.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) =>
      /^(data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || this.faults.push(request.url()));
  }

  /** Copies a file or folder of examples/ into the project. */
  copy(example, name = path.basename(example)) {
    fs.cpSync(path.join(examples, example), this.project.path(name), { recursive: true });
  }

  /** Starts the tool unless it runs. Opens an asset, or without one the library. */
  async open(id = "") {
    this.tool ??= await startTool(this.project);
    await this.page.goto(`${this.tool.address}#${new URLSearchParams({ open: id })}`);
    if (id) await this.page.getByLabel("Stage").waitFor();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  field(label) {
    return this.page.getByRole("spinbutton", { name: label, exact: true });
  }

  async type(label, text) {
    await this.field(label).click();
    await this.field(label).fill(String(text));
    await this.page.keyboard.press("Enter");
  }

  async save() {
    await this.button("Save").click();
    await this.page.locator(".chip.unsaved").waitFor({ state: "detached" });
  }

  /** Steps there while paused, from the start. */
  async goToFrame(frame) {
    await this.button("Restart").click();
    await this.button("Step forward").evaluate((step, count) => { while (count-- > 0) step.click(); }, frame - 1);
    assert.equal(await this.page.getByTestId("frame").textContent(), String(frame));
  }

  /** Drags from the middle of something, by so many pixels. */
  async drag(locator, right, down) {
    const { x, y, width, height } = await locator.boundingBox();
    await this.page.mouse.move(x + width / 2, y + height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 4 });
    await this.page.mouse.up();
  }

  /** Has an asset open with this view, and nothing drawn over the picture. */
  keepView(sidecar, view) {
    const editorView = { grid: false, handles: false, ...view };
    this.project.write(sidecar, { version: 1, editorState: { effect: { editorView } } });
  }

  /** A pane's picture alone: `{ width, height, bytes }`, in RGBA. */
  async picture(index = 0) {
    const canvas = this.page.locator(".pane canvas").nth(index);
    await this.page.evaluate(() => {
      const sheet = new globalThis.CSSStyleSheet();
      sheet.replaceSync(".pane > :not(canvas), .badge, .notices { visibility: hidden }");
      document.adoptedStyleSheets = [sheet];
    });
    const png = await canvas.screenshot();
    await this.page.evaluate(() => { document.adoptedStyleSheets = []; });
    return this.decode(png);
  }

  async decode(png) {
    const { width, height, text } = await this.page.evaluate(async (base64) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      return { width: image.width, height: image.height, text: new Uint8Array(data.buffer).toBase64() };
    }, png.toString("base64"));
    return { width, height, bytes: globalThis.Buffer.from(text, "base64") };
  }

  /** What `fxgate render` draws at the size of the first pane. */
  async rendered(...words) {
    const size = await this.page.locator(".pane canvas").first().evaluate(({ width, height }) => `${width}x${height}`);
    this.project.run(0, "render", ...words, "--size", size, "--out", "rendered.png");
    return this.decode(fs.readFileSync(this.project.path("rendered.png")));
  }

  /** Holds the first pane, which shows this view and frame, to `fxgate render` with these words. */
  async assertDrawsAsRender({ zoom, center }, frame, ...words) {
    const view = ["--zoom", zoom, "--center", center, "--ground", "none"];
    const wanted = await this.rendered(...words, "--frame", frame, ...view);
    await eventually(async () => {
      const { inked, mean } = difference(await this.picture(), wanted);
      assert.ok(inked > 3000 && mean < 1, `${inked} pixels differ by ${mean}`);
    });
  }
}

/** Of the pixels where either picture differs from its corner: how many, and their mean difference in levels. */
export function difference(one, other) {
  assert.deepEqual([one.width, one.height], [other.width, other.height]);
  let inked = 0;
  let sum = 0;
  for (let at = 0; at < one.bytes.length; at += 4) {
    const apart = (a, b, from) => Math.max(...[0, 1, 2].map((i) => Math.abs(a.bytes[at + i] - b.bytes[from + i])));
    if (apart(one, one, 0) + apart(other, other, 0) + apart(one, other, at) === 0) continue;
    ++inked;
    sum += apart(one, other, at);
  }
  return { inked, mean: sum / Math.max(1, inked) };
}

/** A browser for one `describe`. Gives a function that makes a test's body of `work(desk)`. */
export function editorSuite() {
  let browser;
  before(async () => { browser = await launchBrowserWithGl(); });
  after(() => browser.close());
  return (work) => async () => {
    const desk = new Desk(await browser.newPage(kPausedPage));
    try {
      await work(desk);
      assert.deepEqual(desk.faults, []);
    } finally {
      await desk.page.close();
      await desk.tool?.stop();
      desk.project.remove();
    }
  };
}
