import { constants, fxgate_counters } from "./abi.js";
import { Definition } from "./definition.js";
import { Effect, type EffectOptions, passOptions } from "./effect.js";
import { FxgateError, refuse } from "./errors.js";
import type { FileContent } from "./handle.js";
import { Heap, bytesOf } from "./heap.js";
import { type Layout, Mesh, type View } from "./mesh.js";
import { type Profile, passProfiles, readProfile } from "./profile.js";
import { Scene, type SceneOptions } from "./scene.js";

/** The replay hash before the first frame. */
export const REPLAY_HASH_START: bigint = constants.FXGATE_REPLAY_HASH_START;
/** The first line of a frame dump. */
export const DUMP_HEADER: string = constants.FXGATE_DUMP_HEADER;
export const FULL_DUMP_HEADER: string = constants.FXGATE_FULL_DUMP_HEADER;

/** A hash as the tool prints it. */
export function formatHash(hash: bigint): string {
  return hash.toString(16).padStart(16, "0");
}

/** A `WebAssembly.Module`, for which Node's types have no name. */
export type CompiledModule = object;
/** fxgate.wasm: its address, its bytes, or the module compiled from them. */
export type WasmSource = string | URL | Uint8Array | ArrayBuffer | CompiledModule;

/** What the effects of a runtime hold, without those of scenes. */
export interface Counters {
  effects: number;
  pools: number;
  poolBytes: number;
}

/** @internal Not compileStreaming, which fails when a server gives another media type. */
export async function download(address: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(address);
  if (!response.ok) throw new FxgateError("failed", `cannot load ${address.toString()}: status ${response.status}`);
  return response.arrayBuffer();
}

/** @internal */
export async function startRuntime(
  wasm: WasmSource, read: (address: string | URL) => Promise<FileContent>,
): Promise<Runtime> {
  if (wasm instanceof WebAssembly.Module) return new Runtime(await Heap.of(wasm));
  const source = wasm as FileContent | URL;
  const bytes = bytesOf(typeof source === "string" || source instanceof URL ? await read(source) : source);
  return new Runtime(await Heap.of(await WebAssembly.compile(bytes as BufferSource)));
}

/** One instance of the module. Its memory is collected when nothing refers to it, or to anything that it has made. */
export class Runtime {
  private readonly heap: Heap;

  /** @internal */
  constructor(heap: Heap) {
    this.heap = heap;
  }

  /** Reads a JSON effect file. `name` is for messages. */
  parse(file: FileContent, name?: string): Definition {
    const heap = this.enter();
    const bytes = bytesOf(file);
    const size = bytes.length;
    const definition = heap.c.fxgate_parse(heap.pass(bytes), size, heap.passText(name), heap.error);
    return new Definition(heap, heap.check(definition));
  }

  /** Starts an effect, without parsing anything. */
  spawn(definition: Definition, options: EffectOptions = {}): Effect {
    const heap = this.enter();
    const address = definition.addressIn(heap, "definition");
    return this.effectAt(heap.c.fxgate_spawn(heap.owner, address, passOptions(heap, options), heap.error));
  }

  /** Parses and spawns. */
  load(file: FileContent, options: EffectOptions & { name?: string } = {}): Effect {
    const heap = this.enter();
    const bytes = bytesOf(file);
    const size = bytes.length;
    return this.effectAt(
      heap.c.fxgate_load(heap.owner, heap.pass(bytes), size, passOptions(heap, options, options.name), heap.error));
  }

  /** Starts an effect where `Effect.save` left it. */
  restore(snapshot: Uint8Array | ArrayBuffer): Effect {
    const heap = this.enter();
    const bytes = bytesOf(snapshot);
    const size = bytes.length;
    return this.effectAt(heap.c.fxgate_restore(heap.owner, heap.pass(bytes), size, heap.error));
  }

  /** Room for `capacity` quads. By default a vertex is the floats x, y, z, u, v and the bytes r, g, b, a. */
  createMesh(capacity: number, layout?: Layout): Mesh {
    return new Mesh(this.enter(), capacity, layout);
  }

  /** Draws into as few batches as textures and blends allow. Effects are interleaved; each keeps its own order. */
  drawAll(effects: readonly Effect[], mesh: Mesh, view?: View): void {
    const heap = this.enter();
    const count = effects.length;
    const list = heap.temporary(4 * count);
    for (let i = 0; i < count; ++i) heap.set32(list + 4 * i, effects[i].addressIn(heap, "effect"));
    mesh.fill(heap, view, 0, list, count);
  }

  createScene(options: SceneOptions = {}): Scene {
    return new Scene(this.enter(), options);
  }

  /** A copy of a built-in profile, to use or to change. */
  profile(name: "desktop" | "mobile"): Profile {
    const heap = this.enter();
    const at = heap.c.fxgate_profile_named(heap.passText(`${name}`));
    return at !== 0 ? readProfile(heap, at) : refuse(`there is no profile "${name}"`);
  }

  /** Of `tiers`, richest first, the first whose `frameMs` nine in ten of the times meet, or else the last. */
  chooseTier(tiers: readonly Profile[], frameMs: ArrayLike<number>): Profile {
    const heap = this.enter();
    if (tiers.length === 0) refuse("there is no tier to choose");
    const times = heap.temporary(4 * frameMs.length);
    heap.setFloats(times, frameMs, frameMs.length, "frameMs");
    return tiers[heap.c.fxgate_choose_tier(passProfiles(heap, tiers), tiers.length, times, frameMs.length)];
  }

  /** The replay hash after one more frame. */
  replayHash(soFar: bigint, frameHash: bigint): bigint {
    return BigInt.asUintN(64, this.enter().c.fxgate_replay_hash(soFar, frameHash));
  }

  counters(): Counters {
    const heap = this.enter();
    const at = heap.temporary(fxgate_counters.sizeof);
    heap.c.fxgate_owner_counters(at, heap.owner);
    return {
      effects: heap.u32(at + fxgate_counters.effects),
      pools: heap.u32(at + fxgate_counters.pools),
      poolBytes: heap.u32(at + fxgate_counters.pool_bytes),
    };
  }

  private enter(): Heap {
    this.heap.enter();
    return this.heap;
  }

  private effectAt(address: number): Effect {
    return new Effect(this.heap, this.heap.check(address));
  }
}
