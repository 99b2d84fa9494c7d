#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "formats/creator/hierarchy.h"

namespace fx::creator {

/// The text of a prefab or scene in which `component` has these `fields`. They began as a copy of its own,
/// and what was changed in them has kept its span. A value that an instance inherits gets an override, whose
/// objects go to the end of the file, so that no other changes its number.
std::string textWithFields(const std::shared_ptr<const SourceText>& source, const Component& component,
                           const Value& fields);

/// One number or switch of a component that holds objects.
struct FieldValue {
  /// Of members as they are saved, and places in lists.
  std::vector<std::string> path;
  Value value;
};

/// The same for single values, of which no two have one path. It fails for one that is shared.
Result<std::string> textWithValues(const std::shared_ptr<const SourceText>& source,
                                   const Component& component, std::span<const FieldValue> values);

}  // namespace fx::creator
