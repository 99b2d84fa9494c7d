// The C API of include/fxgate/fxgate.h: each function forwards to the C++ one. An `fxgate_effect` is an
// `fxgate::Effect` under an opaque name.
#include <fxgate/effect.h>

#include "runtime/c_results.h"
#include "sim/hash/frame_hash.h"

struct fxgate_owner : fxgate::Owner {
  using Owner::Owner;
};

using fx::runtime::deliver;
using fx::runtime::deliverBytes;
using fx::runtime::deliverDefinition;
using fx::runtime::viewOf;

namespace {

fxgate::Effect* unwrap(fxgate_effect* effect) {
  return reinterpret_cast<fxgate::Effect*>(effect);
}

const fxgate::Effect* unwrap(const fxgate_effect* effect) {
  return reinterpret_cast<const fxgate::Effect*>(effect);
}

fxgate_effect* deliverEffect(const fxgate::Result<fxgate::Effect*>& result, fxgate_error* error) {
  deliver(result, error);
  return reinterpret_cast<fxgate_effect*>(result.value);
}

}  // namespace

fxgate_owner* fxgate_owner_create(const fxgate_allocator* allocator) {
  try {
    return new fxgate_owner(allocator != nullptr ? *allocator : fxgate_allocator{});
  } catch (...) {
    return nullptr;
  }
}

void fxgate_owner_release(fxgate_owner* owner) {
  delete owner;
}

fxgate_counters fxgate_owner_counters(const fxgate_owner* owner) {
  return owner->counters();
}

void fxgate_owner_profile(fxgate_owner* owner, const fxgate_profiler* profiler) {
  owner->profile(profiler != nullptr ? *profiler : fxgate_profiler{});
}

fxgate::Definition fxgate::Definition::of(const fxgate_definition* definition) {
  return definition != nullptr ? Definition(*definition) : Definition();
}

fxgate_definition* fxgate::Definition::handle() const {
  return new (std::nothrow) fxgate_definition{*this};
}

fxgate_definition* fxgate_parse(const void* bytes, size_t size, const char* name, fxgate_error* error) {
  return deliverDefinition(fxgate::Definition::parse(viewOf(bytes, size), name), error);
}

fxgate_definition* fxgate_derive(const fxgate_definition* definition, const char* key, const char* value,
                                 fxgate_error* error) {
  return deliverDefinition(fxgate::Definition::of(definition).derive(key, value), error);
}

void fxgate_definition_release(fxgate_definition* definition) {
  delete definition;
}

const fxgate_info* fxgate_describe(const fxgate_definition* definition) {
  return &definition->info();
}

fxgate_effect* fxgate_spawn(fxgate_owner* owner, const fxgate_definition* definition,
                            const fxgate_options* options, fxgate_error* error) {
  return deliverEffect(
      owner->spawn(fxgate::Definition::of(definition), options != nullptr ? *options : fxgate_options{}),
      error);
}

fxgate_effect* fxgate_load(fxgate_owner* owner, const void* bytes, size_t size, const fxgate_options* options,
                           fxgate_error* error) {
  return deliverEffect(owner->load(viewOf(bytes, size), options != nullptr ? *options : fxgate_options{}),
                       error);
}

fxgate_effect* fxgate_restore(fxgate_owner* owner, const void* bytes, size_t size, fxgate_error* error) {
  return deliverEffect(owner->restore(viewOf(bytes, size)), error);
}

void fxgate_unload(fxgate_owner* owner, fxgate_effect* effect) {
  owner->unload(unwrap(effect));
}

bool fxgate_reload(fxgate_effect* effect, const void* bytes, size_t size, fxgate_error* error) {
  return deliver(unwrap(effect)->reload(viewOf(bytes, size)), error);
}

bool fxgate_redefine(fxgate_effect* effect, const fxgate_definition* definition, fxgate_error* error) {
  return deliver(unwrap(effect)->redefine(fxgate::Definition::of(definition)), error);
}

bool fxgate_set(fxgate_effect* effect, const char* key, const char* value, fxgate_error* error) {
  return deliver(unwrap(effect)->set(key, value), error);
}

const fxgate_definition* fxgate_definition_of(const fxgate_effect* effect) {
  // An effect holds its definition under that type.
  return static_cast<const fxgate_definition*>(&unwrap(effect)->definition());
}

bool fxgate_restart(fxgate_effect* effect, const uint32_t* seed, fxgate_error* error) {
  return deliver(unwrap(effect)->restart(seed != nullptr ? std::optional(*seed) : std::nullopt), error);
}

void fxgate_pause(fxgate_effect* effect) {
  unwrap(effect)->pause();
}

void fxgate_resume(fxgate_effect* effect) {
  unwrap(effect)->resume();
}

bool fxgate_update(fxgate_effect* effect, double seconds, fxgate_error* error) {
  return deliver(unwrap(effect)->update(seconds), error);
}

bool fxgate_prewarm(fxgate_effect* effect, double seconds, fxgate_error* error) {
  return deliver(unwrap(effect)->prewarm(seconds), error);
}

bool fxgate_trigger(fxgate_effect* effect, const char* emitter) {
  return unwrap(effect)->trigger(emitter);
}

bool fxgate_trigger_at(fxgate_effect* effect, const char* emitter, float x, float y, float z,
                       fxgate_error* error) {
  return deliver(unwrap(effect)->triggerAt(x, y, z, emitter), error);
}

bool fxgate_stop(fxgate_effect* effect, const char* emitter) {
  return unwrap(effect)->stop(emitter);
}

bool fxgate_move(fxgate_effect* effect, const char* emitter, float x, float y, float z) {
  return unwrap(effect)->move(x, y, z, emitter);
}

bool fxgate_set_transform(fxgate_effect* effect, const float* matrix) {
  return unwrap(effect)->setTransform(matrix);
}

bool fxgate_aim(fxgate_effect* effect, float degrees) {
  return unwrap(effect)->aim(degrees);
}

bool fxgate_set_tint(fxgate_effect* effect, float r, float g, float b) {
  return unwrap(effect)->setTint(r, g, b);
}

bool fxgate_set_opacity(fxgate_effect* effect, float opacity) {
  return unwrap(effect)->setOpacity(opacity);
}

bool fxgate_set_rate_scale(fxgate_effect* effect, float scale) {
  return unwrap(effect)->setRateScale(scale);
}

void fxgate_set_particle_limit(fxgate_effect* effect, uint32_t most) {
  unwrap(effect)->setParticleLimit(most);
}

bool fxgate_finished(const fxgate_effect* effect) {
  return unwrap(effect)->finished();
}

size_t fxgate_particle_count(const fxgate_effect* effect) {
  return unwrap(effect)->particleCount();
}

size_t fxgate_capacity(const fxgate_effect* effect) {
  return unwrap(effect)->capacity();
}

bool fxgate_bounds(const fxgate_effect* effect, fxgate_box* box) {
  const std::optional<fxgate_box> bounds = unwrap(effect)->bounds();
  *box = bounds.value_or(fxgate_box{});
  return bounds.has_value();
}

size_t fxgate_read(const fxgate_effect* effect, fxgate_particle* particles, size_t most) {
  return unwrap(effect)->read(particles, most);
}

size_t fxgate_draw(fxgate_effect* effect, const fxgate_view* view, fxgate_vertex* vertices, size_t most_quads,
                   const fxgate_batch** batches) {
  try {
    const auto& drawn = unwrap(effect)->draw(vertices, most_quads, view != nullptr ? *view : fxgate_view{});
    *batches = drawn.data();
    return drawn.size();
  } catch (...) {
    // Only `find_texture` can have thrown.
    *batches = nullptr;
    return 0;
  }
}

bool fxgate_draw_all(fxgate_owner* owner, fxgate_effect* const* effects, size_t count,
                     const fxgate_view* view, fxgate_mesh* mesh, fxgate_error* error) {
  return deliver(owner->draw(reinterpret_cast<fxgate::Effect* const*>(effects), count, *mesh,
                             view != nullptr ? *view : fxgate_view{}),
                 error);
}

uint64_t fxgate_frame_hash(const fxgate_effect* effect) {
  return unwrap(effect)->frameHash();
}

uint64_t fxgate_replay_hash(uint64_t so_far, uint64_t frame_hash) {
  return fx::hash::chainHash(so_far, frame_hash);
}

uint32_t fxgate_replay_frames(const fxgate_effect* effect, uint32_t fps) {
  return unwrap(effect)->replayFrames(fps);
}

bool fxgate_dump(const fxgate_effect* effect, uint32_t frame, fxgate_write write, void* user,
                 fxgate_error* error) {
  return deliverBytes(unwrap(effect)->dump(frame), write, user, error);
}

bool fxgate_dump_full(const fxgate_effect* effect, uint32_t frame, fxgate_write write, void* user,
                      fxgate_error* error) {
  return deliverBytes(unwrap(effect)->dumpFull(frame), write, user, error);
}

bool fxgate_save(const fxgate_effect* effect, fxgate_write write, void* user, fxgate_error* error) {
  return deliverBytes(unwrap(effect)->save(), write, user, error);
}
