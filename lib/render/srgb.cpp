#include "render/srgb.h"

#include "base/maths.h"

namespace fx::render {
namespace {

/// `power` raises to 2.4.
double decodeSrgb(double srgb, double (*power)(double)) {
  return srgb <= 0.04045 ? srgb / 12.92 : power((srgb + 0.055) / 1.055);
}

/// The power 2.4 is the square times its fifth root, which Newton's method finds. Sixteen steps are enough
/// only for a base near 0..1, and take far less time than `maths::pow`.
double powerForTables(double base) {
  const double square = base * base;
  double root = 1;
  for (int i = 0; i < 16; ++i) root = (4 * root + square / (root * root * root * root)) / 5;
  return square * root;
}

}  // namespace

double linearOfSrgb(double srgb) {
  return decodeSrgb(srgb, [](double base) { return maths::pow(base, 2.4); });
}

double srgbOfLinear(double linear) {
  return linear <= 0.0031308 ? linear * 12.92 : 1.055 * maths::pow(linear, 1 / 2.4) - 0.055;
}

const SrgbTables& SrgbTables::get() {
  static const SrgbTables kTables;
  return kTables;
}

SrgbTables::SrgbTables() {
  int step = 0;
  for (int byte = 0; byte < 256; ++byte) {
    linear_[byte] = static_cast<float>(decodeSrgb(byte / 255.0, powerForTables));
    const double end = decodeSrgb((byte + 0.5) / 255, powerForTables) * kSteps;
    for (; step <= kSteps && step < end; ++step) srgb_[step] = static_cast<std::uint8_t>(byte);
  }
}

}  // namespace fx::render
