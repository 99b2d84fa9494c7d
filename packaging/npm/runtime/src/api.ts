// What both entries export. Only a runtime makes objects, so their classes are types here.
export type { Definition, Info, Texture } from "./definition.js";
export type { Box, Effect, EffectOptions, Particle } from "./effect.js";
export { type ErrorCode, FxgateError } from "./errors.js";
export type { Actor, Cue, Light, SceneEvent, SceneFrame, Sprite } from "./frame.js";
export type { FileContent, Vec3 } from "./handle.js";
export { type Batch, type Layout, type Mesh, type TextureSlot, type View, quadIndices } from "./mesh.js";
export type { Costs, Profile } from "./profile.js";
export {
  type Counters, type Runtime, type WasmSource, DUMP_HEADER, FULL_DUMP_HEADER, REPLAY_HASH_START, formatHash,
} from "./runtime.js";
export type { Cell, Instance, Scene, SceneEffect, SceneOptions, SpawnOptions } from "./scene.js";
