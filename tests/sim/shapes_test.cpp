#include <gtest/gtest.h>

#include <functional>

#include "sim/play.h"

namespace fx::sim {
namespace {

using Test = std::function<bool(double x, double y, double z)>;

/// Births of a shape, moved by `distance` in their direction of launch.
class Cloud {
 public:
  Cloud(Shape shape, std::array<float, 3> parameters, float distance = 0) {
    Emitter emitter = puff(10000);
    emitter.angle.reset();
    emitter.shape = shape;
    emitter.shapeParams = parameters;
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

}  // namespace fx::sim
