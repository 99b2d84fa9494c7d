#include "sim/built_in.h"

#include <algorithm>

#include "sim/trail_linker.h"

namespace fx::sim {
namespace {

constexpr std::uint64_t bitOf(Channel channel) {
  return std::uint64_t{1} << indexOf(channel);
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
  add(Channel::Height, emitter.height.value_or(OverLife<1>()));
  return uses;
}

class BuiltInBehaviour final : public Behaviour {
 public:
  BuiltInBehaviour(std::shared_ptr<const Plan> plan, PoolOwner* owner, bool worldSpace,
                   std::shared_ptr<Pool> pool = nullptr)
      : held_(std::move(plan)),
        plan_(*held_),
        owner_(owner),
        worldSpace_(worldSpace),
        particles_(plan_, owner, std::move(pool)),
        linker_(plan_.stores(Channel::Along) ? plan_.emitter.maxParticles : 0) {}

  const Emitter& emitter() const override { return plan_.emitter; }
  Pool& pool() override { return particles_.pool(); }
  void initialise(const Births& births) override { emit(particles_, plan_, births); }
  void simulate(const Step& step) override { update(particles_, plan_, step); }
  ParticleView visualise() override { return particles_.view(); }
  bool takesOrigins() const override { return plan_.modules != nullptr; }
  ChannelPool* channels() override { return &particles_; }
  void linkTrails() override { linker_.link(particles_); }

  bool ages(double seconds) override {
    if (!plan_.stores(Channel::RemainingTail)) return false;
    ageInDoubles(particles_, seconds, traitsOf(plan_.timing).hasCreator3dHabits);
    return true;
  }

  /// A bit for each stored channel, so the order of `Channel` is part of the snapshot format.
  std::uint64_t layout() const override {
    std::uint64_t bits = 0;
    for (std::size_t c = 0; c < kChannelCount; ++c) bits |= plan_.stored[c] ? bitOf(Channel{} + c) : 0;
    return bits;
  }

  std::unique_ptr<Behaviour> edited(const Effect& effect, const Emitter& emitter) const override {
    std::shared_ptr<const Plan> plan = planFor(effect, emitter, worldSpace_, layout());
    const std::vector<SlopeUse> before = slopeUses(plan_.emitter);
    const std::vector<SlopeUse> after = slopeUses(emitter);
    const auto alike = [](const SlopeUse& a, const SlopeUse& b) { return a.isFactor == b.isFactor; };
    // The pool is shared only if every row keeps its meaning. Otherwise the particles go into a new one,
    // since this behaviour must stay as it is in case the reload fails.
    if (plan->stored == plan_.stored && std::equal(before.begin(), before.end(), after.begin(), alike)) {
      return std::make_unique<BuiltInBehaviour>(std::move(plan), owner_, worldSpace_,
                                                particles_.sharedPool());
    }
    auto next = std::make_unique<BuiltInBehaviour>(std::move(plan), owner_, worldSpace_);
    next->copyParticles(*this);
    if (next->plan_.stores(Channel::Along)) next->linkTrails();
    for (std::size_t i = 0; i < after.size(); ++i) {
      float* row = next->particles_.row(after[i].channel);
      if (row != nullptr && !alike(before[i], after[i]))
        std::fill_n(row, next->pool().count(), after[i].neutral);
    }
    return next;
  }

 private:
  /// A channel that was shared becomes a row that holds the old shared value.
  void copyParticles(const BuiltInBehaviour& from) {
    const std::uint32_t count = from.particles_.pool().count();
    pool().setCount(count);
    std::copy_n(from.particles_.pool().ids(), count, pool().ids());
    for (std::size_t c = 0; c < kChannelCount; ++c) {
      float* row = particles_.row(Channel{} + c);
      const bool wasSquare = Channel{} + c == Channel::Height && !from.emitter().height;
      const Column column = from.particles_.column(wasSquare ? Channel::Size : Channel{} + c);
      for (std::uint32_t slot = 0; row != nullptr && slot < count; ++slot) row[slot] = column[slot];
    }
    for (const Channel color : {Channel::Red, Channel::Green, Channel::Blue, Channel::Alpha}) {
      float* levels = from.plan_.stores(levelOf(color)) ? nullptr : particles_.row(levelOf(color));
      for (std::uint32_t slot = 0; levels != nullptr && slot < count; ++slot)
        levels[slot] = particles_.row(color)[slot] * 255;
    }
    if (!plan_.stores(Channel::Lifetime) || from.plan_.stores(Channel::Lifetime)) return;
    // A first curve needs each particle's age, which nobody has kept.
    const float usual = from.emitter().life.mean() * (plan_.timing == Timing::Fixed ? kTicksPerSecond : 1.0F);
    for (std::uint32_t slot = 0; slot < count; ++slot) {
      particles_.row(Channel::Lifetime)[slot] = std::max(usual, particles_.row(Channel::Remaining)[slot]);
    }
  }

  std::shared_ptr<const Plan> held_;
  const Plan& plan_;
  PoolOwner* owner_;
  bool worldSpace_;
  ChannelPool particles_;
  TrailLinker linker_;
};

}  // namespace

ChannelPool::ChannelPool(const Plan& plan, PoolOwner* owner, std::shared_ptr<Pool> pool)
    : plan_(plan), pool_(std::move(pool)) {
  const auto rows = static_cast<std::uint32_t>(std::count(plan.stored.begin(), plan.stored.end(), true));
  if (!pool_) pool_ = std::make_shared<Pool>(plan.emitter.maxParticles, rows, owner);
  std::uint32_t nextRow = 0;
  for (std::size_t c = 0; c < kChannelCount; ++c) {
    if (plan.stored[c]) rows_[c] = pool_->row(nextRow++);
  }
}

ParticleView ChannelPool::view() const {
  ParticleView view{
      .emitter = plan_.emitter.id,
      .count = pool_->count(),
      .ids = pool_->ids(),
      .columns = {column(Channel::X), column(Channel::Y), column(Channel::Z), column(Channel::Size),
                  column(Channel::Rotation), column(Channel::Red), column(Channel::Green),
                  column(Channel::Blue), column(Channel::Alpha)},
      .heading = {column(Channel::HeadingX), column(Channel::HeadingY), column(Channel::HeadingZ)},
      .onlyDrawn = plan_.onlyDrawn};
  if (plan_.emitter.height) view.height = column(Channel::Height);
  if (plan_.stores(Channel::Cell)) view.cell = column(Channel::Cell);
  if (plan_.stores(Channel::Along))
    view.links = {column(Channel::Older), column(Channel::Newer), column(Channel::Along)};
  return view;
}

std::shared_ptr<const Plan> planFor(const Effect& effect, const Emitter& emitter, bool worldSpace,
                                    std::uint64_t layout) {
  const auto plan = std::make_shared<Plan>(effect, emitter, worldSpace);
  // Particles that move along z go on doing so when an edit makes their emitter flat.
  if ((layout & bitOf(Channel::VelocityZ)) != 0 && emitter.motion == Motion::Cartesian) {
    plan->hasDepth = plan->stored[indexOf(Channel::Z)] = plan->stored[indexOf(Channel::VelocityZ)] = true;
    plan->stored[indexOf(Channel::HeadingZ)] = plan->stores(Channel::HeadingX);
  }
  return plan;
}

std::unique_ptr<Behaviour> builtInBehaviour(std::shared_ptr<const Plan> plan, PoolOwner* owner,
                                            bool worldSpace) {
  return std::make_unique<BuiltInBehaviour>(std::move(plan), owner, worldSpace);
}

}  // namespace fx::sim
