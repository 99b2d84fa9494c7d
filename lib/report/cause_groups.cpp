#include "report/cause_groups.h"

#include <algorithm>
#include <map>
#include <set>

namespace fx::report {
namespace {

std::string_view meaningOf(std::string_view cause) {
  static const std::map<std::string_view, std::string_view> kMeanings{
      {"timing",
       "the engines differ in when they emit and remove particles; Creator also keeps colours in 8 bits"},
      {"color", "Creator cuts the colour settings to 8 bits"},
      {"flip", "Creator ignores yCoordFlipped"},
      {"rate", "Creator reads emissionRate, which Cocos2d-x ignores"},
      {"keepAspect", "Creator keeps the texture's proportions, where Cocos2d-x draws a square"},
      {"blend", "the engines read the blend factors differently"},
      {"premultiplyTexture",
       "Cocos2d-x multiplies a texture's colour by its alpha on loading, and Creator does not"},
      {"texture", "the engines find another texture, or only one of them can decode it"},
      {"radius", "Cocos2d-x cuts radii to whole numbers in a file with a configName"},
      {"angularSpeed", "Cocos2d-x cuts rotatePerSecond to a whole number in a file with a configName"},
      {"alignToLaunch", "the engines read the text of rotationIsDir differently"},
      {"fps", "an engine's timing takes one step a frame, so births and paths depend on the frame rate"},
      {"unreadable", "it does not load or play under one of the settings"},
  };
  const auto known = kMeanings.find(cause);
  return known == kMeanings.end() ? std::string_view() : known->second;
}

std::set<std::string> causesOf(const gate::Comparison& comparison) {
  if (comparison.cause == gate::Cause::Unreadable) return {"unreadable"};
  std::set<std::string> causes;
  for (const gate::ParameterChange& change : comparison.parameters)
    causes.insert(change.name.substr(0, change.name.find_first_of(".[")));
  if (causes.size() > 1) causes.erase("target");
  if (causes.empty()) causes.emplace("settings");
  return causes;
}

}  // namespace

std::vector<CauseGroup> groupByCause(std::span<const gate::DiffResult> results) {
  std::map<std::string, std::vector<std::size_t>> byName;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i].comparison.verdict <= gate::Verdict::Close) continue;
    for (const std::string& cause : causesOf(results[i].comparison)) byName[cause].push_back(i);
  }
  std::vector<CauseGroup> groups;
  groups.reserve(byName.size());
  for (auto& [name, members] : byName) {
    const bool drawingOnly =
        name == "texture" || name == "blend" || name == "premultiplyTexture" || name == "keepAspect";
    groups.push_back({name, meaningOf(name), drawingOnly, std::move(members)});
  }
  std::stable_sort(groups.begin(), groups.end(), [](const CauseGroup& a, const CauseGroup& b) {
    return std::pair(!a.drawingOnly, a.results.size()) > std::pair(!b.drawingOnly, b.results.size());
  });
  return groups;
}

}  // namespace fx::report
