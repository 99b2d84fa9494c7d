#include "kinds/particles/loading.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/fingerprint.h"
#include "base/number.h"
#include "base/rules/legacy.h"
#include "base/rules/reading.h"
#include "base/rules/texture.h"
#include "formats/creator/particles_2d.h"
#include "formats/legacy/key_values.h"
#include "gate/baseline_text.h"

namespace fx::particles {
namespace {

/// A legacy file, as far as its engine values need it.
struct LoadedLegacy {
  const EffectFile& file;
  const EngineTraits& engine;
  const image::Texture& texture;
  const Findings& ofTextures;

  /// As the target reads it. The reader keeps each key that the model has no place for among the extras.
  std::string number(legacy::Key key) const {
    const Value* kept = file.effect->emitters.front().extras.find(legacy::kExtrasName);
    const Value* value = kept != nullptr ? kept->find(legacy::infoOf(key).name) : nullptr;
    return formatNumber((value != nullptr ? parseDouble(value->text).value_or(0) : 0) + 0.0);
  }

  /// Of a component. Empty if it is absent.
  std::string flag(std::string_view field) const {
    const auto& component = file.parsed().component;
    const std::optional<bool> value = component ? component->flag(field) : std::nullopt;
    return value ? fmt::format("{}", *value) : "";
  }
};

struct EngineValue {
  std::string_view name;
  std::string_view byDefault;
  /// In words. Empty stands for the default. Null if only a 3D component has it, whose reader gives the
  /// words.
  std::string (*in)(const LoadedLegacy&) = nullptr;
  /// See `remarkOn`.
  std::string_view remark{};
  /// The first simulation version whose baselines hold it.
  std::uint32_t since = 1;
};

std::string positionTypeIn(const LoadedLegacy& loaded) {
  if (!loaded.engine.creatorRules) return {};
  const bool written = loaded.file.root().find(legacy::infoOf(legacy::Key::PositionType).name) != nullptr;
  std::string number =
      written ? loaded.number(legacy::Key::PositionType) : std::to_string(loaded.engine.usualPositionType);
  if (number == "0") return {};
  return number == "1" ? "relative" : (number == "2" ? "grouped" : number);
}

std::string sourcePositionIn(const LoadedLegacy& loaded) {
  return fmt::format("[{}, {}]", loaded.number(legacy::Key::SourceX), loaded.number(legacy::Key::SourceY));
}

/// One that is found goes by its pixels. The engine may well know one that is not, as of its own assets.
std::string unknownAssetIn(const LoadedLegacy& loaded) {
  const Value* id = loaded.file.root().find(legacy::infoOf(legacy::Key::SpriteFrameUuid).name);
  const bool unknown =
      std::any_of(loaded.ofTextures.begin(), loaded.ofTextures.end(),
                  [](const Finding& each) { return each.rule == &rules::kAssetIdUnresolved; });
  return loaded.engine.hasAssetIds && unknown && id != nullptr ? gate::asWord(id->text) + " (not found)" : "";
}

/// The embedded image is drawn here, but the file would be where it can be read, as after `git lfs pull`.
std::string unreadableFileIn(const LoadedLegacy& loaded) {
  const image::Texture& texture = loaded.texture;
  return texture.unreadable && texture.fingerprint != 0 ? "unreadable " + hex64(*texture.unreadable) : "";
}

std::string encodingIn(const LoadedLegacy& loaded) {
  for (const Finding& finding : loaded.file.findings) {
    if (finding.rule == &rules::kPlistBinary) return "binary";
    if (finding.rule == &rules::kPlistUtf16) return "UTF-16";
  }
  return {};
}

/// Solar2D's counterpart of `positionType`.
std::string absolutePositionIn(const LoadedLegacy& loaded) {
  const Value* value = loaded.file.root().find(legacy::infoOf(legacy::Key::AbsolutePosition).name);
  return loaded.file.format == Format::DesignerJson && value != nullptr && value->text == "true" ? "true"
                                                                                                 : "";
}

constexpr auto kEngineValues = std::to_array<EngineValue>({
    {"positionType", "free", positionTypeIn},
    {"sourcePosition", "[0, 0]", sourcePositionIn,
     "on Cocos2d-x and Axmol, sourcePosition moves the effect unless the game places it"},
    {"encoding", "UTF-8", encodingIn,
     "a plist that is binary or in UTF-16 loads only in Cocos2d-x on macOS and iOS"},
    {"spriteFrameUuid", "found or unused", unknownAssetIn},
    {"textureFileName", "readable or unused", unreadableFileIn},
    {"absolutePosition", "false", absolutePositionIn, "", 2},
    {"enabled", "true", [](const LoadedLegacy& loaded) { return loaded.flag("enabled"); }},
    {"playOnLoad", "true", [](const LoadedLegacy& loaded) { return loaded.flag("playOnLoad"); }},
    {"autoRemoveOnFinish", "false",
     [](const LoadedLegacy& loaded) { return loaded.flag("autoRemoveOnFinish"); }},
    {"playOnAwake", "true"},
    {"renderCulling", "false"},
    {"scaleSpace", "local"},
    {"simulationSpace", "world or local"},
    {"alignSpace", "view"},
    {"useGPU", "false"},
    {"mesh", "none"},
    {"sizeZ", "as the width"},
    {"rotationXY", "none"},
    {"rateOverDistanceCurve", "none"},
    {"shader", "built in"},
    {"trailShader", "built in"},
    {"colorOvertime", "one colour"},
    {"minParticleDistance", "0.1"},
    {"simplified", "none"},
});

TextureIdentity textureIdentityOf(const image::Texture& texture) {
  using State = TextureIdentity::State;
  if (const auto& image = texture.image)
    return {State::Pixels, texture.fingerprint, texture.drawnFingerprint, image->width, image->height};
  if (texture.fingerprint != 0) return {State::Bytes, texture.fingerprint};
  return {texture.unreadable ? State::Unreadable : State::NotFound, texture.unreadable.value_or(0)};
}

}  // namespace

Findings loadFaultsIn(const EffectFile& file, std::span<const image::Texture> textures,
                      const Findings& ofTextures) {
  // A texture that fxgate lacks too is part of the look.
  const bool misplaced = isLegacy(file.format) && textures.front().fingerprint != 0;
  Findings faults;
  for (const Findings* findings : {&file.findings, &ofTextures}) {
    std::copy_if(findings->begin(), findings->end(), std::back_inserter(faults), [&](const Finding& each) {
      const Rule* rule = each.rule;
      return each.severity == Severity::Error &&
             (rule == &rules::kPlistBinary || rule == &rules::kPlistUtf16 || rule == &rules::kTextureCase ||
              rule == &rules::kTextureUnsupported || (rule == &rules::kTextureMissing && misplaced));
    });
  }
  return faults;
}

Loading loadingOf(const EffectFile& file, const ReadOptions& reading,
                  std::span<const image::Texture> textures, const Findings& ofTextures) {
  Loading loading{.seed = file.effect->seed, .target = reading.target};
  std::transform(textures.begin(), textures.end(), std::back_inserter(loading.textures), textureIdentityOf);
  for (const Finding& fault : loadFaultsIn(file, textures, ofTextures))
    loading.faults.emplace_back(fault.rule->name);
  std::sort(loading.faults.begin(), loading.faults.end());
  const bool isSpatial = file.format == Format::Component3d;
  if (!isLegacy(file.format) && !isSpatial) return loading;
  for (const EngineValue& value : kEngineValues) {
    if (value.since > reading.simulation || (!isSpatial && value.in == nullptr)) continue;
    std::string words = isSpatial ? std::string(creator::textAt(file.root(), value.name))
                                  : value.in({file, traitsOf(reading.target), textures.front(), ofTextures});
    if (!words.empty() && words != value.byDefault)
      loading.engineValues.push_back({"", std::string(value.name), std::move(words)});
  }
  return loading;
}

Findings unseenTextures(const Effect& effect, const Loading& loading, Findings ofTextures) {
  bool unseen = std::any_of(loading.engineValues.begin(), loading.engineValues.end(),
                            [](const ParameterInWords& value) { return value.name == "textureFileName"; });
  const bool fileUnread = unseen;
  for (std::size_t i = 0; i < loading.textures.size(); ++i) {
    const TextureIdentity::State state = loading.textures[i].state;
    unseen |= state == TextureIdentity::State::Unreadable ||
              (state == TextureIdentity::State::NotFound && !effect.emitters[i].look.texture.name.empty());
  }
  std::erase_if(ofTextures, [&](const Finding& each) {
    const Rule* rule = each.rule;
    if (rule == &rules::kAssetIdUnresolved) return false;
    if (rule == &rules::kTextureTwoSources) return !fileUnread;
    // An effect that names no texture at all leaves nothing unseen.
    if (rule == &rules::kTextureMissing) return !unseen && each.key != "spriteFrameUuid";
    return rule != &rules::kTextureCorrupt && rule != &rules::kAtlasKeyUnresolved &&
           rule != &rules::kLimitExceeded;
  });
  for (Finding& finding : ofTextures) {
    finding.severity = Severity::Warning;
    finding.message += "; the baseline is recorded without that texture, so it cannot see its pixels change";
    finding.fix.reset();
  }
  return ofTextures;
}

std::vector<gate::ParameterChange> engineValueChanges(const Loading& before, const Loading& after,
                                                      std::uint32_t simulation) {
  std::vector<gate::ParameterChange> changes;
  for (const EngineValue& value : kEngineValues) {
    const auto wordsIn = [&](const Loading& side) {
      const auto found = std::find_if(side.engineValues.begin(), side.engineValues.end(),
                                      [&](const ParameterInWords& each) { return each.name == value.name; });
      return found == side.engineValues.end() ? std::string(value.byDefault) : found->value;
    };
    if (value.since <= simulation && wordsIn(before) != wordsIn(after))
      changes.push_back({"", std::string(value.name), wordsIn(before), wordsIn(after)});
  }
  return changes;
}

std::string_view remarkOn(std::string_view engineValue) {
  for (const EngineValue& value : kEngineValues) {
    if (value.name == engineValue) return value.remark;
  }
  return {};
}

bool isEngineValue(std::string_view name) {
  return std::any_of(kEngineValues.begin(), kEngineValues.end(),
                     [&](const EngineValue& value) { return value.name == name; });
}

}  // namespace fx::particles
