#include "sim/varying.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/varying_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/curve_sample-inl.h"
#include "sim/draws-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

/// Writes the curve's values, or mixes them into those that are there.
void readCurve(const Varying& varying, const CurveTable& curve, const float* times, const float* mixes,
               std::size_t count, Chunk* values) {
  const auto timeAt = [&](std::size_t i) HWY_ATTR { return load(times + i); };
  sampleCurve(curve, count, timeAt,
              [&](const auto& samples, std::size_t first, std::size_t vectors) HWY_ATTR {
                for (std::size_t c = 0; c < varying.components; ++c) {
                  for (std::size_t k = 0, i = first; k < vectors; ++k, i += kWidth) {
                    Floats value = samples.value(k, c);
                    if (varying.inBytes) value = roundedToByte(value);
                    if (mixes != nullptr) value = between(load(&values[c][i]), value, load(mixes + i));
                    store(value, &values[c][i]);
                  }
                }
              });
}

void evaluateKernel(const Varying& varying, const Readers& readers, Chunk* values) {
  Chunk units;
  const Streams streams = namedDraws(readers.streams, varying.readAt == ReadAt::Flicker ? readers.now : 0);
  for (std::size_t i = 0; i < readers.count; i += kWidth) {
    Floats unit = splat(0);
    if (varying.isRandom) {
      unit =
          hn::Add(Draws(streams, loadWords(readers.keys + i)).unit(varying.draw), splat(varying.drawShift));
      unit = hn::Sub(unit, floorOf(unit));
    }
    store(unit, &units[i]);
  }
  if (varying.curve) {
    const float* times = varying.readAt == ReadAt::Time ? readers.times : units.data();
    readCurve(varying, *varying.curve, times, nullptr, readers.count, values);
    if (varying.otherCurve)
      readCurve(varying, *varying.otherCurve, times, units.data(), readers.count, values);
  }
  for (std::size_t c = 0; c < varying.components; ++c) {
    for (std::size_t i = 0; i < readers.count; i += kWidth) {
      const Floats unit = load(&units[i]);
      Floats value = valueFor(varying.start[c], unit);
      if (varying.changes) value = between(value, valueFor(varying.end[c], unit), load(readers.times + i));
      if (varying.curve) value = hn::Mul(load(&values[c][i]), value);
      store(varying.inBytes ? roundedToByte(value) : value, &values[c][i]);
    }
  }
}

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fx::sim {

HWY_EXPORT(evaluateKernel);

void evaluate(const Varying& varying, const Readers& readers, Chunk* values) {
  HWY_DYNAMIC_DISPATCH(evaluateKernel)(varying, readers, values);
}

}  // namespace fx::sim
#endif
