#include <fmt/core.h>

#include "image/decode.h"
#include "support/inputs.h"
#include "tools/in_memory/commands.h"

namespace fx::test {
namespace {

/// A small red dot that shows from 1 s to 1.2 s.
constexpr const char* kGlimpse = R"({"id": "glimpse", "maxParticles": 1, "burst": 1, "delay": 1, "life": 0.2,
  "size": 20, "color": [1, 0, 0, 1], "blend": "alpha"})";

class EmptyFrames : public CommandTest {
 protected:
  /// Many large particles that live for half a second, and then `more`.
  void crowd(std::string_view members, std::string_view more = "") {
    write("fx/a.fx.json",
          fmt::format(R"({{"version": 2, "emitters": [{{"id": "crowd", "maxParticles": 50, "burst": 50,
      "life": 0.5, "speed": 30, "angle": [0, 360], {}}}{}{}]}})",
                      members, more.empty() ? "" : ", ", more));
  }

  /// Whether anything is red in a part of the picture.
  bool showsRed(image::Rect area = {0, 0, 64, 64}) {
    const image::Image part = image::cropped(*image::decode(read("p.png")), area);
    for (std::size_t i = 0; i < part.rgba.size(); i += 4) {
      if (part.rgba[i] > part.rgba[i + 1] + 60) return true;
    }
    return false;
  }

  const std::string kRender = " --size 64 --zoom 1 --center 0,0 --out p.png";
  const std::vector<std::pair<const char*, const char*>> kUnseen{
      {R"("size": 40, "position": [900, 0, 0])", "out of view"},
      {R"("size": 40, "color": [1, 1, 1, 0])", "transparent"},
      {R"("size": 40, "color": [0, 0, 0, 1], "blend": "additive")", "black is added"},
      {R"("size": 40, "blend": "additive", "texture": {"file": "black.png"})", "black is added"},
      {R"("size": 0)", "no particle has a size"}};

  EmptyFrames() { write("fx/black.png", dotPng(0, 0, 0)); }
};

TEST_F(EmptyFrames, AreNotChosenForAStillOrATile) {
  for (const auto& [members, reason] : kUnseen) {
    crowd(members, kGlimpse);
    output("render fx/a.fx.json" + kRender);
    EXPECT_TRUE(showsRed()) << members;
    output("render fx" + kRender);
    EXPECT_TRUE(showsRed({4, 4, 64, 64})) << members;
    output("render fx/a.fx.json --tiles 3" + kRender);
    for (int tile = 0; tile < 3; ++tile) EXPECT_TRUE(showsRed({4 + 68 * tile, 4, 64, 64})) << members << tile;
  }
}

TEST_F(EmptyFrames, AreNotChosenBeforeALongDelay) {
  write("fx/a.fx.json", fmt::format(R"({{"version": 2, "emitters": [{}]}})",
                                    replaced(kGlimpse, "\"delay\": 1", "\"delay\": 45")));
  output("render fx/a.fx.json" + kRender);
  EXPECT_TRUE(showsRed());
}

TEST_F(EmptyFrames, AreNotChosenForAScene) {
  crowd(R"("size": 40, "color": [1, 1, 1, 0])", kGlimpse);
  write("fx/a.scene.json",
        R"({"version": 1, "duration": 2, "timeline": [{"id": "a", "effect": "a.fx.json"}]})");
  output("render fx/a.scene.json" + kRender);
  EXPECT_TRUE(showsRed());
}

TEST_F(EmptyFrames, AreNotThePosterOfAPage) {
  crowd(R"("size": 40, "color": [0, 0, 0, 1], "blend": "additive")", kGlimpse);
  output("stats fx --html p.html");
  const std::string page = read("p.html");
  const int poster = std::stoi(page.substr(page.find("\"poster\":") + 9, 8));
  EXPECT_TRUE(poster >= 60 && poster <= 73) << poster;
}

TEST_F(EmptyFrames, DoNotDrawTheCameraAway) {
  crowd(R"("size": 40, "position": [90000, 0, 0], "color": [0, 0, 0, 1], "blend": "additive")", kGlimpse);
  output("render fx/a.fx.json --size 64 --out p.png");
  EXPECT_TRUE(showsRed());
}

TEST_F(EmptyFrames, AreExplainedIfThereAreNoOthers) {
  for (const auto& [members, reason] : kUnseen) {
    crowd(members);
    EXPECT_NE(output("render fx/a.fx.json" + kRender).find(reason), std::string::npos) << members;
    EXPECT_NE(run("render fx" + kRender).err.find(reason), std::string::npos) << members;
  }
}

}  // namespace
}  // namespace fx::test
