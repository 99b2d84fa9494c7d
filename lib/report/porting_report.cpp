#include "report/porting_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "base/utf8.h"
#include "report/listing.h"

namespace fx::report {
namespace {

using gate::Readiness;

std::size_t countOf(const gate::Diff& diff, Readiness readiness) {
  return std::ranges::count_if(diff.results, [&](const gate::DiffResult& result) {
    return result.porting && result.porting->readiness() == readiness;
  });
}

std::string portLine(int depth, const std::string& text) {
  return fmt::format("{:{}}{}\n", "", 2 * depth, printableLine(text));
}

std::string sideEffectOf(std::string_view name) {
  const std::string_view words = gate::differenceCalled(name).sideEffect;
  return words.empty() ? "" : fmt::format(", which {}", words);
}

std::string obstacleText(const ObstacleGroup& group, const Telling& telling) {
  const gate::Obstacle& first = *group.members[0].second;
  std::string text = portLine(1, fmt::format("{} ({}): {}", first.name, counted(group.members.size(), "file"),
                                             first.cause)) +
                     portLine(1, "fix: " + group.remedy());
  std::vector<std::string> files;
  files.reserve(group.members.size());
  for (const auto& [result, obstacle] : group.members) {
    files.push_back(portLine(2, fmt::format("{}{}{}{}", result->name(), obstacle->detail.empty() ? "" : ": ",
                                            obstacle->detail, obstacle->fixes.empty() ? "" : " [--fix]")));
  }
  return text + shortList(files, "    ", telling) + '\n';
}

}  // namespace

std::string ObstacleGroup::remedy() const {
  const auto isFixable = [](const auto& member) { return !member.second->fixes.empty(); };
  const gate::Obstacle& first = *members[0].second;
  if (std::ranges::none_of(members, isFixable)) return first.remedy;
  if (std::ranges::all_of(members, isFixable))
    return "run this command with --fix" + sideEffectOf(first.name);
  return fmt::format("--fix where it is marked{}; otherwise {}", sideEffectOf(first.name), first.remedy);
}

bool isPort(const gate::Diff& diff) {
  return std::ranges::any_of(diff.results,
                             [](const gate::DiffResult& result) { return result.porting.has_value(); });
}

std::vector<ObstacleGroup> groupByObstacle(const gate::Diff& diff) {
  std::map<std::string_view, ObstacleGroup> byName;
  for (const gate::DiffResult& result : diff.results) {
    if (!result.porting) continue;
    const bool blocked = result.porting->readiness() == Readiness::WillNotLoad;
    for (const gate::Obstacle& obstacle : result.porting->obstacles) {
      if (obstacle.blocks == blocked) byName[obstacle.name].members.emplace_back(&result, &obstacle);
    }
  }
  std::vector<ObstacleGroup> groups;
  groups.reserve(byName.size());
  for (auto& [name, group] : byName) groups.push_back(std::move(group));
  std::ranges::stable_sort(groups, std::greater(), [](const ObstacleGroup& group) {
    return std::pair(group.members[0].second->blocks, group.members.size());
  });
  return groups;
}

std::string readinessInWords(const gate::Diff& diff) {
  return fmt::format("{} will not load, {} retuning, {} fine", countOf(diff, Readiness::WillNotLoad),
                     counted(countOf(diff, Readiness::NeedsRetuning), "needs", "need"),
                     countOf(diff, Readiness::Fine));
}

std::string portAsText(const gate::Diff& diff, const Telling& telling) {
  const std::vector<ObstacleGroup> groups = groupByObstacle(diff);
  std::string text;
  for (const Readiness readiness : {Readiness::WillNotLoad, Readiness::NeedsRetuning}) {
    const std::size_t count = countOf(diff, readiness);
    if (count > 0)
      text += fmt::format("{} ({})\n", gate::kReadinessNames.of(readiness), counted(count, "file"));
    for (const ObstacleGroup& group : groups) {
      if (group.members[0].second->blocks == (readiness == Readiness::WillNotLoad))
        text += obstacleText(group, telling);
    }
  }
  std::vector<std::string> fine;
  std::string fixed;
  std::size_t fixable = 0;
  for (const gate::DiffResult& result : diff.results) {
    if (!result.porting) continue;
    const std::string& caveat = result.porting->caveat;
    if (result.porting->readiness() == Readiness::Fine && (telling.verbose || !caveat.empty()))
      fine.push_back(portLine(2, caveat.empty() ? result.name() : result.name() + ": " + caveat));
    fixable += result.porting->isFixable() ? 1 : 0;
    const std::vector<std::string_view> names(result.fixed.begin(), result.fixed.end());
    std::string sideEffect;
    for (const std::string_view name : names) sideEffect = std::max(sideEffect, sideEffectOf(name));
    if (!names.empty())
      fixed += portLine(0, fmt::format("fixed {} in {}{}", listed(names, "and"), result.name(), sideEffect));
  }
  if (!fine.empty()) {
    text += fmt::format("fine ({})\n{}\n", counted(countOf(diff, Readiness::Fine), "file"),
                        shortList(fine, "    ", telling));
  }
  if (fixable > 0)
    fixed += fmt::format("--fix mends what is marked in {}, and keeps their look on today's engine\n",
                         counted(fixable, "file"));
  return text + fixed + readinessInWords(diff);
}

Value portingAsJson(const gate::Porting& porting, const std::vector<std::string>& fixed) {
  Value object = Value::object();
  object.add("readiness", Value::string(gate::kReadinessNames.of(porting.readiness())));
  if (!porting.caveat.empty()) object.add("caveat", Value::string(porting.caveat));
  Value& obstacles = object.add("obstacles", Value::array());
  for (const gate::Obstacle& obstacle : porting.obstacles) {
    Value& item = obstacles.add(Value::object());
    item.add("name", Value::string(obstacle.name));
    item.add("cause", Value::string(obstacle.cause));
    item.add("detail", Value::string(obstacle.detail));
    item.add("fix", Value::string(obstacle.remedy));
    item.add("fixable", Value::boolean(!obstacle.fixes.empty()));
  }
  Value& names = object.add("fixed", Value::array());
  for (const std::string& name : fixed) names.add(Value::string(name));
  return object;
}

}  // namespace fx::report
