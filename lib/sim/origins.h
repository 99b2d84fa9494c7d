#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sim/particle_system.h"
#include "sim/varying.h"

/// Births that differ in more than their ids: in their moment, their place or their parent.
namespace fx::sim {

struct Origin {
  /// Is added to the place that the shape gives.
  Vec3 place{};
  /// Of what bears it.
  Vec3 velocity{};
  /// The share of the step that has passed.
  float moment = 0;
  // For a child.
  std::uint32_t key = 0;
  std::uint32_t parentId = 0;
  float size = 1;
  std::array<float, 4> color{1, 1, 1, 1};
};

/// A chunk of them, for the kernels.
struct Origins {
  std::array<Chunk, 3> places{};
  std::array<Chunk, 3> velocities{};
  Chunk moments{};
  /// In degrees, where the arc is not random.
  Chunk arcPlaces{};
  std::array<std::uint32_t, kChunk> keys{};
  std::array<std::uint32_t, kChunk> parentIds{};
  Chunk sizes{};
  std::array<Chunk, 4> colors{};
};

/// Births at even times within a step.
struct BirthRun {
  std::uint64_t count = 0;
  /// As shares of the step.
  double firstMoment = 0;
  double spacing = 0;

  double momentOf(std::uint32_t k) const { return std::clamp(firstMoment + k * spacing, 0.0, 1.0); }
};

/// Gathers one emitter's births into whole chunks, so that single births of many parents fill the vectors.
class Nursery {
 public:
  Nursery(ParticleSystem& system, const Births& alike)
      : system_(system), alike_(alike), origins_(system.origins()) {}

  /// `originOf(k)` is asked only for those that fit the pool, so the work is bounded whatever the count.
  template <typename OriginOf>
  void add(std::uint64_t count, const OriginOf& originOf) {
    const std::uint32_t fitting = system_.admit(count, waiting_);
    if (origins_ == nullptr) return bearAlike(fitting, fitting > 0 ? originOf(0) : Origin());
    for (std::uint32_t k = 0; k < fitting; ++k) put(originOf(k), k, count);
  }

  /// Those by time and those by distance, in the order of their moments, which a trail's points must have.
  /// `originOf` gets the run, the number within it and the moment.
  template <typename OriginOf>
  void addInOrder(const std::array<BirthRun, 2>& runs, const OriginOf& originOf) {
    std::array<std::uint32_t, 2> taken{};
    add(runs[0].count + runs[1].count, [&](std::uint32_t) {
      const bool isFirsts =
          taken[0] < runs[0].count &&
          (taken[1] == runs[1].count || runs[0].momentOf(taken[0]) <= runs[1].momentOf(taken[1]));
      const std::size_t run = isFirsts ? 0 : 1;
      const std::uint32_t k = taken[run]++;
      return originOf(run, k, runs[run].momentOf(k));
    });
  }

  /// Bears those that wait. Call it last.
  void flush();

 private:
  void put(const Origin& origin, std::uint32_t k, std::uint64_t count);
  void bearAlike(std::uint32_t count, const Origin& origin);
  float arcPlaceOf(const Origin& origin, std::uint32_t k, std::uint64_t count) const;

  ParticleSystem& system_;
  Births alike_;
  Origins* origins_;
  std::uint32_t waiting_ = 0;
};

}  // namespace fx::sim
