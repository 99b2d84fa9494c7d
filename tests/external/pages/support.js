// A scratch project, the built fxgate, and a browser. FXGATE and CHROMIUM name the programs.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import { after, before } from "node:test";
import { URL, fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../../..", import.meta.url));
export const binary = path.resolve(process.env.FXGATE ?? path.join(root, "build/fxgate"));
export const examples = path.join(root, "examples");

export function launchBrowser(args = ["--disable-gpu"]) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath, args: [...args, "--disable-quic"] });
}

export class Project {
  constructor() {
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), "fxgate-pages-"));
  }

  path(name) {
    return path.join(this.folder, name);
  }

  /** Writes text, or anything else as JSON. */
  write(name, content) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), typeof content === "string" ? content : JSON.stringify(content));
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  /** A `status` of null stands for 0 or 1. */
  run(status, ...words) {
    const done = spawnSync(binary, words.map(String), { cwd: this.folder, encoding: "utf8", maxBuffer: 2 ** 30 });
    const expected = status === null ? [0, 1] : [status];
    assert.ok(expected.includes(done.status), `fxgate ${words.join(" ")}\n${done.stdout}${done.stderr}`);
    return done.stdout;
  }

  remove() {
    fs.rmSync(this.folder, { recursive: true });
  }
}

/** Opens a file offline. `faults` gathers errors, dialogs, and requests for anything but the file. */
export async function openPage(browser, file, viewport = { width: 1400, height: 900 }) {
  const page = await browser.newPage({ viewport, offline: true });
  const address = pathToFileURL(file).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("dialog", (dialog) => { faults.push(`dialog: ${dialog.message()}`); return dialog.dismiss(); });
  page.on("request", (request) => [address, "data:", "about:blank"].some((start) => request.url().startsWith(start)) ||
    faults.push(`request: ${request.url()}`));
  await page.goto(address);
  return { page, faults };
}

export function playerReady(page) {
  return page.waitForSelector(".stage[aria-busy=false] .player");
}

export function paneSide(page, index) {
  return page.locator(".pane canvas").nth(index).evaluate((canvas) => canvas.width);
}

/** Between a pane and a PNG file of its size: the mean difference of a byte, and the PNG's mean contrast. */
export function compareWithPng(page, index, file) {
  return page.locator(".pane canvas").nth(index).evaluate(async (canvas, base64) => {
    const image = new Image();
    image.src = `data:image/png;base64,${base64}`;
    await image.decode();
    const [shown, wanted] = [canvas, image].map((source) => {
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(source, 0, 0);
      return context.getImageData(0, 0, image.width, image.height).data;
    });
    const mean = (other) => wanted.reduce((sum, byte, i) => sum + Math.abs(byte - other(i)), 0) / wanted.length / 0.75;
    return { difference: mean((i) => shown[i]), contrast: mean((i) => wanted[i % 4]) };
  }, fs.readFileSync(file).toString("base64"));
}

export function pageIndex(page) {
  return page.evaluate(() => JSON.parse(document.getElementById("index").textContent));
}

// A folder called "<" supplies the slash of the closing tag.
export const kMarkup = "</script><img src=x onerror=alert(1)>&amp;\"'<!--{{data}}";

/** Its `rate` particles a second each live one second. */
export function effect(changes = {}, top = {}) {
  const emitter = {
    id: kMarkup, maxParticles: 200, rate: 60, life: 1, angle: [60, 120], speed: 100, size: 20,
    color: [1, 0.5, 0.25, 1], ...changes,
  };
  return { version: 2, emitters: [emitter], ...top };
}

export function chartValues(page, title) {
  return page.locator(".chart", { hasText: title }).locator(".values span").allTextContents();
}

/** A project and a browser for one `describe`. */
export function pageSuite() {
  const project = new Project();
  let browser;
  before(async () => { browser = await launchBrowser(); });
  after(async () => { await browser.close(); project.remove(); });

  /** Runs fxgate with --html, and `check` on the page, which must raise no fault. */
  async function onPage(status, words, check, viewport = undefined) {
    project.run(status, ...words, "--html", "page.html");
    const { page, faults } = await openPage(browser, project.path("page.html"), viewport);
    await check(page);
    assert.deepEqual(faults, []);
    await page.close();
  }
  return { project, onPage };
}

/** The share of a canvas that differs from its corner. */
export function inkOf(canvas) {
  return canvas.evaluate((shown) => {
    const { data } = shown.getContext("2d").getImageData(0, 0, shown.width, shown.height);
    return data.filter((byte, i) => Math.abs(byte - data[i % 4]) > 12).length / (0.75 * data.length);
  });
}
