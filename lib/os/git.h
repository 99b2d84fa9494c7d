#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

/// Git as a program and not as a library, so that the user's own filters, such as Git LFS, apply. Each call
/// runs it to its end, so a host needs nothing but `runProgram`.
namespace fx::os {

/// What a revision or the index has under one name.
struct GitEntry {
  /// From the top of the repository.
  std::string path;
  std::string mode;
  std::string id;
  /// For the index, as `git ls-files -v` prints it: H for a file that git watches, S for one that a sparse
  /// checkout leaves out.
  char state = 0;

  bool isFolder() const { return mode == "040000"; }
  bool isLink() const { return mode == "120000"; }
  /// Its `id` is a commit of another repository.
  bool isSubmodule() const { return mode == "160000"; }
};

/// Runs git in a folder of the disk, and changes neither its index nor its files. For one thread at a time.
class Git {
 public:
  /// `scratch` is a folder for git's streams, and for the index of `runOnOwnIndex`.
  Git(std::string folder, std::string scratch) : folder_(std::move(folder)), scratch_(std::move(scratch)) {}

  /// Returns what it printed. A failure's message is git's own.
  Result<std::string> run(std::vector<std::string> arguments, std::string_view input = {}) {
    return runWith("", std::move(arguments), input);
  }

  /// The same with an index that starts empty, in place of the repository's.
  Result<std::string> runOnOwnIndex(std::vector<std::string> arguments, std::string_view input);

  /// What the latest run printed on its log, as a clause that starts "git says"; or nothing.
  const std::string& complaint() const { return complaint_; }

  // The rest is for a folder that is the top of its repository.

  /// All of a revision, folders included. No file is read for it, or downloaded.
  Result<std::vector<GitEntry>> tree(const std::string& revision);

  Result<std::vector<GitEntry>> index();

  /// The files that may differ from the index, to judge by their sizes and times. No filter is run for it.
  Result<std::vector<std::string>> touched();

 private:
  Result<std::string> runWith(const std::string& index, std::vector<std::string> arguments,
                              std::string_view input);

  std::string folder_;
  std::string scratch_;
  std::string complaint_;
};

}  // namespace fx::os
