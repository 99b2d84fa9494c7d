#pragma once

#include <array>
#include <optional>
#include <vector>

#include "effect/curve.h"
#include "formats/creator/field_reader.h"

/// Creator's `cc.CurveRange` and `cc.GradientRange`, as curves of the model.
namespace fx::creator {

/// A number that may depend on a time and on a particle's draw.
class CurveRange {
 public:
  /// With `readsKeyFrames` the curves of the layout before Creator 3.3 count, which later engines ignore.
  CurveRange(SavedField field, double byDefault, bool readsKeyFrames);

  const SavedField& field() const { return field_; }
  bool hasCurves() const { return hasCurves_; }
  /// Without curves, the values for the draws 0 and 1.
  double low() const { return low_; }
  double high() const { return high_; }
  double multiplier() const { return multiplier_; }
  bool isAlways(double value) const { return !hasCurves_ && low_ == value && high_ == value; }
  /// Whether the draw has a say.
  bool isRandom() const;

  /// Times `factor`, for the times from 0 to 1.
  Curve curve(double factor = 1) const;
  /// The same for a draw of 1. With `goesOn` it is read past 1 too.
  Curve highCurve(double factor = 1, bool goesOn = false) const;
  /// Empty unless it is a constant or a rising pair.
  std::optional<Random> plain(double factor = 1) const;
  OverLife<1> overLife(double factor = 1) const;

 private:
  std::vector<CurveKey> keysOf(const SavedField& spline, double constant, double factor,
                               CurveMode* beyond = nullptr) const;

  SavedField field_;
  SavedField lowSpline_;
  SavedField highSpline_;
  bool hasCurves_ = false;
  bool hasTwo_ = false;
  double low_ = 0;
  double high_ = 0;
  double multiplier_ = 1;
};

/// A gradient of several keys fades to black, or to clear, before its first key and after its last.
struct OpenEnd {
  /// The time of that key.
  SavedField time;
  bool ofAlpha = false;
  bool atStart = false;
  /// How bright or opaque the key is, from 0 to 1.
  double level = 0;
};

struct GradientRange {
  /// Of r, g, b and a, for the times from 0 to 1. One colour is one key.
  Curve curve;
  std::vector<OpenEnd> openEnds;

  /// Empty unless it is one colour.
  std::optional<std::array<Random, 4>> constant() const;
};

/// A random key is drawn as `randomKey` says.
GradientRange readGradientRange(const SavedField& field, ReadAt randomKey);

}  // namespace fx::creator
