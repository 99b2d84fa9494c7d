/* The fxgate runtime for C: it plays effect files exactly as `fxgate replay-hash` does.
 *
 * An owner and its effects serve one thread at a time; separate owners share nothing. No exception leaves
 * these functions. Text is UTF-8. Start every struct that you pass in as zeros, which are the defaults.
 * Pointers may be null only where a comment says so, or beside a size of 0. A call with NaN or infinity among
 * its numbers fails, and changes nothing.
 *
 * A later release may add members at the end of a struct, and further codes. So compile against the headers
 * that came with your library, and take a code that you do not know for a failure. */
#ifndef FXGATE_FXGATE_H
#define FXGATE_FXGATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fxgate_owner fxgate_owner;
typedef struct fxgate_effect fxgate_effect;
/* An effect file, parsed. It never changes and belongs to no owner, so threads may share it. */
typedef struct fxgate_definition fxgate_definition;

typedef enum fxgate_code {
  FXGATE_OK = 0,
  FXGATE_BAD_EFFECT = 1,
  FXGATE_BAD_SNAPSHOT = 2,
  FXGATE_BAD_ARGUMENT = 3,
  FXGATE_NO_MEMORY = 4,
  /* A custom simulator, or a callback, threw an exception. */
  FXGATE_HOST_FAILED = 5,
  FXGATE_BASELINE_DIFFERS = 6,
  /* A scene's file or saved state is broken, or the scene has passed one of its limits. */
  FXGATE_BAD_SCENE = 7
} fxgate_code;

/* A function that takes one returns false or null when it fails, and fills it in unless it is null. */
typedef struct fxgate_error {
  fxgate_code code;
  /* For an effect file, the errors as the command line prints them, one a line, as far as they fit. */
  char message[1024];
} fxgate_error;

/* Where the pools' memory comes from. `allocate` may return null; an arena needs no `release`. */
typedef struct fxgate_allocator {
  void* (*allocate)(void* user, size_t bytes, size_t alignment);
  void (*release)(void* user, void* block, size_t bytes);
  void* user;
} fxgate_allocator;

/* Brackets the runtime's work, for your profiler. `zone` is a literal: "spawn", "update", "draw" or "reload".
 * `name` is the file's, or empty for several. Zones never overlap, and neither function may throw. */
typedef struct fxgate_profiler {
  void (*begin)(void* user, const char* zone, const char* name);
  void (*end)(void* user);
  void* user;
} fxgate_profiler;

/* What an owner holds. */
typedef struct fxgate_counters {
  size_t effects;
  size_t pools;
  size_t pool_bytes;
} fxgate_counters;

typedef struct fxgate_options {
  /* The file's name, for messages. May be null. */
  const char* name;
  /* With `has_seed`, `seed` takes the place of the file's. */
  bool has_seed;
  uint32_t seed;
  /* Whether live particles stay behind when the effect moves. Otherwise they move with it. */
  bool world_space;
  /* Where the effect stands at first. */
  float origin[3];
  /* The simulation version that your baselines name; 0 is the latest. */
  uint32_t simulation;
  /* Whether `draw` shows the moment between the two latest fixed steps, so that any frame rate is smooth. It
   * is then up to one step behind. Nothing else changes, and no hash. */
  bool interpolate;
  /* With `world_space`: whether a transform turns and scales each particle about its own birthplace, as
   * Cocos2d-x does with free particles, and not about the effect's origin. It has no say in an effect with a
   * custom simulator, sub-emitters, `inheritVelocity`, `rateOverDistance` or `smoothBirths`. */
  bool turn_at_birthplace;
} fxgate_options;

typedef struct fxgate_particle {
  /* Lasts until the effect next changes. */
  const char* emitter;
  /* Counts the emitter's births from 0. */
  uint32_t id;
  /* In the world, with y up. */
  float x, y, z;
  float size;
  /* Degrees, clockwise. */
  float rotation;
  float r, g, b, a;
  /* `size` is the width, and the height too unless the emitter has a `height`. */
  float height;
  /* The tile of a flipbook, counted along the rows from the top left. Otherwise 0. */
  uint32_t cell;
} fxgate_particle;

/* A quad is four of these: bottom left, bottom right, top left, top right. Draw triangles 0 1 2 and 2 1 3. */
typedef struct fxgate_vertex {
  float x, y, z;
  /* From the texture's top left corner. */
  float u, v;
  uint8_t r, g, b, a;
} fxgate_vertex;

typedef struct fxgate_texture {
  /* An atlas key, or with `is_file` a path relative to the effect's folder. Empty for no texture. */
  const char* name;
  bool is_file;
  /* Whether the image's colour must be multiplied by its alpha on loading. */
  bool premultiply;

  /* The rest is for `find_texture` to change. Images with one `handle` other than 0 share a batch. */
  uint64_t handle;
  /* u, v, width and height of the image within your texture; at first 0, 0, 1, 1. */
  float region[4];
  /* The image's width over its height; at first 1. */
  float aspect;

  /* Whose it is: the name of the effect's file, or in a scene its path. Do not change it. */
  const char* effect;
} fxgate_texture;

/* What a definition holds. It lasts as long as that. */
typedef struct fxgate_info {
  const char* name;
  /* The most particles that can live at once. */
  size_t capacity;
  /* The ids, in the file's order. */
  const char* const* emitters;
  size_t emitter_count;
  /* Each image once, as `find_texture` will ask for it. Emitters without one add none. */
  const fxgate_texture* textures;
  size_t texture_count;
} fxgate_info;

typedef struct fxgate_box {
  float min[3];
  float max[3];
} fxgate_box;

typedef enum fxgate_color_format {
  FXGATE_RGBA8 = 0,
  FXGATE_BGRA8 = 1,
  /* Four floats from 0 to 1, in the same 256 steps. */
  FXGATE_RGBA_FLOAT = 2
} fxgate_color_format;

/* A vertex of your own. Offsets are bytes from its start, and bytes that no part covers are left alone. */
typedef struct fxgate_layout {
  uint32_t stride;
  /* Three floats, or with `flat` two. */
  uint32_t position;
  /* Two floats. */
  uint32_t uv;
  uint32_t color;
  fxgate_color_format color_format;
  bool flat;
  /* Whether v counts from the texture's bottom. */
  bool flip_v;
} fxgate_layout;

typedef struct fxgate_view {
  /* The camera's unit vectors. Zeros stand for +x, +y and -z, which suit a 2D game. */
  float right[3];
  float up[3];
  float forward[3];
  /* Called in each draw for each emitter with live particles. May be null. */
  void (*find_texture)(void* user, fxgate_texture* texture);
  void* user;
} fxgate_view;

/* Quads that one draw call can take. */
typedef struct fxgate_batch {
  uint32_t first_quad;
  uint32_t quads;
  fxgate_texture texture;
  /* OpenGL's constants, as for glBlendFunc. */
  int32_t blend_source;
  int32_t blend_destination;
  bool soft_particle;
  /* Whether the vertex colours are linear, not sRGB. */
  bool linear_color;
} fxgate_batch;

/* Takes the bytes of a snapshot or a dump. They last until it returns. */
typedef void (*fxgate_write)(void* user, const void* bytes, size_t size);

/* The replay hash before the first frame. */
#define FXGATE_REPLAY_HASH_START UINT64_C(0xCBF29CE484222325)
/* The first line of a frame dump. */
#define FXGATE_DUMP_HEADER "frame,emitter,id,x,y,z,size,rotation,r,g,b,a\n"
/* The same for `fxgate_dump_full`. */
#define FXGATE_FULL_DUMP_HEADER "frame,emitter,id,x,y,z,size,rotation,r,g,b,a,size_y,cell\n"

/* `allocator` may be null. Returns null when there is no memory. */
fxgate_owner* fxgate_owner_create(const fxgate_allocator* allocator);
/* Frees the owner with all its effects and pools. `owner` may be null. */
void fxgate_owner_release(fxgate_owner* owner);
fxgate_counters fxgate_owner_counters(const fxgate_owner* owner);
/* Null turns it off. */
void fxgate_owner_profile(fxgate_owner* owner, const fxgate_profiler* profiler);

/* Reads the bytes of a JSON effect file, which are not kept. `name` is for messages, and may be null. For
 * plists see plist.h. */
fxgate_definition* fxgate_parse(const void* bytes, size_t size, const char* name, fxgate_error* error);
/* A copy with one value changed, as by `fxgate set`: the key "sparks.size.start" and the value "12". */
fxgate_definition* fxgate_derive(const fxgate_definition* definition, const char* key, const char* value,
                                 fxgate_error* error);
/* Effects that play it are not affected. `definition` may be null. */
void fxgate_definition_release(fxgate_definition* definition);
const fxgate_info* fxgate_describe(const fxgate_definition* definition);

/* Starts an effect, without parsing anything. `options` may be null, and its `name` has no say. */
fxgate_effect* fxgate_spawn(fxgate_owner* owner, const fxgate_definition* definition,
                            const fxgate_options* options, fxgate_error* error);
/* Parses and spawns. */
fxgate_effect* fxgate_load(fxgate_owner* owner, const void* bytes, size_t size, const fxgate_options* options,
                           fxgate_error* error);
/* Starts an effect where `fxgate_save` left it. */
fxgate_effect* fxgate_restore(fxgate_owner* owner, const void* bytes, size_t size, fxgate_error* error);
/* `effect` may be null. */
void fxgate_unload(fxgate_owner* owner, fxgate_effect* effect);

/* Takes over an edited file, matching emitters by id. A failure leaves the effect untouched. */
bool fxgate_reload(fxgate_effect* effect, const void* bytes, size_t size, fxgate_error* error);
/* The same for one that is parsed already. */
bool fxgate_redefine(fxgate_effect* effect, const fxgate_definition* definition, fxgate_error* error);
/* The same for what `fxgate_derive` makes of this effect's definition. It reads the whole effect again, so
 * for a change in every frame take the controls below. */
bool fxgate_set(fxgate_effect* effect, const char* key, const char* value, fxgate_error* error);
/* The one that it plays, until the next of those three calls. Do not release it. */
const fxgate_definition* fxgate_definition_of(const fxgate_effect* effect);

/* Plays again from the start, in the same pools, with `*seed` or for null the seed that it had. It undoes a
 * stop and a pause, and keeps the other controls. */
bool fxgate_restart(fxgate_effect* effect, const uint32_t* seed, fxgate_error* error);
/* In between, updates do nothing. */
void fxgate_pause(fxgate_effect* effect);
void fxgate_resume(fxgate_effect* effect);

/* Plays one frame. A time that is not above 0 takes no step, and one above an hour counts as an hour. It
 * allocates only when a reloaded emitter gets its new pool; if that fails, the next update tries again. */
bool fxgate_update(fxgate_effect* effect, double seconds, fxgate_error* error);
/* Plays up to 60 seconds at once, in steps of 1/60 s. */
bool fxgate_prewarm(fxgate_effect* effect, double seconds, fxgate_error* error);

/* These act on the emitter with that id, or for null on all. They return false if there is no such id. A
 * sub-emitter is never triggered, and stops only by its id. */
/* Bears the emitter's `burst` in its next step, even after a stop. */
bool fxgate_trigger(fxgate_effect* effect, const char* emitter);
/* The same as if the emitter's origin stood at this place, so each call is a burst of its own. Only emitters
 * in world space can bear elsewhere, and it fails if none is meant. It allocates when more calls wait for
 * the next step than ever before, and refuses more than 4,096. */
bool fxgate_trigger_at(fxgate_effect* effect, const char* emitter, float x, float y, float z,
                       fxgate_error* error);
/* Ends the emission. Live particles play on. */
bool fxgate_stop(fxgate_effect* effect, const char* emitter);
/* Sets the origin to which the emitter's `position` is relative. */
bool fxgate_move(fxgate_effect* effect, const char* emitter, float x, float y, float z);

/* The next five return false for a number out of range. */
/* Places, turns and scales the whole effect, gravity and quads included. `matrix` is 4 by 4, column by
 * column as in OpenGL, and its last row is ignored. Its fourth column acts as `fxgate_move`. */
bool fxgate_set_transform(fxgate_effect* effect, const float* matrix);
/* Turns the places and directions of births from now on, counter-clockwise about each emitter's position.
 * Live particles, forces and custom simulators stay as they are. */
bool fxgate_aim(fxgate_effect* effect, float degrees);
/* Factors on the drawn colour, each at least 0. */
bool fxgate_set_tint(fxgate_effect* effect, float r, float g, float b);
/* From 0 to 1. It fades the effect out under every usual blend, also one that ignores alpha. */
bool fxgate_set_opacity(fxgate_effect* effect, float opacity);
/* A factor from 0 to 16 on rates and bursts. Above 0 a burst keeps one particle. Pools keep their size. */
bool fxgate_set_rate_scale(fxgate_effect* effect, float scale);
/* Holds the live count at or below `most`, shared among the emitters: one each, then by capacity. The excess
 * goes at once. UINT32_MAX lifts it. */
void fxgate_set_particle_limit(fxgate_effect* effect, uint32_t most);

/* True when no particle lives, and only a trigger could bear one. */
bool fxgate_finished(const fxgate_effect* effect);
size_t fxgate_particle_count(const fxgate_effect* effect);
/* The most quads that a draw can give until the next reload. It counts emitters that drain. */
size_t fxgate_capacity(const fxgate_effect* effect);
/* A box in the world around all that a draw with the default view gives now. False if there is nothing. */
bool fxgate_bounds(const fxgate_effect* effect, fxgate_box* box);
/* Copies up to `most` live particles, and returns how many. */
size_t fxgate_read(const fxgate_effect* effect, fxgate_particle* particles, size_t most);

/* Writes a quad for each live particle, up to `most_quads`, and returns the number of batches. They are in
 * drawing order, and last until the next update, prewarm, reload or draw. `view` may be null. */
size_t fxgate_draw(fxgate_effect* effect, const fxgate_view* view, fxgate_vertex* vertices, size_t most_quads,
                   const fxgate_batch** batches);

/* Where `fxgate_draw_all` writes, and what it has written. */
typedef struct fxgate_mesh {
  /* Room for four vertices a quad. */
  void* vertices;
  size_t most_quads;
  /* Null stands for `fxgate_vertex`. */
  const fxgate_layout* layout;

  /* Set by the call. The batches last until the owner's next `fxgate_draw_all`, or a reload or unload. */
  size_t quads;
  const fxgate_batch* batches;
  size_t batch_count;
} fxgate_mesh;

/* Draws effects of one owner into as few batches as their textures and blends allow. Each effect's emitters
 * keep their order, but effects are interleaved: all smoke may come before all flames. `view` may be null.
 * It allocates only when it draws more than ever before. */
bool fxgate_draw_all(fxgate_owner* owner, fxgate_effect* const* effects, size_t count,
                     const fxgate_view* view, fxgate_mesh* mesh, fxgate_error* error);

uint64_t fxgate_frame_hash(const fxgate_effect* effect);
/* The replay hash after one more frame. */
uint64_t fxgate_replay_hash(uint64_t so_far, uint64_t frame_hash);
/* How many frames `fxgate replay-hash` plays of this effect by default. */
uint32_t fxgate_replay_frames(const fxgate_effect* effect, uint32_t fps);

/* Writes the live particles as the rows of frame number `frame` in a frame dump. */
bool fxgate_dump(const fxgate_effect* effect, uint32_t frame, fxgate_write write, void* user,
                 fxgate_error* error);
/* The same with each particle's height and cell, without which the dump of an effect that uses them does not
 * have its hash. */
bool fxgate_dump_full(const fxgate_effect* effect, uint32_t frame, fxgate_write write, void* user,
                      fxgate_error* error);
/* Writes a snapshot. It holds the effect's definition too, and can be restored on any machine. */
bool fxgate_save(const fxgate_effect* effect, fxgate_write write, void* user, fxgate_error* error);

#ifdef __cplusplus
}
#endif

#endif
