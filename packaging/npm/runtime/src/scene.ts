import {
  type Ptr, fxgate_cell, fxgate_mesh, fxgate_scene_effect, fxgate_scene_options, fxgate_spawn_options,
} from "./abi.js";
import type { Definition } from "./definition.js";
import { int32, refuse, uint32 } from "./errors.js";
import { FrameCopy, type SceneFrame } from "./frame.js";
import { type FileContent, Handle } from "./handle.js";
import { type Heap, bytesOf } from "./heap.js";
import type { Mesh, View } from "./mesh.js";
import { type Profile, passProfiles } from "./profile.js";

export interface SceneEffect {
  /** As the scene file names it, and as a recording will: relative to the scene's folder. */
  path: string;
  /** The scene keeps what it needs of it. */
  definition: Definition;
  /** How many instances get their memory at once. Ended ones are always used again. */
  pooled?: number;
}

export interface SceneOptions {
  /** A scene file, and its name for messages. Without one the scene starts empty. */
  file?: FileContent;
  name?: string;
  /** All that the file names, and all that the game will spawn. */
  effects?: readonly SceneEffect[];
  /** The default is the desktop. */
  profile?: Profile;
  /** Takes the place of the file's. */
  seed?: number;
  /** What `save` gave for this file, to go on from there. */
  state?: FileContent;
  /** Whether to keep what `record` needs. Not with a `state`. */
  record?: boolean;
  /** As for an effect. */
  interpolate?: boolean;
}

export interface SpawnOptions {
  x?: number;
  y?: number;
  /** From 0.01 to 100. */
  scale?: number;
  /** From -1000 to 1000. A higher one gets particles first. */
  priority?: number;
}

/** Names one spawn for ever. It is never 0. */
export type Instance = number;

export interface Cell {
  /** "floor" for none. It stays when the object is gone. */
  material: string;
  /** "intact", "burning", "ash", "scorched" or "rubble". */
  condition: string;
  /** From 0 to 1, while it burns. */
  burn: number;
  /** Whether its ground is, under the rule `scorch`. */
  isScorched: boolean;
  /** Its centre in the world. */
  x: number;
  y: number;
}

function passSceneOptions(heap: Heap, options: SceneOptions): Ptr {
  const at = heap.temporary(fxgate_scene_options.sizeof);
  for (const part of ["file", "state"] as const) {
    if (options[part] === undefined) continue;
    const bytes = bytesOf(options[part]);
    heap.set32(at + fxgate_scene_options[`${part}_size`], bytes.length);
    heap.set32(at + fxgate_scene_options[part], heap.pass(bytes));
  }
  const { effects = [] } = options;
  const first = heap.temporary(effects.length * fxgate_scene_effect.sizeof);
  effects.forEach(({ path, definition, pooled = 0 }, i) => {
    const effect = first + i * fxgate_scene_effect.sizeof;
    heap.set32(effect + fxgate_scene_effect.path, heap.passText(path));
    heap.set32(effect + fxgate_scene_effect.definition, definition.addressIn(heap, "definition"));
    heap.set32(effect + fxgate_scene_effect.pooled, uint32(pooled, "pooled"));
  });
  heap.set32(at + fxgate_scene_options.effects, first);
  heap.set32(at + fxgate_scene_options.effect_count, effects.length);
  heap.set32(at + fxgate_scene_options.name, heap.passText(options.name));
  if (options.profile) heap.set32(at + fxgate_scene_options.profile, passProfiles(heap, [options.profile]));
  heap.setFlag(at + fxgate_scene_options.has_seed, options.seed !== undefined);
  heap.set32(at + fxgate_scene_options.seed, uint32(options.seed ?? 0, "seed"));
  heap.setFlag(at + fxgate_scene_options.record, options.record);
  heap.setFlag(at + fxgate_scene_options.interpolate, options.interpolate);
  return at;
}

/**
 * Many effects under one device's limits, with a timeline and fire if its file has them. Calls take effect in its
 * next frame. Those for an instance throw unless it is `alive`.
 */
export class Scene extends Handle {
  private readonly paths: string[];
  private readonly shown = new FrameCopy();

  /** @internal */
  constructor(heap: Heap, options: SceneOptions) {
    super(heap, heap.check(heap.c.fxgate_scene_create(passSceneOptions(heap, options), heap.error)), "scene");
    this.paths = options.effects?.map(({ path }) => path) ?? [];
  }

  /** `path` is that of one of the scene's `effects`. */
  spawn(path: string, options?: SpawnOptions): Instance {
    const { heap } = this;
    const self = this.enter();
    const effect = this.paths.indexOf(path);
    if (effect < 0) refuse(`"${path}" is not among the scene's effects`);
    // C would take it for 1.
    if (Math.fround(options?.scale ?? 1) === 0) refuse("the scale is 0, but must be from 0.01 to 100");
    const at = heap.temporary(fxgate_spawn_options.sizeof);
    heap.set32(at + fxgate_spawn_options.effect, effect);
    heap.setF32(at + fxgate_spawn_options.x, options?.x ?? 0);
    heap.setF32(at + fxgate_spawn_options.y, options?.y ?? 0);
    heap.setF32(at + fxgate_spawn_options.scale, options?.scale ?? 1);
    heap.set32(at + fxgate_spawn_options.priority, int32(options?.priority ?? 0, "priority"));
    return heap.check(heap.c.fxgate_scene_spawn(self, at, heap.error)) >>> 0;
  }

  /** From its spawn until it has played out or is removed. False for 0. */
  alive(instance: Instance): boolean {
    return this.heap.c.fxgate_scene_alive(this.enter(), uint32(instance, "the instance")) !== 0;
  }

  /** Particles stay behind, unless their emitter has `"space": "local"`. */
  move(instance: Instance, x: number, y: number): void {
    if (!this.heap.c.fxgate_scene_move(this.enterFor(instance), instance, x, y)) this.refuseCall("move", x, y);
  }

  /** As `Effect.aim`. */
  aim(instance: Instance, degrees: number): void {
    if (!this.heap.c.fxgate_scene_aim(this.enterFor(instance), instance, degrees)) this.refuseCall("aim", degrees);
  }

  /** Factors from 0 to 16 on the colour, and from 0 to 1 on the opacity. */
  tint(instance: Instance, r: number, g: number, b: number, opacity = 1): void {
    if (!this.heap.c.fxgate_scene_tint(this.enterFor(instance), instance, r, g, b, opacity))
      this.refuseCall("tint", r, g, b, opacity);
  }

  /** Ends the emission, and the instance with its last particle. */
  stop(instance: Instance): void {
    if (!this.heap.c.fxgate_scene_stop(this.enterFor(instance), instance)) this.refuseCall("stop", instance);
  }

  /** Ends it at once. */
  remove(instance: Instance): void {
    if (!this.heap.c.fxgate_scene_remove(this.enterFor(instance), instance)) this.refuseCall("remove", instance);
  }

  /** The centre and size of what the player sees, and the distance from it at which the governor starts to save. */
  camera(x: number, y: number, width: number, height: number, farDistance: number): void {
    if (!this.heap.c.fxgate_scene_camera(this.enter(), x, y, width, height, farDistance))
      this.refuseCall("camera", x, y, width, height, farDistance);
  }

  /** Lights what stands in a cell of the grid. */
  ignite(column: number, row: number): void {
    if (!this.heap.c.fxgate_scene_ignite(this.enter(), int32(column, "the column"), int32(row, "the row")))
      this.refuseCall("ignite", column, row);
  }

  /**
   * Plays the frames of 1/60 s that `seconds` complete, which may be none. `frameMs` is how long the game's previous
   * frame took, without its wait for the display; the governor goes by that.
   */
  update(seconds: number, frameMs: number): SceneFrame {
    const { heap } = this;
    this.shown.read(heap, heap.check(heap.c.fxgate_scene_update(this.enter(), seconds, frameMs, heap.error)));
    return this.shown;
  }

  /** Nothing outside the grid. */
  cell(column: number, row: number): Cell | undefined {
    const { heap } = this;
    const self = this.enter();
    const at = heap.temporary(fxgate_cell.sizeof);
    if (!heap.c.fxgate_scene_cell(self, int32(column, "the column"), int32(row, "the row"), at)) return undefined;
    return {
      material: heap.name(at + fxgate_cell.material), condition: heap.name(at + fxgate_cell.condition),
      burn: heap.f32(at + fxgate_cell.burn), x: heap.f32(at + fxgate_cell.x), y: heap.f32(at + fxgate_cell.y),
      isScorched: heap.flag(at + fxgate_cell.is_scorched),
    };
  }

  /** Replaces what `mesh` holds with the particles on screen: at most the profile's `particles`. */
  draw(mesh: Mesh, view?: View): void {
    mesh.fill(this.heap, view, this.enter(), 0, 0);
  }

  /** The state of fire and timeline, as `fxgate replay-hash --save-state` writes it. Spawns are not in it. */
  save(): string {
    const { c, error } = this.heap;
    return this.heap.writtenText(c.fxgate_scene_save(this.enter(), c.bridgeWrite(), 0, error));
  }

  /** A scene file that plays all frames so far again, up to 600 seconds, with their calls, times and profile. */
  record(): string {
    const { c, error } = this.heap;
    return this.heap.writtenText(c.fxgate_scene_record(this.enter(), c.bridgeWrite(), 0, error));
  }

  private enterFor(instance: Instance): number {
    if (!this.alive(instance)) refuse(`instance ${instance} is not alive`);
    return this.enter();
  }

  /** C does not say why these calls fail. If the scene has stopped playing, an empty draw tells the reason. */
  private refuseCall(call: string, ...numbers: number[]): never {
    const { heap } = this;
    heap.check(heap.c.fxgate_scene_draw(this.enter(), 0, heap.temporary(fxgate_mesh.sizeof), heap.error));
    refuse(`${call} cannot take ${numbers.join(", ")}: a number is out of range`);
  }

  /** @internal */
  protected free(address: Ptr): void {
    this.heap.c.fxgate_scene_release(address);
  }
}
