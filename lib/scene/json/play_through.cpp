#include "scene/json/play_through.h"

#include <fmt/core.h>

#include "base/rules/json.h"
#include "base/rules/reading.h"
#include "base/rules/scene.h"
#include "scene/calls.h"
#include "scene/json/device.h"
#include "scene/json/fields.h"

namespace fx::scene {
namespace {

/// `spawns` came before it, and the latest call was at `tick`.
std::optional<std::string> faultOfOrder(const Call& call, Tick tick, std::uint32_t spawns) {
  if (call.tick < tick) return "this call lies before the one above it";
  if (call.tick > most::kTicks) return fmt::format("a tick is at most {}", most::kTicks);
  if (call.verb == Verb::Spawn) {
    if (call.instance > spawns && call.instance <= kMostSpawns) return std::nullopt;
    return fmt::format("spawns have rising numbers, so this one needs one from {} to {}", spawns + 1,
                       kMostSpawns);
  }
  if (call.instance <= spawns) return std::nullopt;
  return fmt::format("instance {} has not been spawned yet", call.instance);
}

void readCalls(const json::Field& list, Scene& scene, std::vector<Call>& calls) {
  std::uint32_t spawns = 0;
  std::string text;
  for (const json::Field& item : list.elements(most::kCalls)) {
    if (!item.read(text)) continue;
    const Result<SpeltCall> spelt = parseCall(text);
    if (!spelt) {
      item.fail(rules::kTypeInvalid, spelt.error().message);
      continue;
    }
    Call call = spelt->call;
    std::optional<std::string> fault = faultOfOrder(call, calls.empty() ? 0 : calls.back().tick, spawns);
    if (!fault) fault = faultOfCall(call, scene);
    if (fault) item.fail(rules::kOutOfRange, *fault);
    if (call.verb == Verb::Spawn) {
      spawns = call.instance;
      call.effect = addEffectName(item, spelt->effect, scene).value_or(0);
    }
    calls.push_back(call);
  }
}

}  // namespace

PlayThrough readPlayThrough(const json::Field& field, Scene& scene) {
  json::ObjectReader object(field);
  PlayThrough played{readDevice(object.optional("device"))};
  for (const json::Field& time : object.optional("frameMs").elements(most::kTicks))
    time.read(played.frameMs.emplace_back(), {.min = 0, .max = most::kFrameMs});
  readCalls(object.optional("calls"), scene, played.calls);
  object.reportUnknownKeys();
  return played;
}

Value writePlayThrough(const PlayThrough& played, const Scene& scene) {
  Value object = Value::object();
  object.add("device", writeDevice(played.device));
  Value& times = object.add("frameMs", Value::array());
  for (const float ms : played.frameMs) times.add(Value::real(ms));
  Value& calls = object.add("calls", Value::array());
  for (const Call& call : played.calls) calls.add(Value::string(spell(call, scene)));
  return object;
}

}  // namespace fx::scene
