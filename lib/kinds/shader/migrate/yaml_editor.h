#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/value.h"
#include "kinds/shader/migrate/edits.h"

namespace fx::shader {

/// Adds a member to a map that has some, in the map's own style.
void addMember(const Value& map, std::string_view key, std::string_view value, Edits& edits);

/// The same for a member that is a map of `entries`, each `key: value`.
void addMap(const Value& map, std::string_view key, const std::vector<std::string>& entries, Edits& edits);

/// Takes a member out. In a map of lines, `keepAsComment` turns its lines into comments.
void removeMember(const Value& member, bool keepAsComment, Edits& edits);

}  // namespace fx::shader
