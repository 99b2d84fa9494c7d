#include "kinds/particles/baseline.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/base64.h"
#include "base/fingerprint.h"
#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/parameter_use.h"
#include "effect/parameters.h"
#include "gate/baseline_text.h"
#include "sim/hash/dump_writer.h"

namespace fx::particles {
namespace {

/// Adding 0.0 turns -0 into 0, here and in `frameLines`.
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

std::string settingsLines(const ReplayInputs& inputs) {
  const measure::ReplaySettings& settings = inputs.settings;
  std::string text =
      fmt::format("simulation {}\nframes {}{}\nfps {}\nscale {}\n", settings.simulation, settings.frames,
                  settings.framesChosen ? " chosen" : "", settings.fps, formatNumber(double{settings.scale}));
  if (settings.seed) text += fmt::format("seed {} chosen\n", *settings.seed);
  if (const auto& reading = inputs.reading) {
    text += fmt::format("target {} {}\n", kTargetNames.of(reading->target), kYAxisNames.of(reading->yAxis));
  } else if (inputs.identity && inputs.identity->loading->target != ReadOptions().target) {
    text += fmt::format("target {}\n", kTargetNames.of(inputs.identity->loading->target));
  }
  if (inputs.identity) return text;
  // Most dumps have neither height nor cell, so those are named where they are present.
  measure::Unknowns lacking = inputs.unknowns;
  if (!std::exchange(lacking.heights, false))
    text += fmt::format("has {}\n", hash::columnName(hash::kHeightColumn));
  if (!std::exchange(lacking.cells, false))
    text += fmt::format("has {}\n", hash::columnName(hash::kCellColumn));
  for (const std::string_view column : columnsIn(lacking)) text += fmt::format("lacks {}\n", column);
  return text;
}

/// A name in another code page must not make the baseline something else than UTF-8.
std::string nameAsWord(std::string_view name) {
  std::string word = gate::asWord(name);
  if (validUtf8(word) == word) return word;
  std::string ascii;
  for (const char c : word) {
    const auto byte = static_cast<unsigned char>(c);
    ascii += byte < 0x80 ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return ascii;
}

std::string textureLines(const TextureName& name, const TextureIdentity& texture) {
  using State = TextureIdentity::State;
  std::string text;
  if (name.kind != TextureName::Kind::None)
    text = fmt::format("texture {} {}\n", name.kind == TextureName::Kind::File ? "file" : "key",
                       nameAsWord(name.name));
  if (texture.state == State::NotFound && text.empty()) return text;
  text += fmt::format("image {}", kTextureStateNames.of(texture.state));
  if (texture.state != State::NotFound) text += ' ' + hex64(texture.fingerprint);
  if (texture.state == State::Pixels)
    text +=
        fmt::format(" size {} {} drawn {}", texture.width, texture.height, hex64(texture.drawnFingerprint));
  return text + '\n';
}

/// All that the engine takes from the file.
std::string effectLines(const Effect& effect, const Loading& loading) {
  std::string text = fmt::format("set version {}\n", versionFor(effect));
  if (loading.seed != 0) text += fmt::format("set seed {}\n", loading.seed);
  if (effect.generator != Effect().generator)
    text += fmt::format("set rng {}\n", kGeneratorNames.of(effect.generator));
  const std::vector<ParameterInWords> parameters = inWords(effect);
  auto next = parameters.begin();
  const auto addParameters = [&](const std::string& emitter) {
    for (; next != parameters.end() && next->emitter == emitter; ++next) {
      if (next->name != kEmitterList) text += fmt::format("set {} {}\n", next->name, next->value);
    }
  };
  addParameters("");
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const Emitter& emitter = effect.emitters[i];
    text += fmt::format("\nemitter {}\n", nameAsWord(emitter.id));
    addParameters(emitter.id);
    text += textureLines(emitter.look.texture, loading.textures[i]);
  }
  for (const ParameterInWords& value : loading.engineValues)
    text += fmt::format("engine {} {}\n", value.name, value.value);
  for (const std::string& fault : loading.faults) text += fmt::format("fault {}\n", fault);
  return text;
}

std::string countsLine(const measure::Trace& trace) {
  std::string line = "counts";
  for (auto run = trace.frames.begin(); run != trace.frames.end();) {
    const std::uint32_t count = run->sums.count;
    const auto end =
        std::find_if(run, trace.frames.end(), [&](const auto& frame) { return frame.sums.count != count; });
    line += end - run == 1 ? fmt::format(" {}", count) : fmt::format(" {}*{}", count, end - run);
    run = end;
  }
  return line + '\n';
}

std::string sumsLine(const Baseline& baseline) {
  std::string bytes;
  for (const measure::FrameSummary& frame : baseline.trace.frames) {
    if (frame.sums.count == 0) continue;
    const hash::FrameSums sums = baseline.isBrief() ? frame.sums : shortSums(frame.sums);
    const std::uint32_t word = sums.position | sums.shape << 10 | sums.color << 20;
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
  }
  return bytes.empty() ? "sums\n" : fmt::format("sums {}\n", encodeBase64(bytes));
}

/// A frame without particles has no line.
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

/// What is constant has no error, spread or correlation, and what is always 0 has no line. `readVariable`
/// relies on the same omissions.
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

std::string statisticsLines(const measure::SeedStatistics& statistics, std::uint32_t rows) {
  std::string text =
      fmt::format("runs {}{}\n", statistics.runs, rows == 0 ? "" : fmt::format(" rows {}", rows));
  for (const measure::Checkpoint& checkpoint : statistics.checkpoints) {
    text += fmt::format("at {} {} {}", checkpoint.place.frame, rounded(checkpoint.count.value, 5),
                        rounded(checkpoint.count.error, 2));
    text += checkpoint.place.emitter.empty() ? "\n"
                                             : fmt::format(" {}\n", gate::asWord(checkpoint.place.emitter));
    for (std::size_t i = 0; i < measure::kVariableCount; ++i) text += variableLine(checkpoint, i);
  }
  return text;
}

/// Any edit moves nearly all figures, so they share one line of a diff.
std::string statisticsLine(const measure::SeedStatistics& statistics) {
  const std::string lines = statisticsLines(statistics, 0);
  std::string joined;
  for (const std::string_view line : split(trimmed(lines), '\n')) {
    if (!joined.empty()) joined += " ; ";
    for (const char c : trimmed(line)) joined += c == ';' ? "%3B" : std::string(1, c);
  }
  return joined + '\n';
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
  if (unknowns.heights) columns.push_back(hash::columnName(hash::kHeightColumn));
  if (unknowns.cells) columns.push_back(hash::columnName(hash::kCellColumn));
  return columns;
}

hash::FrameSums shortSums(hash::FrameSums sums) {
  // The multiplication brings every bit of a sum to bear on the highest ten.
  for (std::uint32_t* sum : {&sums.position, &sums.shape, &sums.color}) *sum = *sum * 0x9E3779B1U >> 22;
  return sums;
}

std::string writeBaseline(const Baseline& baseline) {
  const std::string hashLine = fmt::format("hash {}\n", hex64(baseline.hash));
  const std::optional<EffectIdentity>& identity = baseline.inputs.identity;
  if (!identity) {
    return gate::baselineText(
        "dump", 1,
        hashLine + settingsLines(baseline.inputs) + frameLines(baseline.trace) +
            "\n# over many seeds, each figure with its error: count; mean, spread, correlations x 1000\n" +
            statisticsLines(baseline.statistics, baseline.inputs.rows) + sampleLines(baseline.sample));
  }
  std::string body =
      effectLines(*identity->model, *identity->loading) + '\n' + settingsLines(baseline.inputs);
  body += "\n# How it played. The lines below follow from those above, and need no review.\n" + hashLine;
  body += fmt::format("order {} ; streams {} ; steady {}\n", hex64(baseline.trace.drawOrder.value_or(0)),
                      hex64(identity->streams), hex64(baseline.steady));
  body += countsLine(baseline.trace) + sumsLine(baseline) + statisticsLine(baseline.statistics);
  const std::uint64_t seal = sealOf({.text = gate::baselineText("effect", kEffectFormat, body)});
  return gate::baselineText("effect", kEffectFormat, body + fmt::format("seal {}\n", hex64(seal)));
}

std::uint64_t sealOf(const SourceText& baseline) {
  gate::BaselineReader in(baseline, "effect", kEffectFormat);
  std::uint64_t seal = 0;
  while (in.nextLine()) {
    if (!in.take("seal")) seal = fingerprint(in.restOfLine(), seal);
  }
  return seal;
}

}  // namespace fx::particles
