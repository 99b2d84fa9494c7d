#pragma once

#include <fxgate/effect.h>

#include <algorithm>
#include <map>
#include <new>
#include <stdexcept>
#include <string>
#include <vector>

namespace fx::test {

/// Each string is the members of one emitter.
inline std::string fileOf(const std::vector<std::string>& emitters, const std::string& top = "",
                          int version = 2) {
  std::string text = R"({"version": )" + std::to_string(version) + ", " + top + R"( "emitters": [)";
  for (const std::string& members : emitters) text += (text.back() == '[' ? "{" : ", {") + members + "}";
  return text + "]}";
}

inline void must(const fxgate::CallStatus& status) {
  if (!status) throw std::runtime_error(status.message);
}

template <typename T>
T valueOf(fxgate::Result<T> result) {
  must(result);
  return std::move(result.value);
}

/// Plays frames of 1/60 s, and returns their replay hash.
inline std::uint64_t play(fxgate::Effect& effect, int frames) {
  std::uint64_t hash = FXGATE_REPLAY_HASH_START;
  for (int frame = 0; frame < frames; ++frame) {
    must(effect.update(1.0 / 60));
    hash = fxgate_replay_hash(hash, effect.frameHash());
  }
  return hash;
}

/// The live particles of one emitter, by rising id.
inline std::vector<fxgate::Particle> particlesOf(const fxgate::Effect& effect,
                                                 const std::string& emitter = "a") {
  std::vector<fxgate::Particle> particles(effect.particleCount());
  effect.read(particles.data(), particles.size());
  std::erase_if(particles, [&](const fxgate::Particle& particle) { return particle.emitter != emitter; });
  std::sort(particles.begin(), particles.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
  return particles;
}

inline std::vector<fxgate::Vertex> verticesOf(fxgate::Effect& effect) {
  std::vector<fxgate::Vertex> vertices(4 * effect.particleCount());
  effect.draw(vertices.data(), effect.particleCount());
  return vertices;
}

inline std::string bytesOf(const std::vector<fxgate::Vertex>& vertices) {
  return {reinterpret_cast<const char*>(vertices.data()), vertices.size() * sizeof(fxgate::Vertex)};
}

/// A host's allocator that keeps books, and can run dry.
struct Ledger {
  std::map<void*, std::size_t> blocks;
  std::size_t allocations = 0;
  std::size_t mostBlocks = SIZE_MAX;

  fxgate::Allocator allocator() {
    const auto allocate = [](void* user, std::size_t bytes, std::size_t alignment) -> void* {
      Ledger& self = *static_cast<Ledger*>(user);
      if (self.blocks.size() >= self.mostBlocks) return nullptr;
      ++self.allocations;
      return self.blocks.emplace(::operator new (bytes, std::align_val_t{alignment}), bytes).first->first;
    };
    const auto release = [](void* user, void* block, std::size_t bytes) {
      Ledger& self = *static_cast<Ledger*>(user);
      if (self.blocks.at(block) == bytes) self.blocks.erase(block);
      ::operator delete (block, std::align_val_t{64});
    };
    return {allocate, release, this};
  }
};

}  // namespace fx::test
