// Ken Perlin's improved gradient noise of 2002, as a field that carries particles. Creator samples the same
// function, and a mean drift depends on the very field, so the permutation is Perlin's published one.
#include <array>

#include "sim/modules.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/noise_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/channels-inl.h"
#include "sim/draws-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

constexpr std::array<std::int32_t, 256> kPermutation{
    151, 160, 137, 91,  90,  15,  131, 13,  201, 95,  96,  53,  194, 233, 7,   225, 140, 36,  103, 30,
    69,  142, 8,   99,  37,  240, 21,  10,  23,  190, 6,   148, 247, 120, 234, 75,  0,   26,  197, 62,
    94,  252, 219, 203, 117, 35,  11,  32,  57,  177, 33,  88,  237, 149, 56,  87,  174, 20,  125, 136,
    171, 168, 68,  175, 74,  165, 71,  134, 139, 48,  27,  166, 77,  146, 158, 231, 83,  111, 229, 122,
    60,  211, 133, 230, 220, 105, 92,  41,  55,  46,  245, 40,  244, 102, 143, 54,  65,  25,  63,  161,
    1,   216, 80,  73,  209, 76,  132, 187, 208, 89,  18,  169, 200, 196, 135, 130, 116, 188, 159, 86,
    164, 100, 109, 198, 173, 186, 3,   64,  52,  217, 226, 250, 124, 123, 5,   202, 38,  147, 118, 126,
    255, 82,  85,  212, 207, 206, 59,  227, 47,  16,  58,  17,  182, 189, 28,  42,  223, 183, 170, 213,
    119, 248, 152, 2,   44,  154, 163, 70,  221, 153, 101, 155, 167, 43,  172, 9,   129, 22,  39,  253,
    19,  98,  108, 110, 79,  113, 224, 232, 178, 185, 112, 104, 218, 246, 97,  228, 251, 34,  242, 193,
    238, 210, 144, 12,  191, 179, 162, 241, 81,  51,  145, 235, 249, 14,  239, 107, 49,  192, 214, 31,
    181, 199, 106, 157, 184, 84,  204, 176, 115, 121, 50,  45,  127, 4,   150, 254, 138, 236, 205, 93,
    222, 114, 67,  29,  24,  72,  243, 141, 128, 195, 78,  66,  215, 61,  156, 180};

HWY_INLINE Indices index(std::int32_t value) {
  return hn::Set(IndexTag(), value);
}

HWY_INLINE Indices permuted(Indices place) {
  return hn::GatherIndex(IndexTag(), kPermutation.data(), hn::And(place, index(255)));
}

/// One coordinate, as a cell of the lattice and a place within it.
struct LatticePlace {
  explicit HWY_INLINE LatticePlace(Floats coordinate) {
    // Farther out, and for NaN, the field is that of the lattice's origin.
    const Floats bounded = hn::IfThenElseZero(hn::Lt(hn::Abs(coordinate), splat(4e6F)), coordinate);
    const Floats whole = floorOf(bounded);
    cell = hn::ConvertTo(IndexTag(), whole);
    offset = hn::Sub(bounded, whole);
    const Floats cube = hn::Mul(hn::Mul(offset, offset), offset);
    weight = hn::Mul(cube, timesPlus(timesPlus(offset, splat(6), splat(-15)), offset, splat(10)));
  }

  Indices cell;
  Floats offset;
  Floats weight;
};

/// The product of an offset with one of the twelve directions to the middles of a cube's edges.
HWY_INLINE Floats slopeAt(Indices corner, Floats x, Floats y, Floats z) {
  const Indices code = hn::And(corner, index(15));
  const auto below = [&](std::int32_t bound)
                         HWY_ATTR { return hn::RebindMask(FloatTag(), hn::Lt(code, index(bound))); };
  const auto signedBy = [&](std::int32_t bit, Floats value) HWY_ATTR {
    return hn::IfThenElse(hn::RebindMask(FloatTag(), hn::TestBit(code, index(bit))), hn::Neg(value), value);
  };
  const Choice repeatsX = hn::RebindMask(FloatTag(), hn::Eq(hn::And(code, index(13)), index(12)));
  return hn::Add(signedBy(1, hn::IfThenElse(below(8), x, y)),
                 signedBy(2, hn::IfThenElse(below(4), y, hn::IfThenElse(repeatsX, x, z))));
}

/// From about -1 to 1.
HWY_INLINE Floats noiseAt(const Vectors& point) {
  const LatticePlace x(point.x);
  const LatticePlace y(point.y);
  const LatticePlace z(point.z);
  const auto blend = [](const LatticePlace& axis, std::int32_t side)
                         HWY_ATTR { return side == 0 ? hn::Sub(splat(1), axis.weight) : axis.weight; };
  Floats sum = splat(0);
  for (std::int32_t i = 0; i < 2; ++i) {
    const Indices plane = permuted(hn::Add(x.cell, index(i)));
    const Floats dx = hn::Sub(x.offset, splat(static_cast<float>(i)));
    for (std::int32_t j = 0; j < 2; ++j) {
      const Indices line = hn::Add(permuted(hn::Add(plane, hn::Add(y.cell, index(j)))), z.cell);
      const Floats dy = hn::Sub(y.offset, splat(static_cast<float>(j)));
      const Floats front = slopeAt(permuted(line), dx, dy, z.offset);
      const Floats back = slopeAt(permuted(hn::Add(line, index(1))), dx, dy, hn::Sub(z.offset, splat(1)));
      sum = timesPlus(between(front, back, z.weight), hn::Mul(blend(x, i), blend(y, j)), sum);
    }
  }
  return sum;
}

HWY_INLINE Floats octavesAt(const Vectors& point, const Noise& noise, const Vec3& shift) {
  Floats sum = splat(0);
  float frequency = noise.frequency;
  float weight = 1;
  float total = 0;
  for (std::uint32_t octave = 0; octave < noise.octaves; ++octave) {
    sum = timesPlus(noiseAt(plus(scaled(point, splat(frequency)), splat(shift))), splat(weight), sum);
    total += weight;
    weight *= noise.octaveWeight;
    frequency *= noise.octaveScale;
  }
  return hn::Div(sum, splat(total));
}

/// Each axis reads another part of the one field, which slides past as time goes on.
HWY_INLINE Vectors fieldPlaceOf(std::size_t axis, const Vectors& place, float slid) {
  const Floats sliding = hn::Add(place.z, splat(slid));
  const Floats aside = hn::Add(place.x, splat(1000));
  if (axis == 0) return {sliding, place.y, place.x};
  return axis == 1 ? Vectors{aside, sliding, place.y} : Vectors{place.y, aside, sliding};
}

void addNoiseKernel(ChannelPool& particles, const Plan& plan, const Step& step) {
  const Noise& noise = plan.emitter.noise;
  const auto time = static_cast<float>(static_cast<double>(step.now) / EmissionClock::kUnitsPerSecond);
  const bool trembles = traitsOf(plan.timing).hasCreator3dHabits;
  // The field is 0 on its lattice, where a particle at the origin would stay for ever.
  const Vec3 shift = trembles ? Vec3{} : Vec3{0.375F, 0.625F, 0.25F};
  for (std::size_t i = 0; i < particles.pool().count(); i += kWidth) {
    Draws draws(namedDraws(step.streams, step.now), loadWords(particles.keys() + i));
    Vectors place = vectorsAt(particles, Channel::X, i);
    if (trembles)
      place =
          plus(place, {draws.unit(Draw::Noise), draws.unit(Draw::Noise + 1), draws.unit(Draw::Noise + 2)});
    for (std::uint32_t axis = 0; axis < 3; ++axis) {
      if (noise.strength[axis] == 0) continue;
      Floats push = octavesAt(fieldPlaceOf(axis, place, noise.scroll[axis] * time), noise, shift);
      if (trembles) push = hn::Mul(push, draws.unit(Draw::Noise + 3 + axis));
      float* row = particles.row(Channel::X + axis) + i;
      store(timesPlus(push, splat(noise.strength[axis] * static_cast<float>(step.seconds)), load(row)), row);
    }
  }
}

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fx::sim {

HWY_EXPORT(addNoiseKernel);

void addNoise(ChannelPool& particles, const Plan& plan, const Step& step) {
  HWY_DYNAMIC_DISPATCH(addNoiseKernel)(particles, plan, step);
}

}  // namespace fx::sim
#endif
