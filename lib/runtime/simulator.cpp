#include "runtime/simulator.h"

#include <fmt/core.h>
#include <fxgate/simulator.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <stdexcept>

#include "base/fingerprint.h"
#include "base/utf8.h"
#include "runtime/channel_kernels.h"

namespace fxgate {

using fx::runtime::Operation;

namespace detail {

/// One call into a simulator: the slots that it works on, and the inside of the views that it is given.
class Call {
 public:
  /// The pool's first rows. The simulator's channels follow them.
  enum Row : std::uint8_t { kRemaining, kLifetime, kAge, kOwnRows };
  static constexpr std::size_t kMostChannels = 64;

  /// Room for a constant that is read as a column.
  using Copies = std::array<float, fx::kLanes>;

  /// Works on the live slots from `first` on.
  Call(fx::sim::Pool& pool, std::span<const int> widths, std::uint32_t first,
       const fx::sim::Streams& streams);

  Particles particles();
  std::size_t count() const { return pool_.count() - first_; }
  float* row(std::uint32_t index) { return pool_.row(index) + first_; }
  const std::uint32_t* ids() const { return pool_.ids() + first_; }
  Channel rows(std::uint32_t first, int width);
  Channel channel(std::size_t index);

  void combine(const Channel& target, fx::runtime::Operation operation, const Operand& operand,
               float factor = 1);
  void randomise(const Channel& target, const Operand& min, const Operand& max);

  /// One component of an operand, or `missing` if it has not that many. `copies` must outlive the column.
  static fx::Column columnOf(const Operand& operand, int component, float missing, Copies& copies);

 private:
  static bool has(const Operand& operand, int component) {
    return operand.width_ == 1 || component < operand.width_;
  }

  fx::sim::Pool& pool_;
  std::span<const int> widths_;
  std::uint32_t first_;
  fx::sim::Streams streams_;
  /// How often each row has been drawn in this call, so that a second draw gives other numbers.
  std::array<std::uint32_t, kOwnRows + 4 * kMostChannels> draws_{};
};

Call::Call(fx::sim::Pool& pool, std::span<const int> widths, std::uint32_t first,
           const fx::sim::Streams& streams)
    : pool_(pool), widths_(widths), first_(first), streams_(streams) {
  // Only this generator can tell draws apart by name.
  streams_.generator = fx::Generator::Counter;
}

Particles Call::particles() {
  Particles particles;
  particles.call_ = this;
  return particles;
}

Channel Call::rows(std::uint32_t first, int width) {
  Channel channel;
  channel.call_ = this;
  channel.values_ = row(first);
  channel.stride_ = pool_.stride();
  channel.width_ = width;
  return channel;
}

Channel Call::channel(std::size_t index) {
  if (index >= widths_.size())
    throw std::out_of_range("the simulator asked for a channel that size() does not list");
  const std::span<const int> before = widths_.first(index);
  return rows(std::accumulate(before.begin(), before.end(), int{kOwnRows}), widths_[index]);
}

fx::Column Call::columnOf(const Operand& operand, int component, float missing, Copies& copies) {
  const int own = operand.width_ == 1 ? 0 : component;
  if (has(operand, component) && operand.channel_.values_ != nullptr) {
    return fx::Column::varying(&operand.channel_.at(0, own));
  }
  copies.fill(has(operand, component) ? operand.constant_[own] : missing);
  return fx::Column::uniform(copies.data());
}

void Call::combine(const Channel& target, Operation operation, const Operand& operand, float factor) {
  Copies copies;
  const auto apply = [&](int c) {
    fx::runtime::combine(&target.at(0, c), operation, columnOf(operand, c, 0, copies), factor, count());
  };
  // The operand may be one of the target's own components, which must then change last.
  int own = -1;
  for (int c = 0; c < target.width_ && has(operand, c); ++c) {
    if (operand.width_ == 1 && operand.channel_.values_ == &target.at(0, c)) {
      own = c;
    } else {
      apply(c);
    }
  }
  if (own >= 0) apply(own);
}

void Call::randomise(const Channel& target, const Operand& min, const Operand& max) {
  Copies low;
  Copies high;
  for (int c = 0; c < target.width_ && has(min, c) && has(max, c); ++c) {
    const auto index = static_cast<std::uint32_t>((&target.at(0, c) - row(0)) / pool_.stride());
    // A draw is named by its row, so drawing one more channel leaves the others' numbers alone.
    const fx::sim::Draw draw = fx::sim::Draw::Custom + (index + (draws_[index]++ << 16));
    fx::runtime::randomise(&target.at(0, c), columnOf(min, c, 0, low), columnOf(max, c, 0, high), streams_,
                           draw, ids(), count());
  }
}

}  // namespace detail

Channel Channel::component(int index) const {
  if (index < 0 || index >= width_)
    throw std::out_of_range("the simulator asked for a component past a channel's width");
  Channel single = *this;
  single.values_ = &at(0, index);
  single.width_ = 1;
  return single;
}

const Channel& Channel::set(const Operand& value) const {
  call_->combine(*this, Operation::Set, value);
  return *this;
}

const Channel& Channel::setRandom(const Operand& min, const Operand& max) const {
  call_->randomise(*this, min, max);
  return *this;
}

const Channel& Channel::add(const Operand& value) const {
  return integrate(value, 1);
}

const Channel& Channel::subtract(const Operand& value) const {
  call_->combine(*this, Operation::Subtract, value);
  return *this;
}

const Channel& Channel::multiply(const Operand& value) const {
  call_->combine(*this, Operation::Multiply, value);
  return *this;
}

const Channel& Channel::integrate(const Operand& rate, float seconds) const {
  call_->combine(*this, Operation::Add, rate, seconds);
  return *this;
}

std::size_t Particles::count() const {
  return call_->count();
}

Channel Particles::operator[](std::size_t channel) const {
  return call_->channel(channel);
}

Channel Particles::age() const {
  return call_->rows(detail::Call::kAge, 1);
}

std::uint32_t Particles::id(std::size_t particle) const {
  return call_->ids()[particle];
}

void Particles::kill(std::size_t particle) const {
  call_->row(detail::Call::kRemaining)[particle] = 0;
}

}  // namespace fxgate

namespace fx::runtime {
namespace {

using fxgate::detail::Call;

/// Keeps each particle's life and age in rows of its own, and leaves all others to the simulator.
class CustomBehaviour final : public sim::Behaviour {
 public:
  CustomBehaviour(std::shared_ptr<fxgate::Simulator> simulator, const Effect& effect, const Emitter& emitter,
                  sim::PoolOwner* owner)
      : simulator_(std::move(simulator)),
        emitter_(emitter),
        lifeUnits_(effect.timing == Timing::Fixed ? sim::kTicksPerSecond : 1),
        widths_(simulator_->size()),
        pool_(std::make_shared<sim::Pool>(
            emitter.maxParticles, std::accumulate(widths_.begin(), widths_.end(), int{Call::kOwnRows}),
            owner)) {}

  const Emitter& emitter() const override { return emitter_; }
  sim::Pool& pool() override { return *pool_; }

  /// The top bit sets it apart from every built-in layout.
  std::uint64_t layout() const override {
    return fingerprint(std::string(widths_.begin(), widths_.end())) | std::uint64_t{1} << 63;
  }

  void initialise(const sim::Births& births) override {
    const std::uint32_t first = pool_->count();
    pool_->setCount(first + births.count);
    std::iota(pool_->ids() + first, pool_->ids() + pool_->count(), births.firstId);
    Call call(*pool_, widths_, first, births.streams);
    for (std::uint32_t row = 0; row < pool_->rows(); ++row) std::fill_n(call.row(row), births.count, 0.0F);
    const fxgate::Channel lifetime = call.rows(Call::kLifetime, 1);
    lifetime.setRandom(emitter_.life.min(), emitter_.life.max()).multiply(lifeUnits_);
    call.rows(Call::kRemaining, 1).set(lifetime);
    try {
      simulator_->initialise(call.particles(), {births.center[0], births.center[1], births.center[2], 0});
    } catch (...) {
      // They are half made, and the next births get their ids.
      pool_->setCount(first);
      throw;
    }
  }

  void simulate(const sim::Step& step) override {
    if (pool_->count() == 0) return;
    sim::Streams streams = step.streams;
    // Mixing in the time gives a particle other numbers in each step, and the same ones after a restore.
    streams.second += sim::mix(static_cast<std::uint32_t>(step.now));
    Call call(*pool_, widths_, 0, streams);
    const fxgate::Channel lifetime = call.rows(Call::kLifetime, 1);
    const fxgate::Channel age = call.rows(Call::kAge, 1);
    age.set(lifetime).subtract(call.rows(Call::kRemaining, 1));
    call.combine(age, Operation::Divide, lifetime);
    simulator_->simulate(call.particles(), static_cast<float>(step.seconds));
  }

  ParticleView visualise() override {
    ParticleView view{.emitter = emitter_.id, .count = pool_->count(), .ids = pool_->ids()};
    if (view.count == 0) return view;
    Call call(*pool_, widths_, 0, {});
    const fxgate::Visuals visuals = simulator_->visualise(call.particles());
    std::size_t attribute = 0;
    const auto show = [&](const fxgate::Operand& operand, int components, float missing) {
      for (int c = 0; c < components; ++c, ++attribute) {
        view.columns[attribute] = Call::columnOf(operand, c, missing, constants_[attribute]);
      }
    };
    show(visuals.position, 3, 0);
    show(visuals.size, 1, 0);
    show(visuals.rotation, 1, 0);
    show(visuals.color, 4, 1);
    if (visuals.height) view.height = Call::columnOf(*visuals.height, 0, 0, constants_[kAttributeCount]);
    if (visuals.cell) view.cell = Call::columnOf(*visuals.cell, 0, 0, constants_[kAttributeCount + 1]);
    return view;
  }

  /// The rows are the simulator's, and no edit of the file changes them, so the copy shares the pool.
  std::unique_ptr<Behaviour> edited(const Effect& /*effect*/, const Emitter& emitter) const override {
    auto next = std::make_unique<CustomBehaviour>(*this);
    next->emitter_ = emitter;
    return next;
  }

 private:
  std::shared_ptr<fxgate::Simulator> simulator_;
  Emitter emitter_;
  /// The pool counts life in ticks under fixed timing, else in seconds.
  float lifeUnits_;
  std::vector<int> widths_;
  std::shared_ptr<sim::Pool> pool_;
  /// The latest view points here for the attributes that the simulator gave as constants.
  std::array<Call::Copies, kAttributeCount + 2> constants_{};
};

}  // namespace

CallResult<sim::PlayerOptions> optionsWith(const fxgate::Simulators& simulators, sim::PoolOwner& owner) {
  const auto allowed = [](int width) { return width == 1 || width == 2 || width == 4; };
  for (const auto& [id, simulator] : simulators) {
    const std::string name = printable(inQuotes(id));
    if (!simulator) return CallStatus{FXGATE_BAD_ARGUMENT, fmt::format("the simulator for {} is null", name)};
    const std::vector<int> widths = simulator->size();
    if (widths.size() > Call::kMostChannels || !std::all_of(widths.begin(), widths.end(), allowed)) {
      return CallStatus{FXGATE_BAD_ARGUMENT,
                        fmt::format("the simulator for {} may have up to {} channels of 1, 2 or 4 floats",
                                    name, Call::kMostChannels)};
    }
  }
  sim::PlayerOptions options{.owner = &owner};
  // Without the function, a player keeps its views from frame to frame.
  if (simulators.empty()) return options;
  options.customBehaviour = [simulators, &owner](const Effect& effect,
                                                 const Emitter& emitter) -> std::unique_ptr<sim::Behaviour> {
    const auto found = simulators.find(emitter.id);
    if (found == simulators.end()) return nullptr;
    return std::make_unique<CustomBehaviour>(found->second, effect, emitter, &owner);
  };
  return options;
}

}  // namespace fx::runtime
