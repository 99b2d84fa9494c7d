#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace fx::project {

/// The most that one effect may cost. What is empty has no limit.
struct Budget {
  /// Alive at once.
  std::optional<std::uint32_t> particles;
  /// The area of all quads in one frame, in screens.
  std::optional<double> screens;
  std::optional<std::uint32_t> drawCalls;
  /// Of its distinct textures, at four bytes a pixel.
  std::optional<std::uint64_t> textureBytes;
};

/// In the effects' units, which are points in a 2D game.
struct Screen {
  std::uint32_t width = 1280;
  std::uint32_t height = 720;
};

/// Milliseconds that a frame takes: the base, and so much for each particle, light and so on.
struct CostModel {
  float baseMs = 0;
  float particleMs = 0;
  float effectMs = 0;
  float spriteMs = 0;
  float lightMs = 0;
  float voiceMs = 0;
  float screenEffectsMs = 0;
};

/// How far a scene may fall short of full detail and still pass.
struct Degradation {
  /// Time spent asking for more particles than the profile allows.
  float particleSeconds = 0;
  /// Time with any fire shown as a sprite.
  float spriteSeconds = 0;
  /// Time over the frame budget.
  float slowSeconds = 0;
  /// The governor's deepest stage, 0 to 3.
  std::uint32_t detailStage = 0;
};

/// What a class of devices can show: the stage of a scene, and a budget for single effects.
struct Profile {
  std::string name;
  /// On screen at once.
  std::uint32_t particles = 0;
  /// At least `particles`.
  std::uint32_t particlePool = 1000;
  std::uint32_t lights = 0;
  std::uint32_t voices = 8;
  float frameBudgetMs = 0;
  bool screenEffects = false;
  CostModel cost;
  Degradation accept;

  Screen screen;
  /// For a single effect; see `Budget`.
  double screens = 0;
  std::uint32_t drawCalls = 0;
  std::uint64_t textureBytes = 0;

  Budget budget() const { return {particles, screens, drawCalls, textureBytes}; }
};

inline Profile desktopProfile() {
  return {.name = "desktop",
          .particles = 800,
          .lights = 4,
          .frameBudgetMs = 16.6F,
          .screenEffects = true,
          .cost = {6, 0.004F, 0.03F, 0.005F, 0.6F, 0.05F, 0.5F},
          .screen = {1920, 1080},
          .screens = 8,
          .drawCalls = 16,
          .textureBytes = 64 << 20};
}

inline Profile mobileProfile() {
  return {.name = "mobile",
          .particles = 400,
          .lights = 2,
          .frameBudgetMs = 33.3F,
          .screenEffects = false,
          .cost = {20, 0.015F, 0.1F, 0.02F, 2.5F, 0.1F, 2},
          .screen = {1280, 720},
          .screens = 4,
          .drawCalls = 8,
          .textureBytes = 16 << 20};
}

}  // namespace fx::project
