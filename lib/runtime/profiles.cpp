// Device profiles as a game sees them.
#include "runtime/profiles.h"

#include <algorithm>
#include <cstring>

#include "scene/json/device.h"

namespace fx::runtime {
namespace {

fxgate_profile hostProfileOf(const scene::DeviceProfile& device, const char* name) {
  const auto [base, particle, effect, sprite, light, voice, screenEffects] = device.cost;
  return {name,
          device.particles,
          device.particlePool,
          device.lights,
          device.voices,
          device.frameBudgetMs,
          device.screenEffects,
          device.particleSize,
          {base, particle, effect, sprite, light, voice, screenEffects}};
}

}  // namespace

CallResult<scene::DeviceProfile> deviceOf(const fxgate_profile* profile) {
  if (profile == nullptr) return scene::desktopProfile();
  const auto [base, particle, effect, sprite, light, voice, screenEffects] = profile->cost;
  if (!allFinite(std::array{base, particle, effect, sprite, light, voice, screenEffects, profile->frame_ms,
                            profile->particle_size}))
    return notFinite("the profile");
  // Through the form that a recording has, so that the tool is sure to read what the game plays.
  const Value written =
      scene::writeDevice({.name = profile->name != nullptr ? profile->name : "custom",
                          .particles = profile->particles,
                          .particlePool = profile->particle_pool,
                          .lights = profile->lights,
                          .voices = profile->voices,
                          .frameBudgetMs = profile->frame_ms,
                          .screenEffects = profile->screen_effects,
                          .cost = {base, particle, effect, sprite, light, voice, screenEffects},
                          .particleSize = profile->particle_size});
  const SourceText noText;
  Findings findings;
  Reporter reporter(noText, findings);
  json::ReadState reading{reporter};
  scene::DeviceProfile device = scene::readDevice(json::Field(reading, written));
  if (reading.failed) return CallStatus{FXGATE_BAD_ARGUMENT, "in the profile, " + findings.front().message};
  return device;
}

}  // namespace fx::runtime

const fxgate_profile* fxgate_profile_named(const char* name) {
  static const std::array<fxgate_profile, 2> kBuiltIn{
      fx::runtime::hostProfileOf(fx::scene::desktopProfile(), "desktop"),
      fx::runtime::hostProfileOf(fx::scene::mobileProfile(), "mobile")};
  const auto found = std::find_if(kBuiltIn.begin(), kBuiltIn.end(), [&](const fxgate_profile& each) {
    return std::strcmp(each.name, name) == 0;
  });
  return found != kBuiltIn.end() ? &*found : nullptr;
}

size_t fxgate_choose_tier(const fxgate_profile* tiers, size_t tier_count, const float* frame_ms,
                          size_t frames) {
  const auto isMet = [&](const fxgate_profile& tier) {
    const auto fits = [&](float ms) { return std::islessequal(ms, tier.frame_ms); };
    return 10 * static_cast<std::uint64_t>(std::count_if(frame_ms, frame_ms + frames, fits)) >=
           9 * std::uint64_t{frames};
  };
  return tier_count == 0 ? 0 : std::find_if(tiers, tiers + tier_count - 1, isMet) - tiers;
}
