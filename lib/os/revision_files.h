#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>

#include "os/disk_files.h"
#include "os/git.h"
#include "os/paths.h"

/// The implementation of `Files` for the earlier side of `diff-frames --base`.
namespace fx::os {

/// The disk, and below a folder that is not on it, a mirror of the disk in which one repository is as a
/// revision has it. So relative paths lead to the same places as today, and what a flag names stays today's.
///
/// Folders come from git's listing, and a file costs nothing until it is opened. If it has not changed since
/// the revision, today's is read. Only otherwise does git write it out, through its filters as in a checkout.
/// Submodules are entered in the same way, at the commits that the revision records. Nothing can be written.
class RevisionFiles final : public Files {
 public:
  /// The repository is the one that holds `folder`. If that is a submodule, `revision` belongs to its
  /// superproject, unless the working folder is in the submodule too. `disk` must outlive the result.
  static Result<std::unique_ptr<RevisionFiles>> of(Files& disk, const std::string& folder,
                                                   const std::string& revision);

  RevisionFiles(Files& disk, TemporaryFolder scratch, std::string top)
      : disk_(disk), scratch_(std::move(scratch)), top_(std::move(top)) {}

  /// Of the repository, on the disk.
  const std::string& top() const { return top_; }

  /// Where the mirror has an absolute path.
  static std::string mirrored(const std::string& path);
  /// The other way. A path outside the mirror stays as it is.
  static std::string unmirrored(const std::string& path);

  /// Gets files that are about to be opened in one run of git, in place of one each.
  void prepare(std::span<const std::string> files) const;

  /// Why git could not give files or submodules that were asked for, sorted. Whoever asked may have taken
  /// them for missing, so a result that was reached with one of these is not to be trusted.
  std::set<std::string> faults() const;

  std::string workingFolder() const override { return disk_.workingFolder(); }
  FileType type(const std::string& path) const override;
  std::string realPath(const std::string& path) const override;
  Result<std::vector<FolderEntry>> list(const std::string& folder) const override;
  Status inTurn(const std::string& /*path*/, const std::function<Status()>& work) override { return work(); }

 private:
  Result<std::uint64_t> sizeOf(const std::string& path) const override;
  Result<std::unique_ptr<FileReader>> readerOf(const std::string& path) const override;
  Protection protectionOf(const std::string& /*path*/) const override { return Protection::ReadOnly; }
  Result<std::unique_ptr<FileWriter>> writerOf(const std::string& path) override;
  Status unlink(const std::string& path) override;

  struct Repository {
    std::string top;
    std::string scratch;
    Git git;
    /// The revision's .gitattributes files, as `git update-index` reads them.
    std::string attributes;
    bool attributesDiffer = false;
  };

  struct Node {
    GitEntry entry;
    Repository* repository = nullptr;
    /// Whether today's index has the same, so that today's file is worth a look.
    bool sameInIndex = false;
    /// Where the disk has its content. For a submodule, that it was entered. Empty until that is known.
    std::optional<Result<std::string>> place;

    std::string today() const { return paths::join(repository->top, entry.path); }
    bool holdsFiles() const { return entry.isFolder() || entry.isSubmodule(); }
  };

  /// The end of a path with its links followed.
  struct Found {
    /// As the disk spells it.
    std::string path;
    bool inRevision = false;
    /// Null if it is missing there.
    Node* node = nullptr;
  };

  /// Where the disk has the content of a file.
  Result<std::string> placeOf(const std::string& path) const;

  // These expect `mutex_` to be held.

  Status load(const std::string& top, const std::string& revision) const;
  Status enter(Node& submodule) const;
  Found find(const std::string& path) const;
  std::optional<std::string> targetOf(Node& node) const;
  FileType typeOf(const Found& found) const;
  const Result<std::string>& placeOf(Node& node) const;
  void fetch(std::vector<Node*> nodes) const;
  void keepUnchanged(const std::vector<Node*>& nodes) const;

  Files& disk_;
  TemporaryFolder scratch_;
  std::string top_;
  mutable std::mutex mutex_;
  mutable std::deque<Repository> repositories_;
  /// By today's folder and name, so that a folder's entries are neighbours.
  mutable std::map<std::pair<std::string, std::string>, Node> nodes_;
  mutable Node root_{.entry = {.mode = "040000"}};
  mutable std::set<std::string> faults_;
};

}  // namespace fx::os
