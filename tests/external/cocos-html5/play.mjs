// Plays plists in cocos2d-html5 3.17 without a browser.
// usage: node play.mjs FRAMES RUNS FILE.plist...
// Prints JSON: for each file, the engine's blend and texture name, and runs of frames of particles.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import vm from "node:vm";
import { DOMParser } from "@xmldom/xmldom";

const nothing = () => {};

function fakeElement() {
  const canvas = { fillRect: nothing, drawImage: nothing, getImageData: () => ({ data: [0] }) };
  const getContext = (kind) => (kind === "2d" ? canvas : null);
  return { style: {}, getContext, addEventListener: nothing, appendChild: nothing, canPlayType: nothing };
}

function fakeBrowser() {
  const document = {
    createElement: fakeElement,
    getElementsByTagName: () => [],
    documentElement: fakeElement(),
    head: fakeElement(),
    body: fakeElement(),
    addEventListener: nothing,
  };
  // On a phone the engine sets up no text input.
  const navigator = { userAgent: "iPhone Mobile", language: "en", platform: "", appVersion: "" };
  const window = { document, navigator, DOMParser, console, location: { href: "" }, screen: {} };
  return Object.assign(window, { window, addEventListener: nothing, Image: class {} });
}

function loadEngine() {
  const context = vm.createContext(fakeBrowser());
  for (const name of ["cocos2d-3.17.js", "particle.min.js"]) {
    const path = createRequire(import.meta.url).resolve(`cocos-html5-ts/lib/${name}`);
    vm.runInContext(readFileSync(path, "utf8"), context, { filename: name });
  }
  // A seeded generator, so that the check gives one verdict.
  vm.runInContext("{ let s = 1; Math.random = () => (s = (s * 48271) % 2147483647) / 2147483647; }", context);
  const { cc } = context;
  cc._renderType = cc.game.RENDER_TYPE_CANVAS;
  cc.ParticleSystem.prototype.scheduleUpdateWithPriority = nothing;
  cc.ParticleSystem.prototype.setTexture = nothing;
  return cc;
}

function describe({ pos, size, rotation, color }) {
  return [pos.x, pos.y, size, rotation, color.r / 255, color.g / 255, color.b / 255, color.a / 255];
}

function play(cc, path, frames, runs) {
  const result = { runs: [] };
  cc.textureCache.getTextureForKey = (name) => {
    result.texture = name;
    return {};
  };
  const keys = cc.plistParser.parse(readFileSync(path, "utf8"));
  for (let run = 0; run < runs; run++) {
    const system = new cc.ParticleSystem();
    if (!system.initWithDictionary(keys, "")) throw new Error(`the engine refuses ${path}`);
    result.blend = [system.getBlendFunc().src, system.getBlendFunc().dst];
    result.runs.push(
      Array.from({ length: frames }, () => {
        system.update(1 / 60);
        return system._particles.slice(0, system.particleCount).map(describe);
      }),
    );
  }
  return result;
}

const [frames, runs, ...paths] = process.argv.slice(2);
const cc = loadEngine();
console.log(JSON.stringify(paths.map((path) => play(cc, path, Number(frames), Number(runs)))));
