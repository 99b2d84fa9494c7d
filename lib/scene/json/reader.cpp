#include "scene/json/reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/file_name.h"
#include "base/rules/json.h"
#include "base/rules/reading.h"
#include "base/utf8.h"
#include "scene/json/fields.h"
#include "scene/json/fire_reader.h"
#include "scene/json/play_through.h"
#include "scene/scene.h"

namespace fx::scene {
namespace {

void readPoint(const json::Field& field, WorldPoint& into,
               json::Bounds bounds = {-most::kCoordinate, most::kCoordinate}) {
  std::array<float, 2> parts{};
  if (field.read(parts, bounds)) into = {parts[0], parts[1]};
}

/// Reads `position` or `path`.
void readPath(json::ObjectReader& object, Path& into) {
  const json::Field position = object.optional("position");
  const json::Field list = object.optional("path");
  readPoint(position, into.front().position);
  if (position && list) list.fail(rules::kTypeInvalid, "position and path exclude each other", "remove one");
  Path path;
  for (const json::Field& item : list.elements(most::kWaypoints)) {
    json::ObjectReader point(item);
    Waypoint waypoint;
    const json::Field time = point.required("time");
    if (readTime(time, waypoint.tick) && !path.empty() && waypoint.tick < path.back().tick) {
      time.fail(rules::kRangeReversed, "this waypoint lies before the one above it", "sort the path by time");
    }
    readPoint(point.required("position"), waypoint.position);
    point.reportUnknownKeys();
    path.push_back(waypoint);
  }
  if (list.isArray() && list->children.empty()) list.failType("a list of at least one waypoint");
  if (!path.empty()) into = std::move(path);
}

/// By default it sees the whole grid.
SceneCamera readCamera(const json::Field& field, const std::optional<FireGrid>& grid) {
  json::ObjectReader object(field);
  SceneCamera camera;
  if (grid) {
    camera.size = {static_cast<float>(grid->size.x) * grid->cellSize,
                   static_cast<float>(grid->size.y) * grid->cellSize};
  }
  const json::Bounds length{0.001, most::kCoordinate};
  readPath(object, camera.path);
  readPoint(object.optional("size"), camera.size, length);
  camera.farDistance = std::max(camera.size.x, camera.size.y) / 4;
  object.optional("far").read(camera.farDistance, length);
  object.reportUnknownKeys();
  return camera;
}

std::optional<std::uint32_t> readSignal(const json::Field& field, const Scene& scene) {
  std::string name;
  if (!field.read(name)) return std::nullopt;
  const std::vector<std::string_view> known(scene.signals.begin(), scene.signals.end());
  const auto found = std::find(known.begin(), known.end(), name);
  if (found != known.end()) return static_cast<std::uint32_t>(found - known.begin());
  failUnknown(field, "special material with the event", name, known);
  return std::nullopt;
}

void readTimes(json::ObjectReader& object, TimelineEntry& entry) {
  readTime(object.optional("start"), entry.start);
  const json::Field stop = object.optional("stop");
  if (readTime(stop, entry.stop) && entry.stop <= entry.start) {
    stop.fail(rules::kRangeReversed, "stop must lie after start", "both count from the same moment");
  }
  for (const json::Field& trigger : object.optional("triggers").elements(most::kTriggers)) {
    Tick& tick = entry.triggers.emplace_back();
    if (readTime(trigger, tick) && (tick < entry.start || tick >= entry.stop)) {
      trigger.fail(rules::kOutOfRange, "a trigger must lie from start to before stop",
                   "all three count from the same moment");
    }
  }
  std::sort(entry.triggers.begin(), entry.triggers.end());
  entry.triggers.erase(std::unique(entry.triggers.begin(), entry.triggers.end()), entry.triggers.end());
}

void readTimeline(const json::Field& list, Scene& scene) {
  std::set<std::string> ids;
  for (const json::Field& item : list.elements(most::kTimelineEntries)) {
    json::ObjectReader object(item);
    TimelineEntry entry;
    if (const auto effect = readEffectName(object.required("effect"), scene)) {
      entry.effect = *effect;
      // The default id. It keys the entry's random draws.
      entry.id =
          fmt::format("{}#{}", paths::stem(scene.effects[*effect].path).substr(0, 64), scene.timeline.size());
    }
    const json::Field id = object.optional("id");
    if (readName(id, entry.id) && !ids.insert(entry.id).second) {
      id.fail(rules::kIdDuplicate, fmt::format("another entry has the id {} already", inQuotes(entry.id)));
    }
    entry.on = readSignal(object.optional("on"), scene);
    readTimes(object, entry);
    readPath(object, entry.path);
    readPriority(object.optional("priority"), entry.priority);
    object.reportUnknownKeys();
    scene.timeline.push_back(std::move(entry));
  }
}

}  // namespace

std::optional<Scene> readScene(const Value& root, Reporter& reporter) {
  json::ReadState reading{reporter};
  json::ObjectReader top(json::Field(reading, root));
  if (!top.required("version").readVersion(kSceneFormat)) return std::nullopt;
  std::string forPeople;
  top.optional("$schema").read(forPeople);
  top.optional("description").read(forPeople);

  Scene scene;
  top.optional("seed").read(scene.seed);
  readInterval(top.optional("duration"), scene.duration);
  // The fire comes first: its materials define the signals that entries wait for, and its size the default
  // camera.
  const json::Field fire = top.optional("fire");
  if (fire) scene.fire = readFireGrid(fire, scene);
  const json::Field played = reading.version >= 2 ? top.optional("played") : top.field().child(nullptr);
  readTimeline(fire || played ? top.optional("timeline") : top.required("timeline"), scene);
  if (played) scene.played = readPlayThrough(played, scene);
  scene.camera = readCamera(top.optional("camera"), scene.fire);
  for (const json::Field& entry : json::ObjectReader(top.optional("frameTimes")).members()) {
    if (auto file = readNamedFile(entry)) scene.recordings.push_back({entry->key, *std::move(file)});
  }
  top.reportUnknownKeys();
  if (reading.failed) return std::nullopt;
  return scene;
}

}  // namespace fx::scene
