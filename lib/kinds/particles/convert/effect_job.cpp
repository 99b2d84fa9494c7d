#include "kinds/particles/convert/effect_job.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/convert.h"
#include "base/rules/json.h"
#include "base/rules/legacy.h"
#include "base/rules/reading.h"
#include "base/rules/texture.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/parameters.h"
#include "formats/any_format.h"
#include "formats/legacy/remainder.h"
#include "gate/convert/result_check.h"
#include "gate/impression.h"
#include "image/decode.h"
#include "image/deflate.h"
#include "kinds/particles/components.h"
#include "measure/effect_source.h"
#include "measure/play.h"
#include "os/memory_files.h"
#include "os/paths.h"

namespace fx::particles {
namespace {

/// Whether a legacy file embeds something else than the texture that is drawn.
bool hidesEmbeddedImage(const EffectFile& file, const image::Texture& drawn) {
  const std::string_view data = convert::embeddedText(file);
  if (data.empty() || drawn.source == image::Texture::Source::Embedded ||
      drawn.source == image::Texture::Source::None)
    return false;
  const auto unpacked = image::unpack(data);
  if (!unpacked || !drawn.image) return true;
  const auto embedded = image::decode(unpacked->fileBytes);
  return !embedded || !image::looksAlike(*embedded, *drawn.image);
}

}  // namespace

void EffectJob::passOn(const Findings& findings, bool plays) {
  for (const Finding& finding : findings) {
    const bool isError = finding.severity == Severity::Error;
    // These say which of several readings the conversion makes final.
    const bool isChoice =
        finding.rule == &rules::kAxisAssumed || finding.rule == &rules::kTextureTwoSources ||
        finding.rule == &rules::kAtlasKeyUnresolved || finding.rule == &rules::kTextureMissing;
    // These name text of the input that its effect does not hold.
    const bool isLoss = finding.rule == &rules::kKeyDuplicate || finding.rule == &rules::kStrayContent ||
                        finding.rule == &rules::kValueMisread || finding.rule == &rules::kKeyUnused ||
                        finding.rule == &rules::kBezierStraight;
    if (!isError && !isChoice && !isLoss) continue;
    Finding& kept = outcome.findings.emplace_back(finding);
    if (isError && plays) kept.severity = Severity::Warning;
  }
}

Effect EffectJob::wholeEffect(const EffectFile& input) {
  return isLegacy(input.format)
             ? legacy::withRemainder(input, settings_.replay.readOptions(), outcome.findings)
             : input.effect.value();
}

Finding& EffectJob::report(const Rule& rule, std::string message, std::string help) {
  return outcome.findings.emplace_back(fileFinding(rule, file.path, std::move(message), std::move(help)));
}

Finding& EffectJob::reportLook(const Rule& rule, std::string_view opening,
                               const measure::LookDifference& look) {
  Finding& finding = report(rule, fmt::format("{}: {}", opening, gate::describe(look)));
  finding.details =
      fmt::format("deviation {:.2f}, {}{}", look.deviation, measure::visibilityInWords(look.deviation),
                  look.differs() ? fmt::format(" ({})", look.largest.value().inWords()) : "");
  if (look.deviation >= measure::kNoticeableDeviation)
    finding.severity = std::max(finding.severity, Severity::Warning);
  return finding;
}

convert::Picture EffectJob::named(Result<convert::Picture> picture, const TextureName& name) {
  if (!picture) {
    report(rules::kConversionMismatch, picture.error().message);
    return {};
  }
  picture->name = name.name.empty() ? file.inArgument : name.name;
  const bool keepsName = name.kind == TextureName::Kind::AtlasKey && ending != ".plist";
  if (picture->bytes && !keepsName && !isAscii(paths::fileName(name.name))) {
    report(rules::kConversionLoss,
           fmt::format("the texture {} gets a file name of plain letters and digits", inQuotes(name.name)))
        .severity = Severity::Note;
  }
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

void EffectJob::checkResults(const std::vector<convert::NewFile>& files) {
  if (batch_.out.empty()) return convert::checkResult(batch_.workspace, "", files.back(), outcome);
  // The pictures are not on the disk yet, and in a dry run never will be.
  os::MemoryFiles folder(batch_.workspace.files().workingFolder());
  for (const convert::NewFile& each : files) {
    if (!folder.write(each.path, *each.bytes)) return;
  }
  const gate::Workspace written(folder, settings_, batch_.workspace.kinds());
  for (const convert::NewFile& each : files) {
    if (each.path.ends_with(ending))
      convert::checkResult(written, batch_.workspace.files().realPath(batch_.out), each, outcome);
  }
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
      part ? particles::texturesOf(*part, input, settings_.replay.readOptions(), findings)
           : batch_.workspace.textures().resolve(file, input, settings_.replay.readOptions(), findings);
  passOn(findings, true);
  if (!textures.empty() && textures[0].source == image::Texture::Source::BuiltIn) {
    report(rules::kConversionLoss,
           "the texture is built into Creator, so the image that is written is a stand-in",
           "put a copy of Creator's image in its place");
  }
  const bool told = std::any_of(findings.begin(), findings.end(), [](const Finding& finding) {
    return finding.rule == &rules::kTextureTwoSources;
  });
  if (isLegacy(input.format) && !told && hidesEmbeddedImage(input, textures[0])) {
    report(rules::kConversionLoss, fmt::format("textureImageData is left out, because {} draws another image",
                                               kTargetNames.of(settings_.target())))
        .key = "textureImageData";
  }
  return textures;
}

std::string differingKeys(const Emitter& one, const Emitter& other) {
  std::vector<std::string_view> keys;
  for (const Parameter<Emitter>& parameter : parametersOf<Emitter>()) {
    if (parameter.differs(one, other)) keys.push_back(parameter.key);
  }
  return listed(keys, "and");
}

ParsedFile parsedContent(std::string_view bytes) {
  ParsedFile file{decodeSource("", std::string(bytes))};
  formats::parse(file);
  return file;
}

}  // namespace fx::particles
