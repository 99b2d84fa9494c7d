#pragma once

#include <array>
#include <memory>
#include <numeric>
#include <vector>

#include "effect/frame.h"
#include "render/material.h"

namespace fx::render {

/// In the order of `Attribute`.
struct TestParticle {
  float x = 0, y = 0, z = 0, size = 4, rotation = 0, r = 1, g = 1, b = 1, a = 1;
};

/// One view's particles, written out by a test.
class TestFrame {
 public:
  explicit TestFrame(const std::vector<TestParticle>& particles) : ids_(particles.size() + kLanes) {
    std::iota(ids_.begin(), ids_.end(), 0U);
    view_ = {.count = static_cast<std::uint32_t>(particles.size()), .ids = ids_.data()};
    for (std::size_t i = 0; i < kAttributeCount; ++i) {
      for (const TestParticle& p : particles) {
        columns_[i].push_back(std::array{p.x, p.y, p.z, p.size, p.rotation, p.r, p.g, p.b, p.a}[i]);
      }
      columns_[i].resize(ids_.size());
      view_.columns[i] = Column::varying(columns_[i].data());
    }
  }

  operator Frame() const { return {&view_, 1}; }

 private:
  std::vector<std::uint32_t> ids_;
  std::array<std::vector<float>, kAttributeCount> columns_;
  ParticleView view_;
};

inline std::array<EmitterMaterial, 1> materialWith(const image::Image& texture, const Look& look = {},
                                                   ColorSpace space = ColorSpace::Srgb) {
  return {EmitterMaterial{look, std::make_shared<const image::Image>(texture), space}};
}

}  // namespace fx::render
