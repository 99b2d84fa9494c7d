// What Starling makes of a pex, and Solar2D of Designer JSON, where that is not what the editor showed.
#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "base/rules/legacy.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "formats/legacy/legacy_file.h"

namespace fx::legacy {
namespace {

/// Starling reads an absent number as NaN, and that spreads to a particle's life, place, size or colour. It
/// does no harm in an integer or a rotation, and `minRadiusVariance` has a default.
bool starlingNeeds(const KeyInfo& info, const KeyValues& values) {
  const KeyUse mode = values.isRadiusMode() ? KeyUse::RadiusMode : KeyUse::GravityMode;
  return info.type == KeyType::Float && (info.use == KeyUse::Always || info.use == mode) &&
         info.parameter != ParameterId::Rotation && info.key != Key::Duration &&
         info.key != Key::EndRadiusVariance;
}

void checkOnStarling(const LegacyFile& file, const KeyValues& values) {
  constexpr std::size_t kMostNamed = 4;
  std::vector<std::string_view> lacking;
  for (const KeyInfo& info : allKeys()) {
    if (!values[info.key] && starlingNeeds(info, values) &&
        std::find(lacking.begin(), lacking.end(), info.element()) == lacking.end())
      lacking.push_back(info.element());
  }
  if (!lacking.empty()) {
    const std::string more = fmt::format("{} more", lacking.size() - kMostNamed + 1);
    if (lacking.size() > kMostNamed) {
      lacking.resize(kMostNamed);
      lacking.back() = more;
    }
    file.reporter.add(
        rules::kKeyAbsent, {}, lacking.front(),
        fmt::format("numbers are missing for {}; Starling does not take them for 0, so particles "
                    "vanish or lose their colour",
                    listed(lacking, "and")),
        "write each element in full, with 0 for what is not needed");
  }
  for (const Key key : {Key::BlendSource, Key::BlendDestination}) {
    const std::int32_t factor = values.integer(key);
    // Other strange factors are no better on the target, whose check reports them.
    if (factor != gl::kSrcAlphaSaturate && !usesBlendColor(factor)) continue;
    file.report(rules::kBlendInvalid, key,
                fmt::format("{} is {}, on which Starling throws an error", infoOf(key).name, factor),
                "write 770 and 1 to add light, or 770 and 771 to blend normally")
        .severity = Severity::Warning;
  }
}

}  // namespace

std::string_view homeEngineOf(Format format) {
  return format == Format::Pex ? "Starling" : (format == Format::DesignerJson ? "Solar2D" : "");
}

void checkInHomeEngine(const LegacyFile& file, const KeyValues& values) {
  const std::string_view home = homeEngineOf(file.format);
  if (file.format == Format::Pex) checkOnStarling(file, values);
  // Only notes: the file may have been tuned in that engine, where -1 is a size like any other.
  if (values.number(Key::EndSize) == kSameAsStart) {
    file.report(rules::kValueMisread, Key::EndSize,
                fmt::format("{} does not take finishParticleSize -1 for \"as at the start\", so particles "
                            "shrink to nothing",
                            home),
                "write the size that they start with")
        .severity = Severity::Note;
  }
  if (values.isRadiusMode() && values.number(Key::EndRadius) == kSameAsStart) {
    file.report(
            rules::kValueMisread, Key::EndRadius,
            fmt::format(
                "{} does not take minRadius -1 for \"as at the start\", so particles spiral into the centre",
                home),
            "write the radius that they start with")
        .severity = Severity::Note;
  }
  if (!values.isRadiusMode() && values.number(Key::RotationIsDir) != 0) {
    file.report(
        rules::kKeyIgnored, Key::RotationIsDir,
        fmt::format("{} never reads rotationIsDir, so particles do not point the way that they leave", home),
        "turn them with rotationStart");
  }
}

}  // namespace fx::legacy
