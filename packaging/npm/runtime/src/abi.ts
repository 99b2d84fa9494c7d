// The C headers as 32-bit WebAssembly has them. The build turns each constant, size, offset and count of parameters
// into a static_assert, and exports the functions named here.

export const constants = {
  FXGATE_BAD_EFFECT: 1,
  FXGATE_BAD_SNAPSHOT: 2,
  FXGATE_BAD_ARGUMENT: 3,
  FXGATE_NO_MEMORY: 4,
  FXGATE_BAD_SCENE: 7,
  FXGATE_RGBA8: 0,
  FXGATE_BGRA8: 1,
  FXGATE_RGBA_FLOAT: 2,
  FXGATE_REPLAY_HASH_START: 0xcbf29ce484222325n,
  FXGATE_DUMP_HEADER: "frame,emitter,id,x,y,z,size,rotation,r,g,b,a\n",
  FXGATE_FULL_DUMP_HEADER: "frame,emitter,id,x,y,z,size,rotation,r,g,b,a,size_y,cell\n",
};

export const fxgate_error = { sizeof: 1028, code: 0, message: 4 };
export const fxgate_counters = { sizeof: 12, effects: 0, pools: 4, pool_bytes: 8 };
export const fxgate_options = {
  sizeof: 36, name: 0, has_seed: 4, seed: 8, world_space: 12, origin: 16, simulation: 28, interpolate: 32,
  turn_at_birthplace: 33,
};
export const fxgate_particle = {
  sizeof: 52, emitter: 0, id: 4, x: 8, y: 12, z: 16, size: 20, rotation: 24, r: 28, g: 32, b: 36, a: 40, height: 44,
  cell: 48,
};
export const fxgate_vertex = { sizeof: 24, x: 0, u: 12, r: 20 };
export const fxgate_texture = {
  sizeof: 40, name: 0, is_file: 4, premultiply: 5, handle: 8, region: 16, aspect: 32, effect: 36,
};
export const fxgate_info = {
  sizeof: 24, name: 0, capacity: 4, emitters: 8, emitter_count: 12, textures: 16, texture_count: 20,
};
export const fxgate_box = { sizeof: 24, min: 0, max: 12 };
export const fxgate_layout = {
  sizeof: 24, stride: 0, position: 4, uv: 8, color: 12, color_format: 16, flat: 20, flip_v: 21,
};
export const fxgate_view = { sizeof: 44, right: 0, up: 12, forward: 24, find_texture: 36 };
export const fxgate_batch = {
  sizeof: 64, first_quad: 0, quads: 4, texture: 8, blend_source: 48, blend_destination: 52, soft_particle: 56,
  linear_color: 57,
};
export const fxgate_mesh = {
  sizeof: 24, vertices: 0, most_quads: 4, layout: 8, quads: 12, batches: 16, batch_count: 20,
};

export const fxgate_costs = {
  sizeof: 28, base: 0, particle: 4, effect: 8, sprite: 12, light: 16, voice: 20, screen_effects: 24,
};
export const fxgate_profile = {
  sizeof: 60, name: 0, particles: 4, particle_pool: 8, lights: 12, voices: 16, frame_ms: 20, screen_effects: 24,
  particle_size: 28, cost: 32,
};
export const fxgate_scene_effect = { sizeof: 12, path: 0, definition: 4, pooled: 8 };
export const fxgate_scene_options = {
  sizeof: 52, file: 0, file_size: 4, name: 8, effects: 12, effect_count: 16, profile: 20, has_seed: 24, seed: 28,
  state: 32, state_size: 36, record: 40, interpolate: 41,
};
export const fxgate_spawn_options = { sizeof: 20, effect: 0, x: 4, y: 8, scale: 12, priority: 16 };
export const fxgate_event = {
  sizeof: 32, tick: 0, kind: 4, subject: 8, source: 12, signal: 16, column: 20, row: 24, value: 28,
};
export const fxgate_sprite = {
  sizeof: 44, x: 0, y: 4, brightness: 8, is_fire: 12, effect: 16, instance: 20, scale: 24, tint: 28,
};
export const fxgate_light = { sizeof: 24, x: 0, y: 4, brightness: 8, radius: 12, whiteness: 16, is_dynamic: 20 };
export const fxgate_cue = { sizeof: 20, kind: 0, x: 4, y: 8, volume: 12, pitch: 16 };
export const fxgate_actor = { sizeof: 20, name: 0, column: 4, row: 8, health: 12, is_burning: 16, is_fleeing: 17 };
export const fxgate_scene_frame = {
  sizeof: 104, frame: 0, stage: 4, particles_asked: 8, particles: 12, logic_hash: 16, presentation_hash: 24,
  columns: 32, rows: 36, cell_size: 40, vignette: 44, shake: 48, events: 56, event_count: 60, cues: 64, cue_count: 68,
  sprites: 72, sprite_count: 76, lights: 80, light_count: 84, actors: 88, actor_count: 92, recorded_frames: 96,
};
export const fxgate_cell = { sizeof: 24, material: 0, condition: 4, burn: 8, x: 12, y: 16, is_scorched: 20 };

/** An address. It is never negative, since the memory ends at 2 GiB. */
export type Ptr = number;
type Bool = number;

export interface Exports {
  memory: { buffer: ArrayBuffer };
  _initialize: () => void;
  calloc(count: number, size: number): Ptr;
  free(block: Ptr): void;
  bridgeWrite(): Ptr;
  bridgeFindTexture(): Ptr;
  bridgeCopyDefinition(definition: Ptr): Ptr;

  fxgate_owner_create(allocator: Ptr): Ptr;
  fxgate_owner_counters(result: Ptr, owner: Ptr): void;
  fxgate_parse(bytes: Ptr, size: number, name: Ptr, error: Ptr): Ptr;
  fxgate_derive(definition: Ptr, key: Ptr, value: Ptr, error: Ptr): Ptr;
  fxgate_definition_release(definition: Ptr): void;
  fxgate_describe(definition: Ptr): Ptr;
  fxgate_spawn(owner: Ptr, definition: Ptr, options: Ptr, error: Ptr): Ptr;
  fxgate_load(owner: Ptr, bytes: Ptr, size: number, options: Ptr, error: Ptr): Ptr;
  fxgate_restore(owner: Ptr, bytes: Ptr, size: number, error: Ptr): Ptr;
  fxgate_unload(owner: Ptr, effect: Ptr): void;
  fxgate_reload(effect: Ptr, bytes: Ptr, size: number, error: Ptr): Bool;
  fxgate_redefine(effect: Ptr, definition: Ptr, error: Ptr): Bool;
  fxgate_set(effect: Ptr, key: Ptr, value: Ptr, error: Ptr): Bool;
  fxgate_definition_of(effect: Ptr): Ptr;
  fxgate_restart(effect: Ptr, seed: Ptr, error: Ptr): Bool;
  fxgate_pause(effect: Ptr): void;
  fxgate_resume(effect: Ptr): void;
  fxgate_update(effect: Ptr, seconds: number, error: Ptr): Bool;
  fxgate_prewarm(effect: Ptr, seconds: number, error: Ptr): Bool;
  fxgate_trigger(effect: Ptr, emitter: Ptr): Bool;
  fxgate_trigger_at(effect: Ptr, emitter: Ptr, x: number, y: number, z: number, error: Ptr): Bool;
  fxgate_stop(effect: Ptr, emitter: Ptr): Bool;
  fxgate_move(effect: Ptr, emitter: Ptr, x: number, y: number, z: number): Bool;
  fxgate_set_transform(effect: Ptr, matrix: Ptr): Bool;
  fxgate_aim(effect: Ptr, degrees: number): Bool;
  fxgate_set_tint(effect: Ptr, r: number, g: number, b: number): Bool;
  fxgate_set_opacity(effect: Ptr, opacity: number): Bool;
  fxgate_set_rate_scale(effect: Ptr, scale: number): Bool;
  fxgate_set_particle_limit(effect: Ptr, most: number): void;
  fxgate_finished(effect: Ptr): Bool;
  fxgate_particle_count(effect: Ptr): number;
  fxgate_capacity(effect: Ptr): number;
  fxgate_bounds(effect: Ptr, box: Ptr): Bool;
  fxgate_read(effect: Ptr, particles: Ptr, most: number): number;
  fxgate_draw_all(owner: Ptr, effects: Ptr, count: number, view: Ptr, mesh: Ptr, error: Ptr): Bool;
  fxgate_frame_hash(effect: Ptr): bigint;
  fxgate_replay_hash(soFar: bigint, frameHash: bigint): bigint;
  fxgate_replay_frames(effect: Ptr, fps: number): number;
  fxgate_dump(effect: Ptr, frame: number, write: Ptr, user: Ptr, error: Ptr): Bool;
  fxgate_dump_full(effect: Ptr, frame: number, write: Ptr, user: Ptr, error: Ptr): Bool;
  fxgate_save(effect: Ptr, write: Ptr, user: Ptr, error: Ptr): Bool;

  fxgate_profile_named(name: Ptr): Ptr;
  fxgate_choose_tier(tiers: Ptr, tierCount: number, frameMs: Ptr, frames: number): number;
  fxgate_scene_create(options: Ptr, error: Ptr): Ptr;
  fxgate_scene_release(scene: Ptr): void;
  fxgate_scene_spawn(scene: Ptr, options: Ptr, error: Ptr): number;
  fxgate_scene_move(scene: Ptr, instance: number, x: number, y: number): Bool;
  fxgate_scene_aim(scene: Ptr, instance: number, degrees: number): Bool;
  fxgate_scene_tint(scene: Ptr, instance: number, r: number, g: number, b: number, opacity: number): Bool;
  fxgate_scene_stop(scene: Ptr, instance: number): Bool;
  fxgate_scene_remove(scene: Ptr, instance: number): Bool;
  fxgate_scene_camera(scene: Ptr, x: number, y: number, width: number, height: number, farDistance: number): Bool;
  fxgate_scene_ignite(scene: Ptr, column: number, row: number): Bool;
  fxgate_scene_alive(scene: Ptr, instance: number): Bool;
  fxgate_scene_update(scene: Ptr, seconds: number, frameMs: number, error: Ptr): Ptr;
  fxgate_scene_cell(scene: Ptr, column: number, row: number, cell: Ptr): Bool;
  fxgate_scene_draw(scene: Ptr, view: Ptr, mesh: Ptr, error: Ptr): Bool;
  fxgate_scene_save(scene: Ptr, write: Ptr, user: Ptr, error: Ptr): Bool;
  fxgate_scene_record(scene: Ptr, write: Ptr, user: Ptr, error: Ptr): Bool;
}
