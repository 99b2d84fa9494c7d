import { type Ptr, fxgate_costs, fxgate_profile } from "./abi.js";
import { uint32 } from "./errors.js";
import type { Heap } from "./heap.js";

/** Milliseconds that a frame takes: the base, and so much for each. One that is left out is 0. */
export interface Costs {
  base?: number;
  particle?: number;
  effect?: number;
  sprite?: number;
  light?: number;
  voice?: number;
  screenEffects?: number;
}

/** What a class of devices can show, as a `[profiles.NAME]` of fxgate.toml has it. */
export interface Profile {
  name: string;
  /** On screen at once. */
  particles: number;
  /** With those that have left it. */
  particlePool: number;
  lights: number;
  voices: number;
  /** The governor sheds detail when frames take longer. */
  frameMs: number;
  screenEffects: boolean;
  /** A factor on every particle's size, above 0 and at most 1. */
  particleSize: number;
  cost: Costs;
}

const COSTS = [
  ["base", fxgate_costs.base], ["particle", fxgate_costs.particle], ["effect", fxgate_costs.effect],
  ["sprite", fxgate_costs.sprite], ["light", fxgate_costs.light], ["voice", fxgate_costs.voice],
  ["screenEffects", fxgate_costs.screen_effects],
] as const;

/** @internal */
export function readProfile(heap: Heap, at: Ptr): Profile {
  return {
    name: heap.name(at + fxgate_profile.name),
    particles: heap.u32(at + fxgate_profile.particles),
    particlePool: heap.u32(at + fxgate_profile.particle_pool),
    lights: heap.u32(at + fxgate_profile.lights),
    voices: heap.u32(at + fxgate_profile.voices),
    frameMs: heap.f32(at + fxgate_profile.frame_ms),
    screenEffects: heap.flag(at + fxgate_profile.screen_effects),
    particleSize: heap.f32(at + fxgate_profile.particle_size),
    cost: Object.fromEntries(COSTS.map(([key, offset]) => [key, heap.f32(at + fxgate_profile.cost + offset)])),
  };
}

/** @internal A temporary array of them. */
export function passProfiles(heap: Heap, profiles: readonly Profile[]): Ptr {
  const first = heap.temporary(profiles.length * fxgate_profile.sizeof);
  profiles.forEach((profile, i) => {
    const at = first + i * fxgate_profile.sizeof;
    heap.set32(at + fxgate_profile.name, heap.passText(profile.name));
    heap.set32(at + fxgate_profile.particles, uint32(profile.particles, "particles"));
    heap.set32(at + fxgate_profile.particle_pool, uint32(profile.particlePool, "particlePool"));
    heap.set32(at + fxgate_profile.lights, uint32(profile.lights, "lights"));
    heap.set32(at + fxgate_profile.voices, uint32(profile.voices, "voices"));
    heap.setFloats(at + fxgate_profile.frame_ms, [profile.frameMs], 1, "frameMs");
    heap.setFlag(at + fxgate_profile.screen_effects, profile.screenEffects);
    heap.setFloats(at + fxgate_profile.particle_size, [profile.particleSize], 1, "particleSize");
    for (const [key, offset] of COSTS)
      heap.setFloats(at + fxgate_profile.cost + offset, [profile.cost[key] ?? 0], 1, `cost.${key}`);
  });
  return first;
}
