#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/assignment.h"
#include "effect/effect_file.h"
#include "formats/creator/field_edits.h"
#include "formats/creator/field_reader.h"

/// The names of a 3D component's fields: in overrides, in `--set`, and in findings on the model.
namespace fx::creator {

/// Whether the field of this bare name has a say in what a 3D component shows.
bool isSpatialField(std::string_view bare);

/// Whether no other component or script is likely to have a field of this bare name.
bool isOnlySpatialField(std::string_view bare);

/// The field that gives a parameter of the particles (0) or of their trails (1), or else the component.
SavedField fieldFor(const SavedField& component, std::size_t emitter, ParameterId parameter);

/// After the name of a field that is saved in radians, says that its value is given in degrees.
inline constexpr std::string_view kInDegrees = ".degrees";

/// The single values that an assignment changes in `fields`, which are a 3D component's. A range takes a
/// number or a pair, a vector three numbers, and a colour what effect JSON does. The value is judged when the
/// component is read.
Result<std::vector<FieldValue>, UnknownName> valuesAssigned(const Value& fields,
                                                            const Assignment& assignment);

/// What its field takes, if the value is not that; else empty.
std::string_view lackOf(const FieldValue& assigned);

/// The fields of a 3D component, with the values of `--set` that its document holds.
Value assignedFields(const ParsedFile& file);

/// `inOwnWords` for a 3D component.
void inSpatialWords(const ParsedFile& file, Finding& finding);

}  // namespace fx::creator
