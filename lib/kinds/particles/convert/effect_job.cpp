#include "kinds/particles/convert/effect_job.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/convert.h"
#include "base/rules/legacy.h"
#include "base/rules/texture.h"
#include "formats/any_format.h"
#include "measure/effect_source.h"
#include "measure/play.h"

namespace fx::particles {

void EffectJob::passOn(const Findings& findings, bool plays) {
  for (const Finding& finding : findings) {
    const bool isError = finding.severity == Severity::Error;
    // These say which of several readings the conversion makes final.
    const bool isChoice = finding.rule == &rules::kAxisAssumed ||
                          finding.rule == &rules::kTextureTwoSources ||
                          finding.rule == &rules::kAtlasKeyUnresolved;
    if (!isError && !isChoice) continue;
    Finding& kept = outcome.findings.emplace_back(finding);
    if (isError && plays) kept.severity = Severity::Warning;
  }
}

Finding& EffectJob::report(const Rule& rule, std::string message, std::string help) {
  return outcome.findings.emplace_back(fileFinding(rule, file.path, std::move(message), std::move(help)));
}

convert::Picture EffectJob::named(Result<convert::Picture> picture, const TextureName& name) {
  if (!picture) {
    report(rules::kConversionMismatch, picture.error().message);
    return {};
  }
  picture->name = name.name.empty() ? file.inArgument : name.name;
  return *std::move(picture);
}

std::optional<EffectFile> EffectJob::readBack(const std::string& path, const std::string& bytes) {
  EffectFile read = formats::readEffect(path, bytes, settings_.replay.readOptions());
  if (read.effect) return read;
  const Findings errors = errorsOf(std::move(read.findings));
  report(rules::kConversionMismatch,
         fmt::format("the result would not load: {}",
                     errors.empty() ? "it is no effect" : errors.front().message));
  return std::nullopt;
}

std::optional<std::uint64_t> EffectJob::hashOf(const Effect& effect) {
  const auto hash = measure::hashEffect(file.path, effect, measure::replaySettings(settings_.replay, effect));
  if (hash) return *hash;
  outcome.findings.push_back(hash.error());
  return std::nullopt;
}

void EffectJob::addPictures(const convert::Product& product, std::vector<convert::NewFile>& files) {
  for (std::size_t i = 0; i < product.pictures.size(); ++i) {
    const std::string& path = product.picturePaths[i];
    const bool listed =
        std::any_of(files.begin(), files.end(), [&](const convert::NewFile& f) { return f.path == path; });
    if (!path.empty() && !listed)
      files.push_back({path, product.pictures[i].bytes, product.pictures[i].fingerprint});
  }
}

std::vector<image::Texture> EffectJob::texturesOf(const EffectFile& input) {
  Findings findings;
  std::vector<image::Texture> textures =
      batch_.workspace.textures().resolve(file, input, settings_.target(), findings);
  passOn(findings, true);
  return textures;
}

std::string deviationInWords(const measure::LookDifference& difference) {
  return fmt::format("deviation {:.2f}, {}{}", difference.deviation,
                     measure::visibilityInWords(difference.deviation),
                     difference.differs() ? fmt::format(" ({})", difference.largest) : "");
}

}  // namespace fx::particles
