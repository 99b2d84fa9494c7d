#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gate/convert/job.h"

/// Where outputs go. `out` is absolute with links resolved, or empty for a conversion in place.
namespace fx::convert {

/// Gives each product a path of its own, also where case is ignored. Removes the jobs whose input lies where
/// another job's product goes, and is taken for that product from an earlier run; returns their paths.
std::vector<std::string> nameProducts(const os::Files& files, std::vector<std::unique_ptr<Job>>& jobs,
                                      const std::string& out);

/// Where a job's only product goes: without a rival for its name, and with one.
std::vector<std::string> usualPaths(const Job& job, const std::string& out);

std::string pictureFolderOf(const std::string& product, const std::string& out,
                            std::string_view pictureFolder);

/// The marks of the pictures that `text` may name, such as "-0123abcd".
std::vector<std::string_view> marksIn(std::string_view text);

/// Whether `bytes` are an image that would get this mark.
bool isMarkOf(std::string_view mark, std::string_view bytes);

/// Gives equal pictures of one folder one path, and different ones different paths. A name ends in digits of
/// the fingerprint, by which a later run finds the file again.
void namePictures(const os::Files& files, const std::vector<std::unique_ptr<Job>>& jobs,
                  const std::string& out, std::string_view pictureFolder);

/// A user's text as part of a file name that every system and engine takes.
std::string portableName(std::string_view text);

}  // namespace fx::convert
