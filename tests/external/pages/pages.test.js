import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";

import {
  chartValues, compareWithPng, effect, examples, kMarkup, pageIndex, pageSuite, paneSide, playerReady,
} from "./support.js";

describe("pages", () => {
  const { project, onPage } = pageSuite();

  /** Holds a pane to what `fxgate render` draws of the same view. */
  async function assertPaneShows(page, pane, file, frame, view, { background = "dark", allowed = 0.04 } = {}) {
    const side = await paneSide(page, pane);
    project.run(0, "render", file, "--out", "wanted.png", "--frame", frame, "--size", side, "--zoom", side / view.side,
      `--center=${view.x},${view.y}`, "--background", background, "--ground", "none");
    const { difference, contrast } = await compareWithPng(page, pane, project.path("wanted.png"));
    assert.ok(contrast > 1 && difference < allowed * contrast, `${file}: off by ${difference} of ${contrast}`);
  }

  for (const name of ["same", "slight", "seed", "removed", kMarkup]) project.write(`a/${name}.fx.json`, effect());
  project.write("b/same.fx.json", effect());
  project.write("b/added.fx.json", effect());
  project.write("b/slight.fx.json", effect({ speed: 104 }));
  project.write("b/seed.fx.json", effect({}, { seed: 5 }));
  project.write(`b/${kMarkup}.fx.json`, effect({ bursts: [{ time: 0.5, count: 100 }] }));

  test("differences are listed worst first, and can be filtered", () => onPage(1, ["diff-frames", "a", "b"],
    async (page) => {
      const verdicts = () => page.locator(".row:visible .badge").allTextContents();
      assert.deepEqual(await verdicts(), ["changed", "changed", "removed", "added", "reshuffled", "identical"]);
      await page.click("#choices .reshuffled");
      assert.deepEqual(await verdicts(), ["reshuffled"]);
      await page.click("#choices .all");
      await page.fill("#search", "SPEED 104");
      assert.deepEqual(await page.locator(".row:visible b").allTextContents(), ["slight.fx.json"]);
      assert.deepEqual(await page.locator(".changes li").allTextContents(), ["speed 100 → 104"]);
      await page.fill("#search", "");
      for (const panes of [1, 1, 3, 1]) {
        await page.keyboard.press("ArrowDown");
        await playerReady(page);
        assert.equal(await page.locator(".pane").count(), panes);
      }
    }));

  test("particles too small to see are shown as dots", () => {
    const ring = { speed: 0, shape: "ring", shapeParams: [1e5, 1e5] };
    project.write("far.fx.json", effect({ ...ring, size: 150 }));
    project.write("far-large.fx.json", effect({ ...ring, size: 9000 }));
    return onPage(1, ["diff-frames", "far.fx.json", "far-large.fx.json"], async (page) => {
      await playerReady(page);
      assert.deepEqual(await page.locator(".pane figcaption span").allTextContents(),
        ["as dots: too small to see", "", ""]);
    });
  });

  test("markup in a name stays text", async () => {
    for (const words of [[1, ["diff-frames", "a", "b"]], [0, ["stats", "b"]]]) {
      await onPage(...words, async (page) => {
        await page.fill("#search", "onerror");
        await page.click(".row:visible, .card:visible");
        await playerReady(page);
        assert.ok((await page.textContent("h2")).includes(`${kMarkup}.fx.json`));
        assert.equal(await page.locator("img").count(), 0);
      });
    }
  });

  test("the scrubber and the charts agree on the first difference", () => onPage(1, ["diff-frames", "a", "b"],
    async (page) => {
      await playerReady(page);
      const { firstFrame, replay } = (await pageIndex(page)).entries[0];
      assert.equal(firstFrame, 31);
      await page.click(".jump");
      assert.deepEqual(await chartValues(page, "Particles"), ["31", "131"]);
      assert.deepEqual(await chartValues(page, "Green"), ["0.5", "0.5"]);
      const marks = await page.locator(".chart .first").evaluateAll((all) => all.map((mark) => mark.style.left));
      assert.equal(marks.length, await page.locator(".chart").count());
      for (const left of marks) assert.ok(Math.abs(parseFloat(left) - (100 * 30) / (replay.frames - 1)) < 0.01);
      await page.keyboard.press("ArrowLeft");
      assert.deepEqual(await chartValues(page, "Particles"), ["30", "30"]);

      await page.fill("input[type=range]", "70");
      await assertPaneShows(page, 0, `a/${kMarkup}.fx.json`, 70, replay.view);
      await assertPaneShows(page, 1, `b/${kMarkup}.fx.json`, 70, replay.view);
      const side = await paneSide(page, 1);
      await page.locator(".pane canvas").nth(1).click({ position: { x: side / 2, y: side / 2 } });
      const closer = { ...replay.view, side: replay.view.side / 4 };
      await assertPaneShows(page, 0, `a/${kMarkup}.fx.json`, 70, closer, { allowed: 0.1 });
      await page.click(".toggle");
      await page.waitForFunction(() => document.querySelector("input[type=range]").value !== "70");
    }));

  test("the player draws the examples as render does", () => onPage(0, ["stats", `${examples}/effects`],
    async (page) => {
      await page.emulateMedia({ reducedMotion: "reduce" });
      const { entries } = await pageIndex(page);
      for (const name of ["explosion", "smoke", "fountain", "petals", "comet"]) {
        const { path, replay } = entries.find((entry) => entry.path.includes(`/${name}.`));
        await page.click(`.card:has-text("${name}.")`);
        await playerReady(page);
        const background = replay.background.toLowerCase();
        await assertPaneShows(page, 0, path, replay.poster, replay.view, { background });
        await page.keyboard.press("Escape");
      }
    }));

  test("it follows blends, colour spaces, proportions and the pool's order as render does", async () => {
    const random = { life: [0.3, 1], size: 50, rotation: [0, 360], color: [[0, 1], [0, 1], [0, 1], 1] };
    const looks = [
      [{ blend: "alpha" }],
      [{ blend: "premultiplied", color: [1, 0.2, 0.2, 0.4] }],
      [{ blend: ["dst-color", "one-minus-src-alpha"] }],
      [{ blend: ["one-minus-dst-color", "one-minus-src-color"] }],
      [{ blend: "alpha" }, { colorSpace: "linear" }],
      [{ texture: { file: "flame.png" }, subTexture: [0.25, 0, 0.5, 1], keepAspect: true }],
    ];
    looks.forEach(([look, top], i) => project.write(`looks/${i}.fx.json`, effect({ ...random, ...look }, top)));
    fs.copyFileSync(`${examples}/effects/textures/flame.png`, project.path("looks/flame.png"));
    await onPage(0, ["stats", "looks"], async (page) => {
      await page.emulateMedia({ reducedMotion: "reduce" });
      for (const [i, { path, replay }] of (await pageIndex(page)).entries.entries()) {
        await page.locator(".card").nth(i).click();
        await playerReady(page);
        await page.click("dialog >> text=Light");
        await assertPaneShows(page, 0, path, replay.poster, replay.view, { background: "light" });
        await page.keyboard.press("Escape");
      }
    });
  });

  test("it draws flipbooks, heights, tints, facings and trails as render does", async () => {
    const streak = { texture: { file: "streak.png" }, angle: [0, 360], gravity: [0, -90, 0], size: 30 };
    const sheet = { texture: { file: "flame.png" }, tileColumns: 3, tileRows: 2, size: 50, rate: 15 };
    const inSpace = { ...sheet, shape: "box", shapeParams: [90, 0, 90], rotation: [0, 360], height: 90 };
    const [head] = effect({ id: "head", rate: 5, angle: [0, 180], speed: 250, gravity: [0, -400, 0] }).emitters;
    const trail = {
      id: "trail", parent: "head", bornOn: "path", rate: 60, maxParticles: 500, life: 0.5, facing: "trail",
      size: { start: 80, end: 20 }, color: { start: [1, 1, 0, 0.7], end: [0, 0, 1, 0.7] }, blend: "additive",
      texture: { file: "flame.png" },
    };
    const effects = [
      effect({ ...sheet, keepAspect: true }),
      effect({ size: 60, height: 15, rotation: [0, 360], tint: [0.5, 3, 2, 2] }),
      effect({ ...streak, facing: "velocity" }),
      effect({ ...streak, facing: "stretched", stretch: 0.5 }),
      effect({ ...inSpace, facing: "flat" }),
      effect({ ...inSpace, facing: "upright" }),
      { emitters: [head, trail] },
    ];
    effects.forEach((one, i) => project.write(`shapes/${i}.fx.json`, { ...one, version: 3 }));
    for (const name of ["flame.png", "streak.png"]) {
      fs.copyFileSync(`${examples}/effects/textures/${name}`, project.path(`shapes/${name}`));
    }
    await onPage(0, ["stats", "shapes"], async (page) => {
      await page.emulateMedia({ reducedMotion: "reduce" });
      for (const [i, { path, replay }] of (await pageIndex(page)).entries.entries()) {
        await page.locator(".card").nth(i).click();
        await playerReady(page);
        await assertPaneShows(page, 0, path, replay.poster, replay.view);
        await page.keyboard.press("Escape");
      }
    });
  });

  test("a baseline and a dump can be sides", async () => {
    project.run(0, "replay-hash", "--update", "a/slight.fx.json", "--fps", 30);
    project.run(0, "replay-hash", "a/slight.fx.json", "--dump", "slight.csv");
    const sides = [["baselines/a/slight.fx.json.baseline", /^$/, "20"], ["slight.csv", /^$/, "10"]];
    for (const [side, note, count] of sides) {
      await onPage(1, ["diff-frames", side, "b/slight.fx.json"], async (page) => {
        await playerReady(page);
        assert.match(await page.locator(".pane figcaption span").first().textContent(), note);
        await page.fill("input[type=range]", "10");
        assert.deepEqual(await chartValues(page, "Particles"), [count, count]);
      });
    }
  });

  test("a scene shows its fire grid, with a black difference until the sides part", () => {
    const burning = "a/same.fx.json";
    const scene = (time) => ({
      version: 1,
      duration: 4,
      fire: {
        size: [12, 8], generate: { theme: "dry-cellar" }, effects: { burning }, ignite: [{ cell: [4, 4], time }],
      },
    });
    project.write("a.scene.json", scene(3));
    project.write("b.scene.json", scene(2));
    return onPage(1, ["diff-frames", "a.scene.json", "b.scene.json"], async (page) => {
      await playerReady(page);
      const litPanes = async (frame) => {
        await page.fill("input[type=range]", frame);
        return page.locator(".pane canvas").evaluateAll((all) => all.map((canvas) => {
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          return data.some((byte, i) => i % 4 < 3 && byte > 0);
        }));
      };
      assert.deepEqual(await litPanes("60"), [true, true, false]);
      assert.deepEqual(await litPanes("150"), [true, true, true]);
    });
  });

  test("the gallery sorts by cost, and lists broken, empty and thinned effects", () => {
    project.write("lib/few.fx.json", effect({ rate: 10, size: 400, texture: { file: "absent.png" } }));
    project.write("lib/many.fx.json", effect({ rate: 100_000, maxParticles: 100_000, size: 1 }));
    project.write("lib/none.fx.json", effect({ rate: 0 }));
    project.write("lib/broken.fx.json", effect({ life: "long" }));
    return onPage(1, ["stats", "lib"], async (page) => {
      const sortedBy = async (name) => {
        await page.click(`#choices >> text=${name}`);
        return (await page.locator(".card b").allTextContents()).map((file) => file.split(".")[0]);
      };
      assert.deepEqual(await sortedBy("Peak count"), ["many", "few", "none", "broken"]);
      assert.deepEqual(await sortedBy("Covered area"), ["few", "many", "none", "broken"]);
      assert.deepEqual(await sortedBy("Covered area"), ["broken", "none", "many", "few"]);
      assert.match(await page.locator(".card .notes").textContent(), /life/);
      const notes = { none: /^no particle is born$/, few: /in place of the texture/, many: /% of the particles$/ };
      for (const [name, note] of Object.entries(notes)) {
        await page.click(`.card:has-text("${name}.fx")`);
        await playerReady(page);
        assert.match(await page.textContent(".pane figcaption span"), note);
        await page.keyboard.press("Escape");
      }
    });
  });
});
