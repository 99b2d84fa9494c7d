// Holds the node's quads to those of the real ParticleSystemQuad. The fixtures' README has their format.
#include <gtest/gtest.h>

#include <functional>
#include <sstream>

#include "plist/fake_engine.h"
#include "support/files.h"

namespace fx::test {
namespace {

namespace node = fxgate::node;

std::string recorded(const std::string& name) {
  return sourceBytes("tests/fixtures/engine/node/" + name);
}

/// Its texture is where the recording's engine found one, beside the plist or in it.
struct RecordedEngine : fake::Engine {
  node::Picture imageFile(const std::string& name) override {
    const bool isBeside = name.starts_with("pictures/") && name.find("embedded") == std::string::npos;
    return isBeside ? fake::picture(name, decodesPremultiplied) : node::Picture();
  }
};

class RecordedCase {
 public:
  void take(const std::string& line) {
    SCOPED_TRACE(line);
    std::istringstream words(line);
    std::string verb;
    words >> verb;
    if (verb == "case") words >> file_ >> file_;
    if (verb == "placed") words >> placed_.x >> placed_.y;
    if (verb == "texture") open(words);
    if (verb == "call") call(words);
    if (verb == "play") play(words);
    if (verb == "state") checkState(words);
    if (verb == "blend") checkBlend(words);
    if (verb == "quad") checkQuad(words);
    EXPECT_EQ(engine_.errors, std::vector<std::string>());
  }

 private:
  void open(std::istream& words) {
    words >> engine_.decodesPremultiplied;
    engine_.files[file_] = recorded(file_);
    ASSERT_TRUE(node_.playback().open(file_));
    EXPECT_EQ(node_.playback().plist().source_position[0], placed_.x);
    EXPECT_EQ(node_.playback().plist().source_position[1], placed_.y);
  }

  void call(std::istream& words) {
    std::string method;
    std::string image;
    words >> method;
    if (method.starts_with("setTexture")) words >> image;
    float a = 0, b = 0, c = 0, d = 0;
    words >> a >> b >> c >> d;
    const auto setPart = [&] {
      node::Picture part = fake::picture(image);
      const float kSide = 32;
      std::ranges::copy(std::array{a / kSide, b / kSide, c / kSide, d / kSide}, part.region);
      node_.playback().setPicture(part);
    };
    const std::map<std::string, void (fake::Node::*)(float)> numbers{
        {"setSpeed", &fake::Node::setSpeed},
        {"setLife", &fake::Node::setLife},
        {"setAngle", &fake::Node::setAngle},
        {"setDuration", &fake::Node::setDuration},
        {"setEmissionRate", &fake::Node::setEmissionRate},
        {"setStartSize", &fake::Node::setStartSize},
        {"setEndSize", &fake::Node::setEndSize},
        {"setStartSpin", &fake::Node::setStartSpin},
        {"setEndSpin", &fake::Node::setEndSpin},
        {"setRadialAccel", &fake::Node::setRadialAccel},
        {"setTangentialAccel", &fake::Node::setTangentialAccel},
        {"setStartRadius", &fake::Node::setStartRadius},
        {"setEndRadius", &fake::Node::setEndRadius},
        {"setRotatePerSecond", &fake::Node::setRotatePerSecond}};
    const std::map<std::string, std::function<void()>> others{
        {"stopSystem", [&] { node_.stopSystem(); }},
        {"resetSystem", [&] { node_.resetSystem(); }},
        {"setAutoRemoveOnFinish", [&] { node_.setAutoRemoveOnFinish(a != 0); }},
        {"setPositionType", [&] { node_.setPositionType(static_cast<fake::Node::PositionType>(int(a))); }},
        {"setTotalParticles", [&] { node_.setTotalParticles(int(a)); }},
        {"setGravity",
         [&] {
           node_.setGravity({a, b});
         }},
        {"setStartColor",
         [&] {
           node_.setStartColor({a, b, c, d});
         }},
        {"setEndColor",
         [&] {
           node_.setEndColor({a, b, c, d});
         }},
        {"setBlendAdditive", [&] { node_.setBlendAdditive(a != 0); }},
        {"setBlendFunc",
         [&] {
           node_.playback().setBlend({int(a), int(b)});
         }},
        {"setTexture", [&] { node_.playback().setPicture(fake::picture(image, image.ends_with(".png"))); }},
        {"setTextureWithRect", setPart}};
    if (numbers.contains(method)) {
      (node_.*numbers.at(method))(a);
    } else {
      others.at(method)();
    }
  }

  void play(std::istream& words) {
    int frames = 0;
    node::Matrix world = node::kUpright;
    fake::Vec2 position{};
    words >> frames >> world[0] >> world[1] >> world[4] >> world[5] >> world[12] >> world[13] >> position.x >>
        position.y;
    node_.play(frames, world, position);
  }

  void checkState(std::istream& words) {
    unsigned count = 0;
    bool active = false;
    bool removed = false;
    words >> count >> active >> removed;
    EXPECT_EQ(node_.getParticleCount(), count);
    EXPECT_EQ(node_.isActive(), active);
    EXPECT_EQ(node_.removed, removed);
    quad_ = 0;
  }

  void checkBlend(std::istream& words) {
    node::Blend blend{};
    words >> blend.source >> blend.destination;
    ASSERT_EQ(node_.playback().runs().size(), 1U);
    EXPECT_EQ(node_.playback().runs()[0].blend, blend);
    EXPECT_EQ(node_.playback().blend(), blend);
  }

  void checkQuad(std::istream& words) {
    const node::Run& run = node_.playback().runs().at(0);
    ASSERT_LT(quad_, run.quads);
    const node::MeshVertex* corners = run.vertices + 4 * quad_++;
    const node::Matrix& m = node_.playback().toNode();
    const auto expectNext = [&](double value, double tolerance) {
      double expected = NAN;
      words >> expected;
      EXPECT_NEAR(value, expected, tolerance);
    };
    for (const node::MeshVertex* v = corners; v != corners + 4; ++v) {
      expectNext(m[0] * v->x + m[4] * v->y + m[12], 0.02);
      expectNext(m[1] * v->x + m[5] * v->y + m[13], 0.02);
    }
    for (const int level : {corners->r, corners->g, corners->b, corners->a}) expectNext(level, 1);
    for (const float uv : {corners[2].u, corners[2].v, corners[1].u, corners[1].v}) expectNext(uv, 1e-6);
  }

  RecordedEngine engine_;
  node::Files files_{engine_, "cocos2d-x-3"};
  fake::Node node_{files_};
  std::string file_;
  fake::Vec2 placed_{};
  std::size_t quad_ = 0;
};

/// Returns how many cases it has.
int replay(const std::string& name) {
  std::istringstream lines(recorded(name));
  int cases = 0;
  for (std::string line; std::getline(lines, line); ++cases) {
    SCOPED_TRACE(line);
    RecordedCase one;
    do one.take(line);
    while (std::getline(lines, line) && !line.empty() && !testing::Test::HasFatalFailure());
  }
  return cases;
}

TEST(NodeAgainstEngine, AtRest) {
  EXPECT_EQ(replay("rest.txt"), 14);
}

TEST(NodeAgainstEngine, MovedTurnedAndScaledInEachPositionType) {
  EXPECT_EQ(replay("moving.txt"), 21);
}

TEST(NodeAgainstEngine, AfterTheCallsOfAGame) {
  EXPECT_EQ(replay("calls.txt"), 18);
}

}  // namespace
}  // namespace fx::test
