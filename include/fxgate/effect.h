#pragma once

#include <fxgate/fxgate.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

/// The fxgate runtime for C++17 and later. Each function does what its twin in fxgate.h does, and the same
/// rules hold. Failures come back as values, with two exceptions: `Owner`'s constructor may throw
/// `std::bad_alloc`, and `draw` lets through what `find_texture` throws.
namespace fxgate {

using Allocator = fxgate_allocator;
using Batch = fxgate_batch;
using Counters = fxgate_counters;
using Options = fxgate_options;
using Particle = fxgate_particle;
using Vertex = fxgate_vertex;
using View = fxgate_view;

struct [[nodiscard]] CallStatus {
  fxgate_code code = FXGATE_OK;
  std::string message;

  explicit operator bool() const { return code == FXGATE_OK; }
};

/// `value` is null or empty after a failure.
template <typename T>
struct [[nodiscard]] Result : CallStatus {
  T value{};
};

class Simulator;

/// Custom simulators, by the id of the emitter whose built-in motion each replaces. See simulator.h.
using Simulators = std::map<std::string, std::shared_ptr<Simulator>>;

/// A playing effect. It belongs to its owner, and only `Owner::unload` ends it early.
class Effect {
 public:
  CallStatus reload(std::string_view bytes);
  CallStatus update(double seconds);
  CallStatus prewarm(double seconds);

  bool trigger(const char* emitter = nullptr);
  bool stop(const char* emitter = nullptr);
  bool move(float x, float y, float z, const char* emitter = nullptr);

  bool finished() const;
  std::size_t particleCount() const;
  std::size_t read(Particle* particles, std::size_t most) const;
  const std::vector<Batch>& draw(Vertex* vertices, std::size_t mostQuads, const View& view = {});

  std::uint64_t frameHash() const;
  std::uint32_t replayFrames(std::uint32_t fps = 60) const;
  Result<std::string> dump(std::uint32_t frame) const;
  Result<std::string> dumpFull(std::uint32_t frame) const;
  Result<std::string> save() const;

  /// Plays `frames` frames, and returns the text of a baseline that describes them.
  Result<std::string> recordBaseline(std::uint32_t frames, std::uint32_t fps = 60);
  /// Plays a baseline's frames. A failure names the first that differs, and how. See also gtest.h.
  CallStatus checkBaseline(std::string_view baseline);

 private:
  friend class Owner;
  struct State;

  explicit Effect(std::unique_ptr<State> state);
  ~Effect();

  std::unique_ptr<State> state_;
};

/// Holds effects and their pools, and frees them all when it goes.
class Owner {
 public:
  explicit Owner(const Allocator& allocator = {});
  ~Owner();

  Result<Effect*> load(std::string_view bytes, const Options& options = {},
                       const Simulators& simulators = {});
  /// `simulators` must be those that the saved effect had.
  Result<Effect*> restore(std::string_view snapshot, const Simulators& simulators = {});
  void unload(Effect* effect);

  Counters counters() const;

 private:
  struct State;

  Effect* adopt(std::unique_ptr<Effect::State> state);

  std::unique_ptr<State> state_;
};

}  // namespace fxgate
