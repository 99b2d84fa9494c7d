// `export-plist`: an effect as the plists and pictures that the target engine loads.
#include <fmt/core.h>

#include "base/fingerprint.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/rules/convert.h"
#include "base/rules/reading.h"
#include "base/utf8.h"
#include "effect/parameters.h"
#include "formats/any_format.h"
#include "formats/legacy/key_values.h"
#include "formats/legacy/plist_writer.h"
#include "formats/legacy/remainder.h"
#include "formats/origin.h"
#include "gate/convert/naming.h"
#include "image/deflate.h"
#include "kinds/particles/convert/color_space.h"
#include "kinds/particles/convert/effect_job.h"
#include "kinds/particles/convert/export_distance.h"
#include "kinds/particles/convert/lost_extras.h"
#include "kinds/particles/convert/plist_fit.h"
#include "measure/effect_source.h"
#include "measure/play.h"
#include "os/paths.h"
#include "render/material.h"

namespace fx::particles {
namespace {

/// In particle steps a seed. See `mayMeasure`.
constexpr double kMostMeasuredWork = 150'000'000;

constexpr std::string_view kPartComment = "<!-- one emitter of the effect";

bool isParticlePlist(std::string_view bytes) {
  const ParsedFile file = parsedContent(bytes);
  return (file.syntax == Syntax::XmlPlist || file.syntax == Syntax::BinaryPlist) && formats::isEffect(file);
}

/// Editors sort the keys, and ours start with the name.
bool isExported(std::string_view bytes) {
  std::string text(bytes);
  std::erase(text, '\r');
  return text.find("\n<dict>\n\t<key>configName</key>\n") != std::string::npos;
}

constexpr std::array<convert::ResultKind, 1> kExportedKinds{
    {{".plist", {"a particle plist", isParticlePlist}, isExported}}};

/// A grey PNG stays one, so the engine will leave it straight again. Any other image becomes a PNG that the
/// engine premultiplies, so the look must say how the original was drawn.
Look lookToExport(const Look& look, const image::Texture& texture) {
  if (texture.storage == image::Storage::Unmarked) return render::lookOfTexels(look, texture);
  return texture.storage == image::Storage::Grey ? render::lookLeftToLoader(look, texture)
                                                 : render::portableLook(look, texture);
}

bool isTrail(const Emitter& emitter) {
  return emitter.look.facing == Facing::Trail;
}

/// A plist holds one emitter, so each but a trail becomes a product. The constructor reports what a plist
/// cannot hold; `produce` then checks by replay that nothing else was lost.
class PlistExport final : public EffectJob {
 public:
  PlistExport(const gate::Asset& asset, const EffectFile& content, convert::Batch& batch)
      : EffectJob(asset, batch, kExportedKinds) {
    partMark = fmt::format("{} {} -->\n", kPartComment, hex64(fingerprint(paths::fileName(file.path))));
    passOn(content.findings, content.effect.has_value());
    hasOutputFormat = content.format == Format::XmlPlist || content.format == Format::BinaryPlist;
    if (!content.effect) return;
    effect_ = wholeEffect(content);
    reportLossesOfEffect(content);
    convertColors(effect_, ColorSpace::Srgb);
    std::vector<std::pair<std::size_t, PlistFit>> parts;
    for (std::size_t place = 0; place < effect_.emitters.size(); ++place) {
      const Emitter& emitter = effect_.emitters[place];
      if (!isTrail(emitter)) parts.emplace_back(place, fitAlone(effect_, emitter));
    }
    if (parts.empty()) return;
    effect_.emitters.clear();
    for (const auto& [place, alone] : parts) effect_.emitters.push_back(alone.emitter);
    const std::vector<image::Texture> textures = texturesOf(content);
    products.resize(parts.size());
    for (const auto& [place, alone] : parts) fit(content, place, alone.losses, textures[place]);
  }

  std::vector<convert::NewFile> produce() override {
    if (products.size() > 1 && !mayMeasure()) return {};
    std::vector<convert::NewFile> files;
    std::vector<convert::NewFile> plists;
    for (std::size_t i = 0; i < products.size(); ++i) {
      if (fits_[i].losses.empty()) meter().tunePool(sourceOf(i), fits_[i].emitter);
      std::string text = plistText(products[i], fits_[i].emitter);
      if (products.size() > 1) text.insert(text.find('\n', text.find("<!DOCTYPE")) + 1, partMark);
      if (!verify(i, text)) return {};
      if (!embeds(products[i])) addPictures(products[i], files);
      plists.push_back(convert::newFile(products[i].path, std::move(text)));
    }
    files.insert(files.end(), plists.begin(), plists.end());
    checkResults(files);
    return files;
  }

  std::optional<bool> wrote(std::string_view bytes) const override {
    std::string text(bytes);
    std::erase(text, '\r');
    const bool isOthersPart = text.find(kPartComment) != text.find(partMark);
    return !isOthersPart && isExported(bytes);
  }

 private:
  void markAsLoss(Finding& finding) const {
    if (batch_.exporting.allowLoss) {
      finding.severity = Severity::Warning;
    } else {
      finding.help = "pass --allow-loss to write the nearest plist";
    }
  }

  void reportLossesOfEffect(const EffectFile& content) {
    Reporter reporter(content.source(), outcome.findings);
    const auto lose = [&](std::string_view key, std::string_view text) -> Finding& {
      const Value* value = content.root().find(key);
      return reporter.add(rules::kExportLoss, value != nullptr ? value->keySpan : Span{},
                          fmt::format("/{}", key), fmt::format("{}: {}", key, text));
    };
    const std::vector<Emitter>& emitters = effect_.emitters;
    const std::size_t count =
        emitters.size() - static_cast<std::size_t>(std::ranges::count_if(emitters, isTrail));
    if (count == 0) lose("emitters", emitters.empty() ? "there is none to export" : "there are only trails");
    if (count > 1)
      markAsLoss(lose("emitters", fmt::format("a plist holds one emitter, and this effect has {}", count)));
    for (const Parameter<Effect>& parameter : parametersOf<Effect>()) {
      if (parameter.inPlist == InPlist::Lost && parameter.differs(effect_, Effect()))
        markAsLoss(lose(parameter.key, parameter.lossInWords()));
    }
    if (traitsOf(effect_.timing).hasCreator3dHabits)
      markAsLoss(
          lose("timing", "a plist is flat and counts in pixels, where Creator's 3D system counts in metres"));
    for (std::size_t i = 0; i < emitters.size() && count > 0; ++i) {
      if (!isTrail(emitters[i])) continue;
      const formats::Origin origin = formats::originOf(content, i, ParameterId::Facing);
      markAsLoss(reporter.add(rules::kExportLoss, origin.span, origin.key,
                              fmt::format("facing of {}: a plist has no trails, so this emitter is left out",
                                          inQuotes(emitters[i].id))));
    }
  }

  /// Makes the next product, of the emitter that has this `place` in the file.
  void fit(const EffectFile& content, std::size_t place, std::span<const Remark> earlierLosses,
           const image::Texture& texture) {
    const std::size_t index = fits_.size();
    Emitter emitter = effect_.emitters[index];
    const image::Image* whole = texture.image.get();
    // No engine shows a plist without a texture, so it gets the dot that our pictures show. One that came
    // from a plist goes back as it was.
    const bool getsDot = texture.source == image::Texture::Source::None &&
                         emitter.look.texture.name.empty() &&
                         traitsOf(effect_.timing).births == BirthRule::Exact;
    if (getsDot) {
      const render::EmitterMaterial dot = render::materialsOf(sourceOf(index), {}).front();
      emitter.look = dot.look;
      whole = &render::pixelsOf(dot);
    }
    emitter.look = lookToExport(emitter.look, texture);
    PlistFit fit = fitEmitter(emitter, settings_.target(), effect_.timeScale);
    fit.losses.insert(fit.losses.begin(), earlierLosses.begin(), earlierLosses.end());
    if (getsDot)
      fit.notes.push_back({ParameterId::Texture, "there is none, so the plist gets a soft white dot"});
    std::optional<image::Image> pixels;
    const bool refused = hasErrors(outcome.findings);
    if (whole != nullptr && !refused) pixels = image::subImage(*whole, emitter.look.subTexture);
    fitLook(fit, pixels, settings_.target());
    if (pixels) countPixels(*pixels);
    if (!texture.image && texture.source != image::Texture::Source::None &&
        (texture.source == image::Texture::Source::SheetFrame ||
         emitter.look.subTexture != Look{}.subTexture)) {
      fit.losses.push_back({ParameterId::Texture, "a part of a GPU-compressed image cannot be cut out"});
    }
    convert::Product& product = products[index];
    if (products.size() > 1) product.suffix = "-" + convert::portableName(emitter.id);
    if (!refused) {
      const auto storage = emitter.look.premultiplyTexture ? texture.storage : image::Storage::Color;
      product.pictures = {
          named(pixels ? batch_.pictures.encode(*pixels, storage) : batch_.pictures.copy(texture, content),
                emitter.look.texture)};
    }

    Reporter reporter(content.source(), outcome.findings);
    const auto add = [&](const Rule& rule, const Remark& remark) -> Finding& {
      const formats::Origin origin = formats::originOf(content, place, remark.parameter);
      return reporter.add(rule, origin.span, origin.key,
                          fmt::format("{}{}: {}", keyOf(remark.parameter), ofEmitter(index), remark.text));
    };
    for (const Remark& loss : fit.losses) markAsLoss(add(rules::kExportLoss, loss));
    if (!hasErrors(outcome.findings)) {
      for (const Remark& caution : fit.cautions)
        add(rules::kLookChanged, caution).severity = Severity::Warning;
      for (const Remark& note : fit.notes) add(rules::kLookChanged, note);
    }
    fits_.push_back(std::move(fit));
  }

  /// Each emitter has its texture cut out, squared and encoded for itself, so a small file could ask for
  /// hours.
  void countPixels(const image::Image& pixels) {
    pixelBytes_ += pixels.rgba.size();
    if (pixelBytes_ <= limits::kInflatedBytes) return;
    report(rules::kLimitExceeded,
           fmt::format("the textures of its plists take more than the limit of {}",
                       roughBytes(limits::kInflatedBytes)),
           "use smaller images, or split the effect");
  }

  std::string ofEmitter(std::size_t index) const {
    return products.size() > 1 ? " of " + inQuotes(effect_.emitters[index].id) : "";
  }

  bool embeds(const convert::Product& product) const {
    return batch_.exporting.embed && product.pictures[0].bytes && product.pictures[0].extension == ".png";
  }

  std::string plistText(const convert::Product& product, Emitter& emitter) const {
    TextureName& texture = emitter.look.texture;
    if (product.pictures[0].bytes) {
      texture.name = paths::fileName(product.picturePaths[0]);
    } else if (texture.kind == TextureName::Kind::AtlasKey && paths::extension(texture.name).empty()) {
      texture.name += ".png";
    }
    const std::string data = embeds(product) ? image::embed(*product.pictures[0].bytes) : "";
    const Value* comments = effect_.extras.find(legacy::kCommentsName);
    return legacy::printPlist(legacy::writeKeys(emitter, settings_.target(), data),
                              comments != nullptr && comments->isArray() ? std::span(comments->children)
                                                                         : std::span<const Value>());
  }

  bool embedsItsPicture(const EffectFile& plist, const convert::Product& product) const {
    const auto unpacked = image::unpack(convert::embeddedText(plist));
    return unpacked && unpacked->compressed && unpacked->fileBytes == *product.pictures[0].bytes;
  }

  /// The plist must read back with the values that were meant. An equal hash then proves that it plays the
  /// same; with another hash, statistics must tell how far off it looks.
  bool verify(std::size_t index, const std::string& text) {
    const convert::Product& product = products[index];
    const std::optional<EffectFile> read = readBack(product.path, text);
    if (!read || !read->effect) return false;
    const Effect& plist = *read->effect;
    Emitter meant = legacy::asWritten(fits_[index].emitter, settings_.target());
    meant.extras = plist.emitters[0].extras;
    // A name that XML cannot spell belongs to a texture that is missing anyway.
    if (!product.pictures[0].bytes) meant.look.texture = plist.emitters[0].look.texture;
    if (plist.emitters[0] != meant || (embeds(product) && !embedsItsPicture(*read, product))) {
      report(rules::kConversionMismatch,
             fmt::format(
                 "the plist{} would not read back with the {} that was written", ofEmitter(index),
                 plist.emitters[0] != meant ? differingKeys(plist.emitters[0], meant) : "textureImageData"));
      return false;
    }
    for (LostExtra& lost : extrasLostBy(*read, effect_, index)) {
      Finding& finding =
          report(rules::kConversionLoss, fmt::format("{}{}: {}", lost.key, ofEmitter(index), lost.text));
      finding.key = std::move(lost.key);
      finding.severity = lost.severity;
    }
    const Effect source = sourceOf(index);
    if (surelyDiffer(source, plist) && !mayMeasure()) return false;
    const std::optional<std::uint64_t> before = hashOf(source);
    const std::optional<std::uint64_t> after = before ? hashOf(plist) : std::nullopt;
    if (!after) return false;
    if (before != after) return mayMeasure() && measure(index, source, plist);
    if (products.size() == 1) outcome.hash = after;
    return true;
  }

  /// Spares a refusal the two whole replays.
  bool surelyDiffer(const Effect& source, const Effect& plist) const {
    const measure::ReplaySettings length = measure::replaySettings(settings_.replay, effect_);
    if (stepsOf(effect_, length.frames) <= kMostMeasuredWork) return false;
    measure::EffectSource one(file.path, source, length);
    measure::EffectSource other(file.path, plist, length);
    return measure::startsDiffer(one, other, length);
  }

  /// Statistics replay each emitter many times, so a large effect needs a length that the user chose.
  bool mayMeasure() {
    const measure::ReplaySettings length = measure::replaySettings(settings_.replay, effect_);
    const double work = stepsOf(effect_, length.frames);
    if (length.framesChosen || work <= kMostMeasuredWork) return true;
    report(rules::kLimitExceeded,
           fmt::format("comparing the plist takes up to {} particle steps a seed, above the limit of {}",
                       roughNumberAgainst(work, kMostMeasuredWork), roughNumber(kMostMeasuredWork)),
           "choose the length of the comparison with --frames");
    return false;
  }

  bool measure(std::size_t index, const Effect& source, const Effect& plist) {
    const auto distance = meter().compare(source, plist);
    if (!distance) {
      outcome.findings.push_back(distance.error());
      return false;
    }
    const measure::LookDifference& whole = *distance;
    outcome.deviation = std::max(outcome.deviation.value_or(0), whole.deviation);
    const std::string subject = "the plist" + ofEmitter(index);
    if (whole.deviation < kNoticeable) {
      reportLook(rules::kLookChanged, fmt::format("{} was compared over {} seeds", subject, whole.runs),
                 whole);
    } else if (fits_[index].losses.empty() && !losesPlayback() &&
               meter().differInTimingAlone(source, plist)) {
      reportLook(rules::kLookChanged,
                 fmt::format("{} has the effect's values, but {} timing plays them differently", subject,
                             kTimingNames.of(plist.timing)),
                 whole);
    } else {
      markAsLoss(reportLook(rules::kExportLoss, subject + " looks different", whole));
    }
    return !hasErrors(outcome.findings);
  }

  bool losesPlayback() const { return effect_.timeScale != 1 || traitsOf(effect_.timing).hasCreator3dHabits; }

  ExportMeter meter() const { return {file.path, settings_, products.size()}; }

  Effect sourceOf(std::size_t index) const {
    return {.seed = effect_.seed,
            .generator = effect_.generator,
            .timing = effect_.timing,
            .colorSpace = effect_.colorSpace,
            .emitters = {effect_.emitters[index]},
            .timeScale = effect_.timeScale};
  }

  /// With an emitter for each product, as `fitAlone` leaves it.
  Effect effect_;
  /// One for each product.
  std::vector<PlistFit> fits_;
  std::uint64_t pixelBytes_ = 0;
};

}  // namespace

std::unique_ptr<convert::Job> plistExportOf(const gate::Asset& asset, const EffectFile& input,
                                            convert::Batch& batch) {
  return std::make_unique<PlistExport>(asset, input, batch);
}

}  // namespace fx::particles
