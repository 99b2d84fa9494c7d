#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "effect/emitter.h"

/// Spellings that the effect reader, the writer and the schema share, beyond the model's.
namespace fx::json {

inline constexpr std::string_view kAutoRate = "auto";

inline constexpr std::array<std::string_view, 3> kBlendNames{"alpha", "additive", "premultiplied"};
inline constexpr std::array<Blend, 3> kNamedBlends{kAlphaBlend, kAdditiveBlend, kPremultipliedBlend};

inline constexpr std::array<std::string_view, 11> kFactorNames{"zero",
                                                               "one",
                                                               "src-color",
                                                               "one-minus-src-color",
                                                               "src-alpha",
                                                               "one-minus-src-alpha",
                                                               "dst-alpha",
                                                               "one-minus-dst-alpha",
                                                               "dst-color",
                                                               "one-minus-dst-color",
                                                               "src-alpha-saturate"};
inline constexpr std::array<std::int32_t, 11> kNamedFactors{gl::kZero,
                                                            gl::kOne,
                                                            gl::kSrcColor,
                                                            gl::kOneMinusSrcColor,
                                                            gl::kSrcAlpha,
                                                            gl::kOneMinusSrcAlpha,
                                                            gl::kDstAlpha,
                                                            gl::kOneMinusDstAlpha,
                                                            gl::kDstColor,
                                                            gl::kOneMinusDstColor,
                                                            gl::kSrcAlphaSaturate};

/// What `premultiplyTexture` is when a file leaves it out.
constexpr bool premultipliesByDefault(const Blend& blend) {
  return blend == kPremultipliedBlend;
}

/// How many `shapeParams` a shape takes, and what they are.
struct ShapeSignature {
  std::size_t least;
  std::size_t most;
  std::string_view form;
};

constexpr ShapeSignature signatureOf(Shape shape, int version = 3) {
  if (shape == Shape::Cone && version >= 3)
    return {1, 3, "[half angle], [half angle, base radius] or [half angle, base radius, length]"};
  constexpr std::array<ShapeSignature, kShapeNames.all.size()> kSignatures{{
      {0, 0, "[]"},
      {1, 1, "[radius]"},
      {3, 3, "[half width, half height, half depth]"},
      {1, 2, "[half angle] or [half angle, base radius]"},
      {1, 1, "[radius]"},
      {2, 2, "[inner radius, outer radius]"},
      {1, 2, "[half angle] or [half angle, radius]"},
      {2, 2, "[half width, half height]"},
      {2, 2, "[half width, half height]"},
      {1, 1, "[radius]"},
      {1, 1, "[half length]"},
  }};
  return kSignatures[static_cast<std::size_t>(shape)];
}

}  // namespace fx::json
