#include "sim/hash/frame_hash.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace fx::hash {
namespace {

using Values = std::array<float, kAttributeCount>;

/// Particles with ids 0, 1, 2..., and NaN in the padding, which must be ignored.
class HandMade {
 public:
  explicit HandMade(const std::vector<Values>& particles) : ids_(particles.size() + kLanes) {
    view = {"main", static_cast<std::uint32_t>(particles.size()), ids_.data(), {}};
    for (std::size_t a = 0; a < kAttributeCount; ++a) {
      rows_[a].assign(ids_.size(), NAN);
      for (std::uint32_t i = 0; i < particles.size(); ++i) {
        ids_[i] = i;
        rows_[a][i] = particles[i][a];
      }
      view.columns[a] = Column::varying(rows_[a].data());
    }
  }

  FrameDigest digest(float scale = kDefaultScale) const { return digestFrame({&view, 1}, scale); }

  ParticleView view;

 private:
  std::vector<std::uint32_t> ids_;
  std::array<std::vector<float>, kAttributeCount> rows_;
};

/// The definition, a byte at a time.
FrameSums sumsByHand(const std::vector<Values>& particles, float scale) {
  FrameSums sums;
  for (const Values& values : particles) {
    const auto group = [&](std::size_t first, std::size_t count) {
      std::vector<std::uint32_t> words{0x6E69616D, sums.count};  // "main", then the id
      for (std::size_t a = first; a < first + count; ++a) {
        words.push_back(
            static_cast<std::uint32_t>(std::lrint(std::clamp(values[a] * scale, -0x1p30F, 0x1p30F))));
      }
      std::uint32_t h = 2166136261;
      for (std::size_t byte = 0; byte < 4 * words.size(); ++byte)
        h = (h ^ (words[byte / 4] >> byte % 4 * 8 & 255)) * 16777619;
      h = (h ^ h >> 16) * 0x85EBCA6B;
      h = (h ^ h >> 13) * 0xC2B2AE35;
      return h ^ h >> 16;
    };
    sums = {sums.count + 1, sums.position + group(0, 3), sums.shape + group(3, 2), sums.color + group(5, 4)};
  }
  return sums;
}

}  // namespace

TEST(ReplayHash, GivesTheDocumentedExample) {
  ReplayHash hash;
  hash.add(HandMade({{1.5F, -2.25F, 0, 32, 90, 1, 0.5F, 0.25F, 1}}).digest().sums);
  EXPECT_EQ(hash.value(), 0x102b0f432306bba5U);
  hash.add(digestFrame({}).sums);
  EXPECT_EQ(hash.value(), 0xbd5d7231bc3082fbU);
}

TEST(ReplayHash, FollowsTheDefinitionOnEveryTarget) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    std::mt19937 random(1);
    for (std::size_t count = 0; count < 120; ++count) {
      // Multiples of half a step, so that ties occur; and by turns colours, positions and values out of
      // range.
      const int reach = std::array{2048, 1 << 20, 1 << 23, 1 << 23}[count % 4];
      const float unit = std::array{0x1p-11F, 0x1p-11F, 0x1p-11F, 0.25F}[count % 4];
      std::vector<Values> particles(count);
      for (Values& values : particles) {
        for (float& value : values)
          value = static_cast<float>(std::uniform_int_distribution(-reach, reach)(random)) * unit;
      }
      // Colours are positive in most frames, and in some of them up to a late particle.
      for (std::size_t i = 0; count % 7 != 0 && i < count - count % 2; ++i) {
        for (std::size_t a = 5; a < kAttributeCount; ++a)
          particles[i][a] = std::fmod(std::fabs(particles[i][a]), 64.0F);
      }
      const float scale = count % 5 == 0 ? 100 : kDefaultScale;
      const FrameDigest digest = HandMade(particles).digest(scale);
      ASSERT_EQ(digest.sums, sumsByHand(particles, scale)) << hwy::TargetName(target) << " " << count;
      ASSERT_FALSE(digest.nonFinite);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(ReplayHash, ASharedValueHashesAsIfEachParticleHadIt) {
  for (const float value : {0.0F, -0.0F, -1e-4F, -1e-3F, 1.0F, 63.9995F, 64.0F, -300.7F, 4095.9995F, 4096.0F,
                            -4096.0F, -4096.0005F, -4096.001F, 1e9F}) {
    for (std::size_t a = 0; a < kAttributeCount; ++a) {
      std::vector<Values> particles(37, {1, 2, 3, 4, 5, 6, 7, 8, 9});
      HandMade frame(particles);
      const std::vector<float> copies(kLanes, value);
      frame.view.columns[a] = Column::uniform(copies.data());
      for (Values& values : particles) values[a] = value;
      EXPECT_EQ(frame.digest().sums, sumsByHand(particles, kDefaultScale));
      EXPECT_EQ(frame.digest().clamped, value == 1e9F);
    }
  }
}

TEST(ReplayHash, FlagsValuesOutOfRangeAndNamesNonFiniteOnes) {
  EXPECT_FALSE(HandMade({Values{0x1p20F}}).digest().clamped);
  EXPECT_TRUE(HandMade({Values{-0x1.000002p20F}}).digest().clamped);
  EXPECT_FALSE(HandMade({Values{3e38F}}).digest().nonFinite);
  for (const float bad : {NAN, -INFINITY}) {
    const HandMade frame({{}, {0, 0, 0, bad}});
    EXPECT_TRUE(frame.digest().nonFinite);
    const ValuePlace place = findNonFinite({&frame.view, 1}).value();
    EXPECT_EQ(place.particle, 1U);
    EXPECT_EQ(place.attribute, Attribute::Size);
  }
}

}  // namespace fx::hash
