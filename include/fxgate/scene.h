/* Scenes in a game: many effects under one device's limits, with the very code that `fxgate validate` and
 * `replay-hash` run. A scene shares out the particles by priority and nearness, sheds detail when frames are
 * slow, plays a scene file's timeline and fire, and can record all that for CI.
 *
 * The rules of fxgate.h hold. A scene serves one thread at a time, and needs no owner. Unlike an effect it
 * allocates while it plays. It plays 60 frames a second, whatever the game's rate. */
#ifndef FXGATE_SCENE_H
#define FXGATE_SCENE_H

#include <fxgate/fxgate.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fxgate_scene fxgate_scene;
/* Names one spawn for ever. 0 is none. */
typedef uint32_t fxgate_instance;

/* Milliseconds that a frame takes: the base, and so much for each. `fxgate stats --fit` finds yours. */
typedef struct fxgate_costs {
  float base, particle, effect, sprite, light, voice, screen_effects;
} fxgate_costs;

/* What a class of devices can show, as a `[profiles.NAME]` of fxgate.toml has it. */
typedef struct fxgate_profile {
  const char* name;
  /* On screen at once, and with those that have left it. */
  uint32_t particles;
  uint32_t particle_pool;
  uint32_t lights;
  uint32_t voices;
  /* The governor sheds detail when frames take longer. */
  float frame_ms;
  bool screen_effects;
  /* A factor on every particle's size, above 0 and at most 1. */
  float particle_size;
  fxgate_costs cost;
} fxgate_profile;

/* "desktop" or "mobile", to use or to copy and change. Null for another name. */
const fxgate_profile* fxgate_profile_named(const char* name);
/* Of `tiers`, richest first, the index of the first whose `frame_ms` nine in ten of the measured times meet,
 * or else of the last. Measure them on the first tier. A NaN meets none, and without times it is 0. */
size_t fxgate_choose_tier(const fxgate_profile* tiers, size_t tier_count, const float* frame_ms,
                          size_t frames);

typedef struct fxgate_scene_effect {
  /* As the scene file names it, and as a recording will: relative to the scene's folder. */
  const char* path;
  /* The scene keeps what it needs of it. */
  const fxgate_definition* definition;
  /* How many instances get their memory at once. Ended ones are always used again. */
  uint32_t pooled;
} fxgate_scene_effect;

typedef struct fxgate_scene_options {
  /* The bytes of a scene file, and its name for messages. Without one the scene starts empty. */
  const void* file;
  size_t file_size;
  const char* name;
  /* All that the file names, and all that the game will spawn. */
  const fxgate_scene_effect* effects;
  size_t effect_count;
  /* Null is the desktop. */
  const fxgate_profile* profile;
  /* With `has_seed`, `seed` takes the place of the file's. */
  bool has_seed;
  uint32_t seed;
  /* What `fxgate_scene_save` wrote for this file, to go on from there. */
  const void* state;
  size_t state_size;
  /* Whether to keep what `fxgate_scene_record` needs. Not with a `state`. */
  bool record;
  /* As for an effect. */
  bool interpolate;
  /* Both may be null. */
  const fxgate_allocator* allocator;
  const fxgate_profiler* profiler;
} fxgate_scene_options;

typedef struct fxgate_spawn_options {
  /* An index into the scene's `effects`. */
  uint32_t effect;
  float x, y;
  /* From 0.01 to 100. 0 stands for 1. */
  float scale;
  /* From -1000 to 1000. A higher one gets particles first. */
  int32_t priority;
} fxgate_spawn_options;

/* Something that the fire or the timeline did, in the words of `fxgate stats --events`. */
typedef struct fxgate_event {
  uint32_t tick;
  /* Such as "ignited", "exploded" or "damage". */
  const char* kind;
  /* Such as "crate(3,4)" or "rat#0". The source, and a special object's own event, may be empty. */
  const char* subject;
  const char* source;
  const char* signal;
  int32_t column, row;
  float value;
} fxgate_event;

/* Stands in for an instance that got no particles. */
typedef struct fxgate_sprite {
  float x, y;
  float brightness;
  bool is_fire;
  /* The effect's path, and for a spawn its instance, scale, and tint with opacity. */
  const char* effect;
  fxgate_instance instance;
  float scale;
  float tint[4];
} fxgate_sprite;

typedef struct fxgate_light {
  float x, y;
  float brightness, radius;
  /* From orange at 0 to white at 1. */
  float whiteness;
  /* Otherwise it is a baked glow. */
  bool is_dynamic;
} fxgate_light;

typedef struct fxgate_cue {
  /* "loop" while anything burns; "blast", "burst" and "crackle" when they start. */
  const char* kind;
  float x, y;
  float volume, pitch;
} fxgate_cue;

typedef struct fxgate_actor {
  const char* name;
  int32_t column, row;
  /* At 0 it is dead. */
  int32_t health;
  bool is_burning, is_fleeing;
} fxgate_actor;

/* A scene after an update. */
typedef struct fxgate_scene_frame {
  /* The frames played since the scene's start. */
  uint32_t frame;
  /* The governor's: 0 is full detail, and 3 the least. */
  uint32_t stage;
  /* On screen: what full detail would take, and what the scene draws. */
  uint32_t particles_asked;
  uint32_t particles;
  /* What `fxgate replay-hash` prints for the frames so far. */
  uint64_t logic_hash;
  uint64_t presentation_hash;
  /* The fire's grid, whose centre is the world's origin. Zeros without one. */
  int32_t columns, rows;
  float cell_size;
  /* From 0 to 1, and the camera's offset. */
  float vignette;
  float shake[2];
  /* Of all frames of the update. */
  const fxgate_event* events;
  size_t event_count;
  const fxgate_cue* cues;
  size_t cue_count;
  /* Of the latest frame. */
  const fxgate_sprite* sprites;
  size_t sprite_count;
  const fxgate_light* lights;
  size_t light_count;
  const fxgate_actor* actors;
  size_t actor_count;
  /* How many frames a recording would hold. Below `frame`, it has ended at a limit. */
  uint32_t recorded_frames;
} fxgate_scene_frame;

typedef struct fxgate_cell {
  /* "floor" for none. It stays when the object is gone. */
  const char* material;
  /* "intact", "burning", "ash", "scorched" or "rubble". */
  const char* condition;
  /* From 0 to 1, while it burns. */
  float burn;
  /* Its centre in the world. */
  float x, y;
  /* Whether its ground is, under the rule `scorch`. */
  bool is_scorched;
} fxgate_cell;

fxgate_scene* fxgate_scene_create(const fxgate_scene_options* options, fxgate_error* error);
/* `scene` may be null. */
void fxgate_scene_release(fxgate_scene* scene);

/* These take effect in the scene's next frame. They fail for a number out of range, such as a place beyond
 * 1,000,000, and for an instance that is not alive. Particles stay behind when an instance moves, unless
 * their emitter has `"space": "local"`. */
fxgate_instance fxgate_scene_spawn(fxgate_scene* scene, const fxgate_spawn_options* options,
                                   fxgate_error* error);
bool fxgate_scene_move(fxgate_scene* scene, fxgate_instance instance, float x, float y);
/* As `fxgate_aim`. */
bool fxgate_scene_aim(fxgate_scene* scene, fxgate_instance instance, float degrees);
/* Factors from 0 to 16 on the colour, and from 0 to 1 on the opacity. */
bool fxgate_scene_tint(fxgate_scene* scene, fxgate_instance instance, float r, float g, float b,
                       float opacity);
/* Ends the emission, and the instance with its last particle. */
bool fxgate_scene_stop(fxgate_scene* scene, fxgate_instance instance);
/* Ends it at once. */
bool fxgate_scene_remove(fxgate_scene* scene, fxgate_instance instance);
/* The centre and size of what the player sees, and the distance from that centre at which the governor starts
 * to save. From the first call on, the file's camera has no say. */
bool fxgate_scene_camera(fxgate_scene* scene, float x, float y, float width, float height,
                         float far_distance);
/* Lights what stands in a cell of the grid. */
bool fxgate_scene_ignite(fxgate_scene* scene, int32_t column, int32_t row);

/* From its spawn until it has played out or is removed. */
bool fxgate_scene_alive(const fxgate_scene* scene, fxgate_instance instance);

/* Plays the frames that `seconds` complete, which may be none. More than a second counts as one. `frame_ms`
 * is how long the game's previous frame took, without its wait for the display; the governor goes by that.
 * The result lasts until the next update. After a null for a limit or for memory, the scene plays no more. */
const fxgate_scene_frame* fxgate_scene_update(fxgate_scene* scene, double seconds, float frame_ms,
                                              fxgate_error* error);
/* False outside the grid. */
bool fxgate_scene_cell(const fxgate_scene* scene, int32_t column, int32_t row, fxgate_cell* cell);

/* As `fxgate_draw_all`, for the particles on screen: at most the profile's `particles`. The batches last
 * until the next draw. */
bool fxgate_scene_draw(fxgate_scene* scene, const fxgate_view* view, fxgate_mesh* mesh, fxgate_error* error);

/* Writes the state of fire and timeline, as `fxgate replay-hash --save-state` does. Spawns are not in it. */
bool fxgate_scene_save(const fxgate_scene* scene, fxgate_write write, void* user, fxgate_error* error);
/* Writes a scene file that plays the first `recorded_frames` again, with their calls, frame times and
 * profile. It names the effects by their paths, so they must be what those files hold. */
bool fxgate_scene_record(const fxgate_scene* scene, fxgate_write write, void* user, fxgate_error* error);

#ifdef __cplusplus
}
#endif

#endif
