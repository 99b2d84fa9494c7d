#pragma once

#include <fxgate/effect.h>

#include <array>
#include <optional>
#include <vector>

/// Motion of your own. A simulator takes the place of one emitter's shape, forces, size, rotation and colour.
/// The effect file still gives that emitter's capacity, rate, bursts, life, blend and texture.
namespace fxgate {

namespace detail {
class Call;
}

class Operand;

/// 1, 2 or 4 floats for each particle of a call. It is a view, and lasts until that call returns. Its
/// operations run on vector units, and give the same bits on every machine.
class Channel {
 public:
  int width() const { return width_; }
  /// One component as a channel of its own. Throws `std::out_of_range` past the width.
  Channel component(int index) const;
  float& at(std::size_t particle, int component = 0) const { return values_[component * stride_ + particle]; }

  const Channel& set(const Operand& value) const;
  /// Draws each component anew for each particle, whatever the order in the pool. A bound must not be a
  /// single component of this very channel.
  const Channel& setRandom(const Operand& min, const Operand& max) const;
  const Channel& add(const Operand& value) const;
  const Channel& subtract(const Operand& value) const;
  const Channel& multiply(const Operand& value) const;
  /// Adds `rate` times `seconds`.
  const Channel& integrate(const Operand& rate, float seconds) const;

 private:
  friend class detail::Call;

  detail::Call* call_ = nullptr;
  float* values_ = nullptr;
  std::size_t stride_ = 0;
  int width_ = 0;
};

/// A channel, or a constant. One component serves for all. Otherwise an operation touches only the
/// components that both sides have.
class Operand {
 public:
  Operand(const Channel& channel) : channel_(channel), width_(channel.width()) {}
  Operand(float all) : constant_{all}, width_(1) {}
  Operand(float x, float y) : constant_{x, y}, width_(2) {}
  Operand(float x, float y, float z, float w) : constant_{x, y, z, w}, width_(4) {}

 private:
  friend class detail::Call;

  Channel channel_;
  std::array<float, 4> constant_{};
  int width_;
};

/// The particles of one call: the newborns, or all that live.
class Particles {
 public:
  std::size_t count() const;
  /// One of the channels that `Simulator::size` listed. Throws `std::out_of_range` past them.
  Channel operator[](std::size_t channel) const;
  /// The share of its life that each has behind it, 0..1.
  Channel age() const;
  /// Counts the emitter's births from 0.
  std::uint32_t id(std::size_t particle) const;
  /// Ends its life. It still shows in this frame, and the next step recycles it.
  void kill(std::size_t particle) const;

 private:
  friend class detail::Call;

  detail::Call* call_ = nullptr;
};

/// What is drawn, hashed and dumped.
struct Visuals {
  /// x and y, or with four components x, y and z.
  Operand position{0, 0};
  Operand size = 1;
  /// Degrees, clockwise.
  Operand rotation = 0;
  /// r, g, b and straight alpha.
  Operand color = 1;
  /// With it, `size` is the width.
  std::optional<Operand> height{};
  /// The tile of the emitter's `tiles`: a whole number, counted along the rows from the top left.
  std::optional<Operand> cell{};
};

/// Keep all that changes in the channels: snapshots hold nothing else, and one simulator may then serve many
/// effects. Your own arithmetic is as portable as you compile it; see docs/reference/runtime.md.
class Simulator {
 public:
  virtual ~Simulator() = default;

  /// A particle's size: the width of each channel, 1, 2 or 4. At most 64 channels, which share one block.
  virtual std::vector<int> size() const = 0;

  /// Sets up newborns, whose channels start as zeros. `origin` is where the emitter stands.
  virtual void initialise(const Particles& born, const Operand& origin) = 0;

  /// Takes the live particles, newborns included, through one step.
  virtual void simulate(const Particles& live, float seconds) = 0;

  /// Says what to show. It may fill channels for that purpose, but a second call must change nothing.
  virtual Visuals visualise(const Particles& live) = 0;
};

}  // namespace fxgate
