#include "kinds/scene/tables.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/rules/reading.h"
#include "kinds/scene/cost_fit.h"

namespace fx::scene {
namespace {

/// The table is held in memory whole.
constexpr std::size_t kMostEventRows = 200'000;

constexpr std::array<std::string_view, 11> kUsageColumns{
    "fires",          "particles_asked", "particles_granted", "particles_pooled",
    "sprites",        "lights_asked",    "lights_granted",    "voices_asked",
    "voices_granted", "stage",           "frame_ms"};
using UsageRow = std::array<double, kUsageColumns.size()>;

UsageRow usageRow(const Runner& runner) {
  const auto row = [](auto... values) { return UsageRow{static_cast<double>(values)...}; };
  const FrameUsage& usage = runner.usage();
  return row(runner.state().fires.size(), usage.asked.particles, usage.granted.particles, usage.pooled,
             usage.granted.sprites, usage.asked.lights, usage.granted.lights, usage.asked.voices,
             usage.granted.voices, static_cast<int>(usage.stage), usage.frameMs);
}

Value textOrNull(const std::string& text) {
  return text.empty() ? Value() : Value::string(text);
}

std::vector<Value> eventRow(const Event& event, const Runner& runner) {
  const bool onGrid = event.subject < kFirstEntry;
  Value detail = textOrNull(signalOf(event, runner.scene(), runner.state()));
  if (hasValue(event.kind)) detail = Value::real(event.value);
  return {Value::integer(runner.frame()),
          Value::integer(event.tick),
          Value::string(kEventNames.of(event.kind)),
          Value::string(nameOf(event.subject, runner.scene(), runner.state())),
          onGrid ? Value::integer(event.cell.x) : Value(),
          onGrid ? Value::integer(event.cell.y) : Value(),
          textOrNull(nameOf(event.source, runner.scene(), runner.state())),
          std::move(detail)};
}

/// What one effect has shown in a run.
struct EffectUsage {
  std::string path;
  std::set<std::pair<Id, Role>> instances;
  std::uint32_t peakParticles = 0;
  double particles = 0;
  double peakMs = 0;
  double ms = 0;
};

void addFrame(const PresentedFrame& shown, CostModel model, std::vector<EffectUsage>& usages) {
  std::vector<DeviceLoad> loads(usages.size());
  for (std::size_t i = 0; i < shown.emitters.size(); ++i) {
    const ViewOrigin& origin = shown.emitters[i];
    loads[origin.effect].particles += shown.particles[i].count;
    if (i > 0 && origin.hasInstanceOf(shown.emitters[i - 1])) continue;
    ++loads[origin.effect].effects;
    usages[origin.effect].instances.emplace(origin.owner, origin.role);
  }
  for (const Sprite& sprite : shown.sprites) ++loads[sprite.effect].sprites;
  model.baseMs = 0;
  for (std::size_t i = 0; i < usages.size(); ++i) {
    EffectUsage& usage = usages[i];
    const double ms = costOf(loads[i], model);
    usage.peakParticles = std::max(usage.peakParticles, loads[i].particles);
    usage.particles += loads[i].particles;
    usage.peakMs = std::max(usage.peakMs, ms);
    usage.ms += ms;
  }
}

}  // namespace

OrFindings<measure::Table> effectTable(const LoadedScene& loaded) {
  const OrFindings<CostFit> fit = fitCosts(loaded);
  if (!fit) return fit.error();
  std::vector<EffectUsage> usages;
  usages.reserve(loaded.scene.effects.size());
  for (const NamedFile& effect : loaded.scene.effects) usages.push_back({effect.path});
  double frames = 0;
  const auto runner = loaded.start();
  for (; runner->advance(); ++frames) addFrame(runner->shown(), fit->model, usages);
  if (std::optional<Finding> fault = faultOf(*runner, loaded.path)) return Findings{*std::move(fault)};
  std::ranges::stable_sort(usages, std::greater(),
                           [](const auto& each) { return std::pair(each.ms, each.particles); });
  double all = 0;
  for (const EffectUsage& usage : usages) all += usage.ms;
  measure::Table table{
      .columns = {"effect", "instances", "peak_particles", "mean_particles", "peak_ms", "mean_ms", "share"}};
  const auto mean = [&](double sum) { return measure::measured(sum / std::max(frames, 1.0)); };
  for (const EffectUsage& usage : usages) {
    table.rows.push_back(
        {Value::string(usage.path), Value::integer(static_cast<std::int64_t>(usage.instances.size())),
         Value::integer(usage.peakParticles), mean(usage.particles), measure::measured(usage.peakMs),
         mean(usage.ms), measure::measured(all > 0 ? usage.ms / all : 0)});
  }
  return table;
}

OrFindings<measure::Table> usageTable(const LoadedScene& loaded, std::uint32_t runs) {
  std::vector<UsageRow> sums;
  std::uint32_t framesBefore = 0;
  for (std::uint32_t run = 0; run < runs; ++run) {
    const auto runner = loaded.start(run);
    // Above 0 for a run that goes on from a saved state.
    framesBefore = runner->frame();
    for (std::size_t row = 0; runner->advance(); ++row) {
      if (row == sums.size()) sums.emplace_back();
      const UsageRow values = usageRow(*runner);
      for (std::size_t column = 0; column < values.size(); ++column) sums[row][column] += values[column];
    }
    if (std::optional<Finding> fault = faultOf(*runner, loaded.path)) return Findings{*std::move(fault)};
  }
  measure::Table table{.columns = {"frame"}};
  table.columns.insert(table.columns.end(), kUsageColumns.begin(), kUsageColumns.end());
  for (const UsageRow& sum : sums) {
    std::vector<Value>& row = table.rows.emplace_back();
    row.push_back(Value::integer(framesBefore + static_cast<std::int64_t>(table.rows.size())));
    for (const double value : sum) row.push_back(measure::measured(value / runs));
  }
  return table;
}

OrFindings<measure::Table> eventTable(const LoadedScene& loaded) {
  measure::Table table{.columns = {"frame", "tick", "event", "subject", "column", "row", "source", "value"}};
  const auto runner = loaded.start();
  while (runner->advance()) {
    if (table.rows.size() + runner->events().size() > kMostEventRows) {
      return Findings{fileFinding(rules::kLimitExceeded, loaded.path,
                                  fmt::format("at frame {} the event log passes the limit of {} rows",
                                              runner->frame(), kMostEventRows),
                                  "list the earlier events with --frames")};
    }
    for (const Event& event : runner->events()) table.rows.push_back(eventRow(event, *runner));
  }
  if (std::optional<Finding> fault = faultOf(*runner, loaded.path)) return Findings{*std::move(fault)};
  return table;
}

}  // namespace fx::scene
