#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace fx::scene {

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

/// What a frame takes from a device.
struct DeviceLoad {
  std::uint32_t particles = 0;
  /// Instances that show particles.
  std::uint32_t effects = 0;
  std::uint32_t sprites = 0;
  std::uint32_t lights = 0;
  std::uint32_t voices = 0;
  bool screenEffects = false;
};

struct CostTerm {
  /// In a profile's `cost`.
  std::string_view key;
  float CostModel::*ms;
  /// How many times a frame pays it.
  std::uint32_t (*countIn)(const DeviceLoad&);
};

/// They are summed in this order, which is part of the hashes.
inline constexpr std::array<CostTerm, 7> kCostTerms{{
    {"base-ms", &CostModel::baseMs, [](const DeviceLoad&) { return std::uint32_t{1}; }},
    {"particle-ms", &CostModel::particleMs, [](const DeviceLoad& load) { return load.particles; }},
    {"effect-ms", &CostModel::effectMs, [](const DeviceLoad& load) { return load.effects; }},
    {"sprite-ms", &CostModel::spriteMs, [](const DeviceLoad& load) { return load.sprites; }},
    {"light-ms", &CostModel::lightMs, [](const DeviceLoad& load) { return load.lights; }},
    {"voice-ms", &CostModel::voiceMs, [](const DeviceLoad& load) { return load.voices; }},
    {"screen-effects-ms", &CostModel::screenEffectsMs,
     [](const DeviceLoad& load) { return std::uint32_t{load.screenEffects}; }},
}};

inline float costOf(const DeviceLoad& load, const CostModel& model) {
  float ms = 0;
  for (const CostTerm& term : kCostTerms) ms += static_cast<float>(term.countIn(load)) * model.*term.ms;
  return ms;
}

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

/// What a class of devices can show: the limits of a scene's presentation, and a budget for single effects.
struct DeviceProfile {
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
  /// A factor on every particle's size, above 0 and at most 1. Half the size is a quarter of the fill.
  float particleSize = 1;

  Screen screen;
  /// The most that a single effect may cost; see `project::Budget`. A whole scene is held to `screens` too.
  double screens = 0;
  std::uint32_t drawCalls = 0;
  std::uint64_t textureBytes = 0;
  /// Of a whole scene. Empty for no limit.
  std::optional<std::uint32_t> sceneDrawCalls;
};

/// The built-in cost models are a plausible start, and were not measured on a device.
inline DeviceProfile desktopProfile() {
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

inline DeviceProfile mobileProfile() {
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

}  // namespace fx::scene
