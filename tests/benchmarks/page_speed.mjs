// Measures both pages for a library of 800 effects that all differ: size, time to write, and time in Chromium.
// usage: node tests/benchmarks/page_speed.mjs [FOLDER [COUNT]]    after ci/checks/pages.sh has installed its packages
// The library is copies of FOLDER (default: the examples). Each pair is compared under other seeds.
import console from "node:console";
import fs from "node:fs";
import { performance } from "node:perf_hooks";
import process from "node:process";

import { Project, examples, launchBrowser, openPage, pageIndex, playerReady } from "../external/pages/support.js";

const kEffects = Number(process.argv[3] ?? 800);

/** Gives every copy a seed of its own, or the page would keep equal tracks only once. */
function fillLibrary(project, folder) {
  fs.cpSync(folder, project.path("source"), { recursive: true });
  project.run(null, "migrate", "source", "--out", "migrated");
  const names = fs.readdirSync(project.path("migrated"), { recursive: true })
    .filter((name) => name.endsWith(".fx.json")).sort();
  for (const [side, firstSeed] of [["a", 0], ["b", 1_000_000]]) {
    const isTexture = (file) => !file.endsWith(".fx.json");
    fs.cpSync(project.path("migrated"), project.path(side), { recursive: true, filter: isTexture });
    for (let i = 0; i < kEffects; i++) {
      const name = names[i % names.length];
      const effect = JSON.parse(fs.readFileSync(project.path(`migrated/${name}`)));
      project.write(`${side}/${name.replace(/fx\.json$/, `${i}.fx.json`)}`, { ...effect, seed: firstSeed + 1000 * i });
    }
  }
}

async function seconds(work) {
  const start = performance.now();
  await work();
  return ((performance.now() - start) / 1000).toFixed(2);
}

async function measure(project, browser, words, item) {
  const withPage = await seconds(() => project.run(null, ...words, "--html", "page.html"));
  let page;
  const load = await seconds(async () => {
    ({ page } = await openPage(browser, project.path("page.html")));
    await page.waitForFunction("document.querySelector('.thumbnail canvas').width > 1");
  });
  const last = await seconds(async () => {
    await page.locator(item).last().click();
    await playerReady(page);
  });
  const { entries } = await pageIndex(page);
  const thinned = entries.filter((entry) => entry.replay?.sides[0].note.includes("%")).length;
  const megabytes = (fs.statSync(project.path("page.html")).size / 1e6).toFixed(1);
  console.log(`${words[0]}: ${entries.length} entries, ${thinned} thinned, ${megabytes} MB; ` +
    `written in ${withPage} s; opens in ${load} s, the last entry in ${last} s`);
  await page.close();
}

const project = new Project();
const browser = await launchBrowser();
try {
  fillLibrary(project, process.argv[2] ?? `${examples}/effects`);
  await measure(project, browser, ["stats", "b"], ".card");
  await measure(project, browser, ["diff-frames", "a", "b"], ".row");
} finally {
  await browser.close();
  project.remove();
}
