// The C API of include/fxgate/fxgate.h: each function forwards to the C++ one. An `fxgate_effect` is an
// `fxgate::Effect` under an opaque name.
#include <fxgate/effect.h>

#include "runtime/call_result.h"
#include "sim/hash/frame_hash.h"

struct fxgate_owner : fxgate::Owner {
  using Owner::Owner;
};

namespace {

fxgate::Effect* unwrap(fxgate_effect* effect) {
  return reinterpret_cast<fxgate::Effect*>(effect);
}

const fxgate::Effect* unwrap(const fxgate_effect* effect) {
  return reinterpret_cast<const fxgate::Effect*>(effect);
}

std::string_view viewOf(const void* bytes, size_t size) {
  return {static_cast<const char*>(bytes), size};
}

bool deliver(const fxgate::CallStatus& status, fxgate_error* error) {
  if (error != nullptr) {
    std::size_t length = status.message.copy(error->message, sizeof(error->message) - 1);
    // Never end inside a character.
    while (length > 0 && (status.message[length] & 0xC0) == 0x80) --length;
    error->message[length] = '\0';
    error->code = status.code;
  }
  return status.code == FXGATE_OK;
}

fxgate_effect* deliverEffect(const fxgate::Result<fxgate::Effect*>& result, fxgate_error* error) {
  deliver(result, error);
  return reinterpret_cast<fxgate_effect*>(result.value);
}

bool deliverBytes(const fxgate::Result<std::string>& result, fxgate_write write, void* user,
                  fxgate_error* error) {
  try {
    if (result) write(user, result.value.data(), result.value.size());
    return deliver(result, error);
  } catch (...) {
    return deliver(fx::runtime::currentFailure(), error);
  }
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

bool fxgate_update(fxgate_effect* effect, double seconds, fxgate_error* error) {
  return deliver(unwrap(effect)->update(seconds), error);
}

bool fxgate_prewarm(fxgate_effect* effect, double seconds, fxgate_error* error) {
  return deliver(unwrap(effect)->prewarm(seconds), error);
}

bool fxgate_trigger(fxgate_effect* effect, const char* emitter) {
  return unwrap(effect)->trigger(emitter);
}

bool fxgate_stop(fxgate_effect* effect, const char* emitter) {
  return unwrap(effect)->stop(emitter);
}

bool fxgate_move(fxgate_effect* effect, const char* emitter, float x, float y, float z) {
  return unwrap(effect)->move(x, y, z, emitter);
}

bool fxgate_finished(const fxgate_effect* effect) {
  return unwrap(effect)->finished();
}

size_t fxgate_particle_count(const fxgate_effect* effect) {
  return unwrap(effect)->particleCount();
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
