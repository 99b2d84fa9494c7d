#include "runtime/custom_behaviour.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/fingerprint.h"
#include "base/utf8.h"
#include "runtime/call.h"

namespace fx::runtime {
namespace {

using fxgate::detail::Call;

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
    streams.second += sim::mix(static_cast<std::uint32_t>(step.now));
    Call call(*pool_, widths_, 0, streams);
    const fxgate::Channel lifetime = call.rows(Call::kLifetime, 1);
    const fxgate::Channel age = call.rows(Call::kAge, 1);
    age.set(lifetime).subtract(call.rows(Call::kRemaining, 1));
    call.combine(age, Operation::Divide, lifetime);
    simulator_->simulate(call.particles(), step.seconds);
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
    return view;
  }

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
  std::array<Call::Copies, kAttributeCount> constants_{};
};

}  // namespace

fxgate::CallStatus checkSimulators(const fxgate::Simulators& simulators) {
  const auto allowed = [](int width) { return width == 1 || width == 2 || width == 4; };
  for (const auto& [id, simulator] : simulators) {
    const std::string name = printable(inQuotes(id));
    if (!simulator) return {FXGATE_BAD_ARGUMENT, fmt::format("the simulator for {} is null", name)};
    const std::vector<int> widths = simulator->size();
    if (widths.size() > Call::kMostChannels || !std::all_of(widths.begin(), widths.end(), allowed)) {
      return {FXGATE_BAD_ARGUMENT,
              fmt::format("the simulator for {} may have up to {} channels of 1, 2 or 4 floats", name,
                          Call::kMostChannels)};
    }
  }
  return {};
}

std::unique_ptr<sim::Behaviour> customBehaviour(std::shared_ptr<fxgate::Simulator> simulator,
                                                const Effect& effect, const Emitter& emitter,
                                                sim::PoolOwner* owner) {
  return std::make_unique<CustomBehaviour>(std::move(simulator), effect, emitter, owner);
}

}  // namespace fx::runtime
