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
/// survive edits elsewhere, and by names within the key, so they survive a reordering.
/// schemas/accepted-1.schema.json describes the stored form.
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

  /// A file that is empty or does not exist holds none. An error names the file and line.
  static Result<AcceptedFindings> read(os::Files& files, const std::string& path);

  /// For each of the asset's findings, whether it is accepted. An entry answers for as many findings as were
  /// accepted under it.
  std::vector<bool> take(const Validated& asset);

  /// Accepts a finding that `take` refused.
  void add(const Validated& asset, const Finding& finding);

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

  bool takeEntry(const EntryKey& key);
  bool takeMovedEntry(const EntryKey& key, std::string_view namedKey);

  SourceText source_;
  std::string schema_;
  std::map<EntryKey, Entry> entries_;
};

/// A JSON pointer into `root` with a name in place of each position whose element has one. The name is its
/// `id`, `name` or `effect`, written as "id=smoke".
std::string namedPointer(const Value& root, std::string_view pointer);

/// The entries that a run answers for: those of the assets that it checked in full, and those that are gone
/// from the folders that it walked. Every other entry belongs to some other run. The arguments must outlive
/// the result.
AcceptedFindings::Covered coveredBy(const Validation& validation, const Workspace& workspace,
                                    const Selection& selection);

}  // namespace fx::gate
