#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "base/fingerprint.h"
#include "base/number.h"
#include "gate/baseline_text.h"
#include "kinds/particles/baseline.h"

namespace fx::particles {
namespace {

constexpr std::size_t kMostStoredParameters = 300;

std::string rounded(double value, int digits) {
  return fmt::format("{:.{}g}", value + 0.0, digits);
}

template <typename T>
std::string colorBytes(const T* rgba) {
  std::string hex;
  for (int i = 0; i < 4; ++i)
    hex += fmt::format("{:02x}", std::lround(std::clamp<double>(rgba[i], 0, 1) * 255));
  return hex;
}

std::string settingsLines(const Premises& premises) {
  const measure::ReplaySettings& settings = premises.settings;
  std::string text =
      fmt::format("simulation {}\nframes {}{}\nfps {}\nscale {}\n", settings.simulation, settings.frames,
                  settings.framesChosen ? " chosen" : "", settings.fps, formatNumber(double{settings.scale}));
  if (settings.seed) {
    text += fmt::format("seed {} chosen\n", *settings.seed);
  } else if (premises.identity) {
    text += fmt::format("seed {}\n", premises.identity->seed);
  }
  if (const auto& reading = premises.reading) {
    text += fmt::format("target {} {}\n", kTargetNames.of(reading->target), kYAxisNames.of(reading->yAxis));
  }
  for (const std::string_view column : columnsIn(premises.unknowns))
    text += fmt::format("lacks {}\n", column);
  return text;
}

std::string identityLines(const Identity& identity, const Baseline& baseline) {
  std::string text = fmt::format("rng {}\neffect {}\nlook {}\nstreams {}\nsteady {}\norder {}\n",
                                 kGeneratorNames.of(identity.generator), hex64(identity.effect),
                                 hex64(identity.look), hex64(identity.streams), hex64(baseline.steady),
                                 hex64(baseline.trace.drawOrder.value_or(0)));
  if (identity.parameters.size() > kMostStoredParameters) return text;
  text += '\n';
  std::string_view emitter;
  for (const ParameterInWords& parameter : identity.parameters) {
    if (std::exchange(emitter, parameter.emitter) != parameter.emitter)
      text += fmt::format("emitter {}\n", gate::asWord(emitter));
    text += fmt::format("set {} {}\n", parameter.name, parameter.value);
  }
  return text;
}

std::string frameLines(const measure::Trace& trace) {
  std::string text = "\n# frame, count; sums of position, shape, color; mean x, y, z; mean rgba\n";
  for (std::size_t i = 0; i < trace.frames.size(); ++i) {
    const auto& [sums, position, color] = trace.frames[i];
    if (sums.count == 0) continue;
    text += fmt::format("{} {} {:08x} {:08x} {:08x} {:.4g} {:.4g} {:.4g} {}\n", i + 1, sums.count,
                        sums.position, sums.shape, sums.color, position[0] + 0.0, position[1] + 0.0,
                        position[2] + 0.0, colorBytes(color.data()));
  }
  return text;
}

std::string variableLine(const measure::Checkpoint& checkpoint, std::size_t i) {
  const measure::Estimate& mean = checkpoint.mean[i];
  const measure::Estimate& spread = checkpoint.spread[i];
  if (mean.value == 0 && spread.value == 0) return {};
  std::string line = fmt::format("  {} {}", measure::kVariableNames[i], rounded(mean.value, 5));
  if (spread.value == 0) return line + '\n';
  line +=
      fmt::format(" {} {} {}", rounded(mean.error, 2), rounded(spread.value, 4), rounded(spread.error, 2));
  for (std::size_t j = 0; j < i; ++j) {
    if (checkpoint.spread[j].value == 0) continue;
    const measure::Estimate& correlation = checkpoint.correlation[i][j];
    line +=
        fmt::format(" {} {}", std::lround(correlation.value * 1000), std::lround(correlation.error * 1000));
  }
  return line + '\n';
}

std::string profileLines(const measure::SeedStatistics& profile) {
  std::string text = fmt::format(
      "\n# over many seeds, each figure with its error: count; mean, spread, correlations x 1000\nruns {}\n",
      profile.runs);
  for (const measure::Checkpoint& checkpoint : profile.checkpoints) {
    text += fmt::format("at {} {} {}", checkpoint.place.frame, rounded(checkpoint.count.value, 5),
                        rounded(checkpoint.count.error, 2));
    text += checkpoint.place.emitter.empty() ? "\n"
                                             : fmt::format(" {}\n", gate::asWord(checkpoint.place.emitter));
    for (std::size_t i = 0; i < measure::kVariableCount; ++i) text += variableLine(checkpoint, i);
  }
  return text;
}

std::string sampleLines(const measure::DotSample& sample) {
  if (sample.dots.empty()) return {};
  std::string text =
      fmt::format("\n# some particles of one frame: x, y, z, size, rgba\nsample {}\n", sample.frame);
  for (const measure::Dot& dot : sample.dots) {
    text += fmt::format("dot {} {} {} {} {}\n", rounded(dot[0], 3), rounded(dot[1], 3), rounded(dot[2], 3),
                        rounded(dot[3], 3), colorBytes(&dot[static_cast<std::size_t>(Attribute::Red)]));
  }
  return text;
}

}  // namespace

std::vector<std::string_view> columnsIn(const measure::Unknowns& unknowns) {
  std::vector<std::string_view> columns;
  if (unknowns.emitters) columns.emplace_back("emitter");
  if (unknowns.ids) columns.emplace_back("id");
  for (std::size_t i = 0; i < kAttributeCount; ++i) {
    if (unknowns.attributes[i]) columns.push_back(kAttributeNames.all[i]);
  }
  return columns;
}

std::string writeBaseline(const Baseline& baseline) {
  const std::optional<Identity>& identity = baseline.premises.identity;
  std::string body = fmt::format("hash {}\n", hex64(baseline.hash)) + settingsLines(baseline.premises);
  if (identity) body += identityLines(*identity, baseline);
  body += frameLines(baseline.trace) + profileLines(baseline.profile) + sampleLines(baseline.sample);
  return gate::baselineText(identity ? "effect" : "dump", body);
}

}  // namespace fx::particles
