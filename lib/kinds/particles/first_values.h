#pragma once

#include <string>
#include <vector>

#include "effect/effect.h"
#include "gate/live.h"

/// Whatever an artist switches on in the editor should show at once. These are the values that it starts
/// with, and the edits that come along with a choice.
namespace fx::particles {

/// What all of a shape's `shapeParams` are called in a version of the format.
std::vector<std::string> measuresOf(Shape shape, int version);

/// An orbit without a radius would show nothing but a dot. Takes the names of the two values.
void addFirstOrbit(gate::Control& motions, std::string radius, std::string speed);

/// Those of one emitter of effect JSON. The arguments must outlive it.
class FirstValues {
 public:
  /// `written` is the emitter without its defaults, as `json::writeEffect` gives it.
  FirstValues(const Effect& effect, const Emitter& emitter, const Value& written);

  void addTo(gate::Control& control, ParameterId id) const;

  /// A new emitter that draws a ribbon behind each particle of this one.
  Value trail() const;
  /// A new emitter that bursts where a particle of this one dies.
  Value child() const;

 private:
  bool has(ParameterId id) const;
  Edit set(ParameterId id, std::string value) const;
  Edit remove(ParameterId id) const;
  void addMeasures(gate::Control& shapes) const;
  void addParents(gate::Control& parents) const;
  void addFacings(gate::Control& facings) const;
  std::vector<Edit> birthsOn(BornOn event) const;
  std::vector<Edit> independence() const;
  Value offspring(std::string_view role, std::uint32_t each, std::string_view members) const;

  const Effect& effect_;
  const Emitter& emitter_;
  const Value& written_;
  /// A modest distance in the effect's units.
  double length_ = 0;
};

}  // namespace fx::particles
