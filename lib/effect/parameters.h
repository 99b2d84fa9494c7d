#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "effect/effect.h"
#include "effect/json/field.h"

/// The table of parameters: one row for each key of an effect file, in parameters.cpp. Reading and writing
/// versions 2 and 3, the schemas, the tables of docs/reference/effect-format.md, the words of a diff and the
/// losses of export-plist all come from it, so a key is described once.
///
/// A row states neither a type nor a default. The type is that of its member, and the default is what the
/// member has in a new `Emitter`. The few keys that do not follow from their type and range, such as
/// `shapeParams`, have a case for their id in the reader, the writer and the schema's generator.
///
/// After a change to a row, `build/tests/effect_reference --write` rewrites the schema and the manual.
namespace fx {

/// The types that a parameter can have. The compiler asks the reader, the writer and the schema's generator
/// for an overload for each.
template <template <typename> typename Pointer>
using AnyParameterType =
    std::variant<Pointer<bool>, Pointer<std::int32_t>, Pointer<std::uint32_t>, Pointer<float>, Pointer<Vec3>,
                 Pointer<std::array<float, 4>>, Pointer<std::optional<double>>, Pointer<std::string>,
                 Pointer<Random>, Pointer<std::optional<Random>>, Pointer<std::optional<Curve>>,
                 Pointer<OverLife<1>>, Pointer<std::optional<OverLife<1>>>, Pointer<OverLife<4>>,
                 Pointer<Blend>, Pointer<TextureName>, Pointer<std::vector<Burst>>,
                 Pointer<std::vector<Attractor>>, Pointer<std::vector<Plane>>, Pointer<Generator>,
                 Pointer<Timing>, Pointer<ColorSpace>, Pointer<Motion>, Pointer<Shape>, Pointer<DrawOrder>,
                 Pointer<BornOn>, Pointer<Space>, Pointer<EmitFrom>, Pointer<ArcMode>, Pointer<Facing>>;
template <typename T>
using PointerToConst = const T*;

/// Points at a parameter's value inside one emitter, burst or other owner.
using MemberPointer = AnyParameterType<std::add_pointer_t>;
using ConstMemberPointer = AnyParameterType<PointerToConst>;

/// Both must point at the same type.
bool holdEqualValues(const ConstMemberPointer& one, const ConstMemberPointer& other);

// clang-format off
constexpr std::span<const std::string_view> namesOf(Generator) { return kGeneratorNames.all; }
constexpr std::span<const std::string_view> namesOf(Timing) { return kTimingNames.all; }
constexpr std::span<const std::string_view> namesOf(ColorSpace) { return kColorSpaceNames.all; }
constexpr std::span<const std::string_view> namesOf(Motion) { return kMotionNames.all; }
constexpr std::span<const std::string_view> namesOf(Shape) { return kShapeNames.all; }
constexpr std::span<const std::string_view> namesOf(DrawOrder) { return kDrawOrderNames.all; }
constexpr std::span<const std::string_view> namesOf(BornOn) { return kBornOnNames.all; }
constexpr std::span<const std::string_view> namesOf(Space) { return kSpaceNames.all; }
constexpr std::span<const std::string_view> namesOf(EmitFrom) { return kEmitFromNames.all; }
constexpr std::span<const std::string_view> namesOf(ArcMode) { return kArcModeNames.all; }
constexpr std::span<const std::string_view> namesOf(Facing) { return kFacingNames.all; }
constexpr std::span<const std::string_view> namesOf(CurveMode) { return kCurveModeNames.all; }
// clang-format on

inline constexpr int kLatestEffectVersion = 3;

/// The names that a version of the format knows. New ones go last.
template <typename Enum>
constexpr std::span<const std::string_view> namesIn(int version) {
  const std::span<const std::string_view> all = namesOf(Enum{});
  const auto before = [&](Enum added) {
    return version < 3 ? all.first(static_cast<std::size_t>(added)) : all;
  };
  if constexpr (std::is_same_v<Enum, Timing>) return before(Timing::Creator3d);
  if constexpr (std::is_same_v<Enum, Shape>) return before(version < 2 ? Shape::Circle : Shape::Hemisphere);
  if constexpr (std::is_same_v<Enum, CurveMode>) return before(CurveMode::PingPong);
  return all;
}

/// Finds one member in any `Owner`. A pointer to member would not do, as it cannot reach `forces.wind`.
template <typename Owner>
class Accessor {
 public:
  /// From a lambda such as `[](auto& e) { return &e.forces.wind; }`.
  template <typename Lambda>
  constexpr Accessor(Lambda) : toChange_(&change<Lambda>), toRead_(&read<Lambda>) {}

  MemberPointer in(Owner& owner) const { return toChange_(owner); }
  ConstMemberPointer in(const Owner& owner) const { return toRead_(owner); }

  /// Null if the member has another type.
  template <typename T>
  const T* as(const Owner& owner) const {
    const ConstMemberPointer member = in(owner);
    return std::holds_alternative<const T*>(member) ? std::get<const T*>(member) : nullptr;
  }

 private:
  // `auto` keeps the variant's long name out of two symbols for each row.
  template <typename Lambda>
  static auto change(Owner& owner) {
    return MemberPointer(Lambda{}(owner));
  }

  template <typename Lambda>
  static auto read(const Owner& owner) {
    return ConstMemberPointer(Lambda{}(owner));
  }

  MemberPointer (*toChange_)(Owner&);
  ConstMemberPointer (*toRead_)(const Owner&);
};

/// What an emitter's parameter is about: a table of the manual, or a panel of an editor. A file is read group
/// by group, so a key can depend on those of earlier groups, and its findings come in this order.
enum class ParameterGroup : std::uint8_t {
  Emission,
  Parent,
  Motion,
  Launch,  ///< Under Cartesian motion only.
  Shape,   ///< Likewise.
  Orbit,   ///< Under polar motion only.
  Forces,  ///< Under Cartesian motion only, as are the next two.
  Steering,
  Noise,
  Appearance,
  Flipbook,
  Loop,
  Blending,
  Drawing,
};
inline constexpr Names<ParameterGroup, 14> kParameterGroupNames{
    {"emission", "parent", "motion", "launch", "shape", "orbit", "forces", "steering", "noise", "appearance",
     "flipbook", "loop", "blending", "drawing"}};

/// Distances are in the game's own units. A force's unit also tells how far it can carry a particle.
enum class ParameterUnit : std::uint8_t {
  None,
  Seconds,
  PerSecond,
  Distance,
  Speed,
  Acceleration,
  Degrees,
  AngularSpeed,
  PerDistance,
};
inline constexpr Names<ParameterUnit, 9> kParameterUnitNames{{"", "seconds", "per second", "units",
                                                              "units per second", "units per second squared",
                                                              "degrees", "degrees per second", "per unit"}};

/// What export-plist makes of a parameter.
enum class InPlist : std::uint8_t {
  /// A plist has nothing like it: any value but the default is named as a loss, and left out.
  Lost,
  /// A plist holds it, or a likeness. The code that fits it names what is lost.
  Fitted,
};

/// The values that an editor's control spans. A file may go past them. Both are 0 where no slider suits.
struct Slider {
  float min = 0;
  float max = 0;
};

/// One row. `Owner` is `Effect`, `Emitter`, `Burst`, `Attractor` or `Plane`.
template <typename Owner>
struct Parameter {
  ParameterId id = ParameterId::None;
  std::string_view key;
  Accessor<Owner> member;
  /// Only an emitter's parameters are divided into groups.
  ParameterGroup group = ParameterGroup::Emission;
  /// The first version of the format that has the key. To an earlier one it is unknown, and so ignored.
  int since = 2;
  /// Whether a file must have the key. It is then written even with the default.
  bool required = false;
  ParameterUnit unit = ParameterUnit::None;
  /// For a plain number, or each one of a vector. Outside it a file is `out-of-range`.
  json::Bounds range;
  /// The largest number or the most entries, from base/limits.h; 0 if there is none. Past it a file is
  /// `limit-exceeded`.
  double limit = 0;
  Slider slider;
  /// Whether live particles mean nothing after a change, so that a hot reload lets them drain and starts
  /// anew.
  bool restartsPool = false;
  /// Lost unless the row says otherwise, so that a new parameter never vanishes from an export unnoticed.
  InPlist inPlist = InPlist::Lost;
  /// The words for its loss, if "a plist has no KEY" will not do.
  std::string_view loss;
  /// For an artist, in whole sentences. The schema and the manual add the type, unit, range and default.
  std::string_view help;

  /// Whether it has a say under this motion. Otherwise it is still read and written, but ignored.
  constexpr bool appliesTo(Motion motion) const {
    if (group == ParameterGroup::Orbit) return motion == Motion::Polar;
    return motion == Motion::Cartesian || group < ParameterGroup::Launch || group > ParameterGroup::Noise;
  }

  std::string lossInWords() const {
    return loss.empty() ? "a plist has no " + std::string(key) : std::string(loss);
  }

  bool differs(const Owner& one, const Owner& other) const {
    return !holdEqualValues(member.in(one), member.in(other));
  }
};

/// An owner's rows, in the order in which they are written.
template <typename Owner>
std::span<const Parameter<Owner>> parametersOf();
// clang-format off
template <> std::span<const Parameter<Effect>> parametersOf();
template <> std::span<const Parameter<Emitter>> parametersOf();
template <> std::span<const Parameter<Burst>> parametersOf();
template <> std::span<const Parameter<Attractor>> parametersOf();
template <> std::span<const Parameter<Plane>> parametersOf();
// clang-format on

/// The key of an emitter's parameter; empty for `None`.
std::string_view keyOf(ParameterId id);

/// The emitter's parameter with this key, or `None`.
ParameterId findParameter(std::string_view key);

/// Whether an edit changes a parameter that `restartsPool`.
template <typename Owner>
bool restartsPool(const Owner& before, const Owner& after) {
  const std::span<const Parameter<Owner>> parameters = parametersOf<Owner>();
  return std::any_of(parameters.begin(), parameters.end(), [&](const Parameter<Owner>& parameter) {
    return parameter.restartsPool && parameter.differs(before, after);
  });
}

/// Whether a force that is one vector, such as gravity, has a part along z.
bool hasForceAlongZ(const Emitter& emitter);

/// The curves that the emitter has, whether or not its motion uses them.
std::vector<const Curve*> curvesOf(const Emitter& emitter);

}  // namespace fx
