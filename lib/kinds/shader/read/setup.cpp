#include "kinds/shader/read/setup.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/maths.h"
#include "base/number.h"
#include "base/rules/shader.h"
#include "base/text.h"
#include "base/utf8.h"
#include "image/decode.h"

namespace fx::shader {
namespace {

constexpr double kWidestBounds = 256;
constexpr std::string_view kSetupMark = "fxgate:";

std::optional<std::vector<float>> parseNumberList(std::string_view text) {
  std::vector<float> numbers;
  for (const std::string_view piece : split(text, ',')) {
    const std::optional<float> number = parseFloat(trimmed(piece));
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

std::optional<Decay> parseDecay(std::string_view text) {
  const bool timed = text.ends_with('s');
  const std::optional<double> number = parseDouble(text.substr(0, text.size() - (timed ? 1 : 0)));
  if (!number || *number <= 0 || (!timed && *number > 1)) return std::nullopt;
  return timed ? Decay{.seconds = *number} : Decay{.factor = *number};
}

/// Empty if the flag is applied; else what it takes.
std::string_view tryFlag(const SetupFlag& flag, SpriteSetup& setup) {
  const std::size_t sign = std::min(flag.value.find('='), flag.value.size());
  const std::string name = flag.value.substr(0, sign);
  const std::string value = flag.value.substr(std::min(sign + 1, flag.value.size()));
  const std::int64_t whole = parseInteger(flag.value).value_or(-1);
  if (flag.name == "--grid") {
    if (whole < 1 || whole > kFinestGrid) return "1 to 128 cells a side";
    setup.grid = static_cast<std::uint32_t>(whole);
  } else if (flag.name == "--technique") {
    if (whole < 0 || whole > 255) return "a technique's number, from 0";
    setup.technique = static_cast<std::uint32_t>(whole);
  } else if (flag.name == "--bounds") {
    setup.bounds = parseDouble(flag.value);
    if (setup.bounds.value_or(-1) < 0 || setup.bounds > kWidestBounds) return "0 to 256 pixels";
  } else if (flag.name == "--sprite") {
    setup.sprite = flag.value;
  } else if (flag.name == "--define") {
    if (name.empty() || tokenize(value).size() > 1) return "NAME or NAME=VALUE";
    setup.switches[name] = value.empty() ? "1" : value;
  } else if (flag.name == "--decay") {
    const std::optional<Decay> decay = parseDecay(value);
    if (!decay) return "NAME=0.85 (a factor for each frame) or NAME=0.3s (a duration)";
    setup.decays[name] = *decay;
  } else if (!pictureIn(flag).empty()) {
    setup.pictures[name] = value;
  } else {
    const auto numbers = parseNumberList(value);
    if (!numbers) return "NAME=1.5, NAME=1,0,0,1 or NAME=picture.png";
    setup.values[name] = *numbers;
  }
  return {};
}

}  // namespace

double Decay::shareAt(std::uint32_t frame, std::uint32_t fps) const {
  if (seconds > 0) {
    const double left = std::max(0.0, 1 - (frame - 1) / (seconds * fps));
    return left * left;
  }
  return maths::pow(factor, frame - 1);
}

std::string_view pictureIn(const SetupFlag& flag) {
  if (flag.name == "--sprite") return flag.value;
  const std::size_t sign = flag.value.find('=');
  if (flag.name != "--set" || sign == std::string::npos || !image::hasImageExtension(flag.value)) {
    return {};
  }
  return std::string_view(flag.value).substr(sign + 1);
}

Status applyFlag(const SetupFlag& flag, SpriteSetup& setup) {
  if (!isOneOf(flag.name, kSetupFlags)) {
    return Error{fmt::format("{} is none of {}", inQuotes(flag.name), listed(kSetupFlags))};
  }
  const std::string_view wanted = tryFlag(flag, setup);
  if (wanted.empty()) return kOk;
  return Error{fmt::format("{} takes {}, not {}", flag.name, wanted, inQuotes(flag.value))};
}

std::vector<std::string_view> setupWords(std::string_view comment) {
  const std::string_view text = trimmed(comment);
  if (!text.starts_with(kSetupMark)) return {};
  std::vector<std::string_view> words = split(text.substr(kSetupMark.size()), ' ');
  std::erase(words, "");
  return words;
}

SpriteSetup setupIn(const ShaderFile& file, DiagnosticLog& log) {
  SpriteSetup setup;
  for (const Span comment : file.blocks.comments) {
    const std::vector<std::string_view> words = setupWords(file.source->at(comment));
    for (std::size_t i = 0; i < words.size(); i += 2) {
      const SetupFlag flag{std::string(words[i]), std::string(i + 1 < words.size() ? words[i + 1] : "")};
      const Status applied = applyFlag(flag, setup);
      if (applied) continue;
      log.add(rules::kShaderSyntax, {{comment}, "fxgate", applied.error().message});
      break;
    }
  }
  return setup;
}

}  // namespace fx::shader
