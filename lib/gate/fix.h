#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/finding.h"
#include "project/input.h"

namespace fx::gate {

/// Which fixes the user asked for.
struct FixChoice {
  /// All that keep the look.
  bool keepingLook = false;
  /// All of these rules, even if they change the look.
  std::vector<const Rule*> rules;

  bool any() const { return keepingLook || !rules.empty(); }
};

struct Edit {
  std::string text;
  /// How many fixes went into it.
  std::size_t count = 0;
  bool keepsLook = true;
};

/// The source's text after the chosen fixes, with every other byte kept. Of two fixes that overlap only the
/// first is made; the other needs another round.
Edit applyFixes(const SourceText& source, const Findings& findings, const FixChoice& choice);

/// A last guard before a file is overwritten: whether `after` is still an input of the same kind that reads
/// no worse and, if the edit promised to keep the look, plays the same.
bool isSoundEdit(const project::Input& before, const project::Input& after, bool keepsLook);

}  // namespace fx::gate
