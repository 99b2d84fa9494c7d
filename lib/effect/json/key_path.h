#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/assignment.h"
#include "base/finding.h"
#include "base/value.h"

/// Names for the places in a JSON document, as a user types them: keys joined by dots, and a list's entry as
/// `[2]`, `.2` or its `id`. They are resolved against the document alone. Which keys exist, and which values
/// they take, only the format's reader knows, so it is asked afterwards.
namespace fx::json {

/// JSON as it stands; `1,2` as a list; anything else as text.
Value parseTypedValue(std::string_view text);

/// The four numbers of "#rrggbb" or "#rrggbbaa". Null for anything else.
Value channelsOfHex(const Value& value);

/// Takes `step` and the dot after it off the front of `name`, if the name starts with that whole step.
bool takeStep(std::string_view& name, std::string_view step);

/// The first step of `name`, for a key that no document has shown yet.
std::string_view firstStep(std::string_view name);

/// With the candidate that `word` most likely misspells.
UnknownName unknownAmong(std::string_view word, std::span<const std::string_view> candidates);

/// Puts `value` at `name` below `root`, and returns the JSON pointer of that place. Missing objects are
/// added. A single value opens into `start` and `end`, or `base` and `spread`, if the name asks for one of
/// those, and "#rrggbb" into its channels. A curve's missing `otherKeys` start as its `keys`.
Result<std::string, UnknownName> putAt(Value& root, std::string_view name, Value value);

/// Makes an edit of any verb at its name below `root`. `Set` is `putAt`, with no reader asked. `Insert` adds
/// a list that is absent. After an error `root` may be half changed.
Status applyEdit(Value& root, const Edit& edit);

/// `the file has no "sise"; did you mean "size"?`
Error asError(const UnknownName& unknown, std::string_view name);

/// Whether a finding says that the reader passed over the key at `Finding::key`.
bool isAboutIgnoredKey(const Finding& finding);

/// Fails if a reader's findings say that it passed over the key at `pointer`, or one above it.
Result<std::monostate, UnknownName> requireKeyRead(const Findings& findings, const std::string& pointer);

}  // namespace fx::json
