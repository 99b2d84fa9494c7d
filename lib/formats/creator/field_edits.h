#pragma once

#include <memory>
#include <string>

#include "formats/creator/hierarchy.h"

namespace fx::creator {

/// The text of a prefab or scene in which `component` has these `fields`. They began as a copy of its own,
/// and what was changed in them has kept its span. A value that an instance inherits gets an override, whose
/// objects go to the end of the file, so that no other changes its number.
std::string textWithFields(const std::shared_ptr<const SourceText>& source, const Component& component,
                           const Value& fields);

}  // namespace fx::creator
