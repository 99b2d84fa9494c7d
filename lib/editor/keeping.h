#pragma once

#include "editor/library.h"

/// What the editor keeps besides the assets. Unsaved work and the losing side of a conflict go to `.fxgate/`
/// in the project's root, which git ignores. Views and notes go to a sidecar, which a team may commit.
namespace fx::editor {

/// `{seen, base, steps, stamp}`, with its base a version of the library again; null without one.
Value restoreDraft(Library& library, const std::string& id);

/// Stores `{seen, base, steps}`, or without a `base` removes it. A draft is another page's unless it has this
/// `writer` or this `stamp`. That is never removed, and is put aside before it is replaced; the result says
/// where.
std::string storeDraft(Library& library, const std::string& id, const Message& draft);

bool hasDraft(const Library& library, const std::string& id);

/// Puts a version of a file aside, and returns where, from the root.
std::string keepCopy(const Library& library, const std::string& file, std::string_view bytes);

/// `{view, notes}`.
Value readSidecar(const Library& library, const std::string& id);

/// Sets those of the two that `state` has, and leaves all else in the file.
void writeSidecar(const Library& library, const std::string& id, const Message& state);

}  // namespace fx::editor
