// Plays the game of turrets.ts, and offers its recording. With ?effect=../effects/fire.fx.json it plays that effect
// instead, for as long as `fxgate replay-hash` does. Both end with the tool's hashes. ?speed=4 hurries them.
import { type Definition, type Runtime, REPLAY_HASH_START, createRuntime, formatHash } from "fxgate/runtime";

import { Renderer } from "./renderer.js";
import { JET, Turrets, WORLD } from "./turrets.js";

const query = new URLSearchParams(location.search);
const canvas = document.querySelector("canvas")!;

function print(line: string): void {
  document.querySelector("#log")!.append(`${line}\n`);
}

/** Steps 60 times a second, whatever the display's rate, until `step` returns false. */
async function loop(step: () => boolean, paint: () => void): Promise<void> {
  const speed = Number(query.get("speed")) || 1;
  let before = await new Promise(requestAnimationFrame);
  let owed = 0;
  for (let playing = true; playing;) {
    const now = await new Promise(requestAnimationFrame);
    // A tab that was hidden does not catch up.
    owed += Math.min(now - before, 100) * 60 / 1000 * speed;
    before = now;
    if (owed < 1) continue;
    for (; playing && owed >= 1; --owed) playing = step();
    paint();
  }
}

async function parse(runtime: Runtime, address: URL): Promise<Definition> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`Cannot load ${response.url}.`);
  return runtime.parse(await response.arrayBuffer(), address.pathname);
}

async function playTurrets(runtime: Runtime): Promise<void> {
  const address = new URL(`../scenes/${JET}`, location.href);
  const jet = await parse(runtime, address);
  const game = new Turrets(runtime, jet, print);
  const renderer = new Renderer(canvas, WORLD.width, WORLD.height, game.mesh);
  await renderer.load(jet.describe().textures, address);
  jet.release();

  await loop(() => game.step(renderer.view), () => renderer.draw());
  const link = document.querySelector<HTMLAnchorElement>("#recording")!;
  link.href = URL.createObjectURL(new Blob([game.scene.record()], { type: "application/json" }));
  link.hidden = false;
}

async function playEffect(runtime: Runtime, path: string): Promise<void> {
  const address = new URL(path, location.href);
  const definition = await parse(runtime, address);
  const effect = runtime.spawn(definition);
  const mesh = runtime.createMesh(effect.capacity);
  const renderer = new Renderer(canvas, canvas.width, canvas.height, mesh);
  await renderer.load(definition.describe().textures, address);
  definition.release();

  let hash = REPLAY_HASH_START;
  let framesLeft = effect.replayFrames();
  await loop(() => {
    effect.update(1 / 60);
    hash = runtime.replayHash(hash, effect.frameHash());
    return --framesLeft > 0;
  }, () => {
    effect.draw(mesh, renderer.view);
    renderer.draw();
  });
  print(`${formatHash(hash)}  ${path}`);
}

const path = query.get("effect");
void createRuntime()
  .then((runtime) => path === null ? playTurrets(runtime) : playEffect(runtime, path))
  .catch((error) => print(String(error)))
  .finally(() => { document.body.dataset.ended = ""; });
