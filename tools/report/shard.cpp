#include "report/shard.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/fingerprint.h"
#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "common_options.h"
#include "project/input.h"

namespace fx::tools {

Shard::Shard(const Arguments& arguments) {
  const auto word = arguments.text("--shard");
  if (!word) return;
  const auto parts = split(*word, '/');
  const std::int64_t index = parseInteger(parts.front()).value_or(0);
  const std::int64_t count = parseInteger(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 1 || index > count) {
    throw CannotRun(
        fmt::format("--shard takes I/N with I from 1 to N, such as 1/4, not {}", inQuotes(*word)));
  }
  index_ = index - 1;
  count_ = count;
}

bool Shard::holds(std::string_view inProject) const {
  return fingerprint(inProject) % count_ == index_;
}

std::vector<project::InputFile> Shard::select(const std::vector<project::InputFile>& files) const {
  std::vector<project::InputFile> own;
  std::copy_if(files.begin(), files.end(), std::back_inserter(own),
               [&](const project::InputFile& file) { return holds(file.inProject); });
  return own;
}

void Shard::requireInputs(const Arguments& arguments, std::size_t found,
                          const std::vector<project::InputFile>& all,
                          const project::Settings& settings) const {
  const auto isInputElsewhere = [&](const project::InputFile& file) {
    return !holds(file.inProject) && project::loadInput(file, settings).kind != project::InputKind::Other;
  };
  if (found == 0 && std::none_of(all.begin(), all.end(), isInputElsewhere))
    tools::requireInputs(arguments, 0);
}

}  // namespace fx::tools
