// What a reader of the pages is told and shown, and how they find their way.
import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";

import { chartValues, effect, examples, inkOf, pageIndex, pageSuite, playerReady } from "./support.js";

const pane = (page, index) => page.locator(".pane canvas").nth(index);
const names = async (items) => (await items.locator(".path b").allTextContents()).map((name) => name.split(".")[0]);
const isPlaying = async (page) => (await page.textContent(".toggle")) === "Pause";

describe("what the pages show", () => {
  const { project, onPage } = pageSuite();
  project.write("short.fx.json", effect());

  for (const [name, words] of [["a longer life", ["long.fx.json"]], ["another frame rate", ["--to-fps", 30]]]) {
    test(`both sides play to the end, with ${name}`, () => {
      project.write("long.fx.json", effect({ life: 3 }));
      project.write("engine.fx.json", effect({}, { timing: "cocos2d-x" }));
      return onPage(1, ["diff-frames", "engine.fx.json", ...words], async (page) => {
        await playerReady(page);
        const { frames } = (await pageIndex(page)).entries[0].replay;
        assert.ok(frames >= 240);
        for (const frame of [await page.inputValue("input[type=range]"), String(frames)]) {
          await page.fill("input[type=range]", frame);
          assert.ok(await inkOf(pane(page, 0)) > 0.01 && await inkOf(pane(page, 1)) > 0.01);
          assert.ok(Math.abs((await chartValues(page, "Particles"))[0] - 60) <= 2);
        }
      });
    });
  }

  test("a dump that has ended says so, and has no values", () => {
    project.run(0, "replay-hash", "short.fx.json", "--frames", 30, "--set", "speed=50", "--dump", "cut.csv");
    return onPage(1, ["diff-frames", "cut.csv", "short.fx.json"], async (page) => {
      await playerReady(page);
      await page.fill("input[type=range]", "50");
      assert.deepEqual(await chartValues(page, "Particles"), ["–", "50"]);
      assert.equal(await page.locator(".pane.ended").count(), 1);
    });
  });

  test("an effect that falls far is framed where a screen shows it", () => {
    const falling = { life: 20, rate: 30, maxParticles: 700, size: 40, gravity: [0, -2000, 0] };
    project.write("fall/a.fx.json", effect(falling));
    project.write("fall/b.fx.json", effect({ ...falling, size: 60 }));
    return onPage(1, ["diff-frames", "fall/a.fx.json", "fall/b.fx.json"], async (page) => {
      await playerReady(page);
      assert.ok((await pageIndex(page)).entries[0].replay.view.side < 1500);
      assert.deepEqual(await page.locator(".pane figcaption span").allTextContents(), ["", "", ""]);
      assert.ok(await inkOf(pane(page, 0)) > 0.002);
    });
  });

  test("a thumbnail shows something, or says why not", () => {
    const looks = {
      black: { color: [0, 0, 0, 1], blend: "additive" }, clear: { color: [1, 1, 1, 0] }, never: { rate: 0 },
      smoke: { color: [0.06, 0.07, 0.09, 1] }, specks: { size: 0.05, speed: 500, color: [1, 1, 1, 0.1] },
    };
    for (const [name, look] of Object.entries(looks)) project.write(`thumbs/${name}.fx.json`, effect(look));
    return onPage(0, ["stats", "thumbs"], async (page) => {
      assert.deepEqual(await page.locator(".thumbnail small").allTextContents(),
        ["it adds only black", "its particles are transparent", "no particle is born", "", ""]);
      await page.waitForFunction(() =>
        [...document.querySelectorAll(".card canvas")].slice(3).every((c) => c.width > 1));
      for (const index of [3, 4]) assert.ok(await inkOf(page.locator(".card canvas").nth(index)) > 0.002);
    });
  });

  test("broken, repaired and identical files are called so, after the changes", () => {
    for (let i = 0; i < 40; i++) for (const side of "ab") project.write(`${side}/same${i}.fx.json`, effect());
    for (const name of ["a/broken", "b/broken", "a/repaired"]) project.write(`${name}.fx.json`, effect({ life: "x" }));
    for (const name of ["b/repaired", "a/edited"]) project.write(`${name}.fx.json`, effect());
    project.write("b/edited.fx.json", effect({ speed: 200 }));
    return onPage(1, ["diff-frames", "a", "b"], async (page) => {
      assert.deepEqual((await page.locator(".row .badge").allTextContents()).slice(0, 4),
        ["changed", "repaired", "broken", "identical"]);
      await page.click(".row:has-text('repaired.fx')");
      await playerReady(page);
      assert.equal(await page.textContent(".seen"), "it could not be played before, and now can");
      assert.ok(await inkOf(pane(page, 1)) > 0.01);
      await page.click(".row:has-text('same39.fx')");
      assert.match(await page.textContent(".detail .empty"), /^Nothing differs.* b\/same39.fx.json/);
    });
  });

  test("the gallery has shaders, real capacities, and no bargain in a missing texture", () => {
    fs.cpSync(`${examples}/shaders/glitch.effect`, project.path("all/glitch.effect"));
    fs.cpSync(`${examples}/effects/textures/flame.png`, project.path("all/flame.png"));
    project.write("all/found.fx.json", effect({ texture: { file: "flame.png" } }));
    project.write("all/missing.fx.json", effect({ texture: { file: "absent.png" } }));
    return onPage(0, ["stats", "all", "--sort", "texture_bytes"], async (page) => {
      assert.deepEqual(await names(page.locator(".card")), ["missing", "found", "glitch"]);
      const figure = (name) => page.locator(`.card dl div:has(dt:text-is("${name}")) dd`).allTextContents();
      assert.deepEqual(await figure("Textures"), ["not at hand", "16 KiB"]);
      assert.deepEqual(await figure("Capacity"), ["200", "200"]);
      assert.deepEqual(await figure("Suggested"), ["78", "78"]);
      await page.click(".card:has-text('glitch')");
      await playerReady(page);
      assert.ok(await inkOf(pane(page, 0)) > 0.1);
    });
  });

  test("a port gives its reasons", () => {
    const plist = fs.readFileSync(`${examples}/../tests/fixtures/cases/plain.plist`, "utf8");
    project.write("flip.plist", plist.replace("<dict>", "<dict><key>yCoordFlipped</key><integer>-1</integer>"));
    return onPage(1, ["diff-frames", "flip.plist", "--to-target", "creator-3"], async (page) => {
      assert.equal(await page.textContent("h2 .badge"), "needs retuning");
      assert.match(await page.textContent(".reasons"), /ignores yCoordFlipped.*up instead of down.*Fix: .*--fix/);
    });
  });

  test("a changed texture is named, and a baseline plays with the one that stayed", async () => {
    for (const name of ["flame", "puff"]) {
      fs.cpSync(`${examples}/effects/textures/${name}.png`, project.path(`art/${name}.png`));
    }
    project.write("art/a.fx.json", effect({ texture: { file: "flame.png" } }));
    project.run(0, "replay-hash", "--update", "art");
    const edits = [[{ speed: 50 }, /^speed/, ""], [{ texture: { file: "puff.png" } }, /flame.png .* → puff.png/,
      "a dot in place of the texture"]];
    for (const [edit, change, note] of edits) {
      project.write("art/a.fx.json", effect({ texture: { file: "flame.png" }, ...edit }));
      await onPage(1, ["diff-frames", "baselines/art", "art"], async (page) => {
        await playerReady(page);
        assert.match(await page.textContent(".changes"), change);
        assert.equal(await page.locator(".pane figcaption span").first().textContent(), note);
      });
    }
  });

  test("a small dump that has moved is an obvious change", () => {
    for (const x of [11, 34]) project.write(`${x}.csv`, `frame,id,x,y,size\n1,0,${x},0,8\n2,0,${x},0,8\n`);
    return onPage(1, ["diff-frames", "11.csv", "34.csv"], async (page) => {
      assert.match(await page.textContent(".facts"), /^obvious/);
    });
  });

  test("on a phone each pane has the whole width", () => onPage(1, ["diff-frames", "a", "b"], async (page) => {
    await playerReady(page);
    for (const index of [0, 1, 2]) assert.ok((await pane(page, index).boundingBox()).width > 350);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  }, { width: 390, height: 844 }));
});

describe("finding one's way", () => {
  const { project, onPage } = pageSuite();
  for (let i = 10; i < 40; i++) {
    project.write(`a/${i % 2 ? "fire" : "rain"}${i}.fx.json`, effect({ rate: i }));
    project.write(`b/${i % 2 ? "fire" : "rain"}${i}.fx.json`, effect({ rate: i, speed: 100 + 5 * i }));
  }
  const leaveAndReturn = async (page) => { await page.goto("about:blank"); await page.goBack(); };

  test("Back returns to the same filter and choice", () => onPage(1, ["diff-frames", "a", "b"], async (page) => {
    await page.fill("#search", "rain2");
    await page.click("#choices .changed");
    await page.click(".row:has-text('rain24')");
    await leaveAndReturn(page);
    assert.equal(await page.inputValue("#search"), "rain2");
    assert.equal(await page.locator(".row:visible").count(), 5);
    assert.equal(await page.textContent("#choices [aria-pressed=true]"), "changed");
    assert.match(await page.textContent("h2"), /rain24/);
  }));

  test("the gallery keeps filter, order and player in its address", () => onPage(0, ["stats", "a"], async (page) => {
    await page.fill("#search", "fire1");
    await page.click("#choices >> text=Peak count");
    await page.click(".card:has-text('fire15')");
    await leaveAndReturn(page);
    await playerReady(page);
    assert.match(await page.textContent("dialog h2"), /fire15/);
    await page.goBack();
    await page.waitForSelector("dialog", { state: "hidden" });
    assert.deepEqual(await names(page.locator(".card:visible")), ["fire19", "fire17", "fire15", "fire13", "fire11"]);
  }));

  test("a link opens one effect, and Close stays on the page", () => onPage(0, ["stats", "a"], async (page) => {
    await page.goto(`${page.url()}#open=a%2Frain12.fx.json`);
    await playerReady(page);
    assert.match(await page.textContent("dialog h2"), /rain12/);
    await page.click("dialog >> text=Close");
    await page.waitForSelector("dialog", { state: "hidden" });
    assert.equal(await page.locator(".card:visible").count(), 30);
  }));

  test("sorting shows the costliest cards", () => onPage(0, ["stats", "a", "--sort", "max_y"], async (page) => {
    assert.equal(await page.textContent("#choices [aria-pressed=true]"), "Most y");
    await page.locator(".card").last().scrollIntoViewIfNeeded();
    await page.click("#choices >> text=Peak count");
    assert.equal(await page.locator(".grid").evaluate((grid) => grid.scrollTop), 0);
    assert.equal((await names(page.locator(".card")))[0], "fire39");
  }));

  test("the keys of the list", () => onPage(1, ["diff-frames", "a", "b"], async (page) => {
    assert.deepEqual(await page.locator("#keys kbd").allTextContents(), ["↑", "↓", "/", "Space", "←", "→"]);
    for (const key of ["Enter", "ArrowDown"]) {
      await page.keyboard.press("/");
      await page.keyboard.type("rain24");
      await page.keyboard.press(key);
      assert.deepEqual(await names(page.locator(".row:focus")), ["rain24"]);
    }
    await page.fill("#search", "");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Space");
    await playerReady(page);
    const [focused] = await names(page.locator(".row:focus"));
    assert.ok(focused !== "rain24" && (await page.textContent("h2")).includes(focused) && await isPlaying(page));
  }));

  test("the keys of the gallery", () => onPage(0, ["stats", "a"], async (page) => {
    await page.fill("#search", "rain2");
    for (let i = 0; i < 2; i++) await page.keyboard.press("ArrowDown");
    assert.deepEqual(await names(page.locator(".card:focus")), ["rain22"]);
    await page.focus("#search");
    await page.keyboard.press("Enter");
    await playerReady(page);
    assert.match(await page.textContent("dialog h2"), /rain20/);
    await page.keyboard.press("Space");
    assert.ok(await page.isVisible("dialog kbd >> text=Esc") && !await isPlaying(page));
    await page.keyboard.press("Escape");
    await page.waitForSelector("dialog", { state: "hidden" });
  }));
});
