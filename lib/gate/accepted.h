#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <tuple>

#include "base/finding.h"
#include "base/result.h"

namespace fx::gate {

/// The findings that a team lives with for now. They go by file, rule and key and never by line, so they
/// survive edits elsewhere. schemas/accepted-1.schema.json describes the stored form.
class AcceptedFindings {
 public:
  struct Identity {
    /// Relative to the project root.
    std::string path;
    std::string rule;
    std::string key;

    bool operator<(const Identity& other) const {
      return std::tie(path, rule, key) < std::tie(other.path, other.rule, other.key);
    }
  };

  /// Whether this run has looked for an entry, so that its absence means something.
  using Judged = std::function<bool(const Identity&)>;

  /// A file that does not exist holds none. An error names the file and line.
  static Result<AcceptedFindings> read(const std::string& path);

  /// Whether `finding` is accepted. An entry answers for as many findings as were accepted under it.
  bool take(const std::string& inProject, const Finding& finding);

  /// Accepts a finding that `take` refused.
  void add(const std::string& inProject, const Finding& finding);

  /// An `accepted-stale` finding for each entry that was judged and not taken in full.
  Findings staleFindings(const Judged& judged) const;

  /// Removes those entries, and returns how many findings they stood for.
  std::size_t prune(const Judged& judged);

  /// Sorted, so that it merges well.
  std::string text() const;

 private:
  struct Entry {
    std::uint32_t count = 0;
    std::uint32_t taken = 0;
    Span span;
  };

  SourceText source_;
  std::string schema_;
  std::map<Identity, Entry> entries_;
};

}  // namespace fx::gate
