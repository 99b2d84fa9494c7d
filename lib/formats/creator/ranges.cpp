#include "formats/creator/ranges.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "base/limits.h"
#include "base/rules/json.h"
#include "base/rules/reading.h"

namespace fx::creator {
namespace {

struct CurvePoint {
  double time = 0;
  double value = 0;
};

/// From one key to the next, as the four points of a Bezier curve. A step is a line that does not rise.
struct CurvePiece {
  std::array<CurvePoint, 4> points;
  bool isCubic = false;

  double start() const { return points.front().time; }
  double end() const { return points.back().time; }
};

CurvePoint mixOf(CurvePoint from, CurvePoint to, double share) {
  return {from.time + (to.time - from.time) * share, from.value + (to.value - from.value) * share};
}

CurvePiece lineBetween(CurvePoint from, CurvePoint to) {
  return {{from, mixOf(from, to, 1.0 / 3), mixOf(from, to, 2.0 / 3), to}};
}

/// By de Casteljau's construction.
std::array<CurvePiece, 2> splitAt(const CurvePiece& piece, double share) {
  const auto& [a, b, c, d] = piece.points;
  const CurvePoint ab = mixOf(a, b, share);
  const CurvePoint bc = mixOf(b, c, share);
  const CurvePoint cd = mixOf(c, d, share);
  const CurvePoint left = mixOf(ab, bc, share);
  const CurvePoint right = mixOf(bc, cd, share);
  const CurvePoint middle = mixOf(left, right, share);
  return {{{{a, ab, left, middle}, piece.isCubic}, {{middle, right, cd, d}, piece.isCubic}}};
}

std::array<CurvePiece, 2> splitAtTime(const CurvePiece& piece, double time) {
  double share = 0;
  for (int halving = 1; halving <= 50; ++halving) {
    const double tried = share + std::ldexp(1.0, -halving);
    if (splitAt(piece, tried)[0].end() <= time) share = tried;
  }
  std::array<CurvePiece, 2> parts = splitAt(piece, share);
  parts[0].points.back().time = parts[1].points.front().time = time;
  return parts;
}

/// Of two keys at one time, the later holds from then on.
void jumpTo(std::vector<CurveKey>& keys, const CurveKey& key) {
  if (keys.empty() || keys.back().time != key.time || keys.back().value != key.value) keys.push_back(key);
}

CurveKey keyOfPoint(CurvePoint point) {
  return {.time = asFloat(std::clamp(point.time, 0.0, 1.0)), .value = {asFloat(point.value)}};
}

/// The model's handles are shares of the way from key to key. So a piece is halved while it swings far for
/// how little its ends differ, or while a handle lies outside its time.
void addPiece(std::vector<CurveKey>& keys, const CurvePiece& piece, int splits = 4) {
  const auto& [a, b, c, d] = piece.points;
  const double span = d.time - a.time;
  const double rise = d.value - a.value;
  const double swing = std::max(std::abs(b.value - a.value), std::abs(c.value - d.value));
  const bool bends = piece.isCubic && span > 0 && (swing > 0 || rise != 0);
  const bool rises = swing < 64 * std::abs(rise);
  if (bends && splits > 0 && (!rises || b.time > d.time || c.time < a.time)) {
    const std::array<CurvePiece, 2> halves = splitAt(piece, 0.5);
    if (halves[0].end() > a.time && halves[0].end() < d.time) {
      for (const CurvePiece& half : halves) addPiece(keys, half, splits - 1);
      return;
    }
  }
  jumpTo(keys, keyOfPoint(a));
  if (bends && rises) {
    const auto across = [&](double time) {
      return asFloat(std::clamp((time - piece.start()) / span, 0.0, 1.0));
    };
    keys.back().interpolation = Interpolation::Bezier;
    keys.back().handles = {across(b.time), asFloat((b.value - a.value) / rise), across(c.time),
                           asFloat((c.value - a.value) / rise)};
  }
  jumpTo(keys, keyOfPoint(d));
}

/// A `cc.RealCurve`, or the `cc.AnimationCurve` that came before it.
class Spline {
 public:
  Spline(const SavedField& field, double factor) : field_(field) {
    const bool isOld = static_cast<bool>(field["keyFrames"]);
    const std::vector<SavedField> keys = field[isOld ? "keyFrames" : "_values"].elements(limits::kCurveKeys);
    const std::vector<SavedField> times = field["_times"].elements(limits::kCurveKeys);
    for (std::size_t i = 0; i < keys.size() && (isOld || i < times.size()); ++i) {
      const SavedField time = isOld ? keys[i]["time"] : times[i];
      const CurvePoint point{time.number(), keys[i]["value"].number()};
      if (i > 0 && point.time < points_.back().time) {
        time.report(rules::kCurveUnsorted,
                    fmt::format("the key at {} comes after the one at {}", point.time, points_.back().time),
                    "edit the curve in Creator, which sorts its keys");
        break;
      }
      if (i > 0) pieces_.push_back(pieceBetween(points_.back(), keys[i - 1], point, keys[i], isOld));
      points_.push_back(point);
    }
    if (points_.empty()) points_.emplace_back();
    for (CurvePoint& point : points_) point.value *= factor;
    for (CurvePiece& piece : pieces_) {
      for (CurvePoint& point : piece.points) point.value *= factor;
    }
    constexpr std::array kModes{CurveMode::Extend, CurveMode::Clamp, CurveMode::Loop, CurveMode::PingPong};
    if (span() == 0) return;
    before_ = kModes[field["preExtrapolation"].choice(4, 1)];
    after_ = kModes[field["postExtrapolation"].choice(4, 1)];
  }

  /// A curve of the model has its keys between 0 and 1, and one mode for both ends. So what lies outside the
  /// keys is spelt out, unless the curve is read past 1 and must repeat there.
  std::vector<CurveKey> keys(CurveMode* beyond) && {
    const bool repeats = after_ == CurveMode::Loop || after_ == CurveMode::PingPong;
    const bool keepsMode =
        beyond != nullptr && repeats && points_.front().time >= 0 && points_.back().time <= 1;
    if (!keepsMode) addOutside(before_, -1);
    for (const CurvePiece& piece : pieces_) addWithinLife(piece);
    if (points_.back().time >= 0 && points_.back().time <= 1) jumpTo(keys_, keyOfPoint(points_.back()));
    if (!keepsMode) addOutside(after_, 1);
    if (keys_.empty())
      keys_.push_back(keyOfPoint(points_.front().time > 1 ? points_.front() : points_.back()));
    if (beyond != nullptr && (keepsMode || after_ == CurveMode::Extend)) *beyond = after_;
    if (keys_.size() > limits::kCurveKeys) failLength();
    return std::move(keys_);
  }

 private:
  static CurvePiece pieceBetween(CurvePoint from, const SavedField& key, CurvePoint to,
                                 const SavedField& next, bool isOld) {
    const int interpolation = isOld ? 2 : key["interpolationMode"].choice(3);
    if (interpolation == 0) key["easingMethod"].numberWithin(0, 0);
    if (interpolation < 2) return lineBetween(from, {to.time, interpolation == 0 ? to.value : from.value});
    const auto handle = [&](CurvePoint point, const SavedField& owner, bool isRight) {
      const double slope = isOld ? owner[isRight ? "outTangent" : "inTangent"].number()
                                 : owner[isRight ? "rightTangent" : "leftTangent"].number();
      double reach = (to.time - from.time) / 3;
      if ((owner["tangentWeightMode"].choice(4) & (isRight ? 2 : 1)) != 0)
        reach = owner[isRight ? "rightTangentWeight" : "leftTangentWeight"].number() /
                std::sqrt(1 + slope * slope);
      if (!isRight) reach = -reach;
      return CurvePoint{point.time + reach, point.value + reach * slope};
    };
    return {{from, handle(from, key, true), handle(to, next, false), to}, true};
  }

  double span() const { return points_.back().time - points_.front().time; }

  void failLength() const {
    field_.report(rules::kLimitExceeded,
                  fmt::format("with its repeats, {} has more than the limit of {} keys", field_.path(),
                              limits::kCurveKeys));
  }

  void addWithinLife(CurvePiece piece) {
    if (piece.end() <= 0 || piece.start() >= 1) return;
    if (piece.start() < 0) piece = splitAtTime(piece, 0)[1];
    if (piece.end() > 1) piece = splitAtTime(piece, 1)[0];
    addPiece(keys_, piece);
  }

  /// `side` is -1 before the keys, and 1 after them.
  void addOutside(CurveMode mode, int side) {
    const CurvePoint outer = side < 0 ? points_.front() : points_.back();
    const double edge = side < 0 ? 0 : 1;
    if (mode == CurveMode::Clamp || (edge - outer.time) * side <= 0) return;
    if (mode == CurveMode::Extend) {
      const CurvePoint inner = side < 0 ? points_[1] : points_[points_.size() - 2];
      if (inner.time == outer.time) return;
      const CurvePoint far{edge, mixOf(outer, inner, (edge - outer.time) / (inner.time - outer.time)).value};
      return addWithinLife(side < 0 ? lineBetween(far, outer) : lineBetween(outer, far));
    }
    const double laps = std::ceil((edge - outer.time) * side / span());
    if (laps * static_cast<double>(pieces_.size()) > limits::kCurveKeys) return failLength();
    const auto count = static_cast<int>(laps);
    for (int i = 0; i < count; ++i) addLap(side < 0 ? i - count : i + 1, mode);
  }

  void addLap(int lap, CurveMode mode) {
    const bool runsBack = mode == CurveMode::PingPong && lap % 2 != 0;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      CurvePiece piece = pieces_[runsBack ? pieces_.size() - 1 - i : i];
      if (runsBack) std::ranges::reverse(piece.points);
      for (CurvePoint& point : piece.points)
        point.time =
            (runsBack ? points_.front().time + points_.back().time - point.time : point.time) + lap * span();
      addWithinLife(piece);
    }
  }

  SavedField field_;
  std::vector<CurvePoint> points_;
  std::vector<CurvePiece> pieces_;
  CurveMode before_ = CurveMode::Clamp;
  CurveMode after_ = CurveMode::Clamp;
  std::vector<CurveKey> keys_;
};

/// Rounding may have put the end of a lap after the start of the next.
void keepRising(std::vector<CurveKey>& keys) {
  for (std::size_t i = 1; i < keys.size(); ++i) keys[i].time = std::max(keys[i].time, keys[i - 1].time);
}

bool overshoots(const std::vector<CurveKey>& keys) {
  return std::ranges::any_of(keys, [](const CurveKey& key) {
    return std::min(key.handles[1], key.handles[3]) < 0 || std::max(key.handles[1], key.handles[3]) > 1;
  });
}

Curve curveOfKeys(std::vector<CurveKey> keys, std::vector<CurveKey> otherKeys = {}) {
  if (otherKeys == keys) otherKeys.clear();
  const bool overshoot = overshoots(keys) || overshoots(otherKeys);
  return {.keys = std::move(keys), .overshoot = overshoot, .otherKeys = std::move(otherKeys)};
}

using Levels = std::array<double, 4>;
constexpr Levels kWhiteLevels{255, 255, 255, 255};

double levelIn(const SavedField& field, double byDefault) {
  return std::clamp(field.number(byDefault), 0.0, 255.0);
}

Levels levelsOf(const SavedField& color) {
  if (!color) return kWhiteLevels;
  return {levelIn(color["r"], 0), levelIn(color["g"], 0), levelIn(color["b"], 0), levelIn(color["a"], 255)};
}

CurveKey colorKey(double time, const Levels& color, double alpha) {
  return {.time = asFloat(time),
          .value = {asFloat(color[0] / 255), asFloat(color[1] / 255), asFloat(color[2] / 255),
                    asFloat(alpha / 255)}};
}

/// The colour keys of a gradient, or its alpha keys.
class GradientTrack {
 public:
  struct Key {
    double time = 0;
    Levels levels = kWhiteLevels;
  };

  GradientTrack(const SavedField& gradient, bool ofAlpha)
      : fields_(gradient[ofAlpha ? "alphaKeys" : "colorKeys"].elements(kMostKeys)),
        isFixed_(gradient["mode"].choice(2) == 1),
        ofAlpha_(ofAlpha) {
    for (const SavedField& field : fields_) {
      Key& key = keys.emplace_back(Key{field["time"].number()});
      if (ofAlpha) {
        key.levels.fill(levelIn(field["alpha"], 1));
      } else {
        key.levels = levelsOf(field["color"]);
      }
    }
    if (keys.empty()) keys.emplace_back();
  }

  /// At `time`, on the straight stretch that `within` lies on.
  Levels at(double time, double within) const {
    if (keys.size() == 1) return keys.front().levels;
    for (std::size_t i = 1; i < keys.size(); ++i) {
      if (within >= keys[i - 1].time && within < keys[i].time)
        return isFixed_ ? keys[i].levels : onStretch(keys[i - 1], keys[i], time);
    }
    return within < keys.front().time ? onStretch({0, {}}, keys.front(), time)
                                      : onStretch(keys.back(), {1, {}}, time);
  }

  void addOpenEnds(std::vector<OpenEnd>& ends) const {
    if (keys.size() < 2) return;
    const auto level = [](const Key& key) {
      return std::max({key.levels[0], key.levels[1], key.levels[2]}) / 255;
    };
    if (keys.front().time > 0) ends.push_back({fields_.front()["time"], ofAlpha_, true, level(keys.front())});
    if (keys.back().time < 1) ends.push_back({fields_.back()["time"], ofAlpha_, false, level(keys.back())});
  }

  std::vector<Key> keys;

 private:
  /// So many that each pair of a colour and an alpha can be a key of a curve.
  static constexpr std::size_t kMostKeys = 32;

  static Levels onStretch(const Key& from, const Key& to, double time) {
    if (time == to.time || from.time == to.time) return to.levels;
    Levels levels{};
    for (std::size_t c = 0; c < levels.size(); ++c)
      levels[c] =
          from.levels[c] + (to.levels[c] - from.levels[c]) * ((time - from.time) / (to.time - from.time));
    return levels;
  }

  std::vector<SavedField> fields_;
  bool isFixed_;
  bool ofAlpha_;
};

std::vector<CurveKey> keysOfGradient(const SavedField& gradient, std::vector<OpenEnd>& openEnds) {
  const GradientTrack colors(gradient, false);
  const GradientTrack alphas(gradient, true);
  std::vector<double> times{0, 1};
  for (const GradientTrack* track : {&colors, &alphas}) {
    track->addOpenEnds(openEnds);
    for (const GradientTrack::Key& key : track->keys) times.push_back(std::clamp(key.time, 0.0, 1.0));
  }
  std::ranges::sort(times);
  std::vector<CurveKey> keys;
  for (std::size_t i = 1; i < times.size(); ++i) {
    if (times[i] == times[i - 1]) continue;
    const double within = (times[i - 1] + times[i]) / 2;
    for (const double time : {times[i - 1], times[i]})
      jumpTo(keys, colorKey(time, colors.at(time, within), alphas.at(time, within)[0]));
  }
  if (std::ranges::all_of(keys, [&](const CurveKey& key) { return key.value == keys.front().value; }))
    keys.resize(1);
  return keys;
}

/// A step of equal length for each pair of a colour and an alpha.
std::vector<CurveKey> keysToPickFrom(const SavedField& gradient) {
  const GradientTrack colors(gradient, false);
  const GradientTrack alphas(gradient, true);
  const auto count = static_cast<double>(colors.keys.size() * alphas.keys.size());
  std::vector<CurveKey> keys;
  for (const GradientTrack::Key& color : colors.keys) {
    for (const GradientTrack::Key& alpha : alphas.keys) {
      keys.push_back(colorKey(static_cast<double>(keys.size()) / count, color.levels, alpha.levels[0]));
      keys.back().interpolation = Interpolation::Step;
    }
  }
  return keys;
}

std::vector<CurveKey> keysOfColor(const SavedField& color) {
  const Levels levels = levelsOf(color);
  return {colorKey(0, levels, levels[3])};
}

}  // namespace

CurveRange::CurveRange(SavedField field, double byDefault, bool readsKeyFrames)
    : field_(std::move(field)), lowSpline_(field_), highSpline_(field_) {
  const int mode = field_["mode"].choice(4);
  hasCurves_ = mode == 1 || mode == 2;
  hasTwo_ = mode >= 2;
  if (!hasCurves_) {
    // A saved range replaces the one that the class starts with, while an override only changes that.
    low_ = hasTwo_ ? field_["constantMin"].number()
                   : field_["constant"].number(field_["__type__"] ? 0 : byDefault);
    high_ = hasTwo_ ? field_["constantMax"].number() : low_;
    return;
  }
  const auto splineOf = [&](std::string_view ending) {
    const SavedField spline = field_[fmt::format("spline{}", hasTwo_ ? ending : "")];
    return spline || !readsKeyFrames ? spline : field_[fmt::format("curve{}", hasTwo_ ? ending : "")];
  };
  lowSpline_ = splineOf("Min");
  highSpline_ = splineOf("Max");
  // This is also the value where no curve is saved.
  low_ = high_ = multiplier_ = field_["multiplier"].number(1);
}

bool CurveRange::isRandom() const {
  return hasTwo_ && curve().isRandom();
}

std::vector<CurveKey> CurveRange::keysOf(const SavedField& spline, double constant, double factor,
                                         CurveMode* beyond) const {
  if (!hasCurves_ || !spline) return {keyOfPoint({0, constant * factor})};
  std::vector<CurveKey> keys = Spline(spline, multiplier_ * factor).keys(beyond);
  keepRising(keys);
  return keys;
}

Curve CurveRange::curve(double factor) const {
  if (!hasTwo_) return highCurve(factor);
  std::vector<CurveKey> lowKeys = keysOf(lowSpline_, low_, factor);
  return curveOfKeys(std::move(lowKeys), keysOf(highSpline_, high_, factor));
}

Curve CurveRange::highCurve(double factor, bool goesOn) const {
  CurveMode mode = CurveMode::Clamp;
  Curve result = curveOfKeys(keysOf(highSpline_, high_, factor, goesOn ? &mode : nullptr));
  result.mode = mode;
  return result;
}

std::optional<Random> CurveRange::plain(double factor) const {
  if (hasCurves_ || low_ * factor > high_ * factor) return std::nullopt;
  return Random::range(asFloat(low_ * factor), asFloat(high_ * factor));
}

OverLife<1> CurveRange::overLife(double factor) const {
  if (const std::optional<Random> random = plain(factor)) return {{*random}};
  return {{Random::constant(1)}, {}, curve(factor)};
}

std::optional<std::array<Random, 4>> GradientRange::constant() const {
  if (curve.keys.size() > 1 || !curve.otherKeys.empty()) return std::nullopt;
  std::array<Random, 4> color;
  std::ranges::transform(curve.keys.front().value, color.begin(), Random::constant);
  return color;
}

GradientRange readGradientRange(const SavedField& field, ReadAt randomKey) {
  GradientRange range;
  const int mode = field["_mode"].choice(5);
  if (mode == 4) {
    range.curve = {.keys = keysToPickFrom(field["gradient"]), .readAt = randomKey};
    return range;
  }
  const auto keysIn = [&](std::string_view ending) {
    return mode % 2 == 0 ? keysOfColor(field[fmt::format("color{}", ending)])
                         : keysOfGradient(field[fmt::format("gradient{}", ending)], range.openEnds);
  };
  std::vector<CurveKey> keys = keysIn(mode < 2 ? "" : "Min");
  range.curve = curveOfKeys(std::move(keys), mode < 2 ? std::vector<CurveKey>() : keysIn("Max"));
  return range;
}

}  // namespace fx::creator
