#include "kinds/shader/play/staging.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>

#include "base/fingerprint.h"
#include "base/number.h"
#include "base/text.h"

namespace fx::shader {
namespace {

/// What a flag sets, such as "--grid" or "--set shift".
std::string whatFlagSets(const SetupFlag& flag) {
  return isOneOf(flag.name, {"--set", "--decay", "--define"})
             ? flag.name + ' ' + flag.value.substr(0, flag.value.find('='))
             : flag.name;
}

/// An identity has the words of the comment with commas between them, and a value may hold commas too.
std::vector<SetupFlag> flagsOfComment(const ShaderBaseline& baseline) {
  std::vector<SetupFlag> flags;
  if (!baseline.identity) return flags;
  const auto comment = baseline.identity->pieces.find({kWholeFile, "setup"});
  if (comment == baseline.identity->pieces.end()) return flags;
  for (const std::string_view word : split(comment->second.text, ',')) {
    if (isOneOf(word, kSetupFlags)) {
      flags.push_back({std::string(word), ""});
    } else if (!flags.empty()) {
      flags.back().value.append(flags.back().value.empty() ? "" : ",").append(word);
    }
  }
  return flags;
}

struct StagedValue {
  std::string text = "unset";
  /// The path of the image that it names, and the digest of that if the baseline has one.
  std::string image;
  std::optional<std::uint64_t> digest;
};

/// The flags that hold and that shape the pictures, by what they set.
std::map<std::string, StagedValue> stagingOf(const ShaderBaseline& baseline) {
  std::map<std::string, StagedValue> staging;
  for (const std::vector<SetupFlag>& flags : {flagsOfComment(baseline), baseline.flags}) {
    for (const SetupFlag& flag : flags) {
      const std::string setting = whatFlagSets(flag);
      StagedValue value{flag.value, std::string(pictureIn(flag))};
      if (const std::size_t sign = flag.value.find('='); setting != flag.name)
        value.text = sign == std::string::npos ? "1" : flag.value.substr(sign + 1);
      if (const auto known = baseline.images.find(value.image); known != baseline.images.end())
        value.digest = known->second;
      staging[setting] = std::move(value);
      // Bounds are a check, and show only where they widen the picture.
      if (flag.name == "--bounds" && referenceMargin(parseDouble(flag.value)) == referenceMargin({}))
        staging.erase(setting);
    }
  }
  return staging;
}

}  // namespace

std::vector<SetupFlag> mergedFlags(std::vector<SetupFlag> stored, const std::vector<SetupFlag>& given) {
  for (const SetupFlag& flag : given) {
    const auto same = std::ranges::find(stored, whatFlagSets(flag), whatFlagSets);
    (same != stored.end() ? *same : stored.emplace_back()) = flag;
  }
  return stored;
}

void addImageDigests(const ShaderEnvironment& environment, ShaderBaseline& baseline) {
  for (const auto& [setting, value] : stagingOf(baseline)) {
    if (value.image.empty() || baseline.images.contains(value.image)) continue;
    // Planning tells of one that cannot be read, and of too many.
    if (const Result<image::Image> picture = readPicture(environment, value.image))
      baseline.images[value.image] = image::fingerprintOf(*picture);
    if (baseline.images.size() == kMostPictures) return;
  }
}

std::uint64_t stagingDigest(const ShaderBaseline& baseline) {
  std::uint64_t digest = 0;
  for (const auto& [setting, value] : stagingOf(baseline))
    digest = fingerprint(value.digest ? hex64(*value.digest) : value.text, fingerprint(setting, digest));
  return digest;
}

void judgeStaging(const ShaderBaseline& before, const ShaderBaseline& after, bool picturesTell,
                  gate::Comparison& comparison) {
  std::map<std::string, std::pair<StagedValue, StagedValue>> sides;
  for (const auto& [setting, value] : stagingOf(before)) sides[setting].first = value;
  for (const auto& [setting, value] : stagingOf(after)) sides[setting].second = value;
  const auto changedBy = [&](gate::Cause cause) {
    comparison.verdict = gate::Verdict::Changed;
    if (comparison.cause == gate::Cause::Unknown) comparison.cause = cause;
  };
  for (const auto& [setting, values] : sides) {
    const auto& [was, is] = values;
    const bool hasDigests = was.digest && is.digest;
    if (hasDigests && was.digest == is.digest) continue;
    if (hasDigests && was.text == is.text) {
      comparison.notes.push_back(fmt::format("{} of {} has other pixels", is.image, setting));
      changedBy(gate::Cause::Texture);
    } else if (!picturesTell && was.text != is.text) {
      comparison.parameters.push_back({"", setting, was.text, is.text});
      changedBy(gate::Cause::Settings);
    } else if (!picturesTell && was.digest != is.digest) {
      comparison.partial = true;
      comparison.notes.push_back(
          fmt::format("{} was not compared, because the baseline has no digest of it yet", is.image));
    }
  }
}

}  // namespace fx::shader
