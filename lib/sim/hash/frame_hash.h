#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "effect/frame.h"

/// The replay hash, as docs/internals/determinism.md defines it. Nothing here allocates.
namespace fx::hash {

/// Quantization steps in one unit.
inline constexpr float kDefaultScale = 1024;

/// A value is clamped to this many steps either way.
inline constexpr float kMostSteps = 0x1p30F;

/// The four words from which a frame's hash is made. Pool order does not matter to them.
struct FrameSums {
  std::uint32_t count = 0;
  std::uint32_t position = 0;
  std::uint32_t shape = 0;
  std::uint32_t color = 0;

  bool operator==(const FrameSums&) const = default;
};

struct FrameDigest {
  FrameSums sums;
  /// A value lay past `kMostSteps` and was clamped, so the hash cannot see it change.
  bool clamped = false;
  /// A value was infinite or NaN. The sums then mean nothing; `findNonFinite` names the value.
  bool nonFinite = false;
};

FrameDigest digestFrame(Frame frame, float scale = kDefaultScale);

std::uint64_t frameHash(const FrameSums& sums);

/// The hash of a replay, continued by one more frame's hash.
std::uint64_t chainHash(std::uint64_t replay, std::uint64_t frame);

/// The hash of a whole replay, fed frame by frame.
class ReplayHash {
 public:
  void add(const FrameSums& sums);
  std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0xCBF29CE484222325;
};

struct ValuePlace {
  std::string_view emitter;
  std::uint32_t particle = 0;
  Attribute attribute = Attribute::X;
};

/// The first infinite or NaN value, by emitter, slot and attribute.
std::optional<ValuePlace> findNonFinite(Frame frame);

}  // namespace fx::hash
