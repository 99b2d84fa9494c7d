#pragma once

#include <fxgate/fxgate.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The fxgate runtime for C++17 and later. Each function does what its twin in fxgate.h does, and the same
/// rules hold. Failures come back as values, with two exceptions: `Owner`'s constructor may throw
/// `std::bad_alloc`, and `Effect::draw` lets through what `find_texture` throws.
namespace fxgate {

using Allocator = fxgate_allocator;
using Batch = fxgate_batch;
using Box = fxgate_box;
using Counters = fxgate_counters;
using Info = fxgate_info;
using Layout = fxgate_layout;
using Mesh = fxgate_mesh;
using Options = fxgate_options;
using Particle = fxgate_particle;
using Profiler = fxgate_profiler;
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

/// An effect file, parsed. Copies share it, and are cheap. One that is made by default is empty, and plays
/// nothing.
class Definition {
 public:
  struct State;

  Definition() = default;
  explicit Definition(std::shared_ptr<const State> state) : state_(std::move(state)) {}
  /// A copy of one that the C API has made, as for a plist. Empty for null.
  static Definition of(const fxgate_definition* definition);

  static Result<Definition> parse(std::string_view bytes, const char* name = nullptr);
  Result<Definition> derive(std::string_view key, std::string_view value) const;

  const Info& info() const;
  /// For the C API, as in scene.h. Call `fxgate_definition_release` on it. Null when there is no memory.
  fxgate_definition* handle() const;
  /// For the runtime's own use.
  const State* state() const { return state_.get(); }

 private:
  std::shared_ptr<const State> state_;
};

/// A playing effect. It belongs to its owner, and only `Owner::unload` ends it early.
class Effect {
 public:
  CallStatus reload(std::string_view bytes);
  CallStatus redefine(const Definition& next);
  CallStatus set(std::string_view key, std::string_view value);
  const Definition& definition() const;

  CallStatus restart(std::optional<std::uint32_t> seed = std::nullopt);
  void pause();
  void resume();
  CallStatus update(double seconds);
  CallStatus prewarm(double seconds);

  bool trigger(const char* emitter = nullptr);
  CallStatus triggerAt(float x, float y, float z, const char* emitter = nullptr);
  bool stop(const char* emitter = nullptr);
  bool move(float x, float y, float z, const char* emitter = nullptr);

  bool setTransform(const float* matrix);
  bool aim(float degrees);
  bool setTint(float r, float g, float b);
  bool setOpacity(float opacity);
  bool setRateScale(float scale);
  void setParticleLimit(std::uint32_t most);

  bool finished() const;
  std::size_t particleCount() const;
  std::size_t capacity() const;
  std::optional<Box> bounds() const;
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

  void profile(const Profiler& profiler);

  Result<Effect*> spawn(const Definition& definition, const Options& options = {},
                        const Simulators& simulators = {});
  Result<Effect*> load(std::string_view bytes, const Options& options = {},
                       const Simulators& simulators = {});
  /// `simulators` must be those that the saved effect had.
  Result<Effect*> restore(std::string_view snapshot, const Simulators& simulators = {});
  void unload(Effect* effect);

  /// The twin of `fxgate_draw_all`.
  CallStatus draw(Effect* const* effects, std::size_t count, Mesh& mesh, const View& view = {});

  Counters counters() const;

 private:
  struct State;

  Effect* adopt(Effect::State&& state);

  std::unique_ptr<State> state_;
};

}  // namespace fxgate
