// What the node does beyond the recordings of the engine: files, images, JSON effects and hot reload.
#include <gtest/gtest.h>

#include <list>

#include "plist/fake_engine.h"
#include "plist/plists.h"
#include "render/material.h"
#include "runtime/playing.h"
#include "support/files.h"

namespace fx::test {
namespace {

using fxgate::node::Blend;
using fxgate::node::MeshVertex;

class EngineFreeNode : public testing::Test {
 protected:
  /// Null if it does not open.
  fake::Node* create(const std::string& name, const std::string& bytes = "") {
    if (!bytes.empty()) engine.files[name] = bytes;
    fake::Node& node = nodes.emplace_back(files);
    return node.playback().open(name) ? &node : nullptr;
  }

  static std::vector<std::string> texturesOf(fake::Node* node) {
    node->play(2);
    std::vector<std::string> names;
    for (const auto& run : node->playback().runs()) names.push_back(fake::nameOf(run.texture));
    return names;
  }

  static std::uint64_t hashAfter(fake::Node* node, int frames) {
    node->play(frames);
    return fxgate_frame_hash(node->getEffect());
  }

  static std::string burst(const std::string& id, const std::string& members) {
    return R"("id": ")" + id + R"(", "maxParticles": 1, "burst": 1, )" + members;
  }

  void addImage(const std::string& name, bool premultiplied = true) {
    engine.images[name] = fake::picture(name, premultiplied);
  }
  bool reported(const std::string& words) const {
    return engine.errors.size() == 1 && engine.errors[0].find(words) != std::string::npos;
  }

  using Names = std::vector<std::string>;
  fake::Engine engine;
  fxgate::node::Files files{engine, "cocos2d-x-3"};
  std::list<fake::Node> nodes;
};

TEST_F(EngineFreeNode, AFileIsReadOnceWhileItIsInTheCache) {
  create("a.plist", plistWith());
  files.removeUnused();
  create("a.plist");
  EXPECT_EQ(engine.reads, 1);
  nodes.clear();
  EXPECT_EQ(fxgate_owner_counters(files.owner()).effects, 0U);
  files.removeUnused();
  create("a.plist");
  EXPECT_EQ(engine.reads, 2);
}

TEST_F(EngineFreeNode, OneNodesEditStaysItsOwn) {
  fake::Node* edited = create("a.plist", plistWith());
  fake::Node* other = create("a.plist");
  const float size = other->getStartSize();
  ASSERT_TRUE(fxgate_set(edited->getEffect(), "size.start", "99", nullptr));
  for (fake::Node* node : {edited, other}) node->playback().setBlend({774, 771});
  EXPECT_EQ(edited->getStartSize(), 99);
  EXPECT_EQ(other->getStartSize(), size);
}

TEST_F(EngineFreeNode, ATextureOrBlendThatIsSetByItsKeyIsDrawn) {
  addImage("new.png");
  for (fake::Node* node :
       {create("a.plist", plistWith()), create("b.json", fileOf({burst("main", R"("life": 9)")}))}) {
    ASSERT_TRUE(node->set("main.texture", R"({"file": "new.png"})") && node->set("blend", "[774, 771]"));
    node->play(30);
    EXPECT_EQ(texturesOf(node), Names{"new.png"});
    EXPECT_EQ(node->playback().runs().at(0).blend, (Blend{774, 771}));
  }
}

TEST_F(EngineFreeNode, ALongerDurationWakesNothingThatHasEnded) {
  fake::Node* node = create("a.plist", plistWith());
  node->setDuration(0.2F);
  node->play(600);
  node->setDuration(-1);
  node->play(30);
  EXPECT_EQ(node->getParticleCount(), 0U);
  node->resetSystem();
  node->play(30);
  EXPECT_GT(node->getParticleCount(), 0U);
}

TEST_F(EngineFreeNode, AMissingOrBrokenFileGivesNoNode) {
  EXPECT_EQ(create("none.plist"), nullptr);
  EXPECT_TRUE(reported("none.plist: the file is empty, or on no search path"));
  engine.errors.clear();
  EXPECT_EQ(create("a.plist", plistWith(real("emitterType", "2"))), nullptr);
  EXPECT_TRUE(reported("/game/a.plist:2:29: error["));
}

TEST_F(EngineFreeNode, ThePlistsFolderTakesThePlaceOfTheImages) {
  for (const char* name : {"art/dot.png", "fx/art/dot.png", "fx/dot.png"}) addImage(name);
  const std::string plist = plistWith(text("textureFileName", "art/dot.png") + embedding(zipped("pixels")));
  EXPECT_EQ(texturesOf(create("fx/a.plist", plist)), Names{"fx/dot.png"});
  EXPECT_EQ(texturesOf(create("a.plist", plist)), Names{"art/dot.png"});
  EXPECT_TRUE(engine.decoded.empty());
}

TEST_F(EngineFreeNode, APexKeepsItsImagesFolder) {
  std::string pex = sourceBytes("tests/fixtures/cases/plain.pex");
  pex.insert(pex.find("dot.png"), "../art/");
  for (const char* name : {"art/dot.png", "fx/dot.png"}) addImage(name);
  EXPECT_EQ(fake::nameOf(create("fx/a.pex", pex)->playback().picture().texture.get()), "art/dot.png");
}

TEST_F(EngineFreeNode, AnEmbeddedImageIsDecodedOnceUnderTheEnginesKey) {
  create("fx/a.plist", plistWith(text("textureFileName", "dot.png") + embedding(zipped("pixels"))));
  EXPECT_EQ(texturesOf(create("fx/a.plist")), Names{"/game/fx/a.plistfx/dot.png"});
  EXPECT_EQ(engine.decoded, Names{"pixels"});
}

TEST_F(EngineFreeNode, AnEmbeddedImageThatDoesNotLoadGivesNoNode) {
  EXPECT_EQ(create("a.plist", plistWith(embedding("pixels"))), nullptr);
  EXPECT_TRUE(reported("texture-corrupt"));
  engine.decodes = false;
  EXPECT_EQ(create("b.plist", plistWith(embedding(zipped("pixels")))), nullptr);
}

TEST_F(EngineFreeNode, APlistWithoutItsImageWaitsForOne) {
  fake::Node* node = create("a.plist", plistWith(text("textureFileName", "gone.png")));
  EXPECT_TRUE(reported("\"gone.png\" is missing"));
  EXPECT_EQ(texturesOf(node), Names{});
  node->playback().setPicture(fake::picture("late", false));
  EXPECT_EQ(texturesOf(node), Names{"late"});
  EXPECT_EQ(node->playback().runs()[0].blend, (Blend{770, 771}));
}

TEST_F(EngineFreeNode, EmittersFindFilesAndSpriteFramesOrElseTheDot) {
  for (const char* name : {"art/a.png", "fx/b.jpg", "d.png"}) addImage(name);
  for (const char* name : {"b", "c.png"}) engine.frames[name] = fake::picture(std::string("frame ") + name);
  const std::string file =
      fileOf({burst("a", R"("texture": {"file": "./../art/a.png"})"), burst("b", R"("texture": "b")"),
              burst("c", R"("texture": "c")"), burst("d", R"("texture": "d")"),
              burst("e", R"("texture": "e")"), burst("f", R"("size": 2)")});
  fake::Node* node = create("fx/a.fx.json", file);
  EXPECT_EQ(texturesOf(node), (Names{"art/a.png", "fx/b.jpg", "frame c.png", "d.png", "dot", "dot"}));
  EXPECT_TRUE(reported("\"e\" is missing"));
  node->playback().setPicture(fake::picture("all"));
  EXPECT_EQ(texturesOf(node), Names{"all"});
}

TEST_F(EngineFreeNode, TheDotIsThatOfRender) {
  files.softDot();
  const image::Image& drawn = render::pixelsOf({});
  ASSERT_EQ(engine.uploaded.size(), drawn.rgba.size());
  for (std::size_t i = 0; i < drawn.rgba.size(); ++i) ASSERT_EQ(engine.uploaded[i], drawn.rgba[i | 3]) << i;
}

TEST_F(EngineFreeNode, ARotatedFrameIsDrawnUpright) {
  engine.frames["a"] = {fake::picture("sheet").texture, true, {0.5F, 0.25F, 0.25F, 0.5F}, 2, true};
  fake::Node* node =
      create("a.fx.json", fileOf({burst("a", R"("texture": "a", "size": 8, "keepAspect": true)")}));
  node->play(2);
  const MeshVertex* corners = node->playback().runs().at(0).vertices;
  // Turned clockwise, the image's bottom left corner lies at the region's top left.
  const float expected[4][2] = {{0.5F, 0.25F}, {0.5F, 0.75F}, {0.75F, 0.25F}, {0.75F, 0.75F}};
  for (int i = 0; i < 4; ++i)
    EXPECT_EQ((std::pair{corners[i].u, corners[i].v}), (std::pair{expected[i][0], expected[i][1]}));
  EXPECT_FLOAT_EQ(corners[3].x - corners[0].x, 8);
  EXPECT_FLOAT_EQ(corners[3].y - corners[0].y, 4);
}

TEST_F(EngineFreeNode, AlphaCountsOnceHoweverTheEngineLoadsATexture) {
  addImage("premultiplied.png");
  addImage("straight.png", false);
  const std::string color = R"("color": [0.8, 0, 0, 0.5], )";
  fake::Node* node =
      create("a.fx.json", fileOf({burst("a", color + R"("texture": "premultiplied", "blend": "additive")"),
                                  burst("b", color + R"("texture": "straight", "blend": "premultiplied")")}));
  node->play(2);
  const auto& runs = node->playback().runs();
  EXPECT_EQ(runs.at(0).blend, (Blend{1, 1}));
  EXPECT_NEAR(runs.at(0).vertices->r, 102, 1);
  EXPECT_EQ(runs.at(1).blend, (Blend{770, 771}));
  EXPECT_NEAR(runs.at(1).vertices->r, 204, 1);
}

TEST_F(EngineFreeNode, ALargeBatchIsCutForIndicesOf16Bits) {
  fake::Node* node = create("a.fx.json", fileOf({R"("id": "a", "maxParticles": 20000, "burst": 20000)"}));
  node->play(2);
  const MeshVertex* const first = node->playback().runs().at(0).vertices;
  const MeshVertex* next = first;
  for (const auto& run : node->playback().runs()) {
    EXPECT_EQ(run.vertices, next);
    EXPECT_EQ(fxgate::node::Mesh::indices()[6 * run.quads - 2], 4 * run.quads - 1);
    next += 4 * run.quads;
  }
  EXPECT_EQ(next - first, 80000);
}

TEST_F(EngineFreeNode, TakesOfAPlistDifferUnlessTheSeedIsSet) {
  const std::string plist = plistWith(real("angleVariance", "90"));
  fake::Node* one = create("a.plist", plist);
  const std::uint64_t first = hashAfter(one, 20);
  EXPECT_NE(hashAfter(create("a.plist"), 20), first);
  one->resetSystem();
  EXPECT_NE(hashAfter(one, 20), first);
  one->setSeed(0);
  one->resetSystem();
  EXPECT_EQ(hashAfter(one, 20), first);
}

TEST_F(EngineFreeNode, AJsonEffectPlaysItsOwnSeedAndRemovesItselfAtItsEnd) {
  const std::string file = fileOf({R"("id": "a", "maxParticles": 9, "life": 0.1, "speed": [1, 99],
                                      "bursts": [{"count": 4}, {"time": 0.5, "count": 4}])"},
                                  R"("seed": 7,)");
  fake::Node* node = create("a.fx.json", file);
  fxgate::Owner owner;
  fxgate::Effect* alone = valueOf(owner.load(file));
  play(*alone, 3);
  EXPECT_EQ(hashAfter(node, 3), alone->frameHash());
  node->setAutoRemoveOnFinish(true);
  node->play(20);
  EXPECT_TRUE(node->isActive() && node->getParticleCount() == 0 && !node->removed);
  node->play(20);
  EXPECT_TRUE(!node->isActive() && node->removed);
}

TEST_F(EngineFreeNode, PrewarmedParticlesAreWhereTheNodeIsFirstSeen) {
  fake::Node* node =
      create("a.fx.json", fileOf({R"("id": "a", "maxParticles": 99, "rate": 20, "prewarm": 0.5)"}));
  fxgate::node::Matrix world = fxgate::node::kUpright;
  for (const float x : {300.0F, -50.0F}) {
    world[12] = x;
    node->play(1, world);
    fxgate_box box{};
    ASSERT_TRUE(fxgate_bounds(node->getEffect(), &box));
    EXPECT_NEAR(node->getParticleCount(), 10, 1);
    EXPECT_EQ((std::pair{box.min[0], box.max[0]}), (std::pair{x - 0.5F, x + 0.5F}));
    node->resetSystem();
  }
}

TEST_F(EngineFreeNode, PausedEmissionsOutlastANewPositionType) {
  fake::Node* node = create("a.plist", plistWith());
  node->pauseEmissions();
  node->setPositionType(fake::Node::PositionType::Grouped);
  node->play(10);
  EXPECT_EQ(node->getParticleCount(), 0U);
  node->resumeEmissions();
  node->play(10);
  EXPECT_EQ(node->getParticleCount(), 10U);
}

TEST_F(EngineFreeNode, ABadValueIsReportedAndChangesNothing) {
  fake::Node* node = create("a.plist", plistWith());
  node->setTotalParticles(-5);
  EXPECT_TRUE(reported("/game/a.plist: maxParticles"));
  EXPECT_FALSE(node->set("sped", "1"));
  EXPECT_EQ(node->getTotalParticles(), 60);
  EXPECT_TRUE(node->set("speed", "7"));
  EXPECT_EQ(node->getSpeed(), 7);
}

TEST_F(EngineFreeNode, AReloadKeepsLiveParticlesAndWhatTheGameHasSet) {
  fake::Node* node = create("a.plist", plistWith(embedding(zipped("old"))));
  node->setAngle(45);
  node->setBlendAdditive(true);
  node->play(10);
  EXPECT_EQ(files.reloadChanged(), 0U);
  engine.files["a.plist"] = plistWith(real("speed", "5") + real("angle", "1") + embedding(zipped("new")));
  EXPECT_EQ(files.reloadChanged(), 1U);
  node->play(1);
  EXPECT_EQ(node->getParticleCount(), 11U);
  EXPECT_EQ(node->getSpeed(), 5);
  EXPECT_EQ(node->getAngle(), 45);
  EXPECT_TRUE(node->isBlendAdditive());
  EXPECT_EQ(engine.decoded, (Names{"old", "new"}));
  EXPECT_EQ(create("a.plist")->getAngle(), 1);
}

TEST_F(EngineFreeNode, ABrokenEditIsReportedOnceAndPlaysOnAsBefore) {
  fake::Node* node = create("a.plist", plistWith());
  engine.files["a.plist"].resize(100);
  EXPECT_EQ(files.reloadChanged() + files.reloadChanged(), 0U);
  EXPECT_TRUE(reported("/game/a.plist:"));
  node->play(10);
  EXPECT_EQ(node->getParticleCount(), 10U);
}

TEST_F(EngineFreeNode, NodesThatShareAFileKeepTheirOwnBlends) {
  addImage("dot.png");
  const std::string plist = plistWith(text("textureFileName", "dot.png") + real("startColorRed", "1") +
                                      real("finishColorRed", "1") + real("startColorAlpha", "0.5") +
                                      real("finishColorAlpha", "0.5"));
  const auto redOf = [](fake::Node* node) {
    node->play(1);
    return node->playback().runs().at(0).vertices->r;
  };
  fake::Node* changed = create("a.plist", plist);
  changed->playback().setBlend({770, 1});
  EXPECT_EQ(redOf(changed), 255);
  EXPECT_EQ(redOf(create("a.plist")), 127);
  changed->playback().setBlend({1, 771});
  EXPECT_EQ(redOf(changed), 127);
}

}  // namespace
}  // namespace fx::test
