// `migrate` for an effect: any format to version 2, or 3 where it needs that, verified by replay.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/rules/convert.h"
#include "base/rules/texture.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/effect_writer.h"
#include "effect/json/extras.h"
#include "effect/json/printer.h"
#include "effect/parameter_use.h"
#include "formats/any_format.h"
#include "kinds/particles/convert/color_space.h"
#include "kinds/particles/convert/effect_job.h"
#include "kinds/particles/convert/plain_values.h"
#include "kinds/particles/lint/estimates.h"
#include "os/paths.h"
#include "render/material.h"

namespace fx::particles {
namespace {

constexpr std::string_view kSchemaKey = "$schema";

std::string sidecarText(Value editorState) {
  Value root = Value::object();
  root.add("version", Value::integer(1));
  root.add("editorState", std::move(editorState));
  return json::print(root);
}

bool isMigratedEffect(std::string_view bytes) {
  const ParsedFile file = parsedContent(bytes);
  const Value* version = file.document.root.find("version");
  return file.syntax == Syntax::Json && formats::isEffect(file) && version != nullptr &&
         (version->text == "2" || version->text == "3");
}

bool isSidecar(std::string_view bytes) {
  const Value root = parsedContent(bytes).document.root;
  return root.find("editorState") != nullptr && root.find("emitters") == nullptr;
}

constexpr std::array<convert::ResultKind, 2> kMigratedKinds{
    {{".fx.json", {"an effect of version 2 or 3", isMigratedEffect}},
     {".editor.json", {"editor state", isSidecar}}}};

/// Changes what fixed timing would refuse, hide or bring to life.
void leaveCreator3d(Emitter& emitter, std::vector<std::string>& changes) {
  const std::string id = inQuotes(emitter.id);
  if (unmirror(emitter)) changes.push_back(fmt::format("size of {} mirrored -> upright", id));
  if (emitter.prewarm > limits::kPrewarmSeconds) {
    changes.push_back(fmt::format("prewarm of {} {} -> {}", id, emitter.prewarm, limits::kPrewarmSeconds));
    emitter.prewarm = limits::kPrewarmSeconds;
  }
  const auto neverFired = [&](const Burst& burst) {
    return fallsPastDuration(burst, emitter, Timing::Creator3d);
  };
  if (std::erase_if(emitter.bursts, neverFired) > 0)
    changes.push_back(fmt::format("bursts of {} past its duration -> none", id));
}

/// Sets the generator and timing that the options ask for, and says what that changed.
std::vector<std::string> changePlayback(Effect& effect, const convert::MigrateOptions& options) {
  constexpr float kFixedStep = 1.0F / 60;
  std::vector<std::string> changes;
  if (options.generator && effect.generator != *options.generator) {
    changes.push_back(fmt::format("rng {} -> {}", kGeneratorNames.of(effect.generator),
                                  kGeneratorNames.of(*options.generator)));
    effect.generator = *options.generator;
  }
  if (!options.fixedTiming || effect.timing == Timing::Fixed) return changes;
  changes.push_back(fmt::format("timing {} -> fixed", kTimingNames.of(effect.timing)));
  const bool wasCreator3d = traitsOf(effect.timing).hasCreator3dHabits;
  effect.timing = Timing::Fixed;
  for (Emitter& emitter : effect.emitters) {
    emitter.exactLife = emitter.exactDuration = 0;
    if (wasCreator3d) leaveCreator3d(emitter, changes);
    // A 2D engine emits for one whole frame, however short the duration.
    if (wasCreator3d || std::isinf(emissionSecondsOf(emitter)) || emitter.duration >= kFixedStep) continue;
    changes.push_back(fmt::format("duration of {} {} -> one frame", inQuotes(emitter.id), emitter.duration));
    emitter.duration = kFixedStep;
  }
  return changes;
}

class EffectMigration final : public EffectJob {
 public:
  EffectMigration(const gate::Asset& asset, const EffectFile& content, convert::Batch& batch)
      : EffectJob(asset, batch, kMigratedKinds) {
    passOn(content.findings, content.effect.has_value());
    hasOutputFormat = content.format == Format::Json;
    if (!content.effect) return;
    effect_ = wholeEffect(content);
    const bool isOurs = hasOutputFormat || content.format == Format::Json1;
    const Value* schema = isOurs ? content.root().find(kSchemaKey) : nullptr;
    if (schema != nullptr && schema->isString()) schema_ = schema->text;
    editorState_ = json::takeEditorState(effect_);
    isCurrent = hasOutputFormat && editorState_.children.empty() && !changesLook();
    if (!batch.out.empty()) {
      collectPictures(content);
    } else if (!isOurs && batch.mode == convert::Mode::Check) {
      outcome.state = convert::State::Outdated;
    } else if (!isOurs) {
      report(rules::kOutputUnwritable,
             fmt::format("{} cannot be migrated in place", part ? "a component" : "a legacy file"),
             "pass --out DIR");
    }
  }

  std::vector<convert::NewFile> produce() override {
    if (outcome.state == convert::State::Outdated) return {};
    const convert::Product& product = products[0];
    pointAtPictures(product);
    // The plain conversion is verified first, so that a change of look which was asked for cannot hide one
    // that was not.
    std::optional<std::string> text = verifiedText();
    if (text && changesLook()) text = changeLook() ? verifiedText() : std::nullopt;
    if (!text) return {};
    if (changedLook_) outcome.hash.reset();
    // The effect is written last, so that it never names a picture that is not there.
    std::vector<convert::NewFile> files;
    addPictures(product, files);
    if (!editorState_.children.empty()) {
      const std::string name = fmt::format("{}.editor.json", paths::stem(product.path));
      files.push_back(
          convert::newFile(paths::join(paths::parent(product.path), name), sidecarText(editorState_)));
    }
    files.push_back(convert::newFile(product.path, *std::move(text)));
    checkResults(files);
    return files;
  }

  /// A source that was migrated in place has our layout too, but hardly the same names for its emitters.
  std::optional<bool> wrote(std::string_view bytes) const override {
    std::string text(bytes);
    std::erase(text, '\r');
    const Value root = parsedContent(text).document.root;
    if (json::print(root) != text) return false;
    const Value* emitters = root.find("emitters");
    if (emitters == nullptr || effect_.emitters.empty()) return true;
    return std::any_of(emitters->children.begin(), emitters->children.end(), [&](const Value& earlier) {
      const Value* id = earlier.find("id");
      return id != nullptr && std::any_of(effect_.emitters.begin(), effect_.emitters.end(),
                                          [&](const Emitter& emitter) { return emitter.id == id->text; });
    });
  }

 private:
  bool changesLook() const {
    const convert::MigrateOptions& options = batch_.migration;
    return options.generator.value_or(effect_.generator) != effect_.generator ||
           (options.fixedTiming && effect_.timing != Timing::Fixed) ||
           (options.linearColor && effect_.colorSpace != ColorSpace::Linear);
  }

  /// What the engine's loader makes of the texture goes into the look, where a game that plays the result
  /// finds it.
  void spellOutLoading(Look& look, const image::Texture& texture) {
    look = render::portableLook(look, texture);
    if (texture.storage != image::Storage::Unmarked || !look.premultiplyTexture) return;
    look.premultiplyTexture = false;
    report(rules::kLookChanged,
           fmt::format(
               "{} takes this TIFF for premultiplied, which it is not, so the particles dim as they fade, "
               "and the result's do not",
               kTargetNames.of(settings_.target())),
           "save the image as a PNG, and migrate again")
        .severity = Severity::Warning;
  }

  void collectPictures(const EffectFile& content) {
    const std::vector<image::Texture> textures = texturesOf(content);
    for (std::size_t i = 0; i < textures.size(); ++i) {
      if (isLegacy(content.format)) spellOutLoading(effect_.emitters[i].look, textures[i]);
      const TextureName& name = effect_.emitters[i].look.texture;
      convert::Picture& picture =
          products[0].pictures.emplace_back(named(batch_.pictures.copy(textures[i], content), name));
      picture.isAtlasKey = name.kind == TextureName::Kind::AtlasKey;
      if (textures[i].source == image::Texture::Source::SheetFrame && !textures[i].image) {
        report(rules::kTextureMissing,
               fmt::format("the image of {} is not copied, because fxgate does not decode its sheet",
                           inQuotes(name.name)),
               "copy the sheet and its image beside the result")
            .severity = Severity::Warning;
      }
    }
  }

  void pointAtPictures(const convert::Product& product) {
    for (std::size_t i = 0; i < product.pictures.size(); ++i) {
      const convert::Picture& picture = product.pictures[i];
      const std::string& path = product.picturePaths[i];
      if (picture.bytes && path.empty()) {
        report(
            rules::kTextureMissing,
            fmt::format("the image of the atlas key {} is not copied, because the key is no path inside the "
                        "output folder, is no name on Windows, or differs only in case from another",
                        inQuotes(picture.name)))
            .severity = Severity::Warning;
      } else if (picture.bytes && !picture.isAtlasKey) {
        effect_.emitters[i].look.texture = {TextureName::Kind::File,
                                            paths::relativeTo(path, paths::parent(product.path))};
      }
    }
  }

  /// The source's, but for the result's version, and leading to the same folder from where the result lies.
  std::string schemaOfResult(std::string schema) const {
    const std::string target = paths::join(paths::parent(file.absolute), schema);
    const os::Files& files = batch_.workspace.files();
    if (!batch_.out.empty() && !paths::isAbsolute(schema) && files.type(target) == os::FileType::File)
      schema = paths::relativeTo(files.realPath(target), paths::parent(products[0].path));
    const auto nameFor = [](int version) { return fmt::format("effect-{}.schema.json", version); };
    for (int version = 1; version <= kLatestEffectVersion; ++version) {
      if (const std::string name = nameFor(version); schema.ends_with(name))
        return schema.substr(0, schema.size() - name.size()) + nameFor(versionFor(effect_));
    }
    return schema;
  }

  /// The effect's text, if that reads back with the same replay and the same fields.
  std::optional<std::string> verifiedText() {
    Value root = json::writeEffect(effect_);
    if (schema_) {
      root.add(kSchemaKey, Value::string(schemaOfResult(*schema_)));
      std::rotate(root.children.begin(), root.children.end() - 1, root.children.end());
    }
    std::string text = json::print(root);
    const std::optional<EffectFile> read = readBack(products[0].path, text);
    const std::optional<std::uint64_t> before = read ? hashOf(effect_) : std::nullopt;
    if (!read || !read->effect || !before) return std::nullopt;
    if (hashOf(*read->effect) != before || !sameButForExtras(*read->effect, effect_)) {
      std::string keys;
      for (std::size_t i = 0; i < effect_.emitters.size() && keys.empty(); ++i)
        keys = differingKeys(effect_.emitters[i], read->effect->emitters.at(i));
      report(rules::kConversionMismatch,
             fmt::format("the version {} file would not play as this one does{}", versionFor(effect_),
                         keys.empty() ? "" : ": it would differ in " + keys));
      return std::nullopt;
    }
    outcome.hash = before;
    return text;
  }

  /// JSON holds only valid UTF-8, so a texture's name in another code page cannot come back as it was.
  static bool sameButForExtras(Effect a, Effect b) {
    for (Effect* effect : {&a, &b}) {
      for (Emitter& emitter : effect->emitters) {
        emitter.look.texture.name = validUtf8(emitter.look.texture.name);
      }
    }
    return withoutExtras(std::move(a)) == withoutExtras(std::move(b));
  }

  bool changeLook() {
    changedLook_ = true;
    const Effect before = effect_;
    const std::vector<std::string> changes = changePlayback(effect_, batch_.migration);
    if (!changes.empty()) {
      const auto difference = measure::compareLooks(file.path, before, effect_, settings_.replay);
      if (!difference) {
        outcome.findings.push_back(difference.error());
        return false;
      }
      outcome.deviation = difference->deviation;
      const std::vector<std::string_view> words(changes.begin(), changes.end());
      reportLook(rules::kLookChanged, listed(words, "and"), *difference);
    }
    if (batch_.migration.linearColor && effect_.colorSpace != ColorSpace::Linear) {
      convertColors(effect_, ColorSpace::Linear);
      report(rules::kLookChanged,
             "colorSpace srgb -> linear: the colours at keys and ends are the same, and fades between them "
             "differ");
    }
    return true;
  }

  Effect effect_;
  std::optional<std::string> schema_;
  Value editorState_;
  bool changedLook_ = false;
};

}  // namespace

std::unique_ptr<convert::Job> migrationOf(const gate::Asset& asset, const EffectFile& input,
                                          convert::Batch& batch) {
  return std::make_unique<EffectMigration>(asset, input, batch);
}

}  // namespace fx::particles
