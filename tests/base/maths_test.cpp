#include "base/maths.h"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>

namespace fx {
namespace {

// Rounded from 200 bits by mpmath.
TEST(Maths, GivesTheNearestDouble) {
  EXPECT_EQ(maths::sin(0.1), 0.09983341664682815);
  EXPECT_EQ(maths::sin(3.141592653589793), 1.2246467991473532e-16);
  EXPECT_EQ(maths::sin(-1000.5), -0.9952739571052135);
  EXPECT_EQ(maths::cos(0.7), 0.7648421872844885);
  EXPECT_EQ(maths::cos(1.5707963267948966), 6.123233995736766e-17);
  EXPECT_EQ(maths::atan2(0.3, 0.8), 0.3587706702705722);
  EXPECT_EQ(maths::atan2(-7, -0.2), -1.5993599846336566);
  EXPECT_EQ(maths::asin(0.4), 0.41151684606748806);
  EXPECT_EQ(maths::asin(-0.999999), -1.5693821131146521);
  EXPECT_EQ(maths::pow(0.2, 2.4), 0.021012222435230144);
  EXPECT_EQ(maths::pow(0.97, 599), 1.1919796074012154e-08);
  EXPECT_EQ(maths::pow(1e+30, 0.4), 1000000000000.0016);
  EXPECT_EQ(maths::expm1(1e-09), 1.0000000005000001e-09);
  EXPECT_EQ(maths::expm1(12.5), 268336.2865208745);
  EXPECT_EQ(maths::erfc(0.3), 0.6713732405408726);
  EXPECT_EQ(maths::erfc(3.5), 7.430983723414128e-07);
}

TEST(Maths, StaysBesideTheSystemsLibrary) {
  for (int i = -1000; i <= 1000; ++i) {
    const double unit = i / 1000.0;
    const double size = std::abs(unit);
    EXPECT_DOUBLE_EQ(maths::sin(unit * 40), std::sin(unit * 40));
    EXPECT_DOUBLE_EQ(maths::cos(unit * 40), std::cos(unit * 40));
    EXPECT_DOUBLE_EQ(maths::asin(unit), std::asin(unit));
    EXPECT_DOUBLE_EQ(maths::atan2(unit, 0.5 - size), std::atan2(unit, 0.5 - size));
    EXPECT_DOUBLE_EQ(maths::pow(size * 3, 2.4), std::pow(size * 3, 2.4));
    EXPECT_DOUBLE_EQ(maths::expm1(unit * 30), std::expm1(unit * 30));
    EXPECT_DOUBLE_EQ(maths::erfc(size * 5), std::erfc(size * 5));
  }
}

TEST(Maths, FollowsCAtTheEdges) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  EXPECT_EQ(maths::atan2(-0.0, -0.0), -std::numbers::pi);
  EXPECT_TRUE(std::signbit(maths::atan2(-0.0, 1)));
  EXPECT_EQ(maths::atan2(1, 0), std::numbers::pi / 2);
  EXPECT_EQ(maths::atan2(1e308, 1e308), std::numbers::pi / 4);
  EXPECT_EQ(maths::atan2(kInfinity, kInfinity), std::numbers::pi / 4);
  EXPECT_EQ(maths::atan2(5e-324, 5e-324), std::numbers::pi / 4);
  EXPECT_TRUE(std::isnan(maths::sin(kInfinity)));
  EXPECT_LE(std::abs(maths::cos(1e308)), 1);
  EXPECT_TRUE(std::isnan(maths::asin(1.5)));
  EXPECT_EQ(maths::pow(0, 0), 1);
  EXPECT_EQ(maths::pow(0.5, 1e6), 0);
  EXPECT_EQ(maths::pow(1e200, 2.4), kInfinity);
  EXPECT_EQ(maths::expm1(709.9), kInfinity);
  EXPECT_EQ(maths::expm1(-kInfinity), -1);
}

}  // namespace
}  // namespace fx
