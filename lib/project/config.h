#pragma once

#include <optional>
#include <string>

#include "base/finding.h"
#include "base/result.h"
#include "os/files.h"
#include "project/settings.h"

/// fxgate.toml, as docs/reference/settings.md describes it.
namespace fx::project {

/// The settings of a project without a settings file. `root` is absolute.
Settings defaultSettings(const std::string& root);

/// The nearest fxgate.toml at or above the absolute `folder`.
std::optional<std::string> findSettingsFile(const os::Files& files, const std::string& folder);

/// Reads a settings file, whose folder becomes the root. Anything wrong in it, an unknown key included, is an
/// error that names the line.
Result<Settings> readSettings(os::Files& files, const std::string& path);

/// A fault in one of the project's own files, as the reason why a run ends: place, message and help.
Error errorOf(const Finding& fault);

}  // namespace fx::project
