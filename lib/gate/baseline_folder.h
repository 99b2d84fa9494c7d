#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "base/source.h"
#include "gate/asset.h"

/// Where baselines lie. What is in them is the business of gate/baseline_text.h and of each kind.
namespace fx::gate {

/// The folder that mirrors the inputs. An input is named by its `Asset::id`; each ".." of one outside the
/// root becomes the folder `_parent_`. No link leads a read or a write out of the folder. The workspace must
/// outlive it.
class BaselineFolder {
 public:
  explicit BaselineFolder(const Workspace& workspace);

  /// As reports show it.
  std::string shownPath(std::string_view id) const;

  bool has(std::string_view id) const;

  /// Empty if there is none.
  OrFinding<std::optional<SourceText>> read(std::string_view id) const;

  Status write(std::string_view id, std::string_view text) const;

  /// Also removes the folders that this leaves empty.
  Status remove(std::string_view id) const;

  /// The inputs under the walked folders that have a baseline but no longer exist, sorted.
  std::vector<std::string> vanished(const project::Discovery& found) const;

 private:
  std::string mirrorOf(std::string_view id) const;
  std::string pathOf(std::string_view id) const;
  bool contains(const std::string& path) const;
  void listBaselines(const std::string& id, std::vector<std::string>& inputs) const;

  const Workspace& workspace_;
  os::Files& files_;
  const project::Settings& settings_;
  std::string folder_;
  std::string shownFolder_;
};

}  // namespace fx::gate
