#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gate/convert/batch.h"

/// The last step of a conversion: whether each file may be written, and writing it.
namespace fx::convert {

/// The only place where a conversion writes. The batch must outlive it.
class OutputFolder {
 public:
  explicit OutputFolder(const Batch& batch);

  /// Writes one input's files as far as the mode says, and sets the outcome's state and outputs. Nothing is
  /// written if one of them may not be.
  void write(const std::vector<NewFile>& made, const Job& job, Converted& outcome);

 private:
  /// Empty after an error finding.
  std::optional<Action> actionFor(const NewFile& file, const std::string& shown, const Job& job,
                                  Converted& outcome) const;
  bool isInPlace(const NewFile& file, const Job& job) const;
  std::string shownPath(const std::string& path, const project::InputFile& input) const;

  const Batch& batch_;
  os::Files& files_;
  std::string real_;
  /// The files that this run has dealt with, and their fingerprints. Not even force replaces one.
  std::map<std::string, std::uint64_t> settled_;
};

}  // namespace fx::convert
