#pragma once

#include <string>

#include "base/source.h"
#include "base/value.h"

/// From a changed tree back to the user's JSON text, of which as little as possible changes.
namespace fx::json {

/// Whether two values say the same: numbers are compared as numbers, and members in any order.
bool meansTheSame(const Value& one, const Value& other);

/// The whole text of `source`, with `after` in the place of `before`. That was parsed from it, and may be any
/// value in it. The spans of `after` do not matter. `encodeLike` makes bytes of the result.
///
/// What means the same keeps its spelling, an object keeps the order of its members, and an entry of a list
/// takes its text along when it moves. What is new is laid out like its neighbours.
std::string respelled(const SourceText& source, const Value& before, const Value& after);

}  // namespace fx::json
