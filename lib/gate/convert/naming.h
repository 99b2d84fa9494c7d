#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gate/convert/job.h"

/// Where outputs go. `out` is absolute with links resolved, or empty for a conversion in place.
namespace fx::convert {

/// Gives each product a path of its own, also where case is ignored. Removes the jobs whose input lies where
/// another job's product goes, and is taken for that product from an earlier run; returns how many.
std::size_t nameProducts(const os::Files& files, std::vector<std::unique_ptr<Job>>& jobs,
                         const std::string& out);

/// Gives equal pictures of one folder one path, and different ones different paths. A name ends in digits of
/// the fingerprint, by which a later run finds the file again.
void namePictures(const os::Files& files, const std::vector<std::unique_ptr<Job>>& jobs,
                  const std::string& out, std::string_view pictureFolder);

/// A user's text as part of a file name that every system and engine takes.
std::string portableName(std::string_view text);

}  // namespace fx::convert
