#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <tuple>

#include "base/finding.h"
#include "base/result.h"
#include "gate/validate.h"

/// The file that lets a project with old faults turn `validate` on today, and fail only on new ones.
namespace fx::gate {

/// The findings that a team lives with for now. They go by file, rule and key and never by line, so they
/// survive edits elsewhere. schemas/accepted-1.schema.json describes the stored form.
class AcceptedFindings {
 public:
  struct EntryKey {
    /// An `Asset::id`.
    std::string path;
    std::string rule;
    std::string key;

    bool operator<(const EntryKey& other) const {
      return std::tie(path, rule, key) < std::tie(other.path, other.rule, other.key);
    }
  };

  /// Whether this run has looked for an entry, so that its absence means something.
  using Covered = std::function<bool(const EntryKey&)>;

  /// A file that does not exist holds none. An error names the file and line.
  static Result<AcceptedFindings> read(os::Files& files, const std::string& path);

  /// Whether `finding` is accepted. An entry answers for as many findings as were accepted under it.
  bool take(const std::string& id, const Finding& finding);

  /// Accepts a finding that `take` refused.
  void add(const std::string& id, const Finding& finding);

  /// An `accepted-stale` finding for each entry that was covered and not taken in full.
  Findings staleFindings(const Covered& covered) const;

  /// Removes those entries, and returns how many findings they stood for.
  std::size_t prune(const Covered& covered);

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
  std::map<EntryKey, Entry> entries_;
};

/// The entries that a run answers for: those of the assets that it checked in full, and those that are gone
/// from the folders that it walked. Every other entry belongs to some other run. The arguments must outlive
/// the result.
AcceptedFindings::Covered coveredBy(const Validation& validation, const Workspace& workspace,
                                    const Selection& selection);

}  // namespace fx::gate
