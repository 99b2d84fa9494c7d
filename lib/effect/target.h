#pragma once

#include <cstdint>

#include "base/names.h"
#include "effect/timing.h"
#include "effect/version.h"

namespace fx {

/// The engine that reads legacy files.
enum class Target : std::uint8_t {
  Cocos2dx3,
  Cocos2dx4,
  Axmol,
  Creator3,
  Cocos2dx2,
  Creator2,
  Creator2Old,
  Creator3Old
};
inline constexpr Names<Target, 8> kTargetNames{{"cocos2d-x-3", "cocos2d-x-4", "axmol", "creator-3",
                                                "cocos2d-x-2", "creator-2", "creator-2-old",
                                                "creator-3-old"}};

/// What differs between the engines. Code asks for a trait and never for an engine, so that a new engine or
/// version is one more row.
struct EngineTraits {
  /// How it plays a legacy file. Take it from `timingOf`, which knows the simulation versions.
  Timing timing = Timing::Cocos2dx;
  /// Converts a plist's values as JavaScript does, and reads `emissionRate` and `positionType`.
  /// docs/reference/legacy-files.md lists the differences.
  bool creatorRules = false;
  /// Keeps each value of an XML plist as its text, whatever its tag, until a key asks for a number.
  bool keepsValuesAsText = false;
  bool readsFlipAndConfigName = true;
  bool readsEndRadiusVariance = true;
  /// Numbers its blend factors from 0 to 10. Its importer translates most of GL's constants.
  bool hasOwnBlendNumbers = false;
  /// The `positionType` of a plist without that key: 0 is free, 1 relative.
  std::int32_t usualPositionType = 0;
  /// Multiplies each texture's colour by its alpha on loading, and draws it square.
  bool premultipliesTextures = true;
  /// Finds a texture by `spriteFrameUuid`.
  bool hasAssetIds = false;
  /// Keeps the folders in a plist's `textureFileName`. The others put the plist's own folder in their place.
  bool keepsTextureFolders = false;
  /// Its importer keeps one of a plist's textures: the embedded one, or else the asset id, or else the file.
  bool importsOneTexture = false;
  /// Caches an embedded image under its texture's name alone. Later Cocos2d-x adds the plist's path, and
  /// Creator drops the name.
  bool cachesEmbeddedByName = false;
  /// Has the system's decoders for a file, and only PNG and TIFF for an embedded image.
  bool usesSystemDecoders = false;
  bool readsTiff = false;
  bool readsBmp = false;
  bool readsTga = true;
  /// Tells an image file's format by its name, and an embedded one's only among PNG, TIFF and JPEG.
  bool decodesByName = false;
  /// Passes the factors of GL's constant blend colour on.
  bool hasBlendColor = false;
  /// Premultiplies a PNG only if it has colour channels.
  bool leavesGreyStraight = false;
  /// Reads plists with the system's parser on macOS and iOS, which also takes binary ones and UTF-16.
  bool usesApplePlists = false;
  /// How many particles of one emitter its buffers hold.
  std::uint32_t mostQuads = 10'922;
};

constexpr EngineTraits creatorTraits(int major, Timing timing) {
  return {.timing = timing,
          .creatorRules = true,
          .readsFlipAndConfigName = false,
          .hasOwnBlendNumbers = major >= 3,
          .usualPositionType = major >= 3 ? 0 : 1,
          .premultipliesTextures = false,
          .hasAssetIds = true,
          .keepsTextureFolders = true,
          .importsOneTexture = major >= 3,

          .usesSystemDecoders = true,
          .readsTiff = true,
          .mostQuads = 16'383};
}

/// In the order of `Target`.
inline constexpr std::array<EngineTraits, kTargetNames.all.size()> kEngineTraits{{
    {.readsTiff = true, .hasBlendColor = true, .leavesGreyStraight = true, .usesApplePlists = true},
    {.leavesGreyStraight = true, .usesApplePlists = true},
    {.readsBmp = true},
    creatorTraits(3, Timing::Creator384),
    {.timing = Timing::Cocos2dx2,
     .keepsValuesAsText = true,
     .readsFlipAndConfigName = false,
     .readsEndRadiusVariance = false,
     .cachesEmbeddedByName = true,
     .readsTiff = true,
     .readsTga = false,
     .decodesByName = true,
     .hasBlendColor = true,
     .usesApplePlists = true,
     .mostQuads = 16'384},
    creatorTraits(2, Timing::Creator2),
    creatorTraits(2, Timing::CreatorOld),
    creatorTraits(3, Timing::CreatorOld),
}};

constexpr const EngineTraits& traitsOf(Target target) {
  return kEngineTraits[static_cast<std::size_t>(target)];
}

/// Which way y points in pex and Designer JSON files. `Auto` goes by the file's `yCoordFlipped`.
enum class YAxis : std::uint8_t { Auto, Up, Down };
inline constexpr Names<YAxis, 3> kYAxisNames{{"auto", "up", "down"}};

/// How a legacy file is read. One file gives different effects under different options.
struct ReadOptions {
  Target target = Target::Cocos2dx3;
  YAxis yAxis = YAxis::Auto;
  /// Version 1 takes files and textures as it always did, mistakes included.
  std::uint32_t simulation = sim::kLatestVersion;

  bool operator==(const ReadOptions&) const = default;
};

/// The timing that a legacy file gets.
constexpr Timing timingOf(const ReadOptions& options) {
  const Timing timing = traitsOf(options.target).timing;
  return options.simulation == 1 && timing == Timing::Creator384 ? Timing::Creator3 : timing;
}

}  // namespace fx
