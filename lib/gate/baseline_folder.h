#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "base/source.h"
#include "measure/source.h"
#include "project/discovery.h"
#include "project/settings.h"

namespace fx::gate {

inline constexpr std::string_view kBaselineExtension = ".baseline";

/// The folder that mirrors the inputs. An input is named by its path relative to the project root; each ".."
/// of one outside the root becomes the folder `_parent_`. No link leads a read or a write out of the folder.
class BaselineFolder {
 public:
  explicit BaselineFolder(const project::Settings& settings);

  /// As reports show it.
  std::string shownPath(std::string_view inProject) const;

  bool has(std::string_view inProject) const;

  /// Empty if there is none.
  OrFinding<std::optional<SourceText>> read(std::string_view inProject) const;

  Status write(std::string_view inProject, std::string_view text) const;

  /// Also removes the folders that this leaves empty.
  Status remove(std::string_view inProject) const;

  /// The inputs under the walked folders that have a baseline but no longer exist, sorted.
  std::vector<std::string> vanished(const project::Discovery& found) const;

 private:
  std::string mirrorOf(std::string_view inProject) const;
  std::string pathOf(std::string_view inProject) const;
  bool contains(const std::string& path) const;
  void listBaselines(const std::string& inProject, std::vector<std::string>& inputs) const;

  const project::Settings& settings_;
  std::string folder_;
  std::string shownFolder_;
};

}  // namespace fx::gate
