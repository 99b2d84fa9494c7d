#include "base/maths.h"

#include <cmath>
#include <limits>

namespace fx::maths {
namespace {

/// A number as the sum of two doubles: the one nearest to it, and what that leaves. The sums and products
/// are Knuth's and Dekker's.
struct Wide {
  double high = 0;
  double low = 0;
};

constexpr Wide kOne{1};
constexpr Wide kHalfPi{0x1.921fb54442d18p0, 0x1.1a62633145c07p-54};
constexpr Wide kLogOfTwo{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

Wide exactSum(double a, double b) {
  const double sum = a + b;
  const double ofB = sum - a;
  return {sum, (a - (sum - ofB)) + (b - ofB)};
}

/// Halves of 26 bits multiply without rounding.
Wide exactProduct(double a, double b) {
  const auto halves = [](double value) {
    const double scaled = value * (0x1p27 + 1);
    const double upper = scaled - (scaled - value);
    return Wide{upper, value - upper};
  };
  const Wide x = halves(a);
  const Wide y = halves(b);
  return {a * b, x.high * y.high - a * b + x.high * y.low + x.low * y.high + x.low * y.low};
}

Wide operator+(Wide a, Wide b) {
  const Wide sum = exactSum(a.high, b.high);
  return exactSum(sum.high, sum.low + (a.low + b.low));
}

Wide operator-(Wide a, Wide b) {
  return a + Wide{-b.high, -b.low};
}

Wide operator*(Wide a, Wide b) {
  const Wide product = exactProduct(a.high, b.high);
  return exactSum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

Wide operator/(Wide a, Wide b) {
  const double guess = a.high / b.high;
  return exactSum(guess, (a - b * Wide{guess}).high / b.high);
}

Wide rootOf(Wide square) {
  const double guess = std::sqrt(square.high);
  return guess == 0 ? Wide() : exactSum(guess, (square - exactProduct(guess, guess)).high / (2 * guess));
}

/// The sum of a series, whose term n is the one before times `ratio(n)`.
template <typename Ratio>
Wide series(Wide term, const Ratio& ratio) {
  Wide sum = term;
  for (int n = 1; std::abs(term.high) > std::abs(sum.high) * 0x1p-106; ++n) {
    term = term * ratio(static_cast<double>(n));
    sum = sum + term;
  }
  return sum;
}

/// The sine of an angle that is `ahead` quarter turns further on.
double sineAhead(double angle, int ahead) {
  if (!std::isfinite(angle)) return kNaN;
  if (std::abs(angle) > 0x1p40) angle = std::fmod(angle, 4 * kHalfPi.high);
  const double quarters = std::round(angle / kHalfPi.high);
  const Wide rest = Wide{angle} - exactProduct(quarters, kHalfPi.high) - exactProduct(quarters, kHalfPi.low);
  const int quadrant = static_cast<int>(std::fmod(quarters, 4)) + 4 + ahead;
  const double odd = quadrant % 2 == 0 ? 1 : 0;
  const Wide value = series(odd != 0 ? rest : kOne,
                            [&](double n) { return rest * rest / Wide{-(2 * n + odd) * (2 * n + odd - 1)}; });
  return quadrant % 4 < 2 ? value.high : -value.high;
}

/// The direction of a point in the first quadrant, by Euler's series for the arctangent.
Wide directionOf(Wide y, Wide x) {
  if (y.high > x.high) return kHalfPi - directionOf(x, y);
  if (y.high == 0) return {};
  const Wide slope = y / x;
  const Wide square = kOne + slope * slope;
  const Wide share = slope * slope / square;
  return series(slope / square, [&](double n) { return share * Wide{2 * n} / Wide{2 * n + 1}; });
}

Wide logarithmOf(double value) {
  int twos = 0;
  double rest = std::frexp(value, &twos);
  if (rest < 0.75) {
    rest *= 2;
    --twos;
  }
  const Wide t = exactSum(rest, -1) / exactSum(rest, 1);
  return kLogOfTwo * Wide{static_cast<double>(twos)} +
         series(t + t, [&](double n) { return t * t * Wide{2 * n - 1} / Wide{2 * n + 1}; });
}

Wide smallExpm1(Wide x) {
  return series(x, [&](double n) { return x / Wide{n + 1}; });
}

/// Results below the normal doubles are 0, since libraries round them differently when they scale.
Wide exponentialOf(Wide x) {
  if (x.high < -708) return {};
  if (x.high > 710) return {kInfinity};
  const double twos = std::round(x.high / kLogOfTwo.high);
  const Wide rest = kOne + smallExpm1(x - kLogOfTwo * Wide{twos});
  const double half = std::ldexp(0.5, static_cast<int>(twos));
  return {rest.high * 2 * half, rest.low * 2 * half};
}

}  // namespace

double sin(double angle) {
  return angle == 0 ? angle : sineAhead(angle, 0);
}

double cos(double angle) {
  return sineAhead(angle, 1);
}

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return kNaN;
  // Only the ratio counts, and the products of large numbers would overflow.
  const double longer = std::fmax(std::abs(x), std::abs(y));
  const double scale = longer > 0x1p500 ? 0x1p-600 : longer < 0x1p-500 ? 0x1p600 : 1;
  const auto side = [&](double value) {
    if (std::isinf(longer)) return std::isinf(value) ? kOne : Wide();
    return Wide{std::abs(value) * scale};
  };
  const Wide angle = directionOf(side(y), side(x));
  return std::copysign((std::signbit(x) ? kHalfPi + kHalfPi - angle : angle).high, y);
}

double asin(double sine) {
  if (!(std::abs(sine) <= 1)) return kNaN;
  const Wide cosine = rootOf(exactSum(1, sine) * exactSum(1, -sine));
  return std::copysign(directionOf({std::abs(sine)}, cosine).high, sine);
}

double pow(double base, double exponent) {
  if (exponent == 0 || base == 1) return 1;
  if (!(base >= 0)) return kNaN;
  if (base == 0 || std::isinf(base)) return (base == 0) == (exponent > 0) ? 0 : kInfinity;
  return exponentialOf(logarithmOf(base) * Wide{exponent}).high;
}

double expm1(double x) {
  if (std::isnan(x)) return kNaN;
  if (std::abs(x) < 0.5) return smallExpm1({x}).high;
  const Wide power = exponentialOf({x});
  return std::isinf(power.high) ? kInfinity : (power - kOne).high;
}

double erfc(double x) {
  if (x > 8) return 0;
  const Wide square = exactProduct(x, x);
  const Wide sum = series({2 * x}, [&](double n) { return square / Wide{n + 0.5}; });
  return (kOne - sum / exponentialOf(square) / rootOf(kHalfPi + kHalfPi)).high;
}

}  // namespace fx::maths
