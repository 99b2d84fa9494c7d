#include "render/srgb.h"

namespace fx::render {
namespace {

double linearOfSrgb(double srgb) {
  if (srgb <= 0.04045) return srgb / 12.92;
  // The power 2.4 is the square times its fifth root, which Newton's method finds.
  const double base = (srgb + 0.055) / 1.055;
  const double square = base * base;
  double root = 1;
  for (int i = 0; i < 16; ++i) root = (4 * root + square / (root * root * root * root)) / 5;
  return square * root;
}

}  // namespace

const SrgbTables& SrgbTables::get() {
  static const SrgbTables kTables;
  return kTables;
}

SrgbTables::SrgbTables() {
  int step = 0;
  for (int byte = 0; byte < 256; ++byte) {
    linear_[byte] = static_cast<float>(linearOfSrgb(byte / 255.0));
    const double end = linearOfSrgb((byte + 0.5) / 255) * kSteps;
    for (; step <= kSteps && step < end; ++step) srgb_[step] = static_cast<std::uint8_t>(byte);
  }
}

}  // namespace fx::render
