#include "sim/previous_step.h"

#include <algorithm>

namespace fx::sim {

PreviousStep::PreviousStep(std::uint32_t capacity)
    : stride_(std::size_t{capacity} + kLanes), kept_(kRows * stride_), blended_(kRows * stride_) {
  ids_.reserve(capacity);
  earlierSlots_.reserve(capacity);
  displaced_.reserve(capacity);
}

void PreviousStep::keep(const ParticleView& particles) {
  isKept_ = true;
  ids_.assign(particles.ids, particles.ids + particles.count);
  for (std::size_t row = 0; row < kRows; ++row) {
    const Column column = row < kAttributeCount ? particles.columns[row] : particles.heights();
    if (column.varies()) {
      std::copy_n(column.from(0), particles.count, &kept_[row * stride_]);
    } else {
      std::fill_n(&kept_[row * stride_], particles.count, column[0]);
    }
  }
}

void PreviousStep::copyFrom(const PreviousStep& other) {
  isKept_ = other.isKept_;
  ids_.assign(other.ids_.begin(), other.ids_.end());
  kept_ = other.kept_;
}

/// Only the few particles that have filled the slots of the dead need a search.
void PreviousStep::findEarlierSlots(const ParticleView& now) {
  displaced_.clear();
  for (std::uint32_t slot = 0; slot < ids_.size(); ++slot) {
    if (slot >= now.count || now.ids[slot] != ids_[slot])
      displaced_.push_back(std::uint64_t{ids_[slot]} << 32 | slot);
  }
  std::sort(displaced_.begin(), displaced_.end());
  earlierSlots_.resize(now.count);
  for (std::uint32_t slot = 0; slot < now.count; ++slot) {
    const std::uint32_t id = now.ids[slot];
    earlierSlots_[slot] = slot;
    if (slot < ids_.size() && ids_[slot] == id) continue;
    const auto found = std::lower_bound(displaced_.begin(), displaced_.end(), std::uint64_t{id} << 32);
    const bool lived = found != displaced_.end() && *found >> 32 == id;
    earlierSlots_[slot] = lived ? static_cast<std::uint32_t>(*found) : kNewborn;
  }
}

ParticleView PreviousStep::toward(ParticleView now, float share) {
  if (!isKept_ || share >= 1) return now;
  findEarlierSlots(now);
  const auto blend = [&](std::size_t row, Column& column, bool isExtent) {
    const float* kept = &kept_[row * stride_];
    float* blended = &blended_[row * stride_];
    for (std::uint32_t slot = 0; slot < now.count; ++slot) {
      const std::uint32_t earlier = earlierSlots_[slot];
      float from = earlier != kNewborn ? kept[earlier] : column[slot];
      // A ribbon's new point grows out of the one before it.
      if (earlier == kNewborn && now.links) from = column[now.linked(now.links->older, slot)];
      const bool isHidden = isExtent && earlier == kNewborn && !now.links;
      blended[slot] = isHidden ? 0 : from + (column[slot] - from) * share;
    }
    column = Column::varying(blended);
  };
  for (std::size_t row = 0; row < kAttributeCount; ++row)
    blend(row, now.columns[row], row == static_cast<std::size_t>(Attribute::Size));
  if (now.height) blend(kAttributeCount, *now.height, true);
  return now;
}

}  // namespace fx::sim
