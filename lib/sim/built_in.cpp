#include "sim/built_in.h"

#include <algorithm>

namespace fx::sim {
namespace {

constexpr std::uint64_t bitOf(Channel channel) {
  return std::uint64_t{1} << indexOf(channel);
}

/// Particles that move along z go on doing so when an edit makes their emitter flat.
Plan planFor(const Effect& effect, const Emitter& emitter, bool worldSpace, std::uint64_t earlierLayout) {
  Plan plan(effect, emitter, worldSpace);
  if ((earlierLayout & bitOf(Channel::VelocityZ)) != 0 && emitter.motion == Motion::Cartesian) {
    plan.hasDepth = plan.stored[indexOf(Channel::Z)] = plan.stored[indexOf(Channel::VelocityZ)] = true;
  }
  return plan;
}

/// A slope channel holds a change in a second or, under a curve, a factor.
struct SlopeUse {
  Channel channel;
  bool isFactor;
  /// What a particle gets whose channel had the other meaning.
  float neutral;
};

std::vector<SlopeUse> slopeUses(const Emitter& emitter) {
  std::vector<SlopeUse> uses;
  const auto add = [&](Channel channel, const auto& quantity) {
    for (std::size_t c = 0; c < quantity.start.size(); ++c) {
      const bool curved = quantity.curve.has_value();
      uses.push_back({slopeOf(channel + 2 * c), curved, curved ? quantity.start[c].mean() : 0});
    }
  };
  add(Channel::Radius, emitter.radius);
  add(Channel::Size, emitter.size);
  add(Channel::Rotation, emitter.rotation);
  add(Channel::Red, emitter.color);
  return uses;
}

class BuiltIn final : public Behaviour {
 public:
  BuiltIn(Plan plan, const SimulationOptions& options, std::shared_ptr<Pool> pool = nullptr)
      : plan_(std::move(plan)), options_(options), particles_(plan_, options.owner, std::move(pool)) {}

  const Emitter& emitter() const override { return plan_.emitter; }
  Pool& pool() override { return particles_.pool(); }
  void initialise(const Births& births) override { emit(particles_, plan_, births); }
  void simulate(const Step& step) override { update(particles_, plan_, step.seconds); }
  ParticleView visualise() override { return particles_.view(plan_.emitter.id); }

  std::uint64_t layout() const override {
    std::uint64_t bits = 0;
    for (std::size_t c = 0; c < kChannelCount; ++c) bits |= plan_.stored[c] ? bitOf(Channel{} + c) : 0;
    return bits;
  }

  std::unique_ptr<Behaviour> edited(const Effect& effect, const Emitter& emitter) const override {
    Plan plan = planFor(effect, emitter, options_.worldSpace, layout());
    const std::vector<SlopeUse> before = slopeUses(plan_.emitter);
    const std::vector<SlopeUse> after = slopeUses(emitter);
    const auto alike = [](const SlopeUse& a, const SlopeUse& b) { return a.isFactor == b.isFactor; };
    if (plan.stored == plan_.stored && std::equal(before.begin(), before.end(), after.begin(), alike)) {
      return std::make_unique<BuiltIn>(std::move(plan), options_, particles_.sharedPool());
    }
    auto next = std::make_unique<BuiltIn>(std::move(plan), options_);
    next->copyParticles(*this);
    for (std::size_t i = 0; i < after.size(); ++i) {
      float* row = next->particles_.row(after[i].channel);
      if (row != nullptr && !alike(before[i], after[i]))
        std::fill_n(row, next->pool().count(), after[i].neutral);
    }
    return next;
  }

 private:
  void copyParticles(const BuiltIn& from) {
    const std::uint32_t count = from.particles_.pool().count();
    pool().setCount(count);
    std::copy_n(from.particles_.pool().ids(), count, pool().ids());
    for (std::size_t c = 0; c < kChannelCount; ++c) {
      float* row = particles_.row(Channel{} + c);
      const Column& column = from.particles_.column(Channel{} + c);
      for (std::uint32_t slot = 0; row != nullptr && slot < count; ++slot) row[slot] = column[slot];
    }
    if (!plan_.stores(Channel::Lifetime) || from.plan_.stores(Channel::Lifetime)) return;
    // A first curve needs each particle's age, which nobody has kept.
    const float usual = from.emitter().life.mean() * (plan_.timing == Timing::Fixed ? kTicksPerSecond : 1.0F);
    for (std::uint32_t slot = 0; slot < count; ++slot) {
      particles_.row(Channel::Lifetime)[slot] = std::max(usual, particles_.row(Channel::Remaining)[slot]);
    }
  }

  Plan plan_;
  SimulationOptions options_;
  Particles particles_;
};

}  // namespace

std::unique_ptr<Behaviour> builtInBehaviour(const Effect& effect, const Emitter& emitter,
                                            const SimulationOptions& options, std::uint64_t layout) {
  return std::make_unique<BuiltIn>(planFor(effect, emitter, options.worldSpace, layout), options);
}

}  // namespace fx::sim
