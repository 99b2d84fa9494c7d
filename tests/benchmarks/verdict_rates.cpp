// Measures both error rates of the many-seed comparison behind `reshuffled`.
// usage: verdict_rates [PATH...]    By default, the effects of tests/fixtures/engine/random.
//
// Changes are planted in the frames and not in the parameters, so only the statistics can find them, as when
// a frame dump is compared or the simulator changed together with its random streams.

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <stdexcept>

#include "formats/any_format.h"
#include "kinds/particles/baseline.h"
#include "kinds/particles/kind.h"
#include "measure/effect_source.h"
#include "measure/look_difference.h"
#include "measure/measure_kernels.h"
#include "os/disk_files.h"

namespace {

using namespace fx;
using namespace fx::measure;
using namespace fx::particles;

constexpr std::uint32_t kSeedSets = 24;
constexpr std::uint32_t kTrials = 2;
/// Seed sets lie this far apart, so that they share no run.
constexpr std::uint32_t kSetStride = 10'000;

/// Edits a copy of one attribute of a view, or its count.
using Edit = std::function<void(ParticleView& view, std::vector<float>& values, std::uint32_t run)>;

struct Change {
  std::string name;
  Attribute attribute;
  Edit edit;
};

class ChangedSource final : public FrameSource {
 public:
  ChangedSource(FrameSource& source, const Change& change, const StatisticsPlan& plan)
      : FrameSource(source.path()), source_(source), change_(change), plan_(plan) {}

  void restart(std::uint32_t run) override {
    source_.restart(run);
    run_ = run;
    number_ = 0;
  }

  OrFinding<Frame> next() override {
    OrFinding<Frame> frame = source_.next();
    ++number_;
    const auto isNow = [&](const CheckpointPlace& place) { return place.frame == number_; };
    if (!frame || std::none_of(plan_.places.begin(), plan_.places.end(), isNow)) return frame;
    views_.assign(frame->begin(), frame->end());
    values_.resize(views_.size());
    for (std::size_t i = 0; i < views_.size(); ++i) {
      Column& column = views_[i].columns[static_cast<std::size_t>(change_.attribute)];
      values_[i].resize(views_[i].count);
      for (std::uint32_t slot = 0; slot < views_[i].count; ++slot) values_[i][slot] = column[slot];
      change_.edit(views_[i], values_[i], run_);
      values_[i].resize(values_[i].size() + kLanes);
      column = Column::varying(values_[i].data());
    }
    return Frame(views_);
  }

 private:
  FrameSource& source_;
  const Change& change_;
  const StatisticsPlan& plan_;
  std::uint32_t run_ = 0;
  std::uint32_t number_ = 0;
  std::vector<ParticleView> views_;
  std::vector<std::vector<float>> values_;
};

Edit scaled(float factor) {
  return [factor](ParticleView&, std::vector<float>& values, std::uint32_t) {
    for (float& value : values) value *= factor;
  };
}

Edit movedBySpreads(double spreads) {
  return [spreads](ParticleView& view, std::vector<float>& values, std::uint32_t) {
    const double spread = deviationOf(momentsOf(view[Attribute::X], view.count), view.count);
    for (float& value : values) value += static_cast<float>(spreads * spread);
  };
}

Edit widened(double factor) {
  return [factor](ParticleView& view, std::vector<float>& values, std::uint32_t) {
    const double mean = momentsOf(view[Attribute::X], view.count).sum / std::max(view.count, 1U);
    for (float& value : values) value = static_cast<float>(mean + (value - mean) * factor);
  };
}

Edit thinned(double share) {
  return [share](ParticleView& view, std::vector<float>&, std::uint32_t run) {
    view.count = static_cast<std::uint32_t>(view.count * (1 - share) + (run * 7 % 31 + 0.5) / 31);
  };
}

/// Deals the values of every nth particle out again in the order of x. No mean or spread changes.
Edit tiedToX(std::uint32_t nth) {
  return [nth](ParticleView& view, std::vector<float>& values, std::uint32_t) {
    std::vector<std::uint32_t> slots;
    std::vector<float> dealt;
    for (std::uint32_t slot = 0; slot < view.count; slot += nth) {
      slots.push_back(slot);
      dealt.push_back(values[slot]);
    }
    std::sort(slots.begin(), slots.end(),
              [&](auto a, auto b) { return view[Attribute::X][a] < view[Attribute::X][b]; });
    std::sort(dealt.begin(), dealt.end());
    for (std::size_t i = 0; i < slots.size(); ++i) values[slots[i]] = dealt[i];
  };
}

std::vector<Change> plantedChanges() {
  std::vector<Change> changes;
  const auto add = [&](std::string_view words, Attribute attribute, std::initializer_list<int> percents,
                       const auto& edit) {
    for (const int percent : percents)
      changes.push_back({fmt::format("{} {}%", words, percent), attribute, edit(percent / 100.0)});
  };
  add("size larger by", Attribute::Size, {2, 5, 10},
      [](double p) { return scaled(static_cast<float>(1 + p)); });
  add("alpha lower by", Attribute::Alpha, {2, 5, 10},
      [](double p) { return scaled(static_cast<float>(1 - p)); });
  add("x moved, of its spread, by", Attribute::X, {5, 10, 20}, movedBySpreads);
  add("x spread wider by", Attribute::X, {5, 10, 20}, [](double p) { return widened(1 + p); });
  add("count lower by", Attribute::X, {2, 5, 10}, thinned);
  add("size tied to x, of the particles, in", Attribute::Size, {25, 50, 100},
      [](double p) { return tiedToX(static_cast<std::uint32_t>(1 / p)); });
  return changes;
}

struct Rate {
  std::size_t changed = 0;
  std::size_t trials = 0;

  void add(const SeedStatistics& before, const SeedStatistics& after) {
    changed += compareStatistics(before, after).differs() ? 1 : 0;
    ++trials;
  }
  std::string inWords() const {
    return fmt::format("{}/{} {:6.2f}%", changed, trials,
                       100 * static_cast<double>(changed) / static_cast<double>(trials));
  }
};

SeedStatistics throughText(const SeedStatistics& statistics, const ReplaySettings& settings) {
  const std::string text = writeBaseline({.inputs = {.settings = settings}, .statistics = statistics});
  return readBaseline({.text = text})->statistics;
}

/// `rates` has the unchanged case first, and then one entry for each change.
void measureRates(const Effect& effect, const std::vector<Change>& changes, bool fromBaseline,
                  std::vector<Rate>& rates) {
  ReplaySettings settings = replaySettings({}, effect);
  EffectSource first("", effect, settings);
  const Trace trace = *recordTrace(first, settings, TraceDetail::Full);
  const StatisticsPlan plan = fromBaseline ? planBaselineStatistics(trace) : planStatistics(trace, trace);
  std::vector<SeedStatistics> earlier;
  for (std::uint32_t set = 0; set < kSeedSets; ++set) {
    settings.seed = set * kSetStride;
    EffectSource source("", effect, settings);
    const SeedStatistics statistics = *measureStatistics(source, plan);
    for (const SeedStatistics& other : earlier) rates[0].add(other, statistics);
    for (std::size_t i = 0; i < changes.size() && set % 2 == 1 && set < 2 * kTrials; ++i) {
      ChangedSource changed(source, changes[i], plan);
      rates[i + 1].add(earlier.back(), *measureStatistics(changed, plan));
    }
    earlier.push_back(fromBaseline ? throughText(statistics, settings) : statistics);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  std::vector<std::string> paths(argv + 1, argv + argc);
  if (paths.empty()) paths.emplace_back(FXGATE_SOURCE_DIR "/tests/fixtures/engine/random");
  os::DiskFiles disk;
  const gate::Workspace workspace(disk, {.root = disk.workingFolder()}, {particles::makeKind()});
  const Result<project::Discovery> found = workspace.discover(paths);
  if (!found) throw std::runtime_error(found.error().message);

  const std::vector<Change> changes = plantedChanges();
  std::vector<Rate> played(changes.size() + 1);
  std::vector<Rate> stored(changes.size() + 1);
  for (const project::InputFile& file : found->files) {
    for (const gate::Asset& asset : workspace.load(file)) {
      const std::optional<Effect> effect = formats::readEffect(asset.parsed, {}).effect;
      if (!effect) continue;
      measureRates(*effect, changes, false, played);
      measureRates(*effect, changes, true, stored);
    }
  }
  fmt::print("{:44}{:>20}{:>20}\n", "judged changed", "both played", "from a baseline");
  for (std::size_t i = 0; i < played.size(); ++i) {
    fmt::print("{:44}{:>20}{:>20}\n", i == 0 ? "other seeds only" : changes[i - 1].name, played[i].inWords(),
               stored[i].inWords());
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "verdict_rates: %s\n", error.what());
  return 2;
}
