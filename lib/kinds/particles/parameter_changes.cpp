#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "kinds/particles/identity.h"

namespace fx::particles {
namespace {

/// What a parameter is when a file leaves it out, unless that is "none".
constexpr auto kDefaultsInWords = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"timing", "fixed"},
    {"colorSpace", "srgb"},
    {"rate", "0"},
    {"burst", "0"},
    {"duration", "endless"},
    {"delay", "0"},
    {"prewarm", "0"},
    {"life", "1"},
    {"position", "[0, 0, 0]"},
    {"motion", "cartesian"},
    {"shape", "point"},
    {"speed", "0"},
    {"radius", "0"},
    {"angularSpeed", "0"},
    {"flip", "1"},
    {"gravity", "[0, 0, 0]"},
    {"radialAcceleration", "0"},
    {"tangentialAcceleration", "0"},
    {"wind", "[0, 0, 0]"},
    {"drag", "0"},
    {"size", "1"},
    {"rotation", "0"},
    {"alignToLaunch", "false"},
    {"color", "[1, 1, 1, 1]"},
    {"blend", "alpha"},
    {"subTexture", "[0, 0, 1, 1]"},
    {"keepAspect", "false"},
    {"softParticle", "false"},
    {"drawOrder", "pool"},
});

/// One side's parameters, also those that it leaves at their defaults.
class ParameterValues {
 public:
  /// With `single`, the emitter's id plays no part, and is asked for as "".
  ParameterValues(const Identity& identity, bool single) {
    for (const Parameter& p : identity.parameters) values_[{single ? "" : p.emitter, p.name}] = p.value;
  }

  bool has(const std::string& emitter, const std::string& name) const {
    return values_.contains({emitter, name});
  }

  std::string_view of(const std::string& emitter, const std::string& name) const {
    if (const auto found = values_.find({emitter, name}); found != values_.end()) return found->second;
    if (name == "premultiplyTexture") return of(emitter, "blend") == "premultiplied" ? "true" : "false";
    if (has(emitter, name + ".keys[0]")) return "a curve";
    const std::size_t dot = name.find('.');
    if (dot != std::string::npos) return partOf(emitter, name.substr(0, dot), name.substr(dot + 1));
    const auto found = std::find_if(kDefaultsInWords.begin(), kDefaultsInWords.end(),
                                    [&](const auto& entry) { return entry.first == name; });
    return found == kDefaultsInWords.end() ? "none" : found->second;
  }

 private:
  std::string_view partOf(const std::string& emitter, const std::string& whole,
                          const std::string& part) const {
    if (!has(emitter, whole + ".keys[0]")) {
      if (part == "start") return of(emitter, whole);
      return part == "end" ? "as at the start" : "none";
    }
    if (part == "mode") return "clamp";
    if (part == "overshoot") return "false";
    return part == "scale" ? "1" : "none";
  }

  std::map<std::pair<std::string, std::string>, std::string_view> values_;
};

std::set<std::string_view> emittersOf(const Identity& identity) {
  std::set<std::string_view> emitters;
  for (const Parameter& parameter : identity.parameters) {
    if (!parameter.emitter.empty()) emitters.insert(parameter.emitter);
  }
  return emitters;
}

std::vector<gate::ParameterChange> editsBetween(const Identity& before, const Identity& after) {
  const std::array emitters{emittersOf(before), emittersOf(after)};
  const bool single = emitters[0].size() == 1 && emitters[1].size() == 1;
  const ParameterValues was(before, single);
  const ParameterValues now(after, single);
  std::vector<gate::ParameterChange> edits;
  for (const Identity* side : {&before, &after}) {
    for (const Parameter& p : side->parameters) {
      const std::string emitter = single ? "" : p.emitter;
      if (!emitter.empty() && !(emitters[0].contains(emitter) && emitters[1].contains(emitter))) continue;
      if (side == &after && was.has(emitter, p.name)) continue;
      // A value that is kept for life is compared with the other side's start and end.
      if (was.has(emitter, p.name + ".start") || now.has(emitter, p.name + ".start")) continue;
      const std::string_view one = was.of(emitter, p.name);
      const std::string_view other = now.of(emitter, p.name);
      if (one != other) edits.push_back({emitter, p.name, std::string(one), std::string(other)});
    }
  }
  // Another kind of motion swaps many parameters, and explains them all.
  std::stable_partition(edits.begin(), edits.end(), [](const auto& edit) { return edit.name == "motion"; });
  return edits;
}

}  // namespace

std::vector<gate::ParameterChange> changesBetween(const Identity& before, const Identity& after) {
  std::vector<gate::ParameterChange> changes;
  if (before.seed != after.seed)
    changes.push_back({"", "seed", std::to_string(before.seed), std::to_string(after.seed)});
  if (before.generator != after.generator) {
    changes.push_back({"", "rng", std::string(kGeneratorNames.of(before.generator)),
                       std::string(kGeneratorNames.of(after.generator))});
  }
  if (before.parameters.empty() || after.parameters.empty()) return changes;
  for (gate::ParameterChange& edit : editsBetween(before, after)) changes.push_back(std::move(edit));
  return changes;
}

}  // namespace fx::particles
