import { type Ptr, fxgate_box, fxgate_options, fxgate_particle } from "./abi.js";
import { Definition } from "./definition.js";
import { refuse, uint32 } from "./errors.js";
import { type FileContent, Handle, type Vec3 } from "./handle.js";
import { type Heap, bytesOf } from "./heap.js";
import type { Mesh, View } from "./mesh.js";

export interface EffectOptions {
  /** Takes the place of the file's. */
  seed?: number;
  /** Whether live particles stay behind when the effect moves. Otherwise they move with it. */
  worldSpace?: boolean;
  /** Where the effect stands at first. */
  origin?: Vec3;
  /** The simulation version that your baselines name. The default is the latest. */
  simulation?: number;
  /** Whether draws show the moment between the two latest fixed steps. It changes no hash. */
  interpolate?: boolean;
  /** With `worldSpace`: whether a transform turns each particle about its own birthplace, as Cocos2d-x does. */
  turnAtBirthplace?: boolean;
}

export interface Particle {
  emitter: string;
  /** Counts the emitter's births from 0. */
  id: number;
  /** In the world, with y up. */
  x: number;
  y: number;
  z: number;
  /** The width. */
  size: number;
  height: number;
  /** Degrees, clockwise. */
  rotation: number;
  r: number;
  g: number;
  b: number;
  a: number;
  /** The tile of a flipbook, counted along the rows from the top left. Otherwise 0. */
  cell: number;
}

export interface Box {
  min: Vec3;
  max: Vec3;
}

/** @internal */
export function passOptions(heap: Heap, options: EffectOptions, name?: string): Ptr {
  const at = heap.temporary(fxgate_options.sizeof);
  heap.set32(at + fxgate_options.name, heap.passText(name));
  heap.setFlag(at + fxgate_options.has_seed, options.seed !== undefined);
  heap.set32(at + fxgate_options.seed, uint32(options.seed ?? 0, "seed"));
  heap.setFlag(at + fxgate_options.world_space, options.worldSpace);
  if (options.origin) heap.setFloats(at + fxgate_options.origin, options.origin, 3, "origin");
  heap.set32(at + fxgate_options.simulation, uint32(options.simulation ?? 0, "simulation"));
  heap.setFlag(at + fxgate_options.interpolate, options.interpolate);
  heap.setFlag(at + fxgate_options.turn_at_birthplace, options.turnAtBirthplace);
  return at;
}

function readParticle(heap: Heap, at: Ptr): Particle {
  const float = (member: keyof typeof fxgate_particle) => heap.f32(at + fxgate_particle[member]);
  return {
    emitter: heap.name(at + fxgate_particle.emitter), id: heap.u32(at + fxgate_particle.id),
    x: float("x"), y: float("y"), z: float("z"), size: float("size"), height: float("height"),
    rotation: float("rotation"), r: float("r"), g: float("g"), b: float("b"), a: float("a"),
    cell: heap.u32(at + fxgate_particle.cell),
  };
}

function refuseEmitter(emitter: string | undefined): never {
  refuse(`the effect has no emitter "${emitter}"`);
}

/** A playing effect. A method with an `emitter` acts on the one with that id, or without it on all. */
export class Effect extends Handle {
  /** @internal */
  constructor(heap: Heap, address: Ptr) {
    super(heap, address, "effect");
  }

  /** Plays one frame. A time that is not above 0 takes no step. A long one costs all its steps, so cap it. */
  update(seconds: number): void {
    this.heap.check(this.heap.c.fxgate_update(this.enter(), seconds, this.heap.error));
  }

  /** Plays up to 60 seconds at once. */
  prewarm(seconds: number): void {
    this.heap.check(this.heap.c.fxgate_prewarm(this.enter(), seconds, this.heap.error));
  }

  /** Plays again from the start, in the same memory. It undoes a stop and a pause, and keeps the other controls. */
  restart(seed?: number): void {
    const { heap } = this;
    const self = this.enter();
    const passed = seed === undefined ? 0 : heap.temporary(4);
    if (seed !== undefined) heap.set32(passed, uint32(seed, "seed"));
    heap.check(heap.c.fxgate_restart(self, passed, heap.error));
  }

  /** Until `resume`, updates do nothing. */
  pause(): void {
    this.heap.c.fxgate_pause(this.enter());
  }

  resume(): void {
    this.heap.c.fxgate_resume(this.enter());
  }

  /** Bears the emitter's `burst` in its next step, even after a stop. */
  trigger(emitter?: string): void {
    if (!this.heap.c.fxgate_trigger(this.enter(), this.heap.passText(emitter))) refuseEmitter(emitter);
  }

  /** A burst of its own at this place. It needs an emitter in world space. */
  triggerAt(x: number, y: number, z = 0, emitter?: string): void {
    const { heap } = this;
    heap.check(heap.c.fxgate_trigger_at(this.enter(), heap.passText(emitter), x, y, z, heap.error));
  }

  /** Ends the emission. Live particles play on. */
  stop(emitter?: string): void {
    if (!this.heap.c.fxgate_stop(this.enter(), this.heap.passText(emitter))) refuseEmitter(emitter);
  }

  /** Sets the origin to which the emitter's `position` is relative. */
  move(x: number, y: number, z = 0, emitter?: string): void {
    if (this.heap.c.fxgate_move(this.enter(), this.heap.passText(emitter), x, y, z)) return;
    if (Number.isFinite(Math.fround(x) + Math.fround(y) + Math.fround(z))) refuseEmitter(emitter);
    refuse(`the place is ${x}, ${y}, ${z}, but must be finite`);
  }

  /** Places, turns and scales the whole effect. `matrix` is 4 by 4, column by column as in WebGL. */
  setTransform(matrix: ArrayLike<number>): void {
    const { heap } = this;
    const self = this.enter();
    const passed = heap.temporary(16 * 4);
    heap.setFloats(passed, matrix, 16, "the matrix");
    if (!heap.c.fxgate_set_transform(self, passed)) refuse("the matrix is out of range");
  }

  /** Turns the places and directions of births from now on, counter-clockwise. */
  aim(degrees: number): void {
    if (!this.heap.c.fxgate_aim(this.enter(), degrees)) refuse(`the aim is ${degrees}, but must be finite`);
  }

  /** Factors on the drawn colour. */
  setTint(r: number, g: number, b: number): void {
    if (!this.heap.c.fxgate_set_tint(this.enter(), r, g, b))
      refuse(`the tint is ${r}, ${g}, ${b}, but each must be finite and at least 0`);
  }

  /** From 0 to 1. It fades the effect out under every usual blend. */
  setOpacity(opacity: number): void {
    if (!this.heap.c.fxgate_set_opacity(this.enter(), opacity))
      refuse(`the opacity is ${opacity}, but must be from 0 to 1`);
  }

  /** A factor from 0 to 16 on rates and bursts. */
  setRateScale(scale: number): void {
    if (!this.heap.c.fxgate_set_rate_scale(this.enter(), scale))
      refuse(`the rate scale is ${scale}, but must be from 0 to 16`);
  }

  /** Holds the live count at or below `most`. The excess goes at once. `null` lifts the limit. */
  setParticleLimit(most: number | null): void {
    this.heap.c.fxgate_set_particle_limit(this.enter(), most === null ? 0xffffffff : uint32(most, "the limit"));
  }

  /** Takes over an edited file, matching emitters by id. A failure leaves the effect untouched. */
  reload(file: FileContent): void {
    const { heap } = this;
    const bytes = bytesOf(file);
    const size = bytes.length;
    heap.check(heap.c.fxgate_reload(this.enter(), heap.pass(bytes), size, heap.error));
  }

  /** The same for one that is parsed already. */
  redefine(definition: Definition): void {
    const { heap } = this;
    heap.check(heap.c.fxgate_redefine(this.enter(), definition.addressIn(heap, "definition"), heap.error));
  }

  /** The same for one value, as `Definition.derive`. It reads the whole effect again, so it is not for every frame. */
  set(key: string, value: string): void {
    const { heap } = this;
    heap.check(heap.c.fxgate_set(this.enter(), heap.passText(`${key}`), heap.passText(`${value}`), heap.error));
  }

  /** What it plays now. The result is yours to release. */
  copyDefinition(): Definition {
    const { heap } = this;
    return new Definition(heap, heap.allocated(heap.c.bridgeCopyDefinition(heap.c.fxgate_definition_of(this.enter()))));
  }

  /** True when no particle lives, and only a trigger could bear one. */
  get finished(): boolean {
    return this.heap.c.fxgate_finished(this.enter()) !== 0;
  }

  get particleCount(): number {
    return this.heap.c.fxgate_particle_count(this.enter());
  }

  /** The most quads that a draw can give until the next reload. */
  get capacity(): number {
    return this.heap.c.fxgate_capacity(this.enter());
  }

  /** A box in the world around all that a draw with the default view gives now, if it gives anything. */
  bounds(): Box | undefined {
    const { heap } = this;
    const self = this.enter();
    const box = heap.temporary(fxgate_box.sizeof);
    if (!heap.c.fxgate_bounds(self, box)) return undefined;
    const corner = (at: Ptr): Vec3 => [heap.f32(at), heap.f32(at + 4), heap.f32(at + 8)];
    return { min: corner(box + fxgate_box.min), max: corner(box + fxgate_box.max) };
  }

  /** A new object for each live particle. */
  particles(): Particle[] {
    const { heap, particleCount } = this;
    const self = this.enter();
    const first = heap.temporary(particleCount * fxgate_particle.sizeof);
    return heap.list(first, heap.c.fxgate_read(self, first, particleCount), fxgate_particle.sizeof, readParticle);
  }

  /** Replaces what `mesh` holds with a quad for each live particle. */
  draw(mesh: Mesh, view?: View): void {
    const { heap } = this;
    const self = this.enter();
    const list = heap.temporary(4);
    heap.set32(list, self);
    mesh.fill(heap, view, 0, list, 1);
  }

  frameHash(): bigint {
    return BigInt.asUintN(64, this.heap.c.fxgate_frame_hash(this.enter()));
  }

  /** How many frames `fxgate replay-hash` plays of this effect by default. */
  replayFrames(fps = 60): number {
    return this.heap.c.fxgate_replay_frames(this.enter(), uint32(fps, "fps")) >>> 0;
  }

  /** The rows of frame number `frame` in a frame dump, to follow `DUMP_HEADER`. */
  dump(frame: number): string {
    const { c, error } = this.heap;
    return this.heap.writtenText(c.fxgate_dump(this.enter(), uint32(frame, "frame"), c.bridgeWrite(), 0, error));
  }

  /** The same with each particle's height and cell, to follow `FULL_DUMP_HEADER`. */
  dumpFull(frame: number): string {
    const { c, error } = this.heap;
    return this.heap.writtenText(c.fxgate_dump_full(this.enter(), uint32(frame, "frame"), c.bridgeWrite(), 0, error));
  }

  /** A snapshot, for `Runtime.restore` or for the C API on any machine. It holds the definition too. */
  save(): Uint8Array<ArrayBuffer> {
    const { c, error } = this.heap;
    return this.heap.written(c.fxgate_save(this.enter(), c.bridgeWrite(), 0, error));
  }

  /** @internal */
  protected free(address: Ptr): void {
    this.heap.c.fxgate_unload(this.heap.owner, address);
  }
}
