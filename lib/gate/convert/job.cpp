#include "gate/convert/job.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/convert.h"
#include "base/rules/legacy.h"
#include "base/rules/texture.h"
#include "measure/effect_source.h"
#include "measure/play.h"

namespace fx::convert {

void Job::passOn(const Findings& findings, bool plays) {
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

Finding& Job::report(const Rule& rule, std::string message, std::string help) {
  return outcome.findings.emplace_back(fileFinding(rule, file.path, std::move(message), std::move(help)));
}

Picture Job::named(Result<Picture> picture, const TextureName& name) {
  if (!picture) {
    report(rules::kConversionMismatch, picture.error().message);
    return {};
  }
  picture->name = name.name.empty() ? file.inArgument : name.name;
  return *std::move(picture);
}

std::optional<EffectFile> Job::readBack(const std::string& path, const std::string& bytes,
                                        const project::Settings& settings) {
  EffectFile read = project::loadInput({.path = path, .absolute = path}, bytes, settings).content;
  if (read.effect) return read;
  const Findings errors = errorsOf(std::move(read.findings));
  report(rules::kConversionMismatch,
         fmt::format("the result would not load: {}",
                     errors.empty() ? "it is no effect" : errors.front().message));
  return std::nullopt;
}

std::optional<std::uint64_t> Job::hashOf(const Effect& effect, const project::Settings& settings) {
  const auto hash = measure::hashEffect(file.path, effect, measure::replaySettings(settings.replay, effect));
  if (hash) return *hash;
  outcome.findings.push_back(hash.error());
  return std::nullopt;
}

void Job::addPictures(const Product& product, std::vector<NewFile>& files) {
  for (std::size_t i = 0; i < product.pictures.size(); ++i) {
    const std::string& path = product.picturePaths[i];
    const bool listed =
        std::any_of(files.begin(), files.end(), [&](const NewFile& f) { return f.path == path; });
    if (!path.empty() && !listed)
      files.push_back({path, product.pictures[i].bytes, product.pictures[i].fingerprint});
  }
}

NewFile newFile(std::string path, std::string bytes) {
  return {std::move(path), std::make_shared<const std::string>(std::move(bytes))};
}

}  // namespace fx::convert
