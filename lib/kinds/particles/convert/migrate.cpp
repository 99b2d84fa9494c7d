#include "kinds/particles/convert/migrate.h"

#include <fmt/core.h>

#include "base/rules/convert.h"
#include "base/rules/texture.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/effect_writer.h"
#include "effect/json/extras.h"
#include "effect/json/printer.h"
#include "gate/convert/job.h"
#include "kinds/particles/convert/color_space.h"
#include "kinds/particles/convert/look_change.h"
#include "os/paths.h"

namespace fx::particles {
namespace {

constexpr std::string_view kTextureFolder = "textures";

struct MigrateRun {
  const convert::Batch& batch;
  const MigrateOptions& options;
  textures::TextureLibrary textures{batch.settings};
  convert::PictureStore pictures;
};

std::string sidecarText(Value editorState) {
  Value root = Value::object();
  root.add("version", Value::integer(1));
  root.add("editorState", std::move(editorState));
  return json::print(root);
}

class EffectMigration final : public convert::Job {
 public:
  EffectMigration(const project::Input& input, MigrateRun& run)
      : convert::Job(input.file, ".fx.json"), run_(run) {
    const EffectFile& content = input.content;
    passOn(content.findings, content.effect.has_value());
    hasOutputFormat = content.format == Format::Json2;
    if (!content.effect) return;
    effect_ = *content.effect;
    editorState_ = json::takeEditorState(effect_);
    isCurrent = hasOutputFormat && editorState_.children.empty() && !changesLook();
    if (!run.batch.out.empty()) {
      collectPictures(input);
    } else if (isLegacy(content.format) && run.batch.mode == convert::Mode::Check) {
      outcome.state = convert::State::Outdated;
    } else if (isLegacy(content.format)) {
      report(rules::kOutputUnwritable, "a legacy file cannot be migrated in place", "pass --out DIR");
    }
  }

  std::vector<convert::NewFile> produce() override {
    if (outcome.state == convert::State::Outdated) return {};
    const convert::Product& product = products[0];
    pointAtPictures(product);
    std::optional<std::string> text = verifiedText();
    if (text && changesLook()) text = changeLook() ? verifiedText() : std::nullopt;
    if (!text) return {};
    if (changedLook_) outcome.hash.reset();
    std::vector<convert::NewFile> files;
    addPictures(product, files);
    if (!editorState_.children.empty()) {
      const std::string name = fmt::format("{}.editor.json", paths::stem(product.path));
      files.push_back(
          convert::newFile(paths::join(paths::parent(product.path), name), sidecarText(editorState_)));
    }
    files.push_back(convert::newFile(product.path, *std::move(text)));
    return files;
  }

 private:
  bool changesLook() const {
    const MigrateOptions& options = run_.options;
    return options.generator.value_or(effect_.generator) != effect_.generator ||
           (options.fixedTiming && effect_.timing != Timing::Fixed) ||
           (options.linearColor && effect_.colorSpace != ColorSpace::Linear);
  }

  void collectPictures(const project::Input& input) {
    Findings findings;
    const std::vector<image::Texture> textures = run_.textures.resolve(input, findings);
    passOn(findings, true);
    for (std::size_t i = 0; i < textures.size(); ++i) {
      const TextureName& name = effect_.emitters[i].look.texture;
      convert::Picture& picture =
          products[0].pictures.emplace_back(named(run_.pictures.copy(textures[i], input.content), name));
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
                        "output folder",
                        inQuotes(picture.name)))
            .severity = Severity::Warning;
      } else if (picture.bytes && !picture.isAtlasKey) {
        effect_.emitters[i].look.texture = {TextureName::Kind::File,
                                            paths::relativeTo(path, paths::parent(product.path))};
      }
    }
  }

  /// The effect as version 2, if that reads back with the same replay and the same fields.
  std::optional<std::string> verifiedText() {
    const project::Settings& settings = run_.batch.settings;
    std::string text = json::print(json::writeEffect(effect_));
    const std::optional<EffectFile> read = readBack(products[0].path, text, settings);
    const std::optional<std::uint64_t> before = read ? hashOf(effect_, settings) : std::nullopt;
    if (!read || !read->effect || !before) return std::nullopt;
    if (hashOf(*read->effect, settings) != before || !sameButForExtras(*read->effect, effect_)) {
      report(rules::kConversionMismatch, "the version 2 file would not play as this one does");
      return std::nullopt;
    }
    outcome.hash = before;
    return text;
  }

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
    const std::vector<std::string> changes = changePlayback(effect_, run_.options);
    if (!changes.empty()) {
      const auto difference = measure::compareLooks(file.path, before, effect_, run_.batch.settings.replay);
      if (!difference) {
        outcome.findings.push_back(difference.error());
        return false;
      }
      outcome.deviation = difference->deviation;
      const std::vector<std::string_view> words(changes.begin(), changes.end());
      report(rules::kLookChanged, fmt::format("{}: {}", listed(words, "and"), deviationInWords(*difference)));
    }
    if (run_.options.linearColor && effect_.colorSpace != ColorSpace::Linear) {
      convertColors(effect_, ColorSpace::Linear);
      report(rules::kLookChanged,
             "colorSpace srgb -> linear: the colours at keys and ends are the same, and fades between them "
             "differ");
    }
    return true;
  }

  MigrateRun& run_;
  Effect effect_;
  Value editorState_;
  bool changedLook_ = false;
};

class ShaderMigration final : public convert::Job {
 public:
  ShaderMigration(const project::Input& input, const MigrateOptions& options)
      : convert::Job(input.file, ".effect") {
    MigratedShader migrated = options.migrateShader(input);
    outcome.findings = std::move(migrated.findings);
    if (!migrated.bytes) return;
    bytes_ = *std::move(migrated.bytes);
    isCurrent = hasOutputFormat = bytes_ == encodeLike(input.content.source, input.content.source.text);
  }

  std::vector<convert::NewFile> produce() override {
    return {convert::newFile(products[0].path, std::move(bytes_))};
  }

 private:
  std::string bytes_;
};

}  // namespace

convert::Summary migrate(const convert::Batch& batch, const MigrateOptions& options) {
  MigrateRun run{batch, options};
  return convert::runBatch(batch, kTextureFolder,
                           [&](const project::Input& input) -> std::unique_ptr<convert::Job> {
                             if (input.kind == project::InputKind::Effect)
                               return std::make_unique<EffectMigration>(input, run);
                             if (input.kind != project::InputKind::Shader || !options.migrateShader)
                               return nullptr;
                             return std::make_unique<ShaderMigration>(input, options);
                           });
}

}  // namespace fx::particles
