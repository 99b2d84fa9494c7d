#include "sim/particles.h"

#include <algorithm>

namespace fx::sim {

Particles::Particles(const Plan& plan, PoolOwner* owner, std::shared_ptr<Pool> pool)
    : pool_(std::move(pool)) {
  const auto rows = static_cast<std::uint32_t>(std::count(plan.stored.begin(), plan.stored.end(), true));
  if (!pool_) pool_ = std::make_shared<Pool>(plan.emitter.maxParticles, rows, owner);
  std::uint32_t nextRow = 0;
  for (std::size_t c = 0; c < kChannelCount; ++c) {
    shared_[c].fill(plan.shared[c]);
    if (plan.stored[c]) rows_[c] = pool_->row(nextRow++);
    columns_[c] = plan.stored[c] ? Column::varying(rows_[c]) : Column::uniform(shared_[c].data());
  }
}

ParticleView Particles::view(std::string_view emitter) const {
  return {emitter,
          pool_->count(),
          pool_->ids(),
          {column(Channel::X), column(Channel::Y), column(Channel::Z), column(Channel::Size),
           column(Channel::Rotation), column(Channel::Red), column(Channel::Green), column(Channel::Blue),
           column(Channel::Alpha)}};
}

}  // namespace fx::sim
