#include "textures/library.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "formats/any_format.h"
#include "image/deflate.h"
#include "image/numbered.h"
#include "image/png.h"
#include "os/once_cache.h"
#include "os/parallel.h"
#include "support/files.h"

namespace fx::textures {
namespace {

/// A picture that lies upright at 1, 0 of sheet.png, and a quarter turn clockwise at 4, 0.
const image::Image kPicture = numberedImage(3, {1, 2, 3, 4, 5, 6});
/// The same in a 5 x 3 original, whose centre lies 1 to the left of it and 0.5 below.
const image::Image kUntrimmed = numberedImage(5, {0, 0, 1, 2, 3, 0, 0, 4, 5, 6, 0, 0, 0, 0, 0});

class Textures : public testing::Test {
 protected:
  Textures() {
    settings_.root = folder_.path();
    folder_.write("sheet.png",
                  image::encodePng(numberedImage(6, {9, 1, 2, 3, 4, 1, 9, 4, 5, 6, 5, 2, 9, 9, 9, 9, 6, 3})));
  }

  image::Texture resolved(std::string_view name, std::string_view text) {
    os::DiskFiles disk;
    const project::Games games(disk);
    const project::AssetIndex index(disk, settings_);
    const project::InputFile place = project::inputFile(disk, settings_, games, folder_.write(name, text));
    const EffectFile file =
        formats::readEffect(place.path, std::string(text), settings_.replay.readOptions());
    Findings findings;
    const std::vector<image::Texture> textures =
        TextureLibrary(disk, settings_, games, index)
            .resolve(place, file, settings_.replay.readOptions(), findings);
    return textures.empty() ? image::Texture{} : textures[0];
  }

  image::Image pixelsOfKey(std::string_view key, std::string_view frame) {
    folder_.write(
        "sheet.plist",
        fmt::format(
            "<plist><dict><key>frames</key><dict><key>spark.png</key><dict>{}</dict></dict></dict></plist>",
            frame));
    const image::Texture texture = resolved(
        "a.fx.json",
        fmt::format(
            R"({{"version": 2, "seed": 1, "emitters": [{{"id": "a", "maxParticles": 1, "texture": "{}"}}]}})",
            key));
    return texture.image ? *texture.image : image::Image{};
  }

  image::Image pixelsOfPlist(std::string_view members) {
    std::string plist = test::sourceBytes("tests/fixtures/cases/plain.plist");
    const image::Texture texture = resolved("a.plist", plist.insert(plist.rfind("</dict>"), members));
    return texture.image ? *texture.image : image::Image{};
  }

  static std::string member(std::string_view key, std::string_view text) {
    return fmt::format("<key>{}</key><string>{}</string>", key, text);
  }

  test::ScratchFolder folder_;
  project::Settings settings_;
};

TEST_F(Textures, CutsFramesOfEverySheetFormat) {
  EXPECT_EQ(
      pixelsOfKey("spark", member("x", "1") + member("y", "0") + member("width", "3") +
                               member("height", "2") + member("offsetX", "1") + member("offsetY", "0.5") +
                               member("originalWidth", "-5") + member("originalHeight", "3")),
      kUntrimmed);
  EXPECT_EQ(pixelsOfKey("spark.png", member("frame", "{{1, 0}, {3, 2}}") + member("sourceSize", "{3, 2}")),
            kPicture);
  EXPECT_EQ(pixelsOfKey("spark", member("frame", "{{4,0},{3,2}}") + member("offset", "{1,0.5}") +
                                     member("sourceSize", "{5,3}") + "<key>rotated</key><true/>"),
            kUntrimmed);
  EXPECT_EQ(pixelsOfKey("glint", member("textureRect", "{{4,0},{3,2}}") + member("spriteSize", "{3,2}") +
                                     member("spriteOffset", "{1,0.5}") + member("spriteSourceSize", "{5,3}") +
                                     "<key>textureRotated</key><true/>"
                                     "<key>aliases</key><array><string>glint</string></array>"),
            kUntrimmed);
}

TEST_F(Textures, EachEngineHasItsOrderOfSources) {
  const image::Image embedded = numberedImage(1, {7});
  const image::Image file = numberedImage(1, {8});
  const std::string members = member("textureImageData", image::embed(image::encodePng(embedded))) +
                              member("spriteFrameUuid", "u@f9941");
  EXPECT_EQ(pixelsOfPlist(members), embedded);
  folder_.write("dot.png", image::encodePng(file));
  folder_.write("sheet.png.meta", R"({"uuid": "u", "subMetas": {"f9941": {"uuid": "u@f9941",
      "userData": {"trimX": 1, "trimY": 0, "width": 3, "height": 2, "rawWidth": 6, "rawHeight": 3}}}})");
  EXPECT_EQ(pixelsOfPlist(members), file);
  settings_.replay.target = Target::Creator2;
  EXPECT_EQ(pixelsOfPlist(members), kPicture);
  settings_.replay.target = Target::Creator3;
  EXPECT_EQ(pixelsOfPlist(members), embedded);
  EXPECT_EQ(pixelsOfPlist(member("spriteFrameUuid", "u")), kPicture);
  settings_.replay.simulation = 1;
  EXPECT_EQ(pixelsOfPlist(members), kPicture);
}

TEST_F(Textures, AnAssetIdMayBeAFrameOfAnAtlas) {
  settings_.replay.target = Target::Creator3;
  folder_.write("sheet.png.meta", R"({"uuid": "image"})");
  folder_.write("atlas.plist.meta", R"({"uuid": "atlas", "subMetas": {
      "a.png": {"uuid": "two", "rawTextureUuid": "image", "rotated": true, "trimX": 4, "width": 3, "height": 2},
      "b": {"uuid": "three", "userData": {"imageUuidOrDatabaseUri": "image@6c48a", "trimX": 1, "width": 3,
                                          "height": 2}}}})");
  EXPECT_EQ(pixelsOfPlist(member("spriteFrameUuid", "two")), kPicture);
  EXPECT_EQ(pixelsOfPlist(member("spriteFrameUuid", "three")), kPicture);
}

struct Weighty {
  static std::size_t weight() { return 10; }
};

TEST(OnceCache, MakesEachValueOnceUntilItIsPushedOut) {
  OnceCache<Weighty> cache(25);
  int made = 0;
  const auto ask = [&](const std::string& key) { cache.get(key, [&] { return ++made, Weighty{}; }); };
  os::runInOrder(
      100, 4, [&](std::size_t) { ask("a"); }, [](std::size_t) {});
  for (const char* key : {"b", "a", "c", "b"}) ask(key);
  EXPECT_EQ(made, 3);
  ask("a");
  EXPECT_EQ(made, 4);
}

}  // namespace
}  // namespace fx::textures
