#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "base/finding.h"
#include "project/settings.h"

namespace fx::gate {

/// Gives one file's findings the project's severities, and removes those that are off or waived. Returns how
/// many were waived.
std::size_t applyPolicy(const project::Settings& settings, const std::string& inProject, Findings& findings);

struct Allowance {
  /// The device that the file must fit, if any.
  std::optional<scene::DeviceProfile> profile;
  project::Budget limits;
};

/// The chosen profile, and over it each `[[budget]]` that matches the file.
Allowance allowanceFor(const project::Settings& settings, const std::string& inProject);

/// Orders one file's findings by their place, with those about other files after them.
void sortByPlace(const std::string& path, Findings& findings);

}  // namespace fx::gate
