// One value at a time needs no dispatch: every target gives the same bits.
#include "sim/trig-inl.h"
#include "sim/trig.h"

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

SineCosine oneTurn(float radians) {
  const Turn turn = turnOf(splat(radians));
  return {hn::GetLane(turn.sine), hn::GetLane(turn.cosine)};
}

float oneAngle(float y, float x) {
  return hn::GetLane(angleOf(splat(y), splat(x)));
}

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace fx::sim {

SineCosine sineCosine(float radians) {
  return HWY_STATIC_DISPATCH(oneTurn)(radians);
}

float arcTangent(float y, float x) {
  return HWY_STATIC_DISPATCH(oneAngle)(y, x);
}

}  // namespace fx::sim
