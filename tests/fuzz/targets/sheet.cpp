#include <algorithm>
#include <array>

#include "fuzz/effects.h"
#include "fuzz/targets.h"
#include "image/png.h"
#include "os/paths.h"
#include "project/config.h"
#include "support/files.h"
#include "textures/library.h"
#include "textures/sprite_frames.h"

namespace fx::fuzz {
namespace {

/// Cuts the frames that an effect names out of a picture beside it.
void resolveFrames(const EffectFile& effect) {
  static const std::string kPicture = scratchFile("sheet.png", image::encodePng(image::blankImage(128, 64)));
  const project::Settings settings = project::defaultSettings(paths::parent(kPicture));
  const project::Games games(files());
  const project::AssetIndex index(files(), settings);
  const project::InputFile place = project::inputFile(files(), settings, games, effect.source().path);
  Findings findings;
  for (const image::Texture& texture : textures::TextureLibrary(files(), settings, games, index)
                                           .resolve(place, effect, {Target::Creator3}, findings)) {
    const image::Image* picture = texture.image.get();
    require(picture == nullptr || (picture->width > 0 && picture->height > 0), "a frame has pixels");
  }
  requireSound(findings, effect.source());
}

bool runSpriteSheet(std::string_view bytes) {
  static const EffectFile kEffect =
      loadBytes("a.fx.json", test::sourceBytes("examples/effects/version-1/treasure.fx.json"));
  const textures::SpriteFrames frames =
      textures::readSpriteSheets(files(), std::array{scratchFile("sheet.plist", bytes)});
  if (frames.empty()) return false;
  resolveFrames(kEffect);
  return true;
}

/// The bytes describe either the picture, or an atlas of it.
bool runMeta(std::string_view bytes) {
  static const EffectFile kEffect = [] {
    std::string plist = test::sourceBytes("tests/fixtures/cases/plain.plist");
    plist.insert(plist.rfind("</dict>"), "<key>spriteFrameUuid</key><string>frame</string>");
    return loadBytes("a.plist", plist, Target::Creator3);
  }();
  const bool isAtlas = bytes.find("atlas") != std::string_view::npos;
  const std::array metas{scratchFile("sheet.png.meta", isAtlas ? R"({"uuid": "image"})" : bytes),
                         scratchFile("atlas.plist.meta", isAtlas ? bytes : "")};
  if (!textures::readAssetIds(files(), metas[isAtlas ? 1 : 0]).contains("frame")) return false;
  resolveFrames(kEffect);
  return true;
}

}  // namespace

Fuzzer sheetFuzzer() {
  return {
      "sheet", [] { return filesIn({"examples"}, {"sheet.plist"}); },
      [](std::string_view bytes) { return bytes.starts_with('{') ? runMeta(bytes) : runSpriteSheet(bytes); }};
}

}  // namespace fx::fuzz
