#include "kinds/scene/foreseen_work.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/reading.h"
#include "measure/forecast.h"
#include "scene/geometry.h"
#include "sim/effort.h"

namespace fx::scene {

std::optional<Finding> foreseenExcessOf(const LoadedScene& loaded) {
  constexpr double kEnough = measure::kForecastSlack * most::kWork;
  const std::uint32_t fps = loaded.options.fps;
  const std::uint32_t end = loaded.options.frames.value_or(framesFor(loaded.scene.duration, fps));
  // For each effect, how long its entries emit. Each is played in full to learn what it asks for.
  std::vector<std::vector<std::uint32_t>> lengths(loaded.effects.size());
  for (const TimelineEntry& entry : loaded.scene.timeline) {
    const std::uint32_t first = framesFor(entry.start + 1, fps);
    const std::uint32_t last = entry.stop == kNever ? end : std::min(end, framesFor(entry.stop, fps));
    if (!entry.on && first <= last) lengths[entry.effect].push_back(last - first);
  }
  double atMost = 0;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    const sim::EffortMeter meter(loaded.effects[i], fps);
    for (const std::uint32_t frames : lengths[i]) atMost += 2 * meter.foreseen(frames);
  }
  double work = 0;
  for (std::size_t i = 0; i < lengths.size() && atMost > kEnough && work <= kEnough; ++i) {
    if (lengths[i].empty()) continue;
    const measure::Forecast forecast =
        measure::forecastOf(loaded.effects[i], fps, std::ranges::max(lengths[i]), kEnough - work);
    // Finding an instance's reach takes one more step for each particle.
    std::vector<double> particles{0};
    for (const measure::FrameSummary& frame : forecast.trace.frames)
      particles.push_back(particles.back() + frame.sums.count);
    for (const std::uint32_t frames : lengths[i])
      work += forecast.effortOf(frames) + particles[std::min<std::size_t>(frames, particles.size() - 1)];
  }
  if (work <= kEnough) return std::nullopt;
  return fileFinding(
      rules::kLimitExceeded, loaded.path,
      fmt::format("its timeline takes more than the limit of {} steps of presentation", most::kWork),
      "shorten its duration, or use smaller effects");
}

}  // namespace fx::scene
