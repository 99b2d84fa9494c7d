#include "scene/recorder.h"

#include <algorithm>

#include "base/limits.h"
#include "scene/calls.h"
#include "scene/json/play_through.h"
#include "scene/json/reader.h"

namespace fx::scene {

void Recorder::add(const Call& call, const Scene& scene) {
  if (call.tick >= end_) return;
  std::vector<Call>& calls = played_.calls;
  const auto [latest, isFirst] = latest_.try_emplace({call.instance, call.verb}, calls.size());
  if (!isFirst && call.verb != Verb::Ignite) {
    Call& earlier = calls[latest->second];
    if (earlier.tick == call.tick) earlier.numbers = call.numbers;
    if (earlier.numbers == call.numbers) return;
  }
  bytes_ += spell(call, scene).size();
  // The rest of a file's bytes are for the layout, the times and the level.
  if (calls.size() == most::kCalls || bytes_ > limits::kFileBytes / 2) {
    end_ = call.tick;
    return;
  }
  latest->second = calls.size();
  calls.push_back(call);
}

void Recorder::setFrameTime(std::uint32_t frame, float ms) {
  if (frame == 0 || frame > end_) return;
  played_.frameMs.resize(frame);
  played_.frameMs.back() = ms;
}

Value Recorder::sceneFile(Value document, const Scene& scene, std::uint32_t seed,
                          std::uint32_t frames) const {
  frames = framesOf(frames);
  PlayThrough played = played_;
  std::erase_if(played.calls, [&](const Call& call) { return call.tick >= frames; });
  played.frameMs.resize(std::min<std::size_t>(played.frameMs.size(), frames));
  Value file = Value::object();
  file.add("version", Value::integer(kSceneFormat));
  file.add("seed", Value::integer(seed));
  file.add("duration", Value::real(static_cast<double>(frames) / kTicksPerSecond));
  for (Value& member : document.children) {
    const std::string key = member.key;
    if (key == "camera" || key == "fire" || key == "timeline") file.add(key, std::move(member));
  }
  file.add("played", writePlayThrough(played, scene));
  return file;
}

}  // namespace fx::scene
