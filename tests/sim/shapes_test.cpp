#include <gtest/gtest.h>

#include <functional>

#include "sim/play.h"
#include "sim/trig.h"

namespace fx::sim {
namespace {

using Test = std::function<bool(double x, double y, double z)>;

/// Births of a shape, moved by `distance` in their direction of launch.
class Cloud {
 public:
  Cloud(Shape shape, std::array<float, 3> parameters, float distance = 0, ShapeDetail detail = {}) {
    Emitter emitter = puff(10000);
    emitter.angle.reset();
    emitter.shape = shape;
    emitter.shapeParams = parameters;
    emitter.shapeDetail = std::move(detail);
    emitter.speed = Random::constant(60 * distance);
    const Player player = played(emitter, 1);
    x_ = valuesOf(player, Attribute::X);
    y_ = valuesOf(player, Attribute::Y);
    z_ = valuesOf(player, Attribute::Z);
  }

  double share(const Test& test) const {
    double count = 0;
    for (std::size_t i = 0; i < x_.size(); ++i) count += test(x_[i], y_[i], z_[i]) ? 1 : 0;
    return count / static_cast<double>(x_.size());
  }

 private:
  std::vector<double> x_, y_, z_;
};

Test nearerThan(double radius) {
  return [=](double x, double y, double z) { return std::hypot(x, y, z) < radius; };
}

/// Four standard deviations of a share of 10,000.
constexpr double kChance = 0.02;

}  // namespace

TEST(Shapes, APointSendsEvenlyInAllDirections) {
  const Cloud cloud(Shape::Point, {}, 1);
  EXPECT_EQ(cloud.share(nearerThan(1.0001)) - cloud.share(nearerThan(0.9999)), 1);
  EXPECT_NEAR(cloud.share([](double x, double, double) { return x > 0.5; }), 0.25, kChance);
  EXPECT_NEAR(cloud.share([](double, double y, double) { return y < -0.5; }), 0.25, kChance);
  EXPECT_NEAR(cloud.share([](double, double, double z) { return z > 0.5; }), 0.25, kChance);
}

TEST(Shapes, ASphereFillsItsVolumeAndSendsOutward) {
  const Cloud cloud(Shape::Sphere, {10}, 100);
  EXPECT_EQ(cloud.share(nearerThan(110.001)) - cloud.share(nearerThan(100)), 1);
  EXPECT_NEAR(cloud.share(nearerThan(108)), 0.512, kChance);
}

TEST(Shapes, BoxAndRectangleSendUp) {
  const auto inBox = [](double x, double y, double z) {
    return std::abs(x) <= 1 && std::abs(y - 50) <= 2.001 && std::abs(z) <= 3;
  };
  EXPECT_EQ(Cloud(Shape::Box, {1, 2, 3}, 50).share(inBox), 1);
  EXPECT_NEAR(Cloud(Shape::Box, {1, 2, 3}).share([](double x, double y, double z) {
    return x > 0 && y > 0 && z > 1.5;
  }),
              1.0 / 16, kChance);
  EXPECT_NEAR(
      Cloud(Shape::Rectangle, {1, 2}, 50).share([](double, double y, double z) { return y > 51 && z == 0; }),
      0.25, kChance);
}

TEST(Shapes, AConeFillsItsCapAndItsBase) {
  const Cloud cap(Shape::Cone, {60}, 1);
  EXPECT_EQ(cap.share([](double, double y, double) { return y > 0.4999; }), 1);
  EXPECT_NEAR(cap.share([](double, double y, double) { return y > 0.75; }), 0.5, kChance);
  EXPECT_NEAR(Cloud(Shape::Cone, {60, 10}).share(nearerThan(5)), 0.25, kChance);
}

TEST(Shapes, FlatShapesFillTheirArea) {
  EXPECT_NEAR(Cloud(Shape::Circle, {10}, 100).share(nearerThan(105)), 0.25, kChance);
  const Cloud ring(Shape::Ring, {3, 5});
  EXPECT_EQ(ring.share(nearerThan(5.001)) - ring.share(nearerThan(2.999)), 1);
  EXPECT_NEAR(ring.share(nearerThan(4)), 7.0 / 16, kChance);
  const Cloud sector(Shape::Sector, {45, 10}, 5);
  EXPECT_EQ(sector.share([](double x, double y, double z) { return std::abs(x) <= y + 1e-3 && z == 0; }), 1);
  EXPECT_NEAR(sector.share([](double x, double, double) { return x < 0; }), 0.5, kChance);
}

TEST(Shapes, AHemisphereIsTheUpperHalfOfASphere) {
  const Cloud cloud(Shape::Hemisphere, {10});
  EXPECT_EQ(cloud.share([](double, double y, double) { return y >= 0; }), 1);
  EXPECT_NEAR(cloud.share(nearerThan(8)), 0.512, kChance);
  // A cap of half the height holds 5/16 of the volume.
  EXPECT_NEAR(cloud.share([](double, double y, double) { return y > 5; }), 5.0 / 16, kChance);
}

TEST(Shapes, AnEdgeIsALineThatSendsUp) {
  const Cloud cloud(Shape::Edge, {8}, 3);
  EXPECT_EQ(cloud.share([](double x, double y, double z) {
    return std::abs(x) <= 8 && std::abs(y - 3) < 1e-4 && z == 0;
  }),
            1);
  EXPECT_NEAR(cloud.share([](double x, double, double) { return x > 4; }), 0.25, kChance);
}

TEST(Shapes, ARoundShellReachesInwardByItsThickness) {
  for (const Shape shape : {Shape::Sphere, Shape::Hemisphere, Shape::Circle}) {
    const Cloud thin(shape, {10}, 0, {.emitFrom = EmitFrom::Shell});
    EXPECT_EQ(thin.share(nearerThan(10.001)) - thin.share(nearerThan(9.999)), 1);
    const Cloud thick(shape, {10}, 0, {.emitFrom = EmitFrom::Shell, .thickness = 0.4F});
    EXPECT_EQ(thick.share(nearerThan(5.999)), 0);
    EXPECT_NEAR(thick.share(nearerThan(7)), 0.25, kChance);
  }
  const Cloud rim(Shape::Cone, {60}, 10, {.emitFrom = EmitFrom::Shell});
  EXPECT_EQ(rim.share([](double, double y, double) { return std::abs(y - 5) < 1e-4; }), 1);
}

TEST(Shapes, ABoxsFacesGoByAreaAndItsEdgesByLength) {
  const auto pinned = [](int least) {
    return [=](double x, double y, double z) {
      return int{std::abs(x) == 1} + int{std::abs(y) == 2} + int{std::abs(z) == 4} >= least;
    };
  };
  const auto onTheSides = [](double x, double, double) { return std::abs(x) == 1; };
  const Cloud faces(Shape::Box, {1, 2, 4}, 0, {.emitFrom = EmitFrom::Shell});
  EXPECT_EQ(faces.share(pinned(1)), 1);
  EXPECT_NEAR(faces.share(onTheSides), 8.0 / 14, kChance);
  const Cloud edges(Shape::Box, {1, 2, 4}, 0, {.emitFrom = EmitFrom::Edge});
  EXPECT_EQ(edges.share(pinned(2)), 1);
  EXPECT_NEAR(edges.share(onTheSides), 6.0 / 7, kChance);
  const Cloud outline(Shape::Rectangle, {1, 2}, 0, {.emitFrom = EmitFrom::Shell});
  EXPECT_EQ(outline.share(pinned(1)), 1);
  EXPECT_NEAR(outline.share(onTheSides), 2.0 / 3, kChance);
  // Half of the blur points outward, and is held at the face.
  const Cloud blurred(Shape::Rectangle, {1, 2}, 0,
                      {.emitFrom = EmitFrom::Shell, .boxThickness = {0.1F, 0, 0}});
  EXPECT_NEAR(blurred.share(onTheSides), 1.0 / 3, kChance);
}

TEST(Shapes, ALongConeBearsAlongItsRays) {
  const Cloud cloud(Shape::Cone, {45, 0, 10});
  EXPECT_EQ(cloud.share([](double x, double y, double z) { return std::hypot(x, z) <= y + 1e-4; }), 1);
  EXPECT_NEAR(cloud.share(nearerThan(3)), 0.3, kChance);
}

TEST(Shapes, AnArcUsesPartOfTheTurn) {
  const Cloud cloud(Shape::Circle, {10}, 1, {.arc = 135});
  EXPECT_EQ(cloud.share([](double x, double y, double) { return y >= 0 && x >= -y - 1e-4; }), 1);
  EXPECT_NEAR(cloud.share([](double x, double, double) { return x < 0; }), 1.0 / 3, kChance);
}

TEST(Shapes, AnArcsPlaceRunsRoundToAndFroOrEvenly) {
  const auto anglesOf = [](const ShapeDetail& detail, std::uint32_t burst) {
    Emitter emitter{.id = "a",
                    .maxParticles = 5,
                    .rate = 60.0,
                    .burst = burst,
                    .shape = Shape::Ring,
                    .shapeParams = {1, 1}};
    emitter.smoothBirths = true;
    emitter.shapeDetail = detail;
    const Player player = played(emitter, 5);
    std::vector<long> degrees;
    for (std::uint32_t i = 0; i < 5; ++i)
      degrees.push_back(
          std::lround(std::atan2(player.frame()[0][Attribute::Y][i], player.frame()[0][Attribute::X][i]) /
                      kRadiansPerDegree));
    return degrees;
  };
  using Degrees = std::vector<long>;
  EXPECT_EQ(anglesOf({.arc = 100, .arcMode = ArcMode::Loop, .arcSpeed = 1800}, 0),
            (Degrees{30, 60, 90, 20, 50}));
  EXPECT_EQ(anglesOf({.arc = 100, .arcMode = ArcMode::PingPong, .arcSpeed = 1800}, 0),
            (Degrees{30, 60, 90, 80, 50}));
  EXPECT_EQ(
      anglesOf({.arcMode = ArcMode::Loop, .arcSpeed = 900, .arcSpeedCurve = lineOf(2, 2), .arcStep = 47}, 0),
      (Degrees{0, 47, 47, 94, 141}));
  EXPECT_EQ(anglesOf({.arcMode = ArcMode::Even}, 5), (Degrees{0, 72, 144, -144, -72}));
  EXPECT_EQ(anglesOf({.arc = 100, .arcMode = ArcMode::Even}, 5), (Degrees{0, 25, 50, 75, 100}));
}

TEST(Shapes, AreJitteredScaledTurnedAndAimedOutward) {
  const Cloud jittered(Shape::Point, {}, 0, {.jitter = {2, 0, 1}, .scale = {3, 1, 1}});
  EXPECT_NEAR(jittered.share([](double x, double y, double z) { return x > 3 && y == 0 && z > 0; }), 0.125,
              kChance);
  // Up goes to +z about x, stays about z, and goes to +x about y. The line goes from x to y.
  const Cloud turned(Shape::Edge, {8}, 3, {.rotation = {90, 90, 90}});
  EXPECT_EQ(
      turned.share([](double x, double, double z) { return std::abs(x - 3) < 1e-4 && std::abs(z) < 1e-4; }),
      1);
  EXPECT_NEAR(turned.share([](double, double y, double) { return y > 4; }), 0.25, kChance);
  const Cloud aimed(Shape::Edge, {8}, 3, {.outward = 1});
  EXPECT_EQ(aimed.share([](double x, double y, double) { return std::abs(x) >= 3 && y == 0; }), 1);
}

}  // namespace fx::sim
