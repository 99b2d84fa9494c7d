#include "effect/parameter_use.h"

#include <algorithm>

namespace fx {
namespace {

using Id = ParameterId;

/// Whether a value takes a form that version 3 has brought.
struct HasNewForm {
  bool operator()(const Curve& curve) const { return curve.isRandom() || (*this)(curve.mode); }

  template <std::size_t N>
  bool operator()(const OverLife<N>& quantity) const {
    return (*this)(quantity.curve);
  }

  template <typename T>
  bool operator()(const std::optional<T>& value) const {
    return value && (*this)(*value);
  }

  template <typename Entry>
  bool operator()(const std::vector<Entry>& entries) const {
    return std::any_of(entries.begin(), entries.end(), [&](const Entry& entry) { return in(entry); });
  }

  template <typename T>
  bool operator()(const T& value) const {
    if constexpr (std::is_enum_v<T>) return static_cast<std::size_t>(value) >= namesIn<T>(2).size();
    return false;
  }

  template <typename Owner>
  bool in(const Owner& owner) const {
    static const Owner kDefaults;
    const std::span<const Parameter<Owner>> rows = parametersOf<Owner>();
    return std::any_of(rows.begin(), rows.end(), [&](const Parameter<Owner>& row) {
      if (row.since > 2) return row.differs(owner, kDefaults);
      return std::visit([&](const auto* member) { return (*this)(*member); }, row.member.in(owner));
    });
  }
};

std::string_view reasonIgnoredByDescent(Id id, const Emitter& emitter) {
  const auto isOneOf = [&](std::initializer_list<Id> ids) {
    return std::count(ids.begin(), ids.end(), id) > 0;
  };
  if (!emitter.hasParent())
    return id > Id::Parent && id <= Id::EndsWithParent ? "the emitter has no parent" : "";
  if (isOneOf({Id::Bursts, Id::Duration, Id::Delay, Id::Prewarm, Id::Loop, Id::RateCurve, Id::SmoothBirths}))
    return "a sub-emitter has no timeline of its own";
  if (emitter.descent.bornOn == BornOn::Path)
    return id == Id::Burst ? "along a path, particles are born by rate and rateOverDistance" : "";
  return isOneOf({Id::Rate, Id::RateOverDistance}) ? "bornOn is not path" : "";
}

std::string_view reasonIgnoredByShape(Id id, const Emitter& emitter) {
  const ShapeDetail& detail = emitter.shapeDetail;
  const Shape shape = emitter.shape;
  const bool isBox = shape == Shape::Box || shape == Shape::Rectangle || shape == Shape::Patch;
  const bool turns = !isBox && shape != Shape::Point && shape != Shape::Edge && shape != Shape::Sector;
  if (id >= Id::EmitFrom && id <= Id::BoxThickness) {
    if (shape == Shape::Point || shape == Shape::Edge || shape == Shape::Ring)
      return "the shape has no shell";
    if (id != Id::EmitFrom && detail.emitFrom == EmitFrom::Volume) return "emitFrom is volume";
    if (id == (isBox ? Id::Thickness : Id::BoxThickness))
      return isBox ? "the shape is not round" : "the shape is round";
  }
  if (id < Id::Arc || id > Id::ArcStep) return "";
  if (!turns) return "the shape has no arc";
  const bool runs = detail.arcMode == ArcMode::Loop || detail.arcMode == ArcMode::PingPong;
  return id >= Id::ArcSpeed && !runs ? "arcMode is neither loop nor ping-pong" : "";
}

}  // namespace

std::string_view reasonIgnored(const Parameter<Emitter>& parameter, const Emitter& emitter) {
  const Id id = parameter.id;
  const auto isWithin = [&](Id first, Id last) { return id >= first && id <= last; };
  if (!parameter.appliesTo(emitter.motion))
    return emitter.motion == Motion::Polar ? "the emitter's motion is polar"
                                           : "the emitter's motion is cartesian";
  if (const std::string_view reason = reasonIgnoredByDescent(id, emitter); !reason.empty()) return reason;
  if (isWithin(Id::Loop, Id::RateCurve) && emitter.duration <= 0) return "the emitter has no duration";
  if (id == Id::Damping && !emitter.steering.limits()) return "there is no speed limit";
  if (isWithin(Id::NoiseFrequency, Id::NoiseOctaveScale) && !emitter.noise.isOn()) return "noise is 0";
  if (isWithin(Id::Cell, Id::CellRow) && emitter.look.tiles() == 1)
    return "the texture is not cut into tiles";
  if (id == Id::HeightOverLoop && !emitter.height) return "there is no height";
  if (id == Id::KeepAspect && emitter.height) return "height gives the proportions";
  if (isWithin(Id::Stretch, Id::LengthScale) && emitter.look.facing != Facing::Stretched)
    return "facing is not stretched";
  return reasonIgnoredByShape(id, emitter);
}

int versionFor(const Effect& effect) {
  const auto isNew = [](const Emitter& emitter) {
    return HasNewForm().in(emitter) || (emitter.shape == Shape::Cone && emitter.shapeParams[2] != 0);
  };
  return HasNewForm().in(effect) || std::any_of(effect.emitters.begin(), effect.emitters.end(), isNew) ? 3
                                                                                                       : 2;
}

}  // namespace fx
