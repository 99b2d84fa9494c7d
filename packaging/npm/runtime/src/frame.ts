// What a scene tells the game after an update.
import {
  type Ptr, fxgate_actor, fxgate_cue, fxgate_event, fxgate_light, fxgate_scene_frame as frame, fxgate_sprite,
} from "./abi.js";
import { type Heap, ReusedList } from "./heap.js";

/** Something that the fire or the timeline did, in the words of `fxgate stats --events`. */
export interface SceneEvent {
  tick: number;
  /** Such as "ignited", "exploded" or "damage". */
  kind: string;
  /** Such as "crate(3,4)" or "rat#0". */
  subject: string;
  /** The source, and a special object's own event, may be empty. */
  source: string;
  signal: string;
  column: number;
  row: number;
  value: number;
}

export interface Cue {
  /** "loop" while anything burns; "blast", "burst" and "crackle" when they start. */
  kind: string;
  x: number;
  y: number;
  volume: number;
  pitch: number;
}

/** Stands in for an instance that got no particles. */
export interface Sprite {
  x: number;
  y: number;
  brightness: number;
  isFire: boolean;
  /** The effect's path. */
  effect: string;
  /** Of a spawn, as are the rest. Otherwise 0. */
  instance: number;
  scale: number;
  r: number;
  g: number;
  b: number;
  opacity: number;
}

export interface Light {
  x: number;
  y: number;
  brightness: number;
  radius: number;
  /** From orange at 0 to white at 1. */
  whiteness: number;
  /** Otherwise it is a baked glow. */
  isDynamic: boolean;
}

export interface Actor {
  name: string;
  column: number;
  row: number;
  /** At 0 it is dead. */
  health: number;
  isBurning: boolean;
  isFleeing: boolean;
}

type List<T> = readonly Readonly<T>[];

/** A scene has one of these. Each update overwrites it and the objects in its lists, so copy what you keep. */
export interface SceneFrame {
  /** The frames played since the scene's start. */
  readonly frame: number;
  /** How many a recording would hold. Below `frame`, it has ended at a limit. */
  readonly recordedFrames: number;
  /** The governor's: 0 is full detail, and 3 the least. */
  readonly stage: number;
  /** On screen: what full detail would take, and what the scene draws. */
  readonly particlesAsked: number;
  readonly particles: number;
  /** What `fxgate replay-hash` prints for the frames so far. */
  readonly logicHash: bigint;
  readonly presentationHash: bigint;
  /** The fire's grid, whose centre is the world's origin. Zeros without one. */
  readonly columns: number;
  readonly rows: number;
  readonly cellSize: number;
  /** From 0 to 1. */
  readonly vignette: number;
  /** The camera's offset. */
  readonly shake: readonly [number, number];
  /** Of all frames of the update. */
  readonly events: List<SceneEvent>;
  readonly cues: List<Cue>;
  /** Of the latest frame. */
  readonly sprites: List<Sprite>;
  readonly lights: List<Light>;
  readonly actors: List<Actor>;
}

function readEvent(heap: Heap, at: Ptr, event: SceneEvent): void {
  event.tick = heap.u32(at + fxgate_event.tick);
  event.kind = heap.name(at + fxgate_event.kind);
  event.subject = heap.name(at + fxgate_event.subject);
  event.source = heap.name(at + fxgate_event.source);
  event.signal = heap.name(at + fxgate_event.signal);
  event.column = heap.i32(at + fxgate_event.column);
  event.row = heap.i32(at + fxgate_event.row);
  event.value = heap.f32(at + fxgate_event.value);
}

function readCue(heap: Heap, at: Ptr, cue: Cue): void {
  cue.kind = heap.name(at + fxgate_cue.kind);
  cue.x = heap.f32(at + fxgate_cue.x);
  cue.y = heap.f32(at + fxgate_cue.y);
  cue.volume = heap.f32(at + fxgate_cue.volume);
  cue.pitch = heap.f32(at + fxgate_cue.pitch);
}

function readSprite(heap: Heap, at: Ptr, sprite: Sprite): void {
  sprite.x = heap.f32(at + fxgate_sprite.x);
  sprite.y = heap.f32(at + fxgate_sprite.y);
  sprite.brightness = heap.f32(at + fxgate_sprite.brightness);
  sprite.isFire = heap.flag(at + fxgate_sprite.is_fire);
  sprite.effect = heap.name(at + fxgate_sprite.effect);
  sprite.instance = heap.u32(at + fxgate_sprite.instance);
  sprite.scale = heap.f32(at + fxgate_sprite.scale);
  sprite.r = heap.f32(at + fxgate_sprite.tint);
  sprite.g = heap.f32(at + fxgate_sprite.tint + 4);
  sprite.b = heap.f32(at + fxgate_sprite.tint + 8);
  sprite.opacity = heap.f32(at + fxgate_sprite.tint + 12);
}

function readLight(heap: Heap, at: Ptr, light: Light): void {
  light.x = heap.f32(at + fxgate_light.x);
  light.y = heap.f32(at + fxgate_light.y);
  light.brightness = heap.f32(at + fxgate_light.brightness);
  light.radius = heap.f32(at + fxgate_light.radius);
  light.whiteness = heap.f32(at + fxgate_light.whiteness);
  light.isDynamic = heap.flag(at + fxgate_light.is_dynamic);
}

function readActor(heap: Heap, at: Ptr, actor: Actor): void {
  actor.name = heap.name(at + fxgate_actor.name);
  actor.column = heap.i32(at + fxgate_actor.column);
  actor.row = heap.i32(at + fxgate_actor.row);
  actor.health = heap.i32(at + fxgate_actor.health);
  actor.isBurning = heap.flag(at + fxgate_actor.is_burning);
  actor.isFleeing = heap.flag(at + fxgate_actor.is_fleeing);
}

const blank = <T>() => ({}) as T;

/** @internal A copy, so it outlives its scene. */
export class FrameCopy implements SceneFrame {
  readonly #events = new ReusedList<SceneEvent>(fxgate_event.sizeof, blank, readEvent);
  readonly #cues = new ReusedList<Cue>(fxgate_cue.sizeof, blank, readCue);
  readonly #sprites = new ReusedList<Sprite>(fxgate_sprite.sizeof, blank, readSprite);
  readonly #lights = new ReusedList<Light>(fxgate_light.sizeof, blank, readLight);
  readonly #actors = new ReusedList<Actor>(fxgate_actor.sizeof, blank, readActor);
  /** As bytes, since every bigint is garbage. */
  readonly #hashes = new DataView(new ArrayBuffer(16));

  frame = 0;
  recordedFrames = 0;
  stage = 0;
  particlesAsked = 0;
  particles = 0;
  columns = 0;
  rows = 0;
  cellSize = 0;
  vignette = 0;
  readonly shake: [number, number] = [0, 0];
  readonly events = this.#events.items;
  readonly cues = this.#cues.items;
  readonly sprites = this.#sprites.items;
  readonly lights = this.#lights.items;
  readonly actors = this.#actors.items;

  get logicHash(): bigint {
    return this.#hashes.getBigUint64(0, true);
  }

  get presentationHash(): bigint {
    return this.#hashes.getBigUint64(8, true);
  }

  read(heap: Heap, at: Ptr): void {
    this.frame = heap.u32(at + frame.frame);
    this.recordedFrames = heap.u32(at + frame.recorded_frames);
    this.stage = heap.u32(at + frame.stage);
    this.particlesAsked = heap.u32(at + frame.particles_asked);
    this.particles = heap.u32(at + frame.particles);
    for (let i = 0; i < 8; ++i) {
      this.#hashes.setUint8(i, heap.bytes[at + frame.logic_hash + i]);
      this.#hashes.setUint8(8 + i, heap.bytes[at + frame.presentation_hash + i]);
    }
    this.columns = heap.i32(at + frame.columns);
    this.rows = heap.i32(at + frame.rows);
    this.cellSize = heap.f32(at + frame.cell_size);
    this.vignette = heap.f32(at + frame.vignette);
    this.shake[0] = heap.f32(at + frame.shake);
    this.shake[1] = heap.f32(at + frame.shake + 4);
    this.#events.read(heap, heap.u32(at + frame.events), heap.u32(at + frame.event_count));
    this.#cues.read(heap, heap.u32(at + frame.cues), heap.u32(at + frame.cue_count));
    this.#sprites.read(heap, heap.u32(at + frame.sprites), heap.u32(at + frame.sprite_count));
    this.#lights.read(heap, heap.u32(at + frame.lights), heap.u32(at + frame.light_count));
    this.#actors.read(heap, heap.u32(at + frame.actors), heap.u32(at + frame.actor_count));
  }
}
