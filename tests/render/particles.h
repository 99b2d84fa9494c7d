#pragma once

#include <algorithm>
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

  explicit TestFrame(std::initializer_list<TestParticle> particles) : TestFrame(std::vector(particles)) {}

  operator Frame() const { return {&view_, 1}; }

  TestFrame& withHeight(float height) {
    view_.height = added(std::vector(view_.count, height));
    return *this;
  }
  TestFrame& withCell(float cell) {
    view_.cell = added(std::vector(view_.count, cell));
    return *this;
  }
  TestFrame& withHeading(const Vec3& way) {
    for (std::size_t axis = 0; axis < 3; ++axis)
      view_.heading[axis] = added(std::vector(view_.count, way[axis]));
    return *this;
  }
  /// One ribbon, whose first particle is the oldest.
  TestFrame& linked() {
    std::array<std::vector<float>, 3> links;
    const auto last = static_cast<float>(view_.count - 1);
    for (std::uint32_t slot = 0; slot < view_.count; ++slot) {
      const auto own = static_cast<float>(slot);
      links[0].push_back(std::max(own - 1, 0.0F));
      links[1].push_back(std::min(own + 1, last));
      links[2].push_back(1 - own / last);
    }
    view_.links = {added(links[0]), added(links[1]), added(links[2])};
    return *this;
  }

 private:
  Column added(std::vector<float> values) {
    values.resize(ids_.size());
    return Column::varying(others_.emplace_back(std::move(values)).data());
  }

  std::vector<std::vector<float>> others_;
  std::vector<std::uint32_t> ids_;
  std::array<std::vector<float>, kAttributeCount> columns_;
  ParticleView view_;
};

inline std::array<EmitterMaterial, 1> materialWith(const image::Image& texture, const Look& look = {},
                                                   ColorSpace space = ColorSpace::Srgb) {
  return {EmitterMaterial{look, std::make_shared<const image::Image>(texture), space}};
}

}  // namespace fx::render
