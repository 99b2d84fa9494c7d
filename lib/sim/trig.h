#pragma once

/// Trigonometry with the same bits on every CPU, which libm does not give. The kernels use the same formulas.
namespace fx::sim {

/// The engines' constant.
inline constexpr float kRadiansPerDegree = 0.01745329252F;

struct SineCosine {
  float sine;
  float cosine;
};

/// Within 2e-7 for |radians| up to 10,000; beyond, less exact but still the same everywhere.
SineCosine sineCosine(float radians);

/// As atan2, in radians, within 4e-7.
float arcTangent(float y, float x);

}  // namespace fx::sim
