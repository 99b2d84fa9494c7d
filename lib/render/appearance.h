#pragma once

#include <cstdint>
#include <span>

#include "effect/frame.h"
#include "render/material.h"

/// Quick judgements of how an effect will look, from samples. Their cost does not grow with the input's size.
namespace fx::render {

enum class AlphaFault : std::uint8_t {
  None,
  /// The texture's margin is clear, or black around a glow, yet the blend draws it: each particle is a
  /// square.
  SolidBox,
  /// Half-clear edges come out much darker than the middle, because their alpha is applied twice or black
  /// bleeds in from clear pixels.
  DarkFringe,
};

AlphaFault alphaFaultOf(const Look& look, const image::Image& texture);

/// Of the area that additive particles light on black, the share (0..1) that clips to white although the
/// light on it has a colour. Seen from the front.
float washedOutShare(Frame frame, std::span<const EmitterMaterial> materials);

}  // namespace fx::render
