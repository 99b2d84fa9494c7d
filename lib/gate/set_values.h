#pragma once

#include <span>
#include <string>
#include <vector>

#include "gate/driver.h"

/// The driver of `set`. All files are edited in memory first, so that a wrong name or value changes none.
namespace fx::gate {

/// What the assignments make of one file.
struct PlannedEdit {
  project::InputFile file;
  /// The text as it was and as it will be. Both are empty if it stays.
  SourceText before;
  std::string after;
  /// Whether any of its assets takes a value.
  bool takesAny = false;
  /// Whether it cannot be parsed.
  bool isBroken = false;
  /// Why an asset does not take a value although it has the name, a line for each.
  std::vector<std::string> refusals;

  bool changes() const { return after != before.text; }
};

struct EditPlan {
  /// One for each file that holds an asset.
  std::vector<PlannedEdit> files;
  /// For each assignment, how many assets lack its name.
  std::vector<std::size_t> lacking;
  std::size_t skipped = 0;
};

/// Why `after` does not load; empty if it does, or if `before` had that fault too. So a file can be mended a
/// value at a time.
std::string newFaultOf(const Asset& before, const Asset& after);

/// Fails if no asset has a name, or if a value would keep one from loading.
Result<EditPlan> planEdits(const Workspace& workspace, std::span<const project::InputFile> files,
                           std::span<const Assignment> assignments);

}  // namespace fx::gate
