#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "command.h"
#include "project/discovery.h"
#include "project/settings.h"

namespace fx::tools {

/// The part of a library that one job of a CI matrix checks. A file's part depends on its path alone.
class Shard {
 public:
  /// Without --shard, the whole library.
  explicit Shard(const Arguments& arguments);

  bool isWhole() const { return count_ == 1; }

  /// Also says which job answers for an orphan: pass the path that its effect would have.
  bool holds(std::string_view inProject) const;

  std::vector<project::InputFile> select(const std::vector<project::InputFile>& files) const;

  /// `requireInputs` for this part. It may be empty, provided that `all` holds an input for another part.
  void requireInputs(const Arguments& arguments, std::size_t found,
                     const std::vector<project::InputFile>& all, const project::Settings& settings) const;

 private:
  std::uint64_t index_ = 0;
  std::uint64_t count_ = 1;
};

}  // namespace fx::tools
