#include <fmt/core.h>

#include "image/png.h"
#include "support/inputs.h"
#include "tools/in_memory/commands.h"

namespace fx::test {
namespace {

/// 12 x 4 in one grey: six clear columns, then six half clear ones. `marked` is the column that is darker.
image::Image greyStripe(int marked = -1) {
  image::Image stripe = image::blankImage(12, 4);
  for (std::uint32_t i = 0; i < 48; ++i) {
    std::uint8_t* pixel = stripe.at(i % 12, i / 12);
    std::fill_n(pixel, 3, static_cast<int>(i % 12) == marked ? 0 : 200);
    pixel[3] = i % 12 < 6 ? 0 : 128;
  }
  return stripe;
}

constexpr int kFarClear = 0;
constexpr int kClearAtTheEdge = 5;
constexpr int kVisible = 11;

class TextureEdits : public CommandTest {
 protected:
  void plists(int source, int destination) {
    for (const char* path : {"old/a.json", "new/a.json"}) {
      write(path,
            fmt::format(R"({{"maxParticles": 3, "particleLifespan": 0.2, "duration": 0.1, "emitterType": 0,
        "startParticleSize": 20, "finishParticleSize": 20, "startColorRed": 1, "startColorAlpha": 1,
        "blendFuncSource": {}, "blendFuncDestination": {}, "textureFileName": "t.png"}})",
                        source, destination));
    }
  }

  bool passes(const std::string& before, const std::string& after, const std::string& options = "") {
    write("old/t.png", before);
    write("new/t.png", after);
    const CommandOutput done = run("diff-frames --verbose old/a.json new/a.json" + options);
    EXPECT_NE(done.out.find(done.status == 0 ? "identical" : "the texture changed"), std::string::npos)
        << done.out;
    return done.status == 0;
  }

  bool passes(int marked, const std::string& options = "") {
    return passes(image::encodePng(greyStripe()), image::encodePng(greyStripe(marked)), options);
  }
};

TEST_F(TextureEdits, UnderClearPixelsAreHarmlessWhereTheTargetPremultiplies) {
  for (const int source : {1, 770}) {
    plists(source, 1);
    EXPECT_TRUE(passes(kFarClear));
    EXPECT_TRUE(passes(kClearAtTheEdge));
    EXPECT_FALSE(passes(kVisible));
  }
}

TEST_F(TextureEdits, AreJudgedAlikeAgainstABaseline) {
  plists(770, 1);
  write("new/t.png", image::encodePng(greyStripe()));
  output("replay-hash --update new --baselines kept");
  write("new/t.png", image::encodePng(greyStripe(kClearAtTheEdge)));
  output("replay-hash --check new --baselines kept");
  write("new/t.png", image::encodePng(greyStripe(kVisible)));
  output("replay-hash --check new --baselines kept", 1);
}

TEST_F(TextureEdits, ElsewhereShowThroughTheBlendOrThroughFiltering) {
  plists(770, 1);
  EXPECT_TRUE(passes(kFarClear, " --target creator-3"));
  EXPECT_FALSE(passes(kClearAtTheEdge, " --target creator-3"));
  plists(1, 1);
  EXPECT_FALSE(passes(kFarClear, " --target creator-3"));
  plists(770, 769);
  EXPECT_FALSE(passes(kFarClear, " --target creator-3"));
}

// Cocos2d-x 3 and 4 premultiply a PNG only if its colour type is RGBA after expansion.
TEST_F(TextureEdits, AGreyPngIsNotPremultipliedByCocos2dx) {
  const std::string color = image::encodePng(greyStripe());
  const std::string grey = image::encodeGreyPng(greyStripe());
  const std::string marked = image::encodeGreyPng(greyStripe(kClearAtTheEdge));
  plists(770, 1);
  EXPECT_FALSE(passes(grey, marked));
  EXPECT_FALSE(passes(color, grey, " --target cocos2d-x-4"));
  EXPECT_TRUE(passes(grey, marked, " --target axmol"));
  EXPECT_TRUE(passes(color, grey, " --target axmol"));
  EXPECT_TRUE(passes(color, grey, " --target creator-3"));
  plists(1, 771);
  EXPECT_TRUE(passes(color, grey));
  EXPECT_FALSE(passes(color, marked));
}

TEST_F(TextureEdits, AGreyPngStaysGreyThroughConversions) {
  plists(770, 1);
  write("old/t.png", image::encodeGreyPng(greyStripe()));
  output("export-plist old/a.json --out exported");
  output("migrate exported/a.plist --out migrated");
  output("diff-frames exported/a.plist migrated/a.fx.json");
  const auto picture = [&](const std::string& path) {
    output("render " + path + " --frame 3 --size 32 --out p.png");
    return read("p.png");
  };
  EXPECT_EQ(picture("migrated/a.fx.json"), picture("old/a.json"));
}

TEST_F(TextureEdits, OutsideThePartInUseAreHarmless) {
  for (const char* path : {"old/a.json", "new/a.json"}) {
    write(path, R"({"version": 2, "emitters": [{"id": "a", "maxParticles": 1, "burst": 1, "life": 0.1,
      "texture": {"file": "t.png"}, "subTexture": [0.5, 0, 0.25, 1]}]})");
  }
  EXPECT_TRUE(passes(kVisible));
  EXPECT_FALSE(passes(7));
}

class Ranking : public CommandTest {
 protected:
  void glow(const char* path, std::string_view texture, std::string_view blend, double life = 0.5) {
    write(path,
          fmt::format(R"({{"version": 2, "emitters": [{{"id": "a", "maxParticles": 40, "rate": 20, "life": {},
      "speed": 60, "angle": [0, 360], "size": 20, "texture": {{"file": "{}"}}, "blend": {}}}]}})",
                      life, texture, blend));
  }

  /// The word by which the text ranks the change from `before` to b.json.
  std::string rank(const std::string& before = "a.json") {
    const std::string text = output("diff-frames --verbose " + before + " b.json", 1);
    std::string words;
    for (const char* word : {"too small to measure", "slight", "noticeable", "obvious"})
      words += text.find(word) == std::string::npos ? "" : word;
    return words;
  }
};

TEST_F(Ranking, FollowsWhatATextureDoesToThePicture) {
  write("dot.png", dotPng(200, 200, 200));
  glow("a.json", "dot.png", "\"alpha\"");
  glow("b.json", "other.png", "\"alpha\"");
  // Over a background of about 19, the dot adds 181 levels. 2% of that is slight, 10% noticeable, 40%
  // obvious.
  for (const auto& [grey, word] : {std::pair(199, "too small to measure"), std::pair(192, "slight"),
                                   std::pair(160, "noticeable"), std::pair(60, "obvious")}) {
    const auto level = static_cast<std::uint8_t>(grey);
    write("other.png", dotPng(level, level, level));
    EXPECT_EQ(rank(), word);
  }
  write("other.png", dotPng(199, 199, 199));
  output("replay-hash --update a.json --baselines kept");
  EXPECT_EQ(rank("kept/a.json.baseline"), "obvious");
}

TEST_F(Ranking, IsNotLoweredByASmallEditBesideABlend) {
  write("dot.png", dotPng());
  glow("a.json", "dot.png", "\"additive\"");
  for (const double life : {0.5, 0.52}) {
    glow("b.json", "dot.png", "[770, 0]", life);
    EXPECT_EQ(rank(), "obvious");
  }
}

}  // namespace
}  // namespace fx::test
