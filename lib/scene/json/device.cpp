#include "scene/json/device.h"

#include <algorithm>

#include "base/limits.h"
#include "scene/json/fields.h"

namespace fx::scene {
namespace {

constexpr json::Bounds kDeviceCounts{.min = 0, .max = 4096};
constexpr double kMostMilliseconds = 1e6;

}  // namespace

void readDeviceLimits(json::ObjectReader& table, DeviceProfile& profile) {
  // Raising `particles` alone must not leave a pool that is too small for them.
  profile.particlePool = std::max(profile.particlePool, profile.particles);
  table.optional("particle-pool")
      .read(profile.particlePool, {.min = static_cast<double>(profile.particles), .max = limits::kParticles});
  table.optional("particle-size").read(profile.particleSize, {.min = 0, .max = 1, .aboveMin = true});
  table.optional("lights").read(profile.lights, kDeviceCounts);
  table.optional("voices").read(profile.voices, kDeviceCounts);
  table.optional("frame-ms")
      .read(profile.frameBudgetMs, {.min = 0, .max = kMostMilliseconds, .aboveMin = true});
  table.optional("screen-effects").read(profile.screenEffects);
  json::ObjectReader cost(table.optional("cost"));
  for (const CostTerm& term : kCostTerms)
    cost.optional(term.key).read(profile.cost.*term.ms, {.min = 0, .max = kMostMilliseconds});
  cost.reportUnknownKeys();
}

DeviceProfile readDevice(const json::Field& field) {
  json::ObjectReader table(field);
  DeviceProfile profile = desktopProfile();
  readName(table.optional("name"), profile.name);
  table.optional("particles").read(profile.particles, {.min = 0, .max = limits::kParticles});
  readDeviceLimits(table, profile);
  table.reportUnknownKeys();
  return profile;
}

Value writeDevice(const DeviceProfile& profile) {
  Value table = Value::object();
  table.add("name", Value::string(profile.name));
  table.add("particles", Value::integer(profile.particles));
  table.add("particle-pool", Value::integer(profile.particlePool));
  table.add("particle-size", Value::real(profile.particleSize));
  table.add("lights", Value::integer(profile.lights));
  table.add("voices", Value::integer(profile.voices));
  table.add("frame-ms", Value::real(profile.frameBudgetMs));
  table.add("screen-effects", Value::boolean(profile.screenEffects));
  Value& cost = table.add("cost", Value::object());
  for (const CostTerm& term : kCostTerms) cost.add(term.key, Value::real(profile.cost.*term.ms));
  return table;
}

}  // namespace fx::scene
